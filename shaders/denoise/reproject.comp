// Denoiser, step 1: fetches what each surface point's light was in the last frame, from the pixels around where it
// then showed that had the same surface. The last frame may have been of another size.
//
// A glossy reflection does not move with its surface, but with the image of what it reflects, somewhere behind. So it
// is fetched from where that image was. That is only a guess, and its history is cut short as the eye moves round it.
#version 460

#include "../lib/guides.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/scene.glsl"
#include "../lib/signals.glsl"
#include "../lib/view.glsl"

layout(binding = 1, rgba32ui) uniform readonly uimage2D guides;
layout(binding = 2, rgba16f) uniform readonly image2D motion;
layout(binding = 3, rgba32ui) uniform readonly uimage2D previous_guides;
layout(binding = 4, rgba32ui) uniform readonly uimage2D previous_mean;
layout(binding = 5, rgba16f) uniform readonly image2D previous_ages;
layout(binding = 6, rgba32ui) uniform writeonly uimage2D history;
// How many samples each signal's history stands for, or 0. Then the reflection's slide: 0 if it moves with its surface,
// and 1 if it moves as the sky does.
layout(binding = 7, rgba16f) uniform writeonly image2D history_ages;

// Relative, on top of what the surface's slope explains.
const float DEPTH_TOLERANCE = 0.02;
const float LEAST_NORMAL_COSINE = 0.8;
// Where a reflection was, the surface is another point, which need only be of about the same depth and facing.
const float SLID_DEPTH_TOLERANCE = 0.25, SLID_NORMAL_COSINE = 0.97;
// A reflection may lag by this many widths of its lobe, or by this many frames: fewer would be all noise.
const float LOBES_OF_LAG = 1.0, LEAST_SPECULAR_AGE = 4.0;
// The share of a reflection's slide that following its image is taken to miss.
const float SLIDE_ERROR = 0.25;
const float LEAST_WEIGHT = 0.01;

struct Match {
    vec3 normal;
    float least_cosine;
    float depth;
    float tolerance;
};

struct Sum {
    Signals signals;
    vec4 ages;
    float weight;
    vec3 least, most; // direct light
};

const Sum NOTHING = Sum(Signals(mat3(0.0), vec3(0.0)), vec4(0.0), 0.0, vec3(1e30), vec3(0.0));

void add_tap(inout Sum sum, ivec2 tap, float weight, Match match) {
    if (!inside(tap, imageSize(previous_guides))) return;
    Guide was = unpack_guide(imageLoad(previous_guides, tap));
    if (was.depth == 0.0 || abs(was.depth - match.depth) > match.tolerance) return;
    if (dot(was.normal, match.normal) < match.least_cosine) return;
    Signals signals = unpack_signals(imageLoad(previous_mean, tap));
    sum.signals.light += signals.light * weight;
    sum.signals.deviation += signals.deviation * weight;
    sum.ages += imageLoad(previous_ages, tap) * weight;
    sum.weight += weight;
    sum.least = min(sum.least, signals.light[DIRECT]);
    sum.most = max(sum.most, signals.light[DIRECT]);
}

vec3 direct_at(int x, int y, vec3 if_none) {
    uvec4 texel = imageLoad(previous_mean, clamp(ivec2(x, y), ivec2(0), imageSize(previous_mean) - 1));
    return texel.w == NO_SIGNALS.w ? if_none : unpack_light(texel)[DIRECT];
}

// Bilinear taps blur by f (1 - f) each way, and frame after frame that would soften every shadow. This takes the blur
// out again, with the second derivative from a further tap on each side. Those may be on another surface, so the
// result is held within the range of the nearer ones.
vec3 sharpened_direct(Sum mean, ivec2 corner, vec2 f) {
    ivec2 nearest = corner + ivec2(round(f));
    vec3 middle = mean.signals.light[DIRECT];
    vec2 t = (1.0 + f) / 3.0, blur = 0.5 * f * (1.0 - f);
    vec3 across = mix(direct_at(corner.x - 1, nearest.y, middle), direct_at(corner.x + 2, nearest.y, middle), t.x);
    vec3 along = mix(direct_at(nearest.x, corner.y - 1, middle), direct_at(nearest.x, corner.y + 2, middle), t.y);
    return clamp(middle + blur.x * (middle - across) + blur.y * (middle - along), mean.least, mean.most);
}

