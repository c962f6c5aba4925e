// What the two lighting passes share. Both divide light by the surface's albedo, so that denoising leaves textures
// sharp, and both clamp a sample that is far brighter than the picture, unless it is sunlight.
#ifndef LIT_GLSL
#define LIT_GLSL

#include "../lib/exposure.glsl"
#include "../lib/path_start.glsl"
#include "../lib/signals.glsl"

// A sample may be this many times the picture's brightness. One much brighter would outlast the denoiser as a blotch.
const float FIREFLY = 400.0;
// A glossy coat reflects little, but what it reflects has detail. It gets this share of the bounces.
const float GLOSSY_SHARE = 0.35;

vec3 demodulate(vec3 radiance, vec3 albedo) { return radiance / max(albedo, 1e-6); }

vec3 held_to(vec3 light, float limit) {
    light = finite_or_black(light);
    return light * min(1.0, limit / max(luminance(light), 1e-20));
}

void favour_gloss(inout Bsdf bsdf, float roughness) {
    float wanted = GLOSSY_SHARE * gloss(roughness), chance = bsdf.chances[LOBE_REFLECT];
    if (chance == 0.0 || chance >= wanted) return;
    bsdf.chances *= (1.0 - wanted) / (1.0 - chance);
    bsdf.chances[LOBE_REFLECT] = wanted;
}

#endif
