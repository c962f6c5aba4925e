// The half of trace.glsl that calls the shaders of hit/.

layout(location = 0) rayPayloadEXT Payload payload;

// Such a ray tells only whether it missed.
const uint ANY_HIT_WILL_DO = gl_RayFlagsTerminateOnFirstHitEXT | gl_RayFlagsSkipClosestHitShaderEXT;

ivec2 launch_id() { return ivec2(gl_LaunchIDEXT.xy); }

Hit traverse(vec3 origin, vec3 direction, vec2 span, uint mask, uint flags, inout vec2 skipped) {
    payload = Payload(Hit(0u, 0u, 0u, vec2(0.0), 0.0), skipped);
    traceRayEXT(tlas, flags, mask, 0, 0, 0, origin, span.x, direction, span.y, 0);
    skipped = payload.skipped;
    return payload.hit;
}
