// Fog, step 5: adds the mist to the picture, which the camera pass has already dimmed. Each pixel takes its colour
// from the texels of like range around it, and multiplies its own opacity back in, so edges stay sharp.
#version 460

#include "../lib/pixel_pass.glsl"
#include "mist.glsl"

layout(binding = 1, rgba32ui) uniform readonly uimage2D mist;
layout(binding = 2, rgba32ui) uniform readonly uimage2D guides;
layout(binding = 3, rgba16f) uniform image2D radiance;

layout(push_constant, scalar) uniform Constants {
    vec2 jitter; // in pixels
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(radiance), texels = imageSize(mist);
    if (!inside(pixel, size)) return;
    Sight sight = sight_at((vec2(pixel) + 0.5 + jitter) / vec2(size), unpack_guide(imageLoad(guides, pixel)));

    vec2 at = (vec2(pixel) + 0.5) * vec2(texels) / vec2(size);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 tap = ivec2(at) + ivec2(i % 3, i / 3) - 1;
        Mist theirs = unpack_mist(imageLoad(mist, clamp(tap, ivec2(0), texels - 1)));
        vec2 tent = 1.501 - abs(vec2(tap) + 0.5 - at);
        sum += square(tent.x * tent.y) * likeness(sight.range, theirs.range) * vec4(theirs.color, 1.0);
    }
    vec3 glow = sight.opacity * sum.rgb / max(sum.a, 1e-35);
    imageStore(radiance, pixel, round_to_half(imageLoad(radiance, pixel) + vec4(glow, 0.0)));
}
