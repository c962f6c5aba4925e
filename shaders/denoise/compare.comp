// Denoiser, step 2: sums, over each block of pixels, how far the new samples are from their history and how far
// noise alone would put them. One sample cannot tell a change of light from noise, but a few dozen can.
#version 460

#include "../lib/guides.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/shared.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D samples;
layout(binding = 1, rgba32ui) uniform readonly uimage2D history;
layout(binding = 2, rg16f) uniform readonly image2D history_ages;
// The summed differences for diffuse and specular light, then the variances of those sums.
layout(binding = 3, rgba32f) uniform writeonly image2D differences;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(block, imageSize(differences))) return;

    vec4 sums = vec4(0.0);
    for (uint i = 0u; i < COMPARE_BLOCK * COMPARE_BLOCK; i++) {
        ivec2 pixel = block * int(COMPARE_BLOCK) + ivec2(i % COMPARE_BLOCK, i / COMPARE_BLOCK);
        if (!inside(pixel, imageSize(samples)) || imageLoad(history_ages, pixel).x == 0.0) continue;
        Lobes old = unpack_lobes(imageLoad(history, pixel));
        vec2 difference = luminances(unpack_lobes(imageLoad(samples, pixel))) - luminances(old);
        // Counting each difference as noise too keeps one firefly from passing for a change.
        vec2 noise = max(abs(difference), deviations(old));
        sums += vec4(difference, noise * noise);
    }
    imageStore(differences, block, sums);
}
