// Reports the nearest hit. All shading is done by the ray generation shader.
#version 460
#extension GL_EXT_ray_tracing : require

#include "../lib/hit.glsl"

layout(location = 0) rayPayloadInEXT Payload payload;
hitAttributeEXT vec2 barycentrics;

void main() {
    payload.hit = THIS_HIT(barycentrics);
}