// The mean of the matching pixels around `uv` in the last frame: where the surface was, or else its reflection.
Sum fetch(vec2 uv, Match match, bool is_surface) {
    Sum sum = NOTHING;
    vec2 at = clamp(uv, -1.0, 2.0) * vec2(imageSize(previous_guides)) - 0.5, f = fract(at);
    ivec2 corner = ivec2(floor(at));
    add_tap(sum, corner, (1.0 - f.x) * (1.0 - f.y), match);
    add_tap(sum, corner + ivec2(1, 0), f.x * (1.0 - f.y), match);
    add_tap(sum, corner + ivec2(0, 1), (1.0 - f.x) * f.y, match);
    add_tap(sum, corner + ivec2(1, 1), f.x * f.y, match);

    // At an edge, jitter shows a pixel now one surface and now the other. Its neighbours remember both.
    if (is_surface && sum.weight < LEAST_WEIGHT) {
        for (int i = 0; i < 9; i++) add_tap(sum, ivec2(round(at)) + ivec2(i % 3, i / 3) - 1, 1.0, match);
    }
    float scale = sum.weight >= LEAST_WEIGHT ? 1.0 / sum.weight : 0.0;
    sum.signals = Signals(sum.signals.light * scale, sum.signals.deviation * scale);
    sum.ages *= scale;
    if (is_surface && sum.weight >= LEAST_WEIGHT) sum.signals.light[DIRECT] = sharpened_direct(sum, corner, f);
    return sum;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(guides);
    if (!inside(pixel, size)) return;
    Guide guide = unpack_guide(imageLoad(guides, pixel));
    if (guide.depth == 0.0) {
        imageStore(history_ages, pixel, vec4(0.0));
        return;
    }
    vec4 move = imageLoad(motion, pixel);
    move.w = abs(move.w);
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size), was_at = uv + move.xy / vec2(size);

    // A tap is up to two pixels from the point, counting jitter, and a slanted surface changes depth that far.
    vec3 ray = view_point(scene.view.half_extent, uv);
    float slope = 2.0 * scene.view.half_extent.y / float(size.y) / max(abs(dot(guide.flat_normal, ray)), 0.02);
    float tolerance = move.z * (DEPTH_TOLERANCE + 2.0 * slope + SLID_DEPTH_TOLERANCE * guide.warp);
    Sum found = fetch(was_at, Match(guide.normal, LEAST_NORMAL_COSINE, move.z, tolerance), true);

    float slide = found.ages.w * gloss(guide.roughness), lag = move.w * found.ages.w;
    vec2 slid_by = (project(scene.previous_view, scene.view.world_from_view * ray).xy - was_at) * slide;
    if (length(slid_by * vec2(size)) > 0.05) {
        Match match = Match(guide.normal, SLID_NORMAL_COSINE, move.z, tolerance + move.z * SLID_DEPTH_TOLERANCE);
        Sum slid = fetch(was_at + slid_by, match, false);
        if (slid.weight >= LEAST_WEIGHT) {
            found.signals.light[SPECULAR] = slid.signals.light[SPECULAR];
            found.signals.deviation[SPECULAR] = slid.signals.deviation[SPECULAR];
            found.ages[SPECULAR] = slid.ages[SPECULAR];
            lag -= move.w * slide * (1.0 - SLIDE_ERROR);
        }
    }
    float max_specular_age = max(LOBES_OF_LAG * square(guide.roughness) / max(lag, 1e-6), LEAST_SPECULAR_AGE);
    found.ages[SPECULAR] = min(found.ages[SPECULAR], max_specular_age);

    imageStore(history, pixel, pack_signals(found.signals, 0.5));
    imageStore(history_ages, pixel, found.ages);
}
