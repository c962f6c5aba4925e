// The path tracer that both modes run. At each surface it samples one light and one bounce, weighs the two by the
// power heuristic (Veach 1997), and plays Russian roulette.
//
// Passing through a thin surface is not a bounce: shadow rays pass too, so the weights carry on from the last one.
// Solids do not nest: leaving any solid is entering clear air.
#ifndef PATH_GLSL
#define PATH_GLSL

#include "lights.glsl"
#include "sampler.glsl"
#include "surface.glsl"
#include "trace.glsl"

// A path ends after this many thin surfaces, as they cost no bounce.
const uint MAX_PASSES = 64u;

// How far a ray cone opens after a diffuse bounce, in radians. The lobe is far wider, but blurring textures that
// much would smear light across them.
const float DIFFUSE_SPREAD = 0.25;

struct Ray {
    vec3 direction;
    float cone_width;  // in metres
    float cone_spread; // in radians; at 0, textures stay at their sharpest all along the path
    vec3 absorption;   // of the medium that it is in
    uint mask;
};

struct PathLimits {
    uint bounces;
    uint sure_bounces; // roulette spares this many
    uint lobes_left_out; // of the first surface, one bit for each
    float darkest_paint; // the first surface's base colour is raised to this
};

// The radiance that comes back along a path's first ray.
struct PathLight {
    vec3 emitted;  // by the first surface, or the sky
    vec3 diffuse;  // scattered by its diffuse lobe
    vec3 specular; // and by the others
    vec3 diffuse_albedo;
    vec3 specular_albedo;
};

// The last place where a path scattered.
struct Bounce {
    Receiver receiver;
    float pdf;    // of the way it left; 0 if light sampling could not have gone that way too
    bool blurred; // it, or one before it, was rough
};

float power_heuristic(float pdf, float other_pdf) {
    return pdf > 0.0 ? 1.0 / (1.0 + square(other_pdf / pdf)) : 1.0;
}

// Takes a ray as far as its hit, and returns the share of light that survives the trip.
vec3 travel(inout Ray ray, Hit hit) {
    ray.cone_width += ray.cone_spread * hit.distance;
    return exp(-ray.absorption * hit.distance);
}

// Turns a ray the way that a lobe sends it.
void turn(inout Ray ray, Surface surface, uint lobe, vec3 wi) {
    if (lobe != LOBE_PASS) ray.direction = normalize(surface.world_from_local * wi);
    if (lobe == LOBE_DIFFUSE || lobe == LOBE_REFLECT) ray.mask = surface.leaving_mask;
    if (lobe == LOBE_REFRACT) ray.absorption = surface.front ? surface.absorption : vec3(0.0);
}

// Light from one sampled point, already weighed against the chance of a bounce finding it.
Scattering direct_light(Surface surface, Bsdf bsdf, Receiver receiver, Ray ray, inout Sampler rng) {
    Scattering none = Scattering(vec3(0.0), vec3(0.0), 0.0);
    vec2 u_light = next_pair(rng), u = next_pair(rng);
    LightSample light = sample_lights(receiver, u_light, u, ray.cone_spread > 0.0);
    if (!(max_of(light.weight) > 0.0) || !sides_agree(surface, light.direction)) return none;

    vec3 wi = light.direction * surface.world_from_local;
    Scattering scattering = evaluate_bsdf(bsdf, wi);
    if (max_of(scattering.diffuse + scattering.specular) == 0.0) return none;

    turn(ray, surface, wi.z > 0.0 ? LOBE_REFLECT : LOBE_REFRACT, wi);
    // Aim from where the ray starts, so that stepping off the surface does not carry it past the light.
    vec3 origin = leave(surface, light.direction);
    vec3 aim = light.distance < FAR ? light.direction * light.distance + (surface.position - origin) : light.direction;
    float distance = light.distance < FAR ? length(aim) : FAR;
    vec3 arriving = light.weight * power_heuristic(light.pdf, scattering.pdf) * exp(-ray.absorption * distance)
        * trace_shadow(origin, normalize_or(aim, light.direction), distance, ray.mask);
    return Scattering(scattering.diffuse * arriving, scattering.specular * arriving, scattering.pdf);
}

