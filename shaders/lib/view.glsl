// Between the picture, whose coordinates run from 0 to 1 from the top left, and the space in front of a camera.
#ifndef VIEW_GLSL
#define VIEW_GLSL

#include "shared.glsl"

// The point one metre ahead that shows at `uv`, in view space.
vec3 view_point(vec2 half_extent, vec2 uv) {
    return vec3((2.0 * uv - 1.0) * vec2(1.0, -1.0) * half_extent, -1.0);
}

vec3 ray_direction(View view, vec2 uv) {
    return normalize(view.world_from_view * view_point(view.half_extent, uv));
}

// Where something at `offset` from the eye shows, and its depth along the view's axis.
vec3 project(View view, vec3 offset) {
    vec3 p = offset * view.world_from_view;
    return vec3(0.5 + vec2(0.5, -0.5) * p.xy / (view.half_extent * max(-p.z, 1e-6)), -p.z);
}

#endif
