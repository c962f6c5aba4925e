// Which sources of light are hidden from where. Indoors, up to half of all shadow rays would go to the sun and the sky.
//
// For each region of space, a table has the share of recent shadow rays that were wasted on the light tree, on the suns
// and on the sky, and a source is chosen less often the more that is (after Vevoda et al. 2018). None is ever ruled
// out, so the light stays unbiased, and the table needs no keys: two regions that collide are only guided worse.
//
// A shader that uses it defines SHADE_MAP, and declares `shade_map` (rgba16f) first. To any other, nothing is hidden.
#ifndef SHADE_MAP_GLSL
#define SHADE_MAP_GLSL

#ifdef SHADE_MAP

#include "cell.glsl"

// A region is between half and all of this many radians wide, seen from the eye.
const float REGION_ANGLE = 0.125;
// A source is favoured in full if this share of its rays arrive. A hidden one keeps the second share of its favour.
const float OFTEN_SEEN = 0.5, LEAST_FAVOUR = 0.08;

uint region_at(vec3 position, vec3 normal) {
    return place_of(position, normal, REGION_ANGLE).name.x & (CACHE_WIDTH * uint(imageSize(shade_map).y) - 1u);
}

// What the chance of each source is multiplied by. The root is what makes the variance least.
vec4 source_favour(uint region) {
    vec4 arriving = max(1.0 - imageLoad(shade_map, texel_of(region)), 0.0);
    return clamp(sqrt(arriving / OFTEN_SEEN), LEAST_FAVOUR, 1.0);
}

#else

uint region_at(vec3 position, vec3 normal) { return 0u; }
vec4 source_favour(uint region) { return vec4(1.0); }

#endif
#endif
