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

// A ray may skip thin surfaces, and then notes how far off the nearest and the farthest of them are.
const vec2 NONE_SKIPPED_YET = vec2(FAR, 0.0), NO_SKIPPING = vec2(-1.0);

struct Payload {
    Hit hit;
    vec2 skipped;
};

// The hit that a hit shader was called for.
#define THIS_HIT(barycentrics) Hit(gl_InstanceID, gl_GeometryIndexEXT, gl_PrimitiveID, barycentrics, gl_HitTEXT)

#endif
