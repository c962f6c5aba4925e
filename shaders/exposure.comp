// Measures the picture's brightness from a grid of samples, weighted towards the centre, and moves the eye's
// adaptation towards it. The measure is the square of the mean square root: a lamp in view sways it less than it
// would a mean, and a black corner less than it would a mean of logarithms.
#version 460

#extension GL_EXT_scalar_block_layout : require

#include "lib/math.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) uniform sampler2D radiance;
// The luminance that the eye is adapted to, or 0 before it has seen anything.
layout(binding = 1, r32f) uniform image2D adaptation;

layout(push_constant, scalar) uniform Constants {
    float elapsed_seconds;
};

const uint GRID = 64u;
// Time constants, in seconds. Eyes adjust to glare faster than to the dark.
const float TO_BRIGHTER = 0.35, TO_DARKER = 0.9;
// Empty space around a model says nothing about how to expose it.
const float BLACK = 1e-6;

shared vec2 columns[GRID];

void main() {
    vec2 sums = vec2(0.0);
    for (uint row = 0u; row < GRID; row++) {
        vec2 uv = (vec2(gl_LocalInvocationIndex, row) + 0.5) / float(GRID);
        float brightness = luminance(textureLod(radiance, uv, 0.0).rgb);
        float weight = 1.0 - 1.6 * dot(uv - 0.5, uv - 0.5);
        if (brightness > BLACK) sums += vec2(sqrt(brightness), 1.0) * weight;
    }
    columns[gl_LocalInvocationIndex] = sums;
    barrier();
    if (gl_LocalInvocationIndex != 0u) return;

    for (uint column = 1u; column < GRID; column++) sums += columns[column];
    if (sums.y == 0.0) return;
    float seen = square(sums.x / sums.y), adapted = imageLoad(adaptation, ivec2(0)).r;
    if (adapted > 0.0) {
        float remaining = exp(-elapsed_seconds / (seen > adapted ? TO_BRIGHTER : TO_DARKER));
        seen *= pow(adapted / seen, remaining);
    }
    imageStore(adaptation, ivec2(0), vec4(seen));
}
