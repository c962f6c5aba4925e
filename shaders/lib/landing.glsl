// Carries a real-time path through mirrors and glass, until it lands on something that reflects it roughly.
// Only there does it mean anything to ask how much light falls on the surface.
#ifndef LANDING_GLSL
#define LANDING_GLSL

#include "path.glsl"

// Light that needs more mirrors and glass surfaces than this in a row is lost.
const uint MAX_GLANCES = 8u;

// Nothing that this takes out is of any more use. Saying so frees its registers.
void forget_the_rest(inout Path path, inout Surface surface, inout Bsdf bsdf) {
    surface.absorption = vec3(0.0);
    path.last = Bounce(vec3(0.0), 0u, 0u, 0.0, path.last.blurred);
    bsdf.refraction_tint = vec3(0.0);
    bsdf.refract_albedo = vec3(0.0);
    bsdf.pass = vec3(0.0);
    bsdf.thinning = 1.0;
    bsdf.exact = 0.0;
    bsdf.chances = vec4(bsdf.chances.xy, 0.0, 0.0);
}

// Returns false if the path ends first. Else `bsdf` has only the lobes that reflect roughly.
bool reach_rough(inout Path path, out Surface surface, out Bsdf bsdf, inout Sampler rng) {
    for (uint glances = 0u;; glances++) {
        bool arrived = arrive(path, next_hit(path), surface);
        bsdf = bsdf_at(surface, path.ray.direction);
        if (!arrived) break;
        bool glossy = bsdf.alpha > 0.0 && bsdf.exact == 0.0;
        uint rough_lobes = 1u << LOBE_DIFFUSE | (glossy ? 1u << LOBE_REFLECT : 0u);
        float chance = bsdf.chances[LOBE_DIFFUSE] + (glossy ? bsdf.chances[LOBE_REFLECT] : 0.0);
        if (chance > 0.999) return true;

        vec2 u_land_and_lobe = next_pair(rng);
        bool lands = u_land_and_lobe.x < chance;
        remove_lobes(bsdf, lands ? ~rough_lobes : rough_lobes);
        path.throughput /= lands ? chance : 1.0 - chance;
        if (lands) return true;

        BsdfSample next;
        if (glances == MAX_GLANCES || !scatter(path, surface, bsdf, u_land_and_lobe.y, next_pair(rng), next)) break;
        // No light was sampled here, even if it was frosted glass.
        if (next.lobe != LOBE_PASS) path.last.pdf = 0.0;
    }
    return false;
}

bool land(inout Path path, out Surface surface, out Bsdf bsdf, inout Sampler rng) {
    bool landed = reach_rough(path, surface, bsdf, rng);
    forget_the_rest(path, surface, bsdf);
    return landed;
}

// The share of even light that a landing sends back along the path.
vec3 landing_albedo(Bsdf bsdf) { return bsdf.diffuse + bsdf.reflect_albedo; }

#endif
