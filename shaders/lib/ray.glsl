// A ray, with the cone that it stands for and the medium that it is in.
#ifndef RAY_GLSL
#define RAY_GLSL

#include "surface.glsl"

struct Ray {
    vec3 direction;
    float cone_width;  // in metres
    float cone_spread; // in radians; at 0, textures stay at their sharpest all along the path
    vec3 absorption;   // of the medium that it is in
    uint mask;
};

// Takes a ray as far as its hit, and returns the share of light that survives the trip.
vec3 travel(inout Ray ray, Hit hit) {
    ray.cone_width += ray.cone_spread * hit.distance;
    return exp(-ray.absorption * hit.distance);
}

// Turns a ray the way that a lobe sends it. Solids do not nest: leaving any solid is entering clear air.
void turn(inout Ray ray, Surface surface, uint lobe, vec3 wi) {
    if (lobe != LOBE_PASS) ray.direction = normalize(surface.world_from_local * wi);
    if (lobe == LOBE_DIFFUSE || lobe == LOBE_REFLECT) ray.mask = surface.leaving_mask;
    if (lobe == LOBE_REFLECT && ray.cone_spread > 0.0) ray.cone_spread += 2.0 * surface.blur;
    bool crosses = lobe == LOBE_REFRACT || (lobe == LOBE_PASS && surface.finish.liquid);
    if (crosses) ray.absorption = surface.front ? surface.absorption : vec3(0.0);
}

#endif
