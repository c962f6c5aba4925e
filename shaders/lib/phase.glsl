// Phase functions: of the light that a medium scatters, the share per steradian that turns by an angle.
#ifndef PHASE_GLSL
#define PHASE_GLSL

#include "math.glsl"

float rayleigh(float cosine) { return 3.0 / (16.0 * PI) * (1.0 + square(cosine)); }

// `g` is the mean cosine.
float henyey_greenstein(float cosine, float g) {
    float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * spread * sqrt(spread));
}

// A cosine with that density. The usual inverse, multiplied out so that it holds at g = 0.
float sample_henyey_greenstein(float u, float g) {
    float even = 2.0 * u - 1.0;
    return clamp((even + g) / (1.0 + g * even) + 0.5 * g * (1.0 - g * g) * (1.0 - even * even) / square(1.0 + g * even),
        -1.0, 1.0);
}

#endif
