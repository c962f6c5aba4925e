// Folds a frame's tallies into the shade map, and clears them. See lib/shade_map.glsl.
#version 460

#include "lib/pixel_pass.glsl"

layout(binding = 0, r32ui) uniform uimage2D tallies;
layout(binding = 1, rgba16f) uniform image2D shade_map;

// What is known already counts as this many rays, and a frame replaces no more than the second share of it.
const float KNOWN_RAYS = 4.0, FASTEST = 0.3;
// The share that a frame forgets of a source that no ray has tried.
const float FORGETTING = 0.002;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    uvec4 counts;
    for (int i = 0; i < 4; i++) {
        ivec2 tally = ivec2(4 * texel.x + i, texel.y);
        counts[i] = imageLoad(tallies, tally).x;
        if (counts[i] != 0u) imageStore(tallies, tally, uvec4(0u));
    }
    vec4 rays = vec4(counts & 0xffffu), wasted = min(vec4(counts >> 16) / max(rays, 1.0), 1.0);
    vec4 share = clamp(rays / (rays + KNOWN_RAYS), FORGETTING, FASTEST);
    imageStore(shade_map, texel, round_to_half(mix(imageLoad(shade_map, texel), wasted, share)));
}
