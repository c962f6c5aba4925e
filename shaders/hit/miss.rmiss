// Reports that a ray hit nothing.
#version 460
#extension GL_EXT_ray_tracing : require

#include "../lib/hit.glsl"

layout(location = 0) rayPayloadInEXT Payload payload;

void main() {
    payload.hit = MISS;
}
