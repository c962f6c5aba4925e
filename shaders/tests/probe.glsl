// What the sampler probes share. Each pixel draws one independent sample, and evaluates one direction of a grid.
#ifndef PROBE_GLSL
#define PROBE_GLSL

#include "../lib/warps.glsl"

// Rows step evenly in the angle from +Z, and columns in the angle around it.
vec3 grid_direction(ivec2 pixel, ivec2 size) {
    vec2 uv = (vec2(pixel) + 0.5) / vec2(size);
    return vec3(on_circle(uv.x) * sin(PI * uv.y), cos(PI * uv.y));
}

#endif
