// The light that comes back along a real-time path. The path ends at the first surface where the radiance cache can
// answer, which is nearly always the first that it lands on.
//
// It goes on, as a reference path would, where the cache knows nothing yet, and where the ray is still so narrow
// that the cache's cells would show: in a glossy reflection, or across a corner.
//
// The shader that includes this declares the images that radiance_cache.glsl asks for.
#ifndef GATHER_GLSL
#define GATHER_GLSL

#include "landing.glsl"
#include "radiance_cache.glsl"

// Returns how far the first landing was, or FAR.
float gather(inout Path path, Gathering gathering, inout Sampler rng) {
    float full_worth = max_of(path.throughput), first_distance = FAR;
    for (uint bounce = 1u;; bounce++) {
        Surface surface;
        Bsdf bsdf;
        path.distance = 0.0;
        bool landed = land(path, surface, bsdf, rng);
        if (bounce == 1u) first_distance = path.distance;
        if (!landed) break;

        Place place = place_of(surface.position, surface.geometric_normal, gathering.cell_angle);
        if (bounce > 1u || path.ray.cone_width >= gathering.least_blur * place.cell_size) {
            Cell cell;
            if (find_cell(place, cell) != NONE && cell.trusted) {
                path.light += path.throughput * landing_albedo(bsdf) * cell.light;
                break;
            }
        }
        if (bounce == gathering.max_bounces) break;

        Undelivered direct = direct_light(path, surface, bsdf, rng);
        vec2 u_lobe_and_roulette = next_pair(rng);
        BsdfSample next;
        bool goes_on = scatter(path, surface, bsdf, u_lobe_and_roulette.x, next_pair(rng), next)
            && (bounce == 1u || survives(path, full_worth, u_lobe_and_roulette.y));
        deliver(path, direct);
        if (!goes_on) break;
    }
    return min(first_distance, FAR);
}

#endif
