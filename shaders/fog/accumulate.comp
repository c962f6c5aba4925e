// Fog, step 3: averages the mist over time.
//
// Fog has no one depth, so history follows the distance that most of the glow comes from, and is kept short while the
// eye moves fast enough for that to matter. A change of light is found in the mean of a wide window, which is compared
// with its own history and with how much it usually strays.
#version 460

#include "../lib/pixel_pass.glsl"
#include "mist.glsl"

// Their first note is their luminance over the distance at which it was found.
layout(binding = 1, rgba32ui) uniform readonly uimage2D samples;
// In these two, the notes are the wide window's mean luminance, and the share of that by which it strays.
layout(binding = 2, rgba32ui) uniform readonly uimage2D previous;
layout(binding = 3, rgba32ui) uniform writeonly uimage2D accumulated;

// In frames.
const float MAX_AGE = 32.0, AGE_AT_SPEED = 4.0;
// History may slide this share of the picture's height by parallax before it is forgotten.
const float MOST_SLIDE = 0.05;
// The window has 5 by 5 taps, this far apart.
const int WINDOW_STRIDE = 3;
// Straying by the first of these times the usual is noise, and by the second a change.
const float DOUBT = 2.5, CERTAINTY = 5.0;
// The usual is kept within these, so that a light that goes out is always noticed.
const float LEAST_STRAY = 0.01, MOST_STRAY = 0.2;
// A sample may be this many times as bright as its history or its window.
const float OUTLIER = 4.0;

// The mean luminance and the first note around a texel. The brightest tap is dimmed to match the next, so that one
// lucky sample cannot pass for a change.
vec2 window_at(ivec2 texel, float range) {
    vec3 sum = vec3(0.0);
    vec2 brightest = vec2(0.0), second = vec2(0.0);
    for (int i = 0; i < 25; i++) {
        ivec2 tap = texel + WINDOW_STRIDE * (ivec2(i % 5, i / 5) - 2);
        if (!inside(tap, imageSize(samples))) continue;
        Mist theirs = unpack_mist(imageLoad(samples, tap));
        vec3 weighted = likeness(range, theirs.range) * vec3(luminance(theirs.color), theirs.notes.x, 1.0);
        sum += weighted;
        if (weighted.x > second.x) second = weighted.x > brightest.x ? brightest : weighted.xy;
        if (weighted.x > brightest.x) brightest = weighted.xy;
    }
    return max(sum.xy - brightest + second, 0.0) / sum.z;
}

// Its age is 0 if nothing there had such a range.
Mist history_at(vec2 uv, float range) {
    vec2 at = clamp(uv, -1.0, 2.0) * vec2(imageSize(previous)) - 0.5;
    vec4 sum = vec4(0.0);
    vec3 notes = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 tap = ivec2(floor(at)) + ivec2(i & 1, i >> 1);
        if (!inside(tap, imageSize(previous))) continue;
        Mist old = unpack_mist(imageLoad(previous, tap));
        // At an edge, jitter swaps a texel from one side to the other. Its history is then a neighbour's.
        vec2 tent = 1.001 - abs(vec2(tap) - at);
        float weight = tent.x * tent.y * likeness(range, old.range);
        sum += weight * vec4(old.color, old.age * saturate(2.0 * likeness(range, old.range)));
        notes += weight * vec3(old.notes, 1.0);
    }
    float total = max(notes.z, 1e-30);
    return Mist(sum.rgb / total, sum.a / total, range, notes.xy / total);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(samples);
    if (!inside(texel, size)) return;
    Mist new = unpack_mist(imageLoad(samples, texel));
    vec2 window = window_at(texel, new.range);

    vec3 direction = ray_direction(scene.view, (vec2(texel) + 0.5) / vec2(size));
    vec3 eye_move = scene.view.eye - scene.previous_view.eye;
    vec3 was_towards = direction + eye_move * (window.x > 0.0 ? window.y / window.x : 2.0 / new.range);
    float old_range = length(direction * new.range + eye_move);
    Mist old = history_at(project(scene.previous_view, was_towards).xy, old_range);

    float slide = length(cross(direction, was_towards)) / (2.0 * scene.view.half_extent.y);
    float stray = abs(window.x - old.notes.x) / max(max(window.x, old.notes.x), 1e-20);
    float usual = old.age < 1.0 ? MOST_STRAY : max(old.notes.y, LEAST_STRAY);
    float staleness = smoothstep(DOUBT, CERTAINTY, stray / usual) * saturate(2.0 * stray);
    float age = min(old.age + 1.0, clamp(MOST_SLIDE / max(slide, 1e-6), AGE_AT_SPEED, MAX_AGE));
    age = 1.0 / mix(1.0 / age, 1.0, staleness);

    new.color *= min(OUTLIER * max(luminance(old.color), window.x) / max(luminance(new.color), 1e-20), 1.0);
    vec2 notes = vec2(mix(old.notes.x, window.x, 1.0 / age), min(mix(usual, min(stray, 2.0 * usual), 0.1), MOST_STRAY));
    imageStore(accumulated, texel, pack_mist(Mist(mix(old.color, new.color, 1.0 / age), age, new.range, notes)));
}
