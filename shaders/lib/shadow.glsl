// Shadow rays. One passes through thin surfaces and liquids, with the tint that a path would pick up.
//
// It is first traced past those, which is all that most rays need. If it arrives and has skipped any, it is traced
// again from each to the next, over just the stretch that they lie in.
#ifndef SHADOW_GLSL
#define SHADOW_GLSL

#include "surface.glsl"
#include "trace.glsl"

// A path or a shadow ray ends after this many thin surfaces.
const uint MAX_PASSES = 64u;
// The stretch is lengthened each way by this many metres. A hit on a large triangle is found a little off its plane,
// where a tighter stretch would miss the triangle's box.
const float STRETCH_MARGIN = 0.125;
// The ray goes on from this share past a hit, so that it does not find it again.
const float PAST_A_HIT = 2e-5;

struct ShadowRay {
    vec3 origin;
    vec3 direction;
    float distance; // FAR for the sky and suns
    uint mask;
    vec3 absorption; // where it starts. It matters only if it ends there too
};

// As much of `light` as gets along it.
vec3 trace_shadow(ShadowRay ray, vec3 light) {
    if (!(max_of(light) > 0.0)) return vec3(0.0);
    // Any hit at all is a shadow, unless the nearest could be a window onto the sky.
    bool nearest_matters = ray.distance >= FAR && scene.has_sky_windows != 0u;
    vec2 span = vec2(0.0, ray.distance);
    float last_boundary = 0.0;
    for (uint passes = 0u;; passes++) {
        vec2 skipped = passes == 0u ? NONE_SKIPPED_YET : NO_SKIPPING;
        uint flags = passes > 0u ? gl_RayFlagsCullOpaqueEXT : nearest_matters ? 0u : ANY_HIT_WILL_DO;
        Hit hit = trace(ray.origin, ray.direction, span, ray.mask, flags, skipped);
        if (passes == 0u) {
            if (hit.instance != NONE && !(nearest_matters && is_sky_window(hit))) light = vec3(0.0);
            span = skipped * (1.0 + vec2(-PAST_A_HIT, PAST_A_HIT)) + vec2(-STRETCH_MARGIN, STRETCH_MARGIN);
            span = vec2(max(span.x, 0.0), min(span.y, min(hit.distance, ray.distance)));
        } else if (hit.instance == NONE) {
            break;
        } else {
            Surface surface = surface_at(hit, ray.direction, 0.0, true);
            light *= passes < MAX_PASSES ? bsdf_at(surface, ray.direction).pass : vec3(0.0);
            if (surface.finish.liquid) {
                light *= exp((surface.front ? ray.absorption : surface.absorption) * (last_boundary - hit.distance));
                ray.absorption = surface.front ? surface.absorption : vec3(0.0);
                last_boundary = hit.distance;
            }
            span.x = hit.distance * (1.0 + PAST_A_HIT) + surface.clearance;
        }
        if (!(span.x < span.y && max_of(light) > 0.0)) break;
    }
    return ray.distance < FAR ? light * exp(ray.absorption * (last_boundary - ray.distance)) : light;
}

#endif
