// Reports the nearest hit. All shading is done by the ray generation shader.
#version 460
#extension GL_EXT_ray_tracing : require

#include "../lib/hit.glsl"

layout(location = SURFACE_RAY) rayPayloadInEXT Hit hit;
hitAttributeEXT vec2 barycentrics;

void main() {
    hit = THIS_HIT(barycentrics);
}
