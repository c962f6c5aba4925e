// Reports that a ray hit nothing.
#version 460
#extension GL_EXT_ray_tracing : require

#include "../lib/hit.glsl"
#include "../lib/math.glsl"
#include "../lib/shared.glsl"

layout(location = SURFACE_RAY) rayPayloadInEXT Hit hit;

void main() {
    hit = Hit(NONE, 0u, 0u, vec2(0.0), FAR);
}
