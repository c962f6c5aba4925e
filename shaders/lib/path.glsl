// The steps of a path, which both modes take: `arrive` at a surface, sample its `direct_light`, `scatter`, and only
// then `deliver` that light, so that the surface need not outlive the shadow ray.
// A light can be found both by sampling it and by bouncing into it, and the two ways are weighed by the power
// heuristic (Veach 1997).
//
// Passing through a thin surface is not a bounce: shadow rays pass too, so the weights carry on from the last one.
#ifndef PATH_GLSL
#define PATH_GLSL

#include "lights.glsl"
#include "medium.glsl"
#include "ray.glsl"
#include "sampler.glsl"
#include "shadow.glsl"

// How far a ray cone opens after a diffuse bounce, in radians. The lobe is far wider, but blurring textures that
// much would smear light across them.
const float DIFFUSE_SPREAD = 0.25;

// The last place where a path scattered, as a `Receiver`. It is where the ray set off, just off the surface.
struct Bounce {
    vec3 position;
    uint normal;  // packed, or 0
    uint region;
    float pdf;    // of the way it left; 0 if light sampling could not have gone that way too
    bool blurred; // it, or one before it, was rough
};

struct Path {
    vec3 origin; // of its next ray; nothing between arriving and scattering
    Ray ray;
    Bounce last;
    vec3 throughput;
    vec3 light;   // found so far, as it reaches the path's start
    float distance; // in metres
};

Path start_path(vec3 origin, Ray ray) {
    return Path(origin, ray, Bounce(vec3(0.0), 0u, 0u, 0.0, false), vec3(1.0), vec3(0.0), 0.0);
}

float power_heuristic(float pdf, float other_pdf) {
    return pdf > 0.0 ? 1.0 / (1.0 + square(other_pdf / pdf)) : 1.0;
}

Receiver receiver_at(Surface surface, Bsdf bsdf) {
    bool two_sided = bsdf.chances[LOBE_REFRACT] > 0.0;
    uint region = region_at(surface.position, surface.geometric_normal);
    return Receiver(surface.position, two_sided ? vec3(0.0) : surface.world_from_local[2], region);
}

Receiver receiver_of(Bounce bounce) {
    return Receiver(bounce.position, bounce.normal == 0u ? vec3(0.0) : unpack_direction(bounce.normal), bounce.region);
}

// Light that counts if a shadow ray gets through.
struct Unshadowed {
    vec3 diffuse;
    vec3 specular;
    ShadowRay ray;
};

const Unshadowed DARKNESS = Unshadowed(vec3(0.0), vec3(0.0), ShadowRay(vec3(0.0), vec3(0.0), 0.0, 0u, vec3(0.0)));

// What a surface scatters of one light sample, weighed against the chance of a bounce finding it.
Unshadowed shade(Surface surface, Bsdf bsdf, Ray ray, LightSample light) {
    if (!(max_of(light.weight) > 0.0) || !sides_agree(surface, light.direction)) return DARKNESS;

    vec3 wi = light.direction * surface.world_from_local;
    Scattering scattering = evaluate_bsdf(bsdf, wi);
    turn(ray, surface, wi.z > 0.0 ? LOBE_REFLECT : LOBE_REFRACT, wi);
    // Aim from where the ray starts, so that stepping off the surface does not carry it past the light.
    vec3 origin = leave(surface, light.direction);
    vec3 aim = light.distance < FAR ? light.direction * light.distance + (surface.position - origin) : light.direction;
    float distance = light.distance < FAR ? length(aim) : FAR;
    vec3 arriving = light.weight * power_heuristic(light.pdf, scattering.pdf);
    ShadowRay shadow = ShadowRay(origin, normalize_or(aim, light.direction), distance, ray.mask, ray.absorption);
    return Unshadowed(scattering.diffuse * arriving, scattering.specular * arriving, shadow);
}

