// Denoiser, step 6: one level of an a-trous wavelet blur, after SVGF (Schied et al. 2017). A neighbour counts if it
// lies in the same plane, faces the same way, and differs in brightness by no more than noise explains.
//
// The noise allowed is that of both pixels together. That makes weights symmetric, so a bright outlier gives its
// neighbours what it loses, and the picture does not darken.
#version 460

#include "../lib/guides.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/signals.glsl"
#include "../lib/view.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D guides;
layout(binding = 1, rgba32ui) uniform readonly uimage2D light;
layout(binding = 2, rgba32ui) uniform writeonly uimage2D filtered;

layout(push_constant, scalar) uniform Constants {
    vec2 half_extent;
    int stride;
};

// How far a neighbour may be from the plane, in widths of a pixel there, plus this share of the stride.
const float PLANE_TOLERANCE = 1.5, PLANE_TOLERANCE_PER_STRIDE = 0.25;
// And this many times more in the most warped image.
const float WARP_TOLERANCE = 12.0;
// The squared difference of normals at which a neighbour stops counting for diffuse light.
const float NORMAL_TOLERANCE = 0.25;
// In standard deviations, for each signal.
const vec3 LIGHT_TOLERANCE = vec3(3.0, 4.0, 3.0);

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(guides);
    if (!inside(pixel, size)) return;
    Guide here = unpack_guide(imageLoad(guides, pixel));
    if (here.depth == 0.0) {
        imageStore(filtered, pixel, NO_SIGNALS);
        return;
    }
    Signals own = unpack_signals(imageLoad(light, pixel));
    vec3 own_luminance = luminances(own.light), own_variance = own.deviation * own.deviation;

    // A point's height along the normal is its depth times `height`, which is linear across the screen.
    vec2 pixel_size = 2.0 * half_extent / vec2(size);
    float height = dot(here.flat_normal, view_point(half_extent, (vec2(pixel) + 0.5) / vec2(size)));
    vec2 height_slope = here.flat_normal.xy * pixel_size * vec2(stride, -stride);
    float plane_tolerance = PLANE_TOLERANCE + PLANE_TOLERANCE_PER_STRIDE * float(stride);
    float plane_scale = 1.0 / (here.depth * pixel_size.y * plane_tolerance * (1.0 + WARP_TOLERANCE * here.warp));

    // A reflection is blurred no further than its lobe blurs it anyway.
    float lobe = square(here.roughness) + 0.01;
    vec3 normal_scale = 1.0 / vec3(vec2(NORMAL_TOLERANCE), min(square(lobe) + 0.01, NORMAL_TOLERANCE));
    vec3 reach = vec3(1.0, 1.0, saturate(0.5 * lobe / (pixel_size.y * float(stride))));

    mat3 sum = own.light;
    vec3 variance = own_variance, weight_sum = vec3(1.0);
    for (int i = 0; i < 9; i++) {
        if (i == 4) continue;
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        ivec2 tap = pixel + offset * stride, safe_tap = clamp(tap, ivec2(0), size - 1);
        Guide there = unpack_guide(imageLoad(guides, safe_tap));
        Signals theirs = unpack_signals(imageLoad(light, safe_tap));

        float kernel = tap != safe_tap || there.depth == 0.0 ? 0.0 : offset.x * offset.y == 0 ? 0.6 : 0.36;
        float off_plane = there.depth * (height + dot(height_slope, vec2(offset))) - here.depth * height;
        vec3 bend = there.normal - here.normal;
        vec3 their_variance = theirs.deviation * theirs.deviation;
        vec3 difference = (luminances(theirs.light) - own_luminance) / LIGHT_TOLERANCE;
        vec3 surprise = 1.0 + difference * difference / (own_variance + their_variance);

        vec3 weight = kernel * saturate(1.0 - abs(off_plane) * plane_scale) * reach
            * max(1.0 - dot(bend, bend) * normal_scale, 0.0) / (surprise * surprise);
        sum += scale_each(theirs.light, weight);
        variance += their_variance * weight * weight;
        weight_sum += weight;
    }

    vec3 scale = 1.0 / weight_sum;
    imageStore(filtered, pixel, pack_signals(Signals(scale_each(sum, scale), sqrt(variance) * scale), 0.5));
}
