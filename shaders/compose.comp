// Puts a layer back together: its denoised light times its albedo, plus what it emits. Where its rays forked, it adds
// the forked layer, which may be smaller.
#version 460

#include "lib/guides.glsl"
#include "lib/pixel_pass.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D light;
layout(binding = 1, rgba32ui) uniform readonly uimage2D albedos;
layout(binding = 2, rgba16f) uniform readonly image2D emission;
layout(binding = 3) uniform sampler2D forked_layer;
// Alpha is 1 where the ray forked.
layout(binding = 4, rgba16f) uniform writeonly image2D radiance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(radiance);
    if (!inside(pixel, size)) return;
    Lobes lit = unpack_lobes(imageLoad(light, pixel)), albedo = unpack_lobes(imageLoad(albedos, pixel));
    vec4 total = imageLoad(emission, pixel);
    total.rgb += lit.diffuse.rgb * albedo.diffuse.rgb + lit.specular.rgb * albedo.specular.rgb;

    if (total.a > 0.0) {
        // That layer is black where its own rays did not fork, so dividing by alpha leaves those texels out.
        vec4 other = textureLod(forked_layer, (vec2(pixel) + 0.5) / vec2(size), 0.0);
        total.rgb += other.rgb / max(other.a, 1e-3);
    }
    imageStore(radiance, pixel, vec4(min(finite_or_black(total.rgb), LARGEST_HALF), total.a));
}
