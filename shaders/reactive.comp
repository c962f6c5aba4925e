// Marks the pixels that effects have changed. Effects have no motion for anti-aliasing to follow, so there it must
// neither trust its history nor leave one. The mark, from 0 to 1, replaces the picture's alpha, negated.
#version 460

#include "lib/math.glsl"
#include "lib/pixel_pass.glsl"

layout(binding = 0, rgba16f) uniform image2D radiance;
// For each layer: the luminance that effects add, and the share that they hide.
layout(binding = 1) uniform sampler2D veils;
layout(binding = 2) uniform sampler2D forked_veils;

// A change of this share of a pixel's light would show as a trail. Fainter haze keeps some anti-aliasing.
const float PLAIN_CHANGE = 0.12;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(radiance);
    if (!inside(pixel, size)) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size);
    vec2 veil = max(textureLod(veils, uv, 0.0).xy, textureLod(forked_veils, uv, 0.0).xy);
    vec3 color = imageLoad(radiance, pixel).rgb;
    float change = veil.x / max(luminance(color), 1e-6) + veil.y;
    imageStore(radiance, pixel, vec4(color, -saturate(change / PLAIN_CHANGE)));
}
