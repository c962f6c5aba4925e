// The half of trace.glsl that calls the shaders of hit/.

layout(location = SURFACE_RAY) rayPayloadEXT Hit traced_hit;
layout(location = SHADOW_RAY) rayPayloadEXT Shadow traced_shadow;

ivec2 launch_id() { return ivec2(gl_LaunchIDEXT.xy); }

Hit find_hit(vec3 origin, vec3 direction, float reach, uint mask) {
    traceRayEXT(tlas, 0u, mask, SURFACE_RAY, 0, SURFACE_RAY, origin, 0.0, direction, reach, SURFACE_RAY);
    return traced_hit;
}

Shadow find_shadow(vec3 origin, vec3 direction, float reach, uint mask, bool nearest_matters) {
    uint flags = nearest_matters ? 0u : gl_RayFlagsTerminateOnFirstHitEXT | gl_RayFlagsSkipClosestHitShaderEXT;
    traced_shadow = SHADOW_SETTING_OFF;
    traceRayEXT(tlas, flags, mask, SHADOW_RAY, 0, SHADOW_RAY, origin, 0.0, direction, reach, SHADOW_RAY);
    return traced_shadow;
}
