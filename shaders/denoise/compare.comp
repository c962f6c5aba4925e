// Denoiser, step 2: sums, over each block of pixels, how far the new samples are from their history and how far
// noise alone would put them. Diffuse light is compared in colour, and specular light by its luminance.
#version 460

#include "../lib/guides.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/shared.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D samples;
layout(binding = 1, rgba32ui) uniform readonly uimage2D history;
layout(binding = 2, rg16f) uniform readonly image2D history_ages;
// The summed differences: diffuse red, green and blue, then specular.
layout(binding = 3, rgba32f) uniform writeonly image2D differences;
// For diffuse and specular light: the variances of those sums, then the summed light, new and old together.
layout(binding = 4, rgba32f) uniform writeonly image2D scales;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(block, imageSize(differences))) return;

    vec4 difference_sum = vec4(0.0), scale_sum = vec4(0.0);
    for (uint i = 0u; i < COMPARE_BLOCK * COMPARE_BLOCK; i++) {
        ivec2 pixel = block * int(COMPARE_BLOCK) + ivec2(i % COMPARE_BLOCK, i / COMPARE_BLOCK);
        if (!inside(pixel, imageSize(samples)) || imageLoad(history_ages, pixel).x == 0.0) continue;
        Lobes old = unpack_lobes(imageLoad(history, pixel)), new = unpack_lobes(imageLoad(samples, pixel));
        vec4 difference = vec4(new.diffuse.rgb - old.diffuse.rgb, luminances(new).y - luminances(old).y);
        // Counting each difference as noise too keeps one firefly from passing for a change.
        vec2 noise = max(vec2(length(difference.rgb), abs(difference.a)), deviations(old));
        difference_sum += difference;
        vec2 light = vec2(length(new.diffuse.rgb + old.diffuse.rgb), luminances(new).y + luminances(old).y);
        scale_sum += vec4(noise * noise, light);
    }
    imageStore(differences, block, difference_sum);
    imageStore(scales, block, scale_sum);
}
