// Reports that a ray hit nothing.
#version 460
#extension GL_EXT_ray_tracing : require

#include "../lib/hit.glsl"

layout(location = SURFACE_RAY) rayPayloadInEXT Hit hit;

void main() {
    hit = MISS;
}
