// Follows a path to its end, with nothing clamped, blurred or reused.
#ifndef REFERENCE_PATH_GLSL
#define REFERENCE_PATH_GLSL

#include "effects.glsl"
#include "path.glsl"

// Early bounces carry most of the light, and cutting them short costs more noise than it saves time.
const uint SURE_BOUNCES = 3u;
// A path ends after this many thin surfaces, as they cost no bounce.
const uint MAX_PASSES = 64u;

// As `arrive`, but through fog and effects if the path has come from the eye by sharp turns alone.
bool arrive_through_air(inout Path path, out Surface surface) {
    Path before = path;
    bool arrived = arrive(path, surface);
    if (path.last.blurred) return arrived;

    float reach = path.distance - before.distance;
    vec4 veil = has_effects() ? trace_effects(path.origin, path.ray, reach, vec2(0.0)) : NO_VEIL;
    if (has_fog(path.ray.absorption)) {
        veil.a *= fog_transmittance(path.origin, path.ray.direction, arrived ? reach : FAR);
    }
    path.light = before.light + before.throughput * veil.rgb + (path.light - before.light) * veil.a;
    path.throughput *= veil.a;
    return arrived;
}

vec3 follow(Path path, uint bounces, inout Sampler rng) {
    uint bounced = 0u, passes = 0u;
    // Roulette measures against the first surface's albedo, so that dark paint is lit as cleanly as light.
    float full_worth = 0.0;
    Surface surface;
    while (passes < MAX_PASSES && arrive_through_air(path, surface)) {
        Bsdf bsdf = bsdf_at(surface, path.ray.direction);
        if (full_worth == 0.0) full_worth = max(max_of(bsdf.diffuse + specular_albedo(bsdf)), 1e-3);
        // A path that has used up its bounces may still pass through to a light.
        if (bounced == bounces) remove_lobes(bsdf, ~(1u << LOBE_PASS));
        if (has_rough_lobes(bsdf)) direct_light(path, surface, bsdf, rng);

        vec2 u_lobe_and_roulette = next_pair(rng);
        BsdfSample next;
        if (!scatter(path, surface, bsdf, u_lobe_and_roulette.x, next_pair(rng), next)) break;
        if (next.lobe == LOBE_PASS) passes++; else bounced++;
        if (next.pdf > 0.0 && bounced > SURE_BOUNCES && !survives(path, full_worth, u_lobe_and_roulette.y)) break;
    }
    return path.light;
}

#endif
