// The debug views: each shows one of the things that a real-time picture is made from, with no anti-aliasing.
#version 460

#include "lib/guides.glsl"
#include "lib/pixel_pass.glsl"
#include "lib/shared.glsl"
#include "lib/signals.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D guides;
layout(binding = 1, rg32ui) uniform readonly uimage2D albedos;
layout(binding = 2, rgba16f) uniform readonly image2D motion;
layout(binding = 3, rgba32ui) uniform readonly uimage2D light;
layout(binding = 4, rgba32ui) uniform readonly uimage2D mean;
layout(binding = 5, rgba16f) uniform readonly image2D ages;
layout(binding = 6, rgba16f) uniform writeonly image2D values;
// The same, with no exposure or tone mapping.
layout(binding = 7, rgba8) uniform writeonly image2D display;

layout(push_constant, scalar) uniform Constants {
    uint view;
};

// Motion of this many pixels a frame shows half way from grey to the full colour.
const float BRISK = 4.0;

vec3 value_at(ivec2 pixel) {
    vec2 move = -imageLoad(motion, pixel).xy;
    if (view == VIEW_MOTION) return vec3(0.5 + 0.5 * move / (abs(move) + BRISK), 0.5);
    Guide guide = unpack_guide(imageLoad(guides, pixel));
    if (guide.depth == 0.0) return vec3(0.0);

    Albedo albedo = unpack_albedo(imageLoad(albedos, pixel));
    Signals past = unpack_signals(imageLoad(mean, pixel));
    vec3 age = imageLoad(ages, pixel).xyz;
    mat3 lit = unpack_light(imageLoad(light, pixel));
    switch (view) {
        case VIEW_ALBEDO: return albedo.diffuse + albedo.specular;
        case VIEW_NORMALS: return 0.5 + 0.5 * guide.normal;
        case VIEW_DIRECT: return lit[DIRECT];
        case VIEW_INDIRECT: return lit[INDIRECT];
        case VIEW_VARIANCE: return past.deviation / (sqrt(age) * max(dot(luminances(lit), vec3(1.0)), 1e-4));
        default: return age / MAX_AGE;
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(values);
    if (!inside(pixel, size)) return;
    vec3 value = value_at(ivec2((vec2(pixel) + 0.5) / vec2(size) * vec2(imageSize(guides))));
    imageStore(values, pixel, round_to_half(vec4(value, 1.0)));
    imageStore(display, pixel, vec4(view == VIEW_ALBEDO ? pow(value + 1e-9, vec3(1.0 / 2.2)) : value, 1.0));
}
