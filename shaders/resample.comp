// Stretches radiance to the output's size as floats, for reading back.
#version 460

#include "lib/pixel_pass.glsl"

layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1, rgba32f) uniform writeonly image2D resampled;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(resampled);
    if (!inside(pixel, size)) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size);
    // Filtering at a texel's centre is only nearly exact, and a lamp next door would show it.
    bool same_size = size == textureSize(radiance, 0);
    imageStore(resampled, pixel, same_size ? texelFetch(radiance, pixel, 0) : textureLod(radiance, uv, 0.0));
}
