// The physical sky as rays find it: the table that sky/view.comp makes, and the sun, moon and stars.
//
// The sun or moon is also one of the scene's suns. So only a ray that no light sample stands in for may see its disc:
// one that has come from the eye by sharp turns alone. Stars give no light at all.
#ifndef ATMOSPHERE_GLSL
#define ATMOSPHERE_GLSL

#include "math.glsl"
#include "sampler.glsl"
#include "scene.glsl"
#include "table.glsl"

// Directions are cut into cells about this many to the radian, and each has one star, most of them too faint to see.
const float STAR_CELLS = 36.0;
// The radius of a star in radians, and the brightest one's irradiance as a share of the sun's.
const float STAR_RADIUS = 8e-4, BRIGHTEST_STAR = 5e-8;

bool has_atmosphere() { return scene.atmosphere.strength > 0.0; }

vec3 atmosphere_radiance(vec3 direction) {
    vec2 sun = scene.atmosphere.to_sun.xz;
    float sunward = dot(direction.xz, sun) * inversesqrt(max(dot(direction.xz, direction.xz) * dot(sun, sun), 1e-20));
    // The table is finest towards the horizon.
    float row = 0.5 + 0.5 * sign(direction.y) * sqrt(abs(direction.y));
    vec2 place = vec2(acos(clamp(sunward, -1.0, 1.0)) / PI, row);
    uvec2 size = uvec2(SKY_TABLE_COLUMNS, SKY_TABLE_ROWS);
    return scene.atmosphere.strength * read_table(scene.atmosphere.table, size, place);
}

// The radiance of a soft spot whose irradiance is 1, at an offset from its centre.
float spot(vec2 offset, vec2 radii) { return exp(-dot(offset / radii, offset / radii)) / (PI * radii.x * radii.y); }

vec3 stars(vec3 direction, float blur) {
    // They wheel with the sun.
    direction = direction.xzy * basis_around(scene.atmosphere.to_sun.xzy);
    vec3 on_cube = direction / max_of(abs(direction));
    ivec3 cell = ivec3(floor(on_cube * (STAR_CELLS - 0.01)));
    vec4 u = unpackUnorm4x8(hash(uint(cell.x) ^ hash(uint(cell.y) ^ hash(uint(cell.z)))));
    vec3 in_cell = (vec3(cell) + 0.3 + 0.4 * u.xyz) / STAR_CELLS;
    vec3 star = normalize(mix(in_cell, on_cube, equal(abs(on_cube), vec3(max_of(abs(on_cube))))));
    vec3 hue = mix(vec3(1.0, 0.8, 0.6), vec3(0.7, 0.85, 1.0), fract(16.0 * u.x));
    float irradiance = scene.atmosphere.strength * BRIGHTEST_STAR / square(1.0 + 40.0 * u.w);
    return hue * irradiance * spot(vec2(distance(direction, star), 0.0), vec2(max(STAR_RADIUS, 0.5 * blur)));
}

// What is too small to be in the table. Spreading each light over the ray's width keeps it from sparkling.
// That is `pixel_blur` radians at the eye, and `blur` once waves too small to see have added to it. They spread a low
// ray far more up and down than sideways, which draws the sun's narrow path on distant water.
vec3 heavenly_bodies(vec3 direction, float pixel_blur, float blur) {
    if (!has_atmosphere() || direction.y <= 0.0) return vec3(0.0);
    bool by_night = scene.atmosphere.to_sun.y < 0.0;
    vec3 to_disc = by_night ? -scene.atmosphere.to_sun : scene.atmosphere.to_sun;
    float angle = distance(direction, to_disc), radius = scene.atmosphere.disc_radius;
    float up = asin(min(direction.y, 1.0)) - asin(min(to_disc.y, 1.0));
    vec2 offset = vec2(sqrt(max(angle * angle - up * up, 0.0)), up);
    vec2 spread = 0.5 * pixel_blur + (blur - pixel_blur) * vec2(0.5 * (direction.y + to_disc.y), 1.0);
    float sharp = angle < radius ? 1.0 / (PI * square(radius)) : 0.0;
    float soft = spot(offset, sqrt(radius * radius + spread * spread));
    vec3 radiance = scene.atmosphere.disc_irradiance * mix(sharp, soft, smoothstep(radius, 2.0 * radius, blur));
    // Stars fade into the thick air at the horizon.
    if (by_night) radiance += stars(direction, blur) * saturate(4.0 * direction.y);
    return radiance;
}

#endif
