// What the rays from the eye travel through: the volume that the eye is in, and fog. shaders/fog/ makes fog glow.
#ifndef MEDIUM_GLSL
#define MEDIUM_GLSL

#include "math.glsl"
#include "scene.glsl"

// Fog stops thickening this many e-folds below its base, which keeps its arithmetic finite.
const float MOST_FOG_FOLDS = 30.0;

vec3 absorption_at_eye() { return scene.has_volumes != 0u ? scene.eye_medium.at[0].rgb : vec3(0.0); }

bool has_fog() { return scene.fog.density > 0.0; }

// Fog is everywhere but in the volumes that absorb.
bool has_fog(vec3 absorption) { return has_fog() && absorption == vec3(0.0); }

// The logarithm of how much thicker it is at a height than at its base.
float fog_folds(float height) { return min((scene.fog.base - height) * scene.fog.thinning, MOST_FOG_FOLDS); }

// The mean of exp(-t) from 0 to `x`.
float mean_decay(float x) { return x < 0.01 ? 1.0 - 0.5 * x : (1.0 - exp(-x)) / x; }

// The integral of the density along a ray. It is reckoned from the lower end, as the other's density may underflow.
float fog_depth(vec3 origin, vec3 direction, float distance) {
    float rise = direction.y * distance;
    return scene.fog.density * exp(fog_folds(origin.y + min(rise, 0.0))) * distance
        * mean_decay(abs(rise) * scene.fog.thinning);
}

// The share of light that fog lets through along a ray. One that ends at a window onto the sky goes on to FAR.
float fog_transmittance(vec3 origin, vec3 direction, float distance) {
    return exp(-fog_depth(origin, direction, distance));
}

// The rest, which is exact however thin the fog.
float fog_opacity(vec3 origin, vec3 direction, float distance) {
    float depth = fog_depth(origin, direction, distance);
    return depth * mean_decay(depth);
}

#endif