// What a surface emits towards a bounce that found it, weighed against the chance of light sampling finding it.
vec3 found_emission(Surface surface, Bounce last) {
    if (max_of(surface.emission) == 0.0 || (surface.sky_window && !last.blurred)) return vec3(0.0);
    if (last.pdf == 0.0 || surface.emitter == NONE) return surface.emission;
    float light_pdf = emitter_light_pdf(last.receiver, surface.emitter, surface.position);
    return surface.emission * power_heuristic(last.pdf, light_pdf);
}

// The same, for the sky.
vec3 found_sky(vec3 direction, Bounce last) {
    float light_pdf = last.pdf > 0.0 ? sky_light_pdf(last.receiver, direction) : 0.0;
    return sky_radiance(direction) * power_heuristic(last.pdf, light_pdf);
}

// Follows a path from `hit`, to which `ray` has already travelled.
PathLight follow_path(Ray ray, Hit hit, PathLimits limits, inout Sampler rng) {
    PathLight result = PathLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    vec3 beyond = vec3(0.0); // all light from past the first surface
    vec3 diffuse_share = vec3(0.0);
    vec3 throughput = vec3(1.0);
    Bounce last = Bounce(Receiver(vec3(0.0), vec3(0.0)), 0.0, false);
    uint bounces = 0u, passes = 0u;

    while (true) {
        bool first = bounces + passes == 0u;
        bool escaped = hit.instance == NONE;
        Surface surface;
        vec3 emitted = vec3(0.0);
        if (!escaped) {
            surface = surface_at(hit, ray.direction, ray.cone_width);
            escaped = surface.sky_window;
            emitted = found_emission(surface, last);
        }
        if (escaped) emitted += found_sky(ray.direction, last);
        if (first) result.emitted = emitted; else beyond += throughput * emitted;
        if (escaped) break;

        if (first) surface.finish.base_color = max(surface.finish.base_color, limits.darkest_paint);
        Bsdf bsdf = bsdf_at(surface, ray.direction);
        if (first) {
            remove_lobes(bsdf, limits.lobes_left_out);
            result.diffuse_albedo = bsdf.diffuse;
            result.specular_albedo = specular_albedo(bsdf);
        }
        // A path that has used up its bounces may still pass through to a light.
        if (bounces == limits.bounces) remove_lobes(bsdf, ~(1u << LOBE_PASS));

        bool two_sided = bsdf.chances[LOBE_REFRACT] > 0.0;
        Receiver here = Receiver(surface.position, two_sided ? vec3(0.0) : surface.world_from_local[2]);
        if (has_rough_lobes(bsdf)) {
            Scattering direct = direct_light(surface, bsdf, here, ray, rng);
            if (first) {
                result.diffuse = direct.diffuse;
                result.specular = direct.specular;
            } else {
                beyond += throughput * (direct.diffuse + direct.specular);
            }
        }

        vec2 u_lobe_and_roulette = next_pair(rng);
        BsdfSample next;
        if (!sample_bsdf(bsdf, u_lobe_and_roulette.x, next_pair(rng), next)) break;
        turn(ray, surface, next.lobe, next.wi);
        throughput *= next.weight;
        if (first) diffuse_share = next.diffuse_share;

        if (next.lobe == LOBE_PASS) {
            if (++passes == MAX_PASSES) break;
        } else {
            if (!sides_agree(surface, ray.direction)) break;
            bounces++;
            last = Bounce(here, next.pdf, last.blurred || next.pdf > 0.0);
        }
        if (next.pdf > 0.0) {
            float lobe_width = next.lobe == LOBE_DIFFUSE ? 1.0 : bsdf.alpha;
            if (ray.cone_spread > 0.0) ray.cone_spread += DIFFUSE_SPREAD * lobe_width;
            if (bounces > limits.sure_bounces) {
                // Measured against the first surface's albedo, so that dark paint is lit as cleanly as light.
                float worth = max_of(throughput) / max(max_of(result.diffuse_albedo + result.specular_albedo), 1e-3);
                if (u_lobe_and_roulette.y >= worth) break;
                throughput /= min(worth, 1.0);
            }
        }

        hit = trace_surface(leave(surface, ray.direction), ray.direction, ray.mask);
        throughput *= travel(ray, hit);
    }

    result.diffuse += beyond * diffuse_share;
    result.specular += beyond * (1.0 - diffuse_share);
    return result;
}

#endif
