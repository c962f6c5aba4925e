// The two kinds of ray. Their hit and miss shaders are in shaders/hit/.
// Some drivers inline the whole traversal at each call, so call each of these from few places.
#ifndef TRACE_GLSL
#define TRACE_GLSL

#extension GL_EXT_ray_tracing : require

#include "hit.glsl"
#include "math.glsl"
#include "scene.glsl"

layout(binding = 1) uniform accelerationStructureEXT tlas;
layout(location = SURFACE_RAY) rayPayloadEXT Hit traced_hit;
layout(location = SHADOW_RAY) rayPayloadEXT Shadow traced_shadow;

// Tracing a ray that is not finite is undefined, and hangs some GPUs. Such a ray is sent nowhere.
void make_finite(inout vec3 origin, inout vec3 direction, inout float reach) {
    if (is_finite(origin + direction + reach)) return;
    origin = vec3(0.0);
    direction = vec3(0.0, 1.0, 0.0);
    reach = 0.0;
}

Hit trace_surface_within(vec3 origin, vec3 direction, float reach, uint mask) {
    make_finite(origin, direction, reach);
    traceRayEXT(tlas, 0u, mask, SURFACE_RAY, 0, SURFACE_RAY, origin, 0.0, direction, reach, SURFACE_RAY);
    return traced_hit;
}

Hit trace_surface(vec3 origin, vec3 direction, uint mask) { return trace_surface_within(origin, direction, FAR, mask); }

// The share of light that gets `distance` along a ray. With FAR, that of the sky and suns.
// `absorption` is that of the medium where it starts. It matters only to a ray that ends there too.
vec3 trace_shadow(vec3 origin, vec3 direction, float distance, uint mask, vec3 absorption) {
    // Any hit at all is a shadow, unless the nearest could be a window onto the sky.
    bool nearest_matters = distance >= FAR && scene.has_sky_windows != 0u;
    uint flags = nearest_matters ? 0u : gl_RayFlagsTerminateOnFirstHitEXT | gl_RayFlagsSkipClosestHitShaderEXT;
    make_finite(origin, direction, distance);
    traced_shadow = Shadow(vec3(1.0), vec3(0.0), vec3(0.0), false);
    traceRayEXT(tlas, flags, mask, SHADOW_RAY, 0, SHADOW_RAY, origin, 0.0, direction, distance, SHADOW_RAY);
    if (!traced_shadow.arrived) return vec3(0.0);
    vec3 at_end = distance < FAR ? max(absorption + traced_shadow.absorption_gained, 0.0) : vec3(0.0);
    return traced_shadow.transmittance * exp(-max(traced_shadow.optical_depth + at_end * distance, 0.0));
}

#endif
