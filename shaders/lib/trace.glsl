// The two kinds of ray, by either of Vulkan's two ways to trace them.
//
// Every .rgen file is compiled twice: for the ray-tracing pipeline, with the shaders of hit/, and with RAY_QUERIES as a
// compute shader, for the devices that have those. A query keeps its caller's state in registers, where a pipeline
// saves it to memory round each ray. Compute shaders run in whole tiles, so a pass checks that `launch_id` is inside
// its image.
//
// Each call may inline the whole traversal, so call each of these from few places.
#ifndef TRACE_GLSL
#define TRACE_GLSL

#ifdef RAY_QUERIES
#extension GL_EXT_ray_query : require
#else
#extension GL_EXT_ray_tracing : require
#endif

#include "hit.glsl"
#include "math.glsl"
#include "scene.glsl"

layout(binding = 1) uniform accelerationStructureEXT tlas;

#ifdef RAY_QUERIES
#include "trace_by_query.glsl"
#else
#include "trace_by_pipeline.glsl"
#endif

// Tracing a ray that is not finite is undefined, and hangs some GPUs. Such a ray is sent nowhere.
void make_finite(inout vec3 origin, inout vec3 direction, inout float reach) {
    if (is_finite(origin + direction + reach)) return;
    origin = vec3(0.0);
    direction = vec3(0.0, 1.0, 0.0);
    reach = 0.0;
}

Hit trace_surface_within(vec3 origin, vec3 direction, float reach, uint mask) {
    make_finite(origin, direction, reach);
    return find_hit(origin, direction, reach, mask);
}

Hit trace_surface(vec3 origin, vec3 direction, uint mask) { return trace_surface_within(origin, direction, FAR, mask); }

const float SHORT_OF_A_WINDOW = 0.9999;

// The share of light that gets `distance` along a ray. With FAR, that of the sky and suns.
// `absorption` is that of the medium where it starts. It matters only to a ray that ends there too.
vec3 trace_shadow(vec3 origin, vec3 direction, float distance, uint mask, vec3 absorption) {
    // Any hit at all is a shadow, unless the nearest could be a window onto the sky.
    bool nearest_matters = distance >= FAR && scene.has_sky_windows != 0u;
    make_finite(origin, direction, distance);
    // Hits come in no order, so a pane behind a window onto the sky may have tinted the ray. Then it is sent again, to
    // end at the window.
    Shadow shadow;
    float reach = distance;
    bool is_first = true, again;
    do {
        shadow = find_shadow(origin, direction, reach, mask, nearest_matters);
        reach = shadow.arrived_at;
        again = is_first && reach != STOPPED && shadow.last_passage > reach;
        is_first = false;
        reach *= SHORT_OF_A_WINDOW;
    } while (again);
    if (shadow.arrived_at == STOPPED) return vec3(0.0);
    vec3 at_end = distance < FAR ? max(absorption + shadow.absorption_gained, 0.0) : vec3(0.0);
    return shadow.transmittance * exp(-max(shadow.optical_depth + at_end * distance, 0.0));
}

#endif
