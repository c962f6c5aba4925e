// What becomes of a shadow ray at a surface that may not stop it.
#ifndef PASSAGE_GLSL
#define PASSAGE_GLSL

#include "surface.glsl"

// It passes through holes, and through thin surfaces and liquids with the tint that a path would pick up.
bool lets_through(Hit hit, vec3 direction, inout Shadow shadow) {
    if (is_cut_out(hit)) return true;

    Surface surface = surface_at(hit, direction, 0.0, true);
    vec3 pass = bsdf_at(surface, direction).pass;
    if (!(max_of(pass) > 0.0)) return false;
    shadow.transmittance *= pass;
    shadow.last_passage = max(shadow.last_passage, hit.distance);
    if (surface.finish.liquid) {
        vec3 gained = surface.front ? surface.absorption : -surface.absorption;
        shadow.absorption_gained += gained;
        shadow.optical_depth -= gained * hit.distance;
    }
    return true;
}

// One that is bound for the sky has arrived if the nearest thing in its way is a window onto it.
float arrival_at(Hit hit) {
    return (scene.materials.at[part_of(hit).material].flags & MATERIAL_SKY_WINDOW) != 0u ? hit.distance : STOPPED;
}

#endif
