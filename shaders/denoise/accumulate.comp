// Denoiser, step 5: blends the new sample into a running mean and variance. The mean spans many frames while the
// light is steady, and few where step 4 found that it has changed.
#version 460

#extension GL_EXT_scalar_block_layout : require

#include "../lib/guides.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/sampler.glsl"
#include "../lib/shared.glsl"
#include "../lib/signals.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D guides;
layout(binding = 1, rgba32ui) uniform readonly uimage2D samples;
layout(binding = 2, rgba32ui) uniform readonly uimage2D history;
layout(binding = 3, rgba16f) uniform readonly image2D history_ages;
layout(binding = 4) uniform sampler2D staleness;
// With the deviation of one sample, for the next frame.
layout(binding = 5, rgba32ui) uniform writeonly uimage2D mean;
layout(binding = 6, rgba16f) uniform writeonly image2D ages;
// With the deviation of the mean, for the filter.
layout(binding = 7, rgba32ui) uniform writeonly uimage2D estimate;

layout(push_constant, scalar) uniform Constants {
    uint frame;
};

// A variance from fewer frames than this is too poor to guide the filter, so it is raised to the neighbours' spread.
const float TRUSTED_AGE = 4.0;
// The least share of a reflection's slide that a new measure of it replaces.
const float SLIDE_SHARE = 0.2;

// The variance of one sample, judged by how a pixel's differs from the eight around it. A firefly's is its own
// square: shared among nine, the filter would take most of it for detail.
vec3 spatial_variance(ivec2 pixel, vec3 own) {
    vec3 sum = vec3(0.0), squares = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 tap = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), imageSize(samples) - 1);
        vec3 brightness = luminances(unpack_light(imageLoad(samples, tap)));
        sum += brightness;
        squares += brightness * brightness;
    }
    vec3 offset = own - sum / 9.0;
    return max((squares - sum * sum / 9.0) / 8.0, offset * offset);
}

// A curved mirror pulls the image in close behind it.
float slide_of(Guide guide, float reflection_distance) {
    float behind = 1.0 / (guide.depth / reflection_distance + 2.0 * guide.curvature);
    return behind / (1.0 + behind);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(pixel, imageSize(samples))) return;
    Guide guide = unpack_guide(imageLoad(guides, pixel));
    if (guide.depth == 0.0) {
        imageStore(mean, pixel, NO_SIGNALS);
        imageStore(ages, pixel, vec4(0.0));
        imageStore(estimate, pixel, NO_SIGNALS);
        return;
    }
    uvec4 packed_samples = imageLoad(samples, pixel);
    mat3 new = unpack_light(packed_samples);
    Signals old = unpack_signals(imageLoad(history, pixel));
    vec4 old_ages = imageLoad(history_ages, pixel);

    vec3 stale = textureLod(staleness, (vec2(pixel) + 0.5) / vec2(textureSize(staleness, 0) * COMPARE_BLOCK), 0.0).xyz;
    vec3 sampled = sampled_signals(packed_samples);
    vec3 age = min(old_ages.xyz, 1.0 / max(stale, 1.0 / MAX_AGE) - 1.0) + sampled, share = sampled / max(age, 1.0);

    vec3 difference = luminances(new - old.light);
    vec3 variance = (1.0 - share) * (old.deviation * old.deviation + share * difference * difference);
    vec3 doubt = clamp((TRUSTED_AGE - age) / (TRUSTED_AGE - 1.0), 0.0, 1.0);
    if (max_of(doubt) > 0.0) variance = max(variance, spatial_variance(pixel, luminances(new)) * doubt);
    Signals blended = Signals(old.light + scale_each(new - old.light, share), sqrt(variance));
    float rounding = float(hash(pixel.x + hash(pixel.y + hash(frame))) >> 8) / 16777216.0;
    imageStore(mean, pixel, pack_signals(blended, rounding));

    float slide = old_ages.w, reflection_distance = uintBitsToFloat(packed_samples.w);
    if (reflection_distance > 0.0) {
        slide = mix(slide, slide_of(guide, reflection_distance), slide == 0.0 ? 1.0 : SLIDE_SHARE);
    }
    imageStore(ages, pixel, vec4(age, slide));

    // Nine samples of bounced light can all miss what lights the room, so while it is young it is blurred regardless.
    blended.deviation = blended.deviation * inversesqrt(max(age, 1.0))
        + luminances(blended.light) * doubt * vec3(0.0, 3.0, 1.0);
    imageStore(estimate, pixel, pack_signals(blended, 0.5));
}
