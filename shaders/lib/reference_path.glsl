// Follows a path to its end, with nothing clamped, blurred or reused.
#ifndef REFERENCE_PATH_GLSL
#define REFERENCE_PATH_GLSL

#include "effects.glsl"
#include "path.glsl"

// Early bounces carry most of the light, and cutting them short costs more noise than it saves time.
const uint SURE_BOUNCES = 3u;

// What fog and effects do on the way to a hit, to a path that has come from the eye by sharp turns alone.
void cross_air(inout Path path, Hit hit) {
    vec4 veil = has_effects() ? trace_effects(path.origin, path.ray, hit.distance, vec2(0.0)) : NO_VEIL;
    if (has_fog(path.ray.absorption)) {
        bool escapes = hit.instance == NONE || is_sky_window(hit);
        veil.a *= fog_transmittance(path.origin, path.ray.direction, escapes ? FAR : hit.distance);
    }
    path.light += path.throughput * veil.rgb;
    path.throughput *= veil.a;
}

vec3 follow(Path path, uint bounces, inout Sampler rng) {
    uint bounced = 0u, passes = 0u;
    // Roulette measures against the first surface's albedo, so that dark paint is lit as cleanly as light.
    float full_worth = 0.0;
    while (passes < MAX_PASSES) {
        Hit hit = next_hit(path);
        if (!path.last.blurred) cross_air(path, hit);
        Surface surface;
        if (!arrive(path, hit, surface)) break;
        Bsdf bsdf = bsdf_at(surface, path.ray.direction);
        if (full_worth == 0.0) full_worth = max(max_of(bsdf.diffuse + specular_albedo(bsdf)), 1e-3);
        // A path that has used up its bounces may still pass through to a light.
        if (bounced == bounces) remove_lobes(bsdf, ~(1u << LOBE_PASS));
        Undelivered direct = has_rough_lobes(bsdf) ? direct_light(path, surface, bsdf, rng) : NOTHING_TO_DELIVER;

        vec2 u_lobe_and_roulette = next_pair(rng);
        BsdfSample next;
        bool goes_on = scatter(path, surface, bsdf, u_lobe_and_roulette.x, next_pair(rng), next);
        if (next.lobe == LOBE_PASS) passes++; else bounced++;
        bool gambles = goes_on && next.pdf > 0.0 && bounced > SURE_BOUNCES;
        if (gambles) goes_on = survives(path, full_worth, u_lobe_and_roulette.y);
        deliver(path, direct);
        if (!goes_on) break;
    }
    return path.light;
}

#endif
