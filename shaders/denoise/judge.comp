// Denoiser, step 3: decides, for each block, what share of its history no longer holds.
//
// One sample cannot tell a change of light from noise, but many can. A small window finds a moving shadow, and a
// large one a lamp that dims a noisy room. Where either is sure, history goes in proportion to the change.
#version 460

#include "../lib/math.glsl"
#include "../lib/pixel_pass.glsl"

layout(binding = 0, rgba32f) uniform readonly image2D differences;
layout(binding = 1, rgba32f) uniform readonly image2D scales;
// For diffuse and specular light.
layout(binding = 2, rg16f) uniform writeonly image2D staleness;

// In blocks.
const int LARGE_RADIUS = 3;
// In standard deviations: a difference below the first is noise, and one above the second is a change.
const float DOUBT = 2.2, CERTAINTY = 4.0;
// Light that changes by a factor of two loses all its history.
const float IMPATIENCE = 3.0;

vec2 verdict(vec4 difference, vec4 scale) {
    vec2 size = vec2(length(difference.rgb), abs(difference.a));
    vec2 sureness = smoothstep(DOUBT, CERTAINTY, size * inversesqrt(scale.xy + 1e-30));
    return sureness * min(IMPATIENCE * size / (scale.zw + 1e-30), 1.0);
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy), size = imageSize(staleness);
    if (!inside(block, size)) return;

    vec4 small_difference = vec4(0.0), small_scale = vec4(0.0), large_difference = vec4(0.0), large_scale = vec4(0.0);
    for (int y = -LARGE_RADIUS; y <= LARGE_RADIUS; y++) {
        for (int x = -LARGE_RADIUS; x <= LARGE_RADIUS; x++) {
            ivec2 tap = block + ivec2(x, y);
            if (!inside(tap, size)) continue;
            vec4 difference = imageLoad(differences, tap), scale = imageLoad(scales, tap);
            large_difference += difference;
            large_scale += scale;
            float near = max(abs(x), abs(y)) <= 1 ? exp2(-float(x * x + y * y)) : 0.0;
            small_difference += difference * near;
            small_scale += scale * vec4(vec2(near * near), vec2(near));
        }
    }
    vec2 stale = max(verdict(small_difference, small_scale), verdict(large_difference, large_scale));
    imageStore(staleness, block, vec4(stale, 0.0, 0.0));
}
