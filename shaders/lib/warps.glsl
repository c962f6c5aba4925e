// Maps from the unit square to the shapes that paths sample.
#ifndef WARPS_GLSL
#define WARPS_GLSL

#include "math.glsl"

vec2 on_circle(float turns) { return vec2(cos(2.0 * PI * turns), sin(2.0 * PI * turns)); }

vec2 uniform_disc(vec2 u) { return sqrt(u.x) * on_circle(u.y); }

// Around +Z, with a density of cos(theta) / pi.
vec3 cosine_hemisphere(vec2 u) { return vec3(uniform_disc(u), sqrt(1.0 - u.x)); }

// Around +Z. Taking 1 - cos keeps narrow cones exact.
vec3 uniform_cone(vec2 u, float one_minus_cos_radius) {
    float drop = u.x * one_minus_cos_radius;
    return vec3(sqrt(max(drop * (2.0 - drop), 0.0)) * on_circle(u.y), 1.0 - drop);
}

// Barycentric weights of a triangle's second and third corners (Heitz 2019).
vec2 uniform_triangle(vec2 u) {
    return u.y > u.x ? vec2(0.5 * u.x, u.y - 0.5 * u.x) : vec2(u.x - 0.5 * u.y, 0.5 * u.y);
}

// Picks one of four outcomes with the given chances, and stretches `u` back over [0, 1) for further use.
// An outcome with no chance is never picked, even if rounding leaves the sum short of 1.
uint pick(vec4 chances, inout float u, out float chance) {
    uint outcome = 0u;
    float start = 0.0, sum = 0.0;
    chance = 0.0;
    for (uint i = 0u; i < 4u; i++) {
        if (chances[i] > 0.0 && u >= sum) {
            outcome = i;
            start = sum;
            chance = chances[i];
        }
        sum += chances[i];
    }
    u = min((u - start) / max(chance, 1e-30), ONE_MINUS_EPSILON);
    return outcome;
}

// Scales weights to sum to 1, unless all are 0.
vec4 chances_from(vec4 weights) {
    return weights / max(weights.x + weights.y + weights.z + weights.w, 1e-30);
}

#endif
