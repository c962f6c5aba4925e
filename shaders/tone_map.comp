// From radiance to what the screen shows: exposure, bloom, a film curve, sRGB and dither. It also stretches the picture
// to the output's size. Hue is held in linear RGB, which the eye does not quite agree with: pale blue leans to violet.
#version 460

#extension GL_EXT_scalar_block_layout : require

#include "lib/exposure.glsl"
#include "lib/math.glsl"
#include "lib/pixel_pass.glsl"

layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1, r32f) uniform readonly image2D adaptation;
// Already exposed. Each texel covers two by two of `radiance`.
layout(binding = 2) uniform sampler2D glow;
layout(binding = 3, rgba8) uniform writeonly image2D display;

layout(push_constant, scalar) uniform Constants {
    float gain;
    uint is_automatic;
    // The share of the light that is scattered into the glow.
    float bloom;
};

const float MID_GREY = 0.18;
// The curve's slope through the shadows, in logarithms.
const float CONTRAST = 1.3;
// The most of a colour's strongest channel that leaks into the others, so that even a pure colour burns to white; and
// the exposure at which half of that does, high enough to leave lit surfaces their colour.
const float CROSSTALK = 0.08, CROSSTALK_ONSET = 3.0;
// With hue held exactly, a flame pales to salmon. This much of film's own drift towards yellow keeps it a flame.
const float HUE_DRIFT = 0.35;

// A Naka-Rushton curve that leaves mid grey where it is.
vec3 response(vec3 exposed) {
    vec3 power = pow(max(exposed / MID_GREY, 1e-9), vec3(CONTRAST));
    return power / (power + (1.0 / MID_GREY - 1.0));
}

float min_of_channels(vec3 rgb) { return min(rgb.r, min(rgb.g, rgb.b)); }

// The strongest and weakest channels follow the curve, and the third keeps its place between them: that is the hue.
vec3 film(vec3 exposed) {
    float peak = max_of(exposed);
    exposed = mix(exposed, vec3(peak), CROSSTALK * peak / (peak + CROSSTALK_ONSET));
    float least = min_of_channels(exposed);
    vec3 each = response(exposed), place = (exposed - least) / max(peak - least, 1e-9);
    return mix(mix(vec3(min_of_channels(each)), vec3(max_of(each)), place), each, HUE_DRIFT);
}

vec3 srgb_from_linear(vec3 rgb) {
    return mix(1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * rgb, lessThanEqual(rgb, vec3(0.0031308)));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(display);
    if (!inside(pixel, size)) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size);
    float exposure = exposure_for(imageLoad(adaptation, ivec2(0)).r, gain, is_automatic != 0u);
    vec3 exposed = clamp(textureLod(radiance, uv, 0.0).rgb * exposure, 0.0, LARGEST_HALF);
    if (bloom > 0.0) {
        vec2 covered = vec2(textureSize(radiance, 0)) / vec2(2 * textureSize(glow, 0));
        exposed = mix(exposed, textureLod(glow, uv * covered, 0.0).rgb, bloom);
    }
    // Roberts's R2 sequence: an even pattern of less than one step, which hides banding and leaves black black.
    float dither = (fract(dot(vec2(pixel), vec2(0.75487767, 0.56984029))) - 0.5) * (0.98 / 255.0);
    imageStore(display, pixel, vec4(srgb_from_linear(film(exposed)) + dither, 1.0));
}
