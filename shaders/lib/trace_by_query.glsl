// The half of trace.glsl that does in line what the shaders of hit/ do.

#include "passage.glsl"
#include "pixel_pass.glsl"

ivec2 launch_id() { return ivec2(gl_GlobalInvocationID.xy); }

// One serves every ray, since a driver sets memory aside for each.
rayQueryEXT query;

// The nearest hit so far if `committed`, and else the one that awaits a verdict.
#define QUERIED_HIT(committed) Hit( \
    rayQueryGetIntersectionInstanceIdEXT(query, committed), rayQueryGetIntersectionGeometryIndexEXT(query, committed), \
    rayQueryGetIntersectionPrimitiveIndexEXT(query, committed), \
    rayQueryGetIntersectionBarycentricsEXT(query, committed), rayQueryGetIntersectionTEXT(query, committed))

bool query_missed() { return rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT; }

Hit find_hit(vec3 origin, vec3 direction, float reach, uint mask) {
    rayQueryInitializeEXT(query, tlas, 0u, mask, origin, 0.0, direction, reach);
    while (rayQueryProceedEXT(query)) {
        if (!is_cut_out(QUERIED_HIT(false))) rayQueryConfirmIntersectionEXT(query);
    }
    return query_missed() ? MISS : QUERIED_HIT(true);
}

Shadow find_shadow(vec3 origin, vec3 direction, float reach, uint mask, bool nearest_matters) {
    Shadow shadow = SHADOW_SETTING_OFF;
    uint flags = nearest_matters ? 0u : gl_RayFlagsTerminateOnFirstHitEXT;
    rayQueryInitializeEXT(query, tlas, flags, mask, origin, 0.0, direction, reach);
    while (rayQueryProceedEXT(query)) {
        if (!lets_through(QUERIED_HIT(false), direction, shadow)) rayQueryConfirmIntersectionEXT(query);
    }
    shadow.arrived_at = query_missed() ? reach : nearest_matters ? arrival_at(QUERIED_HIT(true)) : STOPPED;
    return shadow;
}
