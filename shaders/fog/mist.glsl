// The small image in which real-time mode keeps fog's glow.
//
// The glow is divided by the opacity of the fog in front of each pixel's surface, which is known at full size. What is
// left is the fog's colour, which changes little from one pixel to the next unless their surfaces are far apart.
#ifndef MIST_GLSL
#define MIST_GLSL

#include "../lib/guides.glsl"
#include "../lib/medium.glsl"
#include "../lib/view.glsl"

// Texels whose ranges differ by this share count a quarter as much to each other.
const float RANGE_TOLERANCE = 0.25;
// Surfaces are all alike to the fog past this many metres, or past about this optical depth.
const float LONGEST_RANGE = 1e4, DEEPEST_RANGE = 2.0;
// Fainter fog than this has no colour to speak of. Its range is shortened, to keep it from darkening its neighbours.
const float FAINT_OPACITY = 1e-3;

struct Mist {
    vec3 color;
    float age;   // in frames
    float range; // the distance to the surface, levelling off where fog hides it
    vec2 notes;  // for accumulate.comp
};

uvec4 pack_mist(Mist mist) {
    uint notes = pack_halves(vec4(mist.notes, 0.0, 0.0)).x;
    return uvec4(pack_halves(vec4(mist.color, mist.age)), floatBitsToUint(mist.range), notes);
}

Mist unpack_mist(uvec4 texel) {
    vec4 color_and_age = unpack_halves(texel.xy);
    return Mist(color_and_age.rgb, color_and_age.a, uintBitsToFloat(texel.z), unpackHalf2x16(texel.w));
}

// It is never 0, so that a sliver with no neighbour like it takes after the most like.
float likeness(float range, float other) {
    float difference = min(abs(range - other) / (RANGE_TOLERANCE * min(range, other) + 1e-6), 1e4);
    return 1.0 / square(1.0 + square(difference));
}

// The fog that a camera ray shows, if it were to go straight.
struct Sight {
    vec3 direction;
    float opacity;
    float range;
};

Sight sight_at(vec2 uv, Guide guide) {
    vec3 direction = ray_direction(scene.view, uv);
    float distance = guide.depth > 0.0 ? guide.depth * length(view_point(scene.view.half_extent, uv)) : FAR;
    float density = scene.fog.density * exp(fog_folds(scene.view.eye.y));
    float range = 1.0 / (1.0 / distance + 1.0 / LONGEST_RANGE + density / DEEPEST_RANGE);
    float opacity = max(fog_opacity(scene.view.eye, direction, distance), 0.1 * FAINT_OPACITY);
    return Sight(direction, opacity, range * min(opacity / FAINT_OPACITY, 1.0));
}

#endif
