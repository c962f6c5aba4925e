// The split view: real time on the left and reference mode on the right, with a dark line between.
#version 460

#include "lib/math.glsl"
#include "lib/pixel_pass.glsl"

layout(binding = 0, rgba16f) uniform readonly image2D real_time;
layout(binding = 1, rgba32f) uniform readonly image2D reference;
layout(binding = 2, rgba16f) uniform writeonly image2D radiance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(radiance);
    if (!inside(pixel, size)) return;
    vec4 color = pixel.x < size.x / 2 ? imageLoad(real_time, pixel) : imageLoad(reference, pixel);
    imageStore(radiance, pixel, pixel.x == size.x / 2 ? vec4(0.0) : round_to_half(color));
}
