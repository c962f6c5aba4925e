// The half of trace.glsl that does in line what the shaders of hit/ do.

#include "passage.glsl"
#include "pixel_pass.glsl"

const uint ANY_HIT_WILL_DO = gl_RayFlagsTerminateOnFirstHitEXT;

ivec2 launch_id() { return ivec2(gl_GlobalInvocationID.xy); }

// One serves every ray, since a driver sets memory aside for each.
rayQueryEXT query;

// The nearest hit so far if `committed`, and else the one that awaits a verdict.
#define QUERIED_HIT(committed) Hit( \
    rayQueryGetIntersectionInstanceIdEXT(query, committed), rayQueryGetIntersectionGeometryIndexEXT(query, committed), \
    rayQueryGetIntersectionPrimitiveIndexEXT(query, committed), \
    rayQueryGetIntersectionBarycentricsEXT(query, committed), rayQueryGetIntersectionTEXT(query, committed))

Hit traverse(vec3 origin, vec3 direction, vec2 span, uint mask, uint flags, inout vec2 skipped) {
    rayQueryInitializeEXT(query, tlas, flags, mask, origin, span.x, direction, span.y);
    while (rayQueryProceedEXT(query)) {
        if (!lets_pass(QUERIED_HIT(false), skipped)) rayQueryConfirmIntersectionEXT(query);
    }
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT) return MISS;
    return QUERIED_HIT(true);
}
