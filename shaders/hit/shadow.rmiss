// A shadow ray that hits nothing has arrived.
#version 460
#extension GL_EXT_ray_tracing : require

#include "../lib/hit.glsl"

layout(location = SHADOW_RAY) rayPayloadInEXT Shadow shadow;

void main() {
    shadow.arrived_at = gl_RayTmaxEXT;
}
