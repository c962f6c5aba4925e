// The sky: an atmosphere, an equirectangular image, and an alias table for sampling the image's bright parts.
//
// The table holds only what is brighter than the sky's mean. Paths find the smooth remainder just as well by
// bouncing, and shadow rays are better spent elsewhere (MIS compensation: Karlik et al. 2019).
#ifndef SKY_GLSL
#define SKY_GLSL

#include "atmosphere.glsl"
#include "scene.glsl"
#include "textures.glsl"
#include "warps.glsl"

vec2 sky_uv(vec3 direction) {
    vec3 d = scene.sky.sky_from_world * direction;
    float longitude = d.x == 0.0 && d.z == 0.0 ? 0.0 : atan(d.x, -d.z);
    return vec2(0.5 + longitude / (2.0 * PI), acos(clamp(d.y, -1.0, 1.0)) / PI);
}

vec3 sky_radiance(vec3 direction) {
    vec3 air = has_atmosphere() ? atmosphere_radiance(direction) : vec3(0.0);
    if (scene.sky.image == NONE) return air + scene.sky.color;
    // Stay half a texel from the poles, where a repeating texture would blend in the other one.
    vec2 uv = sky_uv(direction);
    uv.y = clamp(uv.y, scene.sky.half_texel_height, 1.0 - scene.sky.half_texel_height);
    return air + scene.sky.color * read_texture(scene.sky.image, uv, SHARPEST).rgb;
}

// `u_cell` chooses a cell and whether to take its alias; `u` is the point within it.
vec3 sample_sky(vec2 u_cell, vec2 u, out float pdf) {
    uvec2 counts = scene.sky.cell_counts;
    uint index = min(uint(u_cell.x * float(counts.x * counts.y)), counts.x * counts.y - 1u);
    if (u_cell.y >= scene.sky.cells.at[index].keep) index = scene.sky.cells.at[index].alias;
    pdf = scene.sky.cells.at[index].pdf;

    vec2 cell = vec2(index % counts.x, index / counts.x);
    vec2 heights = cos(PI * (cell.y + vec2(0.0, 1.0)) / float(counts.y));
    float y = mix(heights.x, heights.y, u.y);
    vec2 around = on_circle((cell.x + u.x) / float(counts.x) - 0.5) * sqrt(max(1.0 - y * y, 0.0));
    return vec3(around.y, y, -around.x) * scene.sky.sky_from_world;
}

float sky_pdf(vec3 direction) {
    uvec2 counts = scene.sky.cell_counts;
    uvec2 cell = min(uvec2(sky_uv(direction) * vec2(counts)), counts - 1u);
    return scene.sky.cells.at[cell.y * counts.x + cell.x].pdf;
}

#endif
