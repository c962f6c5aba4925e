// One step down the bloom's pyramid: halves an image with the filter 1 3 3 1, in four bilinear taps. Every texel gives
// the same total wherever it lies, so a lamp of one pixel glows steadily as it moves.
// The first step also applies the exposure, and loses whatever is over `MOST_GLARE`.
#version 460

#extension GL_EXT_scalar_block_layout : require

#include "../lib/exposure.glsl"
#include "../lib/math.glsl"
#include "../lib/pixel_pass.glsl"

layout(binding = 0) uniform sampler2D finer;
layout(binding = 1, r32f) uniform readonly image2D adaptation;
layout(binding = 2, rgba16f) uniform writeonly image2D coarser;

layout(push_constant, scalar) uniform Constants {
    float gain;
    uint is_automatic;
};

// In exposed units, where mid grey is 0.18. The sun's disc would otherwise veil the whole picture.
const float MOST_GLARE = 500.0;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(pixel, imageSize(coarser))) return;
    vec2 texel = 1.0 / vec2(textureSize(finer, 0)), centre = vec2(2 * pixel + 1);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        sum += textureLod(finer, (centre + 1.5 * vec2(tap & 1, tap >> 1) - 0.75) * texel, 0.0).rgb;
    }
    float exposure = exposure_for(imageLoad(adaptation, ivec2(0)).r, gain, is_automatic != 0u);
    vec3 mean = finite_or_black(0.25 * sum * exposure);
    imageStore(coarser, pixel, round_to_half(vec4(mean * (MOST_GLARE / max(max_of(mean), MOST_GLARE)), 0.0)));
}
