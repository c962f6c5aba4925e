// Denoiser, step 4: blends the new sample into a running mean and variance. The mean spans many frames while the
// light is steady, and few where step 3 found that it has changed.
#version 460

#include "../lib/guides.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/shared.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D samples;
layout(binding = 1, rgba32ui) uniform readonly uimage2D history;
layout(binding = 2, rg16f) uniform readonly image2D history_ages;
layout(binding = 3) uniform sampler2D staleness;
// With the deviation of one sample, for the next frame.
layout(binding = 4, rgba32ui) uniform writeonly uimage2D mean;
layout(binding = 5, rg16f) uniform writeonly image2D ages;
// With the deviation of the mean, for the filter.
layout(binding = 6, rgba32ui) uniform writeonly uimage2D estimate;

// In frames, for diffuse and specular light.
const vec2 MAX_AGE = vec2(32.0, 24.0);
// A variance from fewer frames than this is too poor to guide the filter, which then blurs regardless.
const float TRUSTED_AGE = 4.0;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(pixel, imageSize(samples))) return;
    Lobes new = unpack_lobes(imageLoad(samples, pixel)), old = unpack_lobes(imageLoad(history, pixel));

    vec2 stale = textureLod(staleness, (vec2(pixel) + 0.5) / vec2(textureSize(staleness, 0) * COMPARE_BLOCK), 0.0).xy;
    vec2 age = min(imageLoad(history_ages, pixel).xy + 1.0, 1.0 / max(stale, 1.0 / MAX_AGE));
    vec2 share = 1.0 / age;

    vec2 difference = luminances(new) - luminances(old);
    vec2 deviation = sqrt((1.0 - share) * (deviations(old) * deviations(old) + share * difference * difference));
    Lobes blended = Lobes(
        vec4(mix(old.diffuse.rgb, new.diffuse.rgb, share.x), deviation.x),
        vec4(mix(old.specular.rgb, new.specular.rgb, share.y), deviation.y));
    imageStore(mean, pixel, pack_lobes(blended));
    imageStore(ages, pixel, vec4(age, 0.0, 0.0));

    vec2 error = deviation * sqrt(share) + luminances(blended) * max(TRUSTED_AGE - age, 0.0);
    blended.diffuse.a = error.x;
    blended.specular.a = error.y;
    imageStore(estimate, pixel, pack_lobes(blended));
}
