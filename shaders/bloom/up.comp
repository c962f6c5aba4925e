// One step up the bloom's pyramid: doubles the wider glow with a tent filter, and mixes this level into it. A mix adds
// no light, so the finished glow has the picture's own energy (after Jimenez 2014).
#version 460

#extension GL_EXT_scalar_block_layout : require

#include "../lib/math.glsl"
#include "../lib/pixel_pass.glsl"

layout(binding = 0) uniform sampler2D wider;
layout(binding = 1, rgba16f) uniform readonly image2D level;
layout(binding = 2, rgba16f) uniform writeonly image2D glow;

layout(push_constant, scalar) uniform Constants {
    float level_share;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(pixel, imageSize(glow))) return;
    vec2 texel = 1.0 / vec2(textureSize(wider, 0)), centre = 0.5 * (vec2(pixel) + 0.5);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) sum += textureLod(wider, (centre + vec2(tap & 1, tap >> 1) - 0.5) * texel, 0.0);
    imageStore(glow, pixel, round_to_half(mix(0.25 * sum, imageLoad(level, pixel), level_share)));
}
