// The first ray of a reference path: through a point of a thin lens, and a point of its pixel.
#ifndef LENS_GLSL
#define LENS_GLSL

#include "path.glsl"
#include "view.glsl"

// One texel of first_hits.rgen's shapes: what a lens that focuses itself is aimed at.
layout(binding = 3) uniform sampler2D subject;

// `vergence` is 1 over the depth that is sharp, or negative for that of the subject.
Ray through_lens(vec2 uv, float radius, float vergence, inout Sampler rng, out vec3 origin) {
    vec3 on_lens = vec3(radius > 0.0 ? radius * uniform_disc(next_pair(rng)) : vec2(0.0), 0.0);
    if (vergence < 0.0) {
        float depth = texelFetch(subject, ivec2(0), 0).w;
        vergence = depth > 0.0 ? 1.0 / depth : 0.0;
    }
    origin = scene.view.eye + scene.view.world_from_view * on_lens;
    vec3 direction = scene.view.world_from_view * (view_point(scene.view.half_extent, uv) - on_lens * vergence);
    return Ray(normalize(direction), 0.0, 0.0, absorption_at_eye(), SEEN_BY_EYE);
}

#endif
