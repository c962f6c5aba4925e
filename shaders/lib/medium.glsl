// What the rays from the eye travel through: the volume that the eye is in, and fog.
#ifndef MEDIUM_GLSL
#define MEDIUM_GLSL

#include "math.glsl"
#include "scene.glsl"

// Fog stops thickening and thinning after this many e-folds, which keeps its arithmetic finite.
const float MOST_FOG_FOLDS = 30.0;

vec3 absorption_at_eye() { return scene.has_volumes != 0u ? scene.eye_medium.at[0].rgb : vec3(0.0); }

bool has_fog() { return scene.fog.density > 0.0; }

float fog_density(vec3 point) {
    float folds = (scene.fog.base - point.y) * scene.fog.thinning;
    return scene.fog.density * exp(clamp(folds, -MOST_FOG_FOLDS, MOST_FOG_FOLDS));
}

// The integral of the density along a ray.
float fog_depth(vec3 origin, vec3 direction, float distance) {
    float folds = max(scene.fog.thinning * direction.y * distance, -MOST_FOG_FOLDS);
    return fog_density(origin) * distance * (abs(folds) < 0.01 ? 1.0 - 0.5 * folds : (1.0 - exp(-folds)) / folds);
}

// The share of light that fog lets through along a ray. One that ends at a window onto the sky goes on to FAR.
float fog_transmittance(vec3 origin, vec3 direction, float distance) {
    return has_fog() ? exp(-fog_depth(origin, direction, distance)) : 1.0;
}

#endif
