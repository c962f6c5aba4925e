// Denoiser, step 1: fetches what each surface point's light was in the last frame, from the pixels around where it
// then showed that had the same surface. Reflections are fetched the same way, though they slide over the surface
// as the eye moves. So their history is cut short by how fast they slide, against how blurred they are anyway.
#version 460

#include "../lib/guides.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/view.glsl"

layout(binding = 0, rgba32ui) uniform readonly uimage2D guides;
layout(binding = 1, rgba16f) uniform readonly image2D motion;
layout(binding = 2, rgba32ui) uniform readonly uimage2D previous_guides;
layout(binding = 3, rgba32ui) uniform readonly uimage2D previous_mean;
layout(binding = 4, rg16f) uniform readonly image2D previous_ages;
layout(binding = 5, rgba32ui) uniform writeonly uimage2D history;
// How many frames the diffuse and specular history stand for. 0 where there is none.
layout(binding = 6, rg16f) uniform writeonly image2D history_ages;

layout(push_constant, scalar) uniform Constants {
    vec2 half_extent;
};

// Relative, on top of what the surface's slope explains.
const float DEPTH_TOLERANCE = 0.02;
const float LEAST_NORMAL_COSINE = 0.8;
// A reflection may lag by this many widths of its lobe, or by this many frames: fewer would be all noise.
const float LOBES_OF_LAG = 3.0, LEAST_SPECULAR_AGE = 4.0;

Lobes sum = Lobes(vec4(0.0), vec4(0.0));
vec2 age_sum = vec2(0.0);
float weight_sum = 0.0;

void gather(ivec2 tap, float weight, vec3 normal, float depth, float tolerance) {
    if (!inside(tap, imageSize(guides))) return;
    Guide was = unpack_guide(imageLoad(previous_guides, tap));
    if (was.depth == 0.0 || abs(was.depth - depth) > tolerance || dot(was.normal, normal) < LEAST_NORMAL_COSINE) return;
    Lobes light = unpack_lobes(imageLoad(previous_mean, tap));
    sum.diffuse += light.diffuse * weight;
    sum.specular += light.specular * weight;
    age_sum += imageLoad(previous_ages, tap).xy * weight;
    weight_sum += weight;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(guides);
    if (!inside(pixel, size)) return;
    Guide guide = unpack_guide(imageLoad(guides, pixel));

    float max_specular_age = 0.0;
    if (guide.depth > 0.0) {
        vec4 move = imageLoad(motion, pixel);
        max_specular_age = max(LOBES_OF_LAG * square(guide.roughness) / max(move.w, 1e-6), LEAST_SPECULAR_AGE);
        vec2 was_at = vec2(pixel) + move.xy;
        ivec2 corner = ivec2(floor(was_at));
        vec2 f = was_at - vec2(corner);

        // A tap is up to two pixels from the point, counting jitter, and a slanted surface changes depth that far.
        vec3 ray = view_point(half_extent, (vec2(pixel) + 0.5) / vec2(size));
        float slope = 2.0 * half_extent.y / float(size.y) / max(abs(dot(guide.flat_normal, ray)), 0.02);
        float tolerance = move.z * (DEPTH_TOLERANCE + 2.0 * slope);

        gather(corner, (1.0 - f.x) * (1.0 - f.y), guide.normal, move.z, tolerance);
        gather(corner + ivec2(1, 0), f.x * (1.0 - f.y), guide.normal, move.z, tolerance);
        gather(corner + ivec2(0, 1), (1.0 - f.x) * f.y, guide.normal, move.z, tolerance);
        gather(corner + ivec2(1, 1), f.x * f.y, guide.normal, move.z, tolerance);

        // At an edge, jitter shows a pixel now one surface and now the other. Its neighbours remember both.
        if (weight_sum < 0.01) {
            ivec2 nearest = ivec2(round(was_at));
            for (int i = 0; i < 9; i++) gather(nearest + ivec2(i % 3, i / 3) - 1, 1.0, guide.normal, move.z, tolerance);
        }
    }

    float scale = weight_sum >= 0.01 ? 1.0 / weight_sum : 0.0;
    imageStore(history, pixel, pack_lobes(Lobes(sum.diffuse * scale, sum.specular * scale)));
    imageStore(history_ages, pixel, vec4(age_sum.x * scale, min(age_sum.y * scale, max_specular_age), 0.0, 0.0));
}
