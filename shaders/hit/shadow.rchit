// Looks at the nearest thing in the way of a shadow ray that is bound for the sky.
#version 460
#extension GL_EXT_ray_tracing : require

#include "../lib/passage.glsl"

layout(location = SHADOW_RAY) rayPayloadInEXT Shadow shadow;

void main() {
    shadow.arrived_at = arrival_at(THIS_HIT(vec2(0.0)));
}
