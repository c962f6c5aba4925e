// What rays bring back.
#ifndef HIT_GLSL
#define HIT_GLSL

#include "math.glsl"
#include "shared.glsl"

struct Hit {
    uint instance; // NONE for a miss
    uint part;
    uint triangle;
    vec2 barycentrics;
    float distance;
};

const Hit MISS = Hit(NONE, 0u, 0u, vec2(0.0), FAR);

struct Shadow {
    vec3 transmittance; // of the thin surfaces on the way
    // What liquids absorb, and how much more absorbing the ray's end is than its start. Summing these over their
    // boundaries needs no order.
    vec3 optical_depth;
    vec3 absorption_gained;
    float last_passage; // how far off the farthest of those surfaces is
    float arrived_at;   // its reach, or less at a window onto the sky; STOPPED if it did not arrive
};

const float STOPPED = -1.0;
const Shadow SHADOW_SETTING_OFF = Shadow(vec3(1.0), vec3(0.0), vec3(0.0), 0.0, STOPPED);

// Each kind of ray has this payload location, hit group and miss shader.
#define SURFACE_RAY 0
#define SHADOW_RAY 1

// The hit that a hit shader was called for.
#define THIS_HIT(barycentrics) Hit(gl_InstanceID, gl_GeometryIndexEXT, gl_PrimitiveID, barycentrics, gl_HitTEXT)

#endif
