// Denoiser, step 3: adds up the evidence of POOL_BLOCKS blocks each way, so that step 4 can look far in a few taps.
#version 460

#include "../lib/pixel_pass.glsl"
#include "../lib/shared.glsl"

layout(binding = 0, rgba32f) uniform readonly image2D evidence;
layout(binding = 1, rgba32f) uniform writeonly image2D pooled;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(texel, imageSize(pooled))) return;
    ivec2 first = ivec2(texel.x / 3, texel.y) * int(POOL_BLOCKS);
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < POOL_BLOCKS * POOL_BLOCKS; i++) {
        ivec2 tap = (first + ivec2(i % POOL_BLOCKS, i / POOL_BLOCKS)) * ivec2(3, 1) + ivec2(texel.x % 3, 0);
        if (inside(tap, imageSize(evidence))) sum += imageLoad(evidence, tap);
    }
    imageStore(pooled, texel, sum);
}