// Unshadowed light, as it would reach a path's start.
struct Undelivered {
    vec3 light;
    ShadowRay ray;
};

const Undelivered NOTHING_TO_DELIVER = {};

// The light from one sampled point.
Undelivered direct_light(Path path, Surface surface, Bsdf bsdf, inout Sampler rng) {
    vec2 u_light = next_pair(rng), u = next_pair(rng);
    LightSample light = sample_lights(receiver_at(surface, bsdf), u_light, u, path.ray.cone_spread > 0.0);
    Unshadowed direct = shade(surface, bsdf, path.ray, light);
    return Undelivered(path.throughput * (direct.diffuse + direct.specular), direct.ray);
}

void deliver(inout Path path, Undelivered direct) { path.light += trace_shadow(direct.ray, direct.light); }

// What a surface emits towards a bounce that found it, weighed against the chance of light sampling finding it.
vec3 found_emission(Surface surface, Bounce last) {
    if (max_of(surface.emission) == 0.0 || (surface.sky_window && !last.blurred)) return vec3(0.0);
    if (last.pdf == 0.0 || surface.emitter == NONE) return surface.emission;
    float light_pdf = emitter_light_pdf(receiver_of(last), surface.emitter, surface.position);
    return surface.emission * power_heuristic(last.pdf, light_pdf);
}

// The same, for the sky.
vec3 found_sky(vec3 direction, Bounce last) {
    float light_pdf = last.pdf > 0.0 ? sky_light_pdf(receiver_of(last), direction) : 0.0;
    if (!last.blurred) return sky_radiance(direction) + heavenly_bodies(direction, 0.0, 0.0);
    return sky_radiance(direction) * power_heuristic(last.pdf, light_pdf);
}

Hit next_hit(Path path) { return trace_surface(path.origin, path.ray.direction, path.ray.mask); }

// Takes the path to its next hit, and adds what it finds emitted. Returns false if it escapes to the sky.
bool arrive(inout Path path, Hit hit, out Surface surface) {
    path.throughput *= travel(path.ray, hit);
    path.distance += hit.distance;
    path.origin = vec3(0.0);
    surface = NO_SURFACE;
    bool escaped = hit.instance == NONE;
    if (!escaped) {
        surface = surface_at(hit, path.ray.direction, path.ray.cone_width, path.last.blurred);
        escaped = surface.sky_window;
        path.light += path.throughput * found_emission(surface, path.last);
    }
    if (escaped) path.light += path.throughput * found_sky(path.ray.direction, path.last);
    return !escaped;
}

// Sends the path on from a surface. Returns false if it is absorbed.
bool scatter(inout Path path, Surface surface, Bsdf bsdf, float u_lobe, vec2 u, out BsdfSample next) {
    if (!sample_bsdf(bsdf, u_lobe, u, next)) return false;
    turn(path.ray, surface, next.lobe, next.wi);
    path.origin = leave(surface, path.ray.direction);
    path.throughput *= next.weight;
    if (next.lobe == LOBE_PASS) return true;

    Receiver receiver = receiver_at(surface, bsdf);
    uint normal = receiver.normal == vec3(0.0) ? 0u : pack_direction(receiver.normal);
    path.last = Bounce(path.origin, normal, receiver.region, next.pdf, path.last.blurred || next.pdf > 0.0);
    if (next.pdf > 0.0 && path.ray.cone_spread > 0.0) {
        path.ray.cone_spread += DIFFUSE_SPREAD * (next.lobe == LOBE_DIFFUSE ? 1.0 : bsdf.alpha);
    }
    return sides_agree(surface, path.ray.direction);
}

// Russian roulette: ends a path that carries less than `full_worth` with a chance to match, and makes up for it.
bool survives(inout Path path, float full_worth, float u) {
    float worth = min(max_of(path.throughput) / full_worth, 1.0);
    path.throughput /= max(worth, 1e-30);
    return u < worth;
}

#endif
