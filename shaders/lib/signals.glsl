// The three kinds of light that the denoiser keeps apart, each with albedo divided out.
//
// Direct light is what shadow rays find: it has sharp edges, and changes fast. Indirect light is what a diffuse bounce
// finds: it is smooth, and far noisier. Specular light is both, through every other lobe: it moves with the eye.
#ifndef SIGNALS_GLSL
#define SIGNALS_GLSL

#include "math.glsl"

const uint DIRECT = 0u, INDIRECT = 1u, SPECULAR = 2u;

// The most samples that each is averaged over.
const vec3 MAX_AGE = vec3(32.0, 48.0, 32.0);

struct Signals {
    mat3 light;     // a column for each
    vec3 deviation; // of each one's luminance
};

vec3 luminances(mat3 light) { return REC_709 * light; }

// Scales each signal by its own factor.
mat3 scale_each(mat3 light, vec3 factors) {
    return mat3(light[0] * factors.x, light[1] * factors.y, light[2] * factors.z);
}

// 1 where a reflection shows shapes, and 0 where it is a blur.
float gloss(float roughness) { return 1.0 - smoothstep(0.25, 0.6, roughness); }

uvec3 pack_light(mat3 light, float rounding) {
    return uvec3(pack_rgb(light[0], rounding), pack_rgb(light[1], rounding), pack_rgb(light[2], rounding));
}

mat3 unpack_light(uvec4 texel) { return mat3(unpack_rgb(texel.x), unpack_rgb(texel.y), unpack_rgb(texel.z)); }

// One frame's samples, and how far the reflection went: 0 if none was sampled.
uvec4 pack_samples(mat3 light, float reflection_distance) {
    return uvec4(pack_light(light, 0.5), floatBitsToUint(reflection_distance));
}

// In place of that distance: there was no bounce in this frame, and the indirect light is only a copy of its history.
const float RESTED = -1.0;

// 1 for each signal that has a new sample, and else 0.
vec3 sampled_signals(uvec4 samples) { return vec3(1.0, samples.w == floatBitsToUint(RESTED) ? 0.0 : 1.0, 1.0); }

// Deviations are floats of ten bits, five of them an exponent that starts here.
const uint LEAST_DEVIATION_BITS = 109u << 23;

// `rounding` is 0.5 for the nearest value. A running mean passes a random number instead, so that steps too small for
// the format still add up.
uvec4 pack_signals(Signals signals, float rounding) {
    uvec3 bits = max(floatBitsToUint(signals.deviation), LEAST_DEVIATION_BITS) - LEAST_DEVIATION_BITS;
    bits = min((bits + uint(rounding * 262144.0)) >> 18, 1023u);
    return uvec4(pack_light(signals.light, rounding), bits.x | bits.y << 10 | bits.z << 20);
}

// The texel of a pixel with no surface. Packing never sets the last two bits.
const uvec4 NO_SIGNALS = uvec4(0u, 0u, 0u, 0xc0000000u);

Signals unpack_signals(uvec4 texel) {
    uvec3 bits = uvec3(texel.w << 18, texel.w << 8, texel.w >> 2) & (1023u << 18);
    return Signals(unpack_light(texel), uintBitsToFloat(bits + LEAST_DEVIATION_BITS));
}

#endif
