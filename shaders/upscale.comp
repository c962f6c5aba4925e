// Temporal anti-aliasing and upscaling. Each output pixel averages, along its motion, the jittered samples that fall
// in it. When fewer pixels are traced than shown, that is not every frame, and a smooth stretch fills in meanwhile.
//
// History is held within the range of the new samples around it, so what has changed or come into view leaves no
// ghost (Karis 2014). That alone would make a lamp smaller than a sample flicker, as most frames miss it. So a pixel
// that stands still, and whose range keeps leaping up, may stay above that range for a few frames.
#version 460

#extension GL_EXT_scalar_block_layout : require

#include "lib/math.glsl"
#include "lib/pixel_pass.glsl"

// Alpha is negative where effects show: see reactive.comp.
layout(binding = 0, rgba16f) uniform readonly image2D radiance;
layout(binding = 1, rgba16f) uniform readonly image2D motion;
// Alpha is the number of samples that a texel stands for.
layout(binding = 2) uniform sampler2D previous;
// How far it may stay above its range, the top of that range, the depth of its nearer side, and its faster side's speed.
layout(binding = 3, rgba16f) uniform readonly image2D previous_notes;
layout(binding = 4, rgba16f) uniform writeonly image2D upscaled;
layout(binding = 5, rgba16f) uniform writeonly image2D notes;

layout(push_constant, scalar) uniform Constants {
    vec2 jitter; // in traced pixels
};

// In samples. Each resampling blurs a little, so a moving picture keeps fewer. Waves cannot be followed at all.
const float MAX_AGE_STILL = 48.0, MAX_AGE_MOVING = 8.0, MAX_AGE_RIPPLED = 3.0;
// The weight of the stretched picture, against 1 for a sample in the pixel. In motion history is seldom quite right,
// and if only some pixels corrected it each frame, they would show as a grid.
const float STRETCH_WEIGHT_STILL = 0.03, STRETCH_WEIGHT_MOVING = 0.25;
// A channel this little out of range, as a share of the brightness, is only clamped. Else a flat one would veto all.
const float SLACK = 0.01;
// In traced pixels a frame. Anything faster would leave a trail if it were let out of range.
const float STILL = 0.06;
// A range has leapt if its top is this many times the last one. Jitter over a texture does less.
const float LEAP = 2.0;
// History that had to be moved by this share of the brightness was stale. The stretched picture takes its place.
const float STALE = 0.2;
// The share of its restlessness that a pixel keeps each frame.
const float CALMING = 0.8;
// History is of something else if that was nearer than this share of the depth, or this many times as fast. Either must
// have moved by this many traced pixels: at rest, jitter alone uncovers things, and that is what is to be averaged.
const float COVERING_DEPTH = 0.7, PASSING_FACTOR = 4.0, UNCOVERING_SPEED = 2.0;

