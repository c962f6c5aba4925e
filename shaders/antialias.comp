// Temporal anti-aliasing: averages the jittered frames along their motion. History is held within the range of the
// new frame's neighbourhood, so what has changed or come into view leaves no ghost (Karis 2014).
#version 460

#include "lib/math.glsl"
#include "lib/pixel_pass.glsl"

layout(binding = 0, rgba16f) uniform readonly image2D radiance;
layout(binding = 1, rgba16f) uniform readonly image2D motion;
// Alpha is the number of frames that a texel stands for.
layout(binding = 2) uniform sampler2D previous;
layout(binding = 3, rgba16f) uniform writeonly image2D smoothed;

// In frames. Each resampling blurs a little, so a moving picture keeps fewer.
const float MAX_AGE_STILL = 24.0, MAX_AGE_MOVING = 8.0;
// A channel this little out of range, as a share of the brightness, is only clamped. Else a flat one would veto all.
const float SLACK = 0.01;

// Catmull-Rom from five bilinear taps, leaving out the corners. `at` is in pixels.
vec4 read_previous(vec2 at, vec2 size) {
    vec2 center = floor(at - 0.5) + 0.5, f = at - center;
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5), after = f * f * (0.5 * f - 0.5), middle = 1.0 - before - after;
    vec2 uv = (center + f * (0.5 + f * (2.0 - 1.5 * f)) / middle) / size;
    vec2 uv_before = (center - 1.0) / size, uv_after = (center + 2.0) / size;
    vec4 sum = textureLod(previous, uv, 0.0) * (middle.x * middle.y)
        + textureLod(previous, vec2(uv_before.x, uv.y), 0.0) * (before.x * middle.y)
        + textureLod(previous, vec2(uv_after.x, uv.y), 0.0) * (after.x * middle.y)
        + textureLod(previous, vec2(uv.x, uv_before.y), 0.0) * (middle.x * before.y)
        + textureLod(previous, vec2(uv.x, uv_after.y), 0.0) * (middle.x * after.y);
    return sum / (middle.x + middle.y - middle.x * middle.y);
}

// Moves a colour straight towards the middle of a range until it is inside. Clamping alone would invent hues.
vec3 pull_into(vec3 color, vec3 least, vec3 most) {
    vec3 middle = 0.5 * (least + most), reach = most - middle + SLACK * max_of(middle) + 1e-9;
    return clamp(middle + (color - middle) / max(max_of(abs(color - middle) / reach), 1.0), least, most);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(radiance);
    if (!inside(pixel, size)) return;

    vec3 new = imageLoad(radiance, pixel).rgb, least = new, most = new;
    for (int i = 0; i < 9; i++) {
        if (i == 4) continue;
        vec3 neighbour = imageLoad(radiance, clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1)).rgb;
        least = min(least, neighbour);
        most = max(most, neighbour);
    }

    // An edge moves with its nearer side.
    vec3 move = imageLoad(motion, pixel).xyz;
    for (int i = 0; i < 4; i++) {
        vec3 theirs = imageLoad(motion, clamp(pixel + 2 * ivec2(i & 1, i >> 1) - 1, ivec2(0), size - 1)).xyz;
        if (theirs.z < 0.95 * move.z) move = theirs;
    }

    vec2 was_at = vec2(pixel) + 0.5 + move.xy;
    vec4 old = inside(ivec2(floor(was_at)), size) ? read_previous(was_at, vec2(size)) : vec4(0.0);
    float age = min(max(old.a, 0.0) + 1.0, mix(MAX_AGE_STILL, MAX_AGE_MOVING, saturate(2.0 * length(move.xy))));
    imageStore(smoothed, pixel, round_to_half(vec4(mix(pull_into(old.rgb, least, most), new, 1.0 / age), age)));
}
