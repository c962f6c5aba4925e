// Carries a real-time path through mirrors and glass, until it lands on something that reflects it roughly.
// Only there does it mean anything to ask how much light falls on the surface.
#ifndef LANDING_GLSL
#define LANDING_GLSL

#include "path.glsl"

// Light that needs more mirrors and glass surfaces than this in a row is lost.
const uint MAX_GLANCES = 8u;

// Returns false if the path ends first. Else `bsdf` has only the lobes that reflect roughly.
bool land(inout Path path, out Surface surface, out Bsdf bsdf, inout Sampler rng) {
    for (uint glances = 0u; glances <= MAX_GLANCES && arrive(path, surface); glances++) {
        bsdf = bsdf_at(surface, path.ray.direction);
        bool glossy = bsdf.alpha > 0.0 && bsdf.chances[LOBE_REFRACT] == 0.0;
        uint rough_lobes = 1u << LOBE_DIFFUSE | (glossy ? 1u << LOBE_REFLECT : 0u);
        float chance = bsdf.chances[LOBE_DIFFUSE] + (glossy ? bsdf.chances[LOBE_REFLECT] : 0.0);
        if (chance > 0.999) return true;

        vec2 u_land_and_lobe = next_pair(rng);
        bool lands = u_land_and_lobe.x < chance;
        remove_lobes(bsdf, lands ? ~rough_lobes : rough_lobes);
        path.throughput /= lands ? chance : 1.0 - chance;
        if (lands) return true;

        BsdfSample next;
        if (!scatter(path, surface, bsdf, u_land_and_lobe.y, next_pair(rng), next)) break;
        // No light was sampled here, even if it was frosted glass.
        if (next.lobe != LOBE_PASS) path.last.pdf = 0.0;
    }
    return false;
}

// The share of even light that a landing sends back along the path.
vec3 landing_albedo(Bsdf bsdf) { return bsdf.diffuse + bsdf.reflect_albedo; }

#endif
