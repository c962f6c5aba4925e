// Puts a layer back together: its denoised light times its albedo, plus what it emits.
#version 460

#include "lib/guides.glsl"
#include "lib/pixel_pass.glsl"
#include "lib/signals.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D light;
layout(binding = 1, rg32ui) uniform readonly uimage2D albedos;
layout(binding = 2, rgba16f) uniform readonly image2D emission;
// Alpha is 1 where the ray forked.
layout(binding = 3, rgba16f) uniform writeonly image2D radiance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inside(pixel, imageSize(radiance))) return;
    mat3 lit = unpack_light(imageLoad(light, pixel));
    Albedo albedo = unpack_albedo(imageLoad(albedos, pixel));
    vec4 total = imageLoad(emission, pixel);
    total.rgb += (lit[DIRECT] + lit[INDIRECT]) * albedo.diffuse + lit[SPECULAR] * albedo.specular;
    imageStore(radiance, pixel, round_to_half(total));
}
