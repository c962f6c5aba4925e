// Adds the forked layer, which may be smaller, to the main one. The two move differently, and anti-aliasing can follow
// only one: so each pixel takes the motion of whichever gives it more light.
#version 460

#include "lib/math.glsl"
#include "lib/pixel_pass.glsl"

// In both layers, alpha is 1 where the ray forked.
layout(binding = 0, rgba16f) uniform image2D radiance;
layout(binding = 1, rgba16f) uniform image2D motion;
layout(binding = 2) uniform sampler2D forked_radiance;
layout(binding = 3, rgba16f) uniform readonly image2D forked_motion;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(radiance);
    if (!inside(pixel, size)) return;
    vec4 own = imageLoad(radiance, pixel);
    if (own.a == 0.0) return;

    // That layer is black where its own rays did not fork, so dividing by alpha leaves those texels out.
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size), forked_size = vec2(imageSize(forked_motion));
    vec4 other = textureLod(forked_radiance, uv, 0.0);
    other.rgb /= max(other.a, 1e-3);
    imageStore(radiance, pixel, round_to_half(vec4(own.rgb + other.rgb, 1.0)));
    if (other.a > 0.99 && luminance(other.rgb) > luminance(own.rgb)) {
        vec2 move = imageLoad(forked_motion, ivec2(uv * forked_size)).xy * vec2(size) / forked_size;
        imageStore(motion, pixel, vec4(clamp(move, -LARGEST_HALF, LARGEST_HALF), imageLoad(motion, pixel).zw));
    }
}
