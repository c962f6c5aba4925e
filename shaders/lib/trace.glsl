// Finds what a ray hits, by either of Vulkan's two ways to trace.
//
// Every .rgen file is compiled twice: for the ray-tracing pipeline, with the shaders of hit/, and with RAY_QUERIES as a
// compute shader, for the devices that have those. A query keeps its caller's state in registers, where a pipeline
// saves it to memory round each ray. Compute shaders run in whole tiles, so a pass checks that `launch_id` is inside
// its image.
//
// Each call may inline the whole traversal, so there should be few. And a traversal takes half of the registers that a
// shader can afford, so nothing large should outlive one: `cargo xtask registers` tells. A variable that some branch
// leaves unset does, since in a loop it then holds its value from the last time round.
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

// The hit is between the two distances of `span`.
Hit trace(vec3 origin, vec3 direction, vec2 span, uint mask, uint flags, inout vec2 skipped) {
    // Tracing a ray that is not finite is undefined, and hangs some GPUs.
    if (!is_finite(origin + direction + span.x + span.y)) return MISS;
    return traverse(origin, direction, span, mask, flags, skipped);
}

Hit trace_surface_within(vec3 origin, vec3 direction, float reach, uint mask) {
    vec2 skipped = NO_SKIPPING;
    return trace(origin, direction, vec2(0.0, reach), mask, 0u, skipped);
}

Hit trace_surface(vec3 origin, vec3 direction, uint mask) { return trace_surface_within(origin, direction, FAR, mask); }

#endif
