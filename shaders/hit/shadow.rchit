// A shadow ray bound for the sky has arrived if the nearest thing in its way is a window onto it.
#version 460
#extension GL_EXT_ray_tracing : require

#include "../lib/surface.glsl"

layout(location = SHADOW_RAY) rayPayloadInEXT Shadow shadow;

void main() {
    uint material = part_of(THIS_HIT(vec2(0.0))).material;
    shadow.arrived = (scene.materials.at[material].flags & MATERIAL_SKY_WINDOW) != 0u;
}