// Catmull-Rom from five bilinear taps, leaving out the corners.
vec4 read_previous(vec2 was_at) {
    vec2 size = vec2(textureSize(previous, 0)), at = was_at * size;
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

// Orange against blue, and green against purple.
vec2 chroma(vec3 color) { return color * mat2x3(0.5, 0.0, -0.5, -0.25, 0.5, -0.25); }

// Across an edge between light and dark, a range of RGB lets any hue through. So the hue has a range of its own.
vec3 hold_chroma(vec3 color, vec2 least, vec2 most) {
    vec2 shift = clamp(chroma(color), least, most) - chroma(color);
    return max(color + vec3(shift.x - shift.y, shift.y, -shift.x - shift.y), 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(upscaled), traced = imageSize(radiance);
    if (!inside(pixel, size)) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size), at = uv * vec2(traced) - jitter, zoom = vec2(size) / vec2(traced);
    ivec2 nearest = clamp(ivec2(floor(at)), ivec2(0), traced - 1);
    vec2 off_centre = at - vec2(nearest) - 0.5;

    vec3 least = vec3(LARGEST_HALF), most = vec3(0.0), stretched = vec3(0.0), own;
    vec2 least_chroma = vec2(LARGEST_HALF), most_chroma = -least_chroma;
    float reactive = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        vec4 texel = imageLoad(radiance, clamp(nearest + offset, ivec2(0), traced - 1));
        vec3 color = texel.rgb;
        reactive = max(reactive, -texel.a);
        vec2 tent = max(1.0 - abs(vec2(offset) - off_centre), 0.0);
        stretched += color * tent.x * tent.y;
        least = min(least, color);
        most = max(most, color);
        least_chroma = min(least_chroma, chroma(color));
        most_chroma = max(most_chroma, chroma(color));
        if (i == 4) own = color;
    }
    vec2 in_pixel = clamp(0.5 + 4.0 * (0.5 - abs(off_centre) * zoom), 0.0, 1.0);
    float own_weight = size == traced ? 1.0 : in_pixel.x * in_pixel.y;
    // What is seen by way of waves will have changed before a pixel's own sample comes.
    vec4 own_move = imageLoad(motion, nearest);
    bool rippled = own_move.w < 0.0;
    float pace = saturate(2.0 * length(own_move.xy * zoom));
    float weight = rippled ? 1.0 : max(own_weight, mix(STRETCH_WEIGHT_STILL, STRETCH_WEIGHT_MOVING, pace));
    vec3 new = mix(stretched, own, own_weight / weight);

    // An edge moves with its nearer side.
    vec3 move = own_move.xyz;
    float speed = length(move.xy);
    for (int i = 0; i < 4; i++) {
        vec3 theirs = imageLoad(motion, clamp(nearest + 2 * ivec2(i & 1, i >> 1) - 1, ivec2(0), traced - 1)).xyz;
        if (theirs.z < 0.95 * move.z) move = theirs;
        speed = max(speed, length(theirs.xy));
    }
    vec2 was_at = uv + move.xy / vec2(traced);

    vec4 old = vec4(0.0), old_notes = vec4(0.0);
    if (was_at == clamp(was_at, 0.0, ONE_MINUS_EPSILON)) {
        old = max(read_previous(was_at), 0.0);
        old_notes = imageLoad(previous_notes, ivec2(was_at * vec2(imageSize(previous_notes))));
        bool was_other = old_notes.z < COVERING_DEPTH * move.z || old_notes.w > PASSING_FACTOR * speed;
        if (was_other && max(speed, old_notes.w) > UNCOVERING_SPEED) old = vec4(0.0);
    }

    // A pixel is restless if its range leaps up after it has fallen: a thing that passes by does so only once.
    float peak = max_of(most), rise = peak > LEAP * old_notes.y ? peak - old_notes.y : 0.0;
    float still = saturate(2.0 - 2.0 * speed / STILL) * (1.0 - reactive);
    float restlessness = max(old_notes.x * CALMING, min(rise, 8.0 * max_of(old.rgb - least))) * still;
    vec3 held = pull_into(old.rgb, least, most + restlessness);
    held = hold_chroma(held, least_chroma - restlessness, most_chroma + restlessness);
    float staleness = old.a > 0.0 ? saturate(max_of(abs(held - old.rgb)) / (STALE * peak + 1e-9)) : 1.0;
    old = mix(vec4(held, old.a), vec4(stretched, 1.0), staleness);

    float max_age = mix(MAX_AGE_STILL, MAX_AGE_MOVING, saturate(2.0 * length(move.xy * zoom)));
    if (rippled) max_age = MAX_AGE_RIPPLED;
    float age = min(old.a + weight, max(max_age / sqrt(zoom.x * zoom.y), 1.0));
    vec4 blended = vec4(mix(old.rgb, new, weight / age), age);
    imageStore(upscaled, pixel, round_to_half(mix(blended, vec4(stretched, 0.0), reactive)));
    imageStore(notes, pixel, min(vec4(restlessness, peak, move.z, speed), LARGEST_HALF));
}
