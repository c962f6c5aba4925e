// Reading a material and its textures.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "math.glsl"
#include "scene.glsl"
#include "textures.glsl"

// A material's fields are read where they are used. All at once, they would take a third of a shader's registers.
struct MaterialRef {
    uint index;
    uint flags;
};

#define READ(material, field) scene.materials.at[material.index].field

MaterialRef material_at(uint index) { return MaterialRef(index, scene.materials.at[index].flags); }

bool has_flag(MaterialRef material, uint flag) { return (material.flags & flag) != 0u; }

// A swaying texture swings to and fro this often in a turn of the wave clock: about a radian a second.
const float SWAYS = 80.0;

vec2 transform_uv(MaterialRef material, vec2 uv) {
    if (!has_flag(material, MATERIAL_DETAILED)) return uv;
    uv = READ(material, uv_transform) * vec3(uv, 1.0);
    uv += fract(READ(material, uv_flow) * scene.wave_clock);
    // One wave to a repeat, so that faces whose coordinates differ by whole repeats still meet.
    float sway = READ(material, uv_sway);
    if (sway > 0.0) uv += sway * sin(2.0 * PI * fract(uv.yx + SWAYS * scene.wave_clock));
    return uv;
}

// Twice the area of texture that a triangle with these coordinates covers.
float double_uv_area(MaterialRef material, mat3x2 uvs) {
    float area = determinant(mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]));
    if (has_flag(material, MATERIAL_DETAILED)) area *= determinant(mat2(READ(material, uv_transform)));
    return abs(area);
}

vec4 base_color_at(MaterialRef material, vec2 uv, float footprint) {
    uint picture = READ(material, base_color_texture);
    return (picture == NONE ? vec4(1.0) : read_texture(picture, uv, footprint)) * READ(material, base_color);
}

// The radiance that leaves the front or the back.
vec3 emission_at(MaterialRef material, bool front, vec2 uv, float footprint) {
    if (!front && !has_flag(material, MATERIAL_DOUBLE_SIDED)) return vec3(0.0);
    uint picture = READ(material, emission_texture);
    return (picture == NONE ? vec3(1.0) : read_texture(picture, uv, footprint).rgb) * READ(material, emission);
}

// The share of the surface that is there, given its alpha.
float coverage_of(MaterialRef material, float alpha) {
    if (has_flag(material, MATERIAL_MASKED)) return alpha >= READ(material, alpha_cutoff) ? 1.0 : 0.0;
    return has_flag(material, MATERIAL_BLENDED) ? clamp(alpha, 0.0, 1.0) : 1.0;
}

#endif
