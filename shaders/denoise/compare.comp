// Denoiser, step 2: sums, over each block of pixels, how far the new samples are from their history and how far
// noise alone would put them.
#version 460

#include "../lib/pixel_pass.glsl"
#include "../lib/shared.glsl"
#include "../lib/signals.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D samples;
layout(binding = 1, rgba32ui) uniform readonly uimage2D history;
layout(binding = 2, rgba16f) uniform readonly image2D history_ages;
// Three texels side by side for each block, one for each signal: the summed differences of luminance and of warmth,
// the variance of that sum, and the summed luminance, new and old together.
layout(binding = 3, rgba32f) uniform writeonly image2D evidence;

// Red against blue shows a change of colour that leaves the luminance alone.
const vec3 WARMTH = vec3(0.5, 0.0, -0.5);

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(block * ivec2(3, 1), imageSize(evidence))) return;

    mat4x3 sums = mat4x3(0.0);
    for (uint i = 0u; i < COMPARE_BLOCK * COMPARE_BLOCK; i++) {
        ivec2 pixel = block * int(COMPARE_BLOCK) + ivec2(i % COMPARE_BLOCK, i / COMPARE_BLOCK);
        if (!inside(pixel, imageSize(samples)) || imageLoad(history_ages, pixel).x == 0.0) continue;
        Signals old = unpack_signals(imageLoad(history, pixel));
        uvec4 packed_samples = imageLoad(samples, pixel);
        mat3 new = unpack_light(packed_samples);
        vec3 brighter = luminances(new - old.light), warmer = WARMTH * (new - old.light);
        // Counting each difference as noise too keeps one firefly from passing for a change.
        vec3 variance = max(brighter * brighter + warmer * warmer, old.deviation * old.deviation);
        vec3 sampled = sampled_signals(packed_samples);
        sums += mat4x3(brighter, warmer, variance * sampled, luminances(new + old.light) * sampled);
    }
    for (int signal = 0; signal < 3; signal++) {
        imageStore(evidence, ivec2(3 * block.x + signal, block.y), transpose(sums)[signal]);
    }
}
