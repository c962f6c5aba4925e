// Denoiser, step 4: decides, for each block, what share of its history no longer holds.
//
// One sample cannot tell a change of light from noise, but many can. A small window finds a moving shadow, and a
// large one a lamp that dims a noisy room. Where either is sure, history goes in proportion to the change.
#version 460

#include "../lib/math.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/shared.glsl"

layout(binding = 0, rgba32f) uniform readonly image2D evidence;
layout(binding = 1, rgba32f) uniform readonly image2D pooled;
// For each signal.
layout(binding = 2, rgba16f) uniform writeonly image2D staleness;

// In standard deviations: a difference below the first is noise, and one above the second is a change.
const float DOUBT = 2.2, CERTAINTY = 4.0;
// Light that changes by a fifth loses all its history.
const float IMPATIENCE = 10.0;

float verdict(vec4 sum) {
    float size = length(sum.xy), sureness = smoothstep(DOUBT, CERTAINTY, size * inversesqrt(sum.z + 1e-30));
    return sureness * min(IMPATIENCE * size / (sum.w + 1e-30), 1.0);
}

vec4 weigh(vec4 sum, vec2 each_way) {
    float weight = each_way.x * each_way.y;
    return sum * vec4(weight, weight, weight * weight, weight);
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(block, imageSize(staleness))) return;
    ivec2 pool = block / int(POOL_BLOCKS);
    vec2 in_pool = (vec2(block) + 0.5) / float(POOL_BLOCKS) - vec2(pool) - 0.5;

    vec4 stale = vec4(0.0);
    for (int signal = 0; signal < 3; signal++) {
        vec4 small = vec4(0.0), large = vec4(0.0);
        for (int i = 0; i < 9; i++) {
            ivec2 offset = ivec2(i % 3, i / 3) - 1;
            ivec2 near = (block + offset) * ivec2(3, 1) + ivec2(signal, 0);
            ivec2 far = (pool + offset) * ivec2(3, 1) + ivec2(signal, 0);
            vec2 near_weight = 1.0 - 0.5 * abs(vec2(offset)), far_weight = min(1.5 - abs(vec2(offset) - in_pool), 1.0);
            if (inside(near, imageSize(evidence))) small += weigh(imageLoad(evidence, near), near_weight);
            if (inside(far, imageSize(pooled))) large += weigh(imageLoad(pooled, far), far_weight);
        }
        stale[signal] = max(verdict(small), verdict(large));
    }
    imageStore(staleness, block, stale);
}
