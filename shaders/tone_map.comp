// From radiance to what the screen shows: exposure, a film-like curve, sRGB and dither. It also stretches the picture
// to the output's size.
#version 460

#extension GL_EXT_scalar_block_layout : require

#include "lib/math.glsl"
#include "lib/pixel_pass.glsl"

layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1, r32f) uniform readonly image2D adaptation;
layout(binding = 2, rgba8) uniform writeonly image2D display;

layout(push_constant, scalar) uniform Constants {
    float gain;
    uint is_automatic;
};

const float MID_GREY = 0.18;
// Where automatic exposure puts the picture's own brightness.
const float KEY = 0.15;
// Below this luminance the eye adapts only in part, so that dark places look dark; and below the next, not at all.
const float DUSK = 0.1, NIGHT = 2e-4, DARK_ADAPTATION = 0.75;
// The curve's slope through the shadows, in logarithms.
const float CONTRAST = 1.15;
// The share of each channel that leaks into the others before the curve, so that bright colours burn to white.
const float CROSSTALK = 0.06;

float automatic_exposure(float adapted) {
    return KEY / (adapted >= DUSK ? adapted : DUSK * pow(max(adapted, NIGHT) / DUSK, DARK_ADAPTATION));
}

// A Naka-Rushton curve that leaves mid grey where it is.
vec3 film(vec3 exposed) {
    vec3 mixed = mix(exposed, vec3(dot(exposed, vec3(1.0 / 3.0))), CROSSTALK);
    vec3 response = pow(clamp(mixed / MID_GREY, 1e-9, 1e9), vec3(CONTRAST));
    return response / (response + (1.0 / MID_GREY - 1.0));
}

vec3 srgb_from_linear(vec3 rgb) {
    return mix(1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * rgb, lessThanEqual(rgb, vec3(0.0031308)));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(display);
    if (!inside(pixel, size)) return;
    float exposure = gain * (is_automatic != 0u ? automatic_exposure(imageLoad(adaptation, ivec2(0)).r) : 1.0);
    vec3 exposed = textureLod(radiance, (vec2(pixel) + 0.5) / vec2(size), 0.0).rgb * exposure;
    // Roberts's R2 sequence: an even pattern of less than one step, which hides banding.
    float dither = (fract(dot(vec2(pixel), vec2(0.75487767, 0.56984029))) - 0.5) * (0.98 / 255.0);
    imageStore(display, pixel, vec4(srgb_from_linear(film(exposed)) + dither, 1.0));
}
