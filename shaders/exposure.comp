// Measures the picture's brightness, and moves the eye's adaptation towards it. The measure is the mean logarithm of
// luminance between two percentiles of a histogram that favours the centre, so neither lamps nor dark corners sway it.
// It looks at a grid of points, and misses what lies between them.
#version 460

#extension GL_EXT_scalar_block_layout : require

#include "lib/math.glsl"

// One invocation for each bin.
const uint BINS = 128u;
layout(local_size_x = BINS) in;

layout(binding = 0) uniform sampler2D radiance;
// The luminance that the eye is adapted to, or 0 before it has seen anything.
layout(binding = 1, r32f) uniform image2D adaptation;

layout(push_constant, scalar) uniform Constants {
    float elapsed_seconds;
};

const uint GRID = 64u;
// The histogram's ends, in stops. What is darker is empty space around a model, which says nothing of how to expose it.
const float DARKEST = -20.0, BRIGHTEST = 20.0;
// The part of the histogram that counts. It is the brighter half that the eye looks at, short of the lamps.
const float LOW_PERCENTILE = 0.4, HIGH_PERCENTILE = 0.9;
// A point at the centre counts this many times, and one in a corner about a tenth as often.
const float CENTRE_WEIGHT = 256.0, FALLOFF = 4.5;
// Sums are integers, which add up the same in any order. A place within a bin is kept in this many parts.
const float PARTS = 256.0;
// Time constants, in seconds. Eyes adjust to glare faster than to the dark.
const float TO_BRIGHTER = 0.35, TO_DARKER = 0.9;

shared uint weights[BINS], places[BINS];

void count(vec2 uv) {
    float brightness = luminance(finite_or_black(textureLod(radiance, uv, 0.0).rgb));
    if (brightness <= exp2(DARKEST)) return;
    float bin = clamp((log2(brightness) - DARKEST) / (BRIGHTEST - DARKEST), 0.0, ONE_MINUS_EPSILON) * float(BINS);
    uint weight = uint(CENTRE_WEIGHT * exp(-FALLOFF * dot(uv - 0.5, uv - 0.5)));
    atomicAdd(weights[uint(bin)], weight);
    atomicAdd(places[uint(bin)], weight * uint(fract(bin) * PARTS + 0.5));
}

float trimmed_mean(float total) {
    float low = LOW_PERCENTILE * total, high = HIGH_PERCENTILE * total, below = 0.0, sum = 0.0;
    for (uint bin = 0u; bin < BINS; bin++) {
        float weight = float(weights[bin]), kept = clamp(below + weight, low, high) - clamp(below, low, high);
        sum += kept * (float(bin) + float(places[bin]) / (PARTS * max(weight, 1.0)));
        below += weight;
    }
    return exp2(mix(DARKEST, BRIGHTEST, sum / ((high - low) * float(BINS))));
}

void main() {
    uint own = gl_LocalInvocationIndex;
    weights[own] = places[own] = 0u;
    barrier();
    for (uint point = own; point < GRID * GRID; point += BINS) {
        count((vec2(point % GRID, point / GRID) + 0.5) / float(GRID));
    }
    barrier();
    if (own != 0u) return;

    uint total = 0u;
    for (uint bin = 0u; bin < BINS; bin++) total += weights[bin];
    if (total == 0u) return;
    float seen = trimmed_mean(float(total)), adapted = imageLoad(adaptation, ivec2(0)).r;
    if (adapted > 0.0) {
        float remaining = exp(-elapsed_seconds / (seen > adapted ? TO_BRIGHTER : TO_DARKER));
        seen *= pow(adapted / seen, remaining);
    }
    imageStore(adaptation, ivec2(0), vec4(seen));
}
