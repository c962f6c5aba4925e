// Reading a material and its textures.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "math.glsl"
#include "scene.glsl"
#include "textures.glsl"

bool has_flag(Material material, uint flag) { return (material.flags & flag) != 0u; }

// Reads the second half of a material only if it differs from these defaults.
Material load_material(uint index) {
    #define FIELD(name) scene.materials.at[index].name
    Material material = Material(
        FIELD(base_color), FIELD(emission), FIELD(flags), FIELD(roughness), FIELD(specular),
        FIELD(base_color_texture), FIELD(emission_texture),
        mat3x2(1.0), 0.0, 1.5, vec3(1.0), 0.0, vec3(0.0), 0.0, 1.0, NONE, NONE, NONE, vec2(0.0), 1.0, 0.0,
        vec2(0.0), 0.0, 0u);
    #undef FIELD
    if (has_flag(material, MATERIAL_DETAILED)) material = scene.materials.at[index];
    return material;
}

// A swaying texture swings to and fro this often in a turn of the wave clock: about a radian a second.
const float SWAYS = 80.0;

vec2 transform_uv(Material material, vec2 uv) {
    uv = material.uv_transform * vec3(uv, 1.0);
    if (!has_flag(material, MATERIAL_DETAILED)) return uv;
    uv += fract(material.uv_flow * scene.wave_clock);
    // One wave to a repeat, so that faces whose coordinates differ by whole repeats still meet.
    if (material.uv_sway > 0.0) uv += material.uv_sway * sin(2.0 * PI * fract(uv.yx + SWAYS * scene.wave_clock));
    return uv;
}

// Twice the area of texture that a triangle with these coordinates covers.
float double_uv_area(Material material, mat3x2 uvs) {
    return abs(determinant(mat2(material.uv_transform) * mat2(uvs[1] - uvs[0], uvs[2] - uvs[0])));
}

vec4 base_color_at(Material material, vec2 uv, float footprint) {
    if (material.base_color_texture == NONE) return material.base_color;
    return material.base_color * read_texture(material.base_color_texture, uv, footprint);
}

// The radiance that leaves the front or the back.
vec3 emission_at(Material material, bool front, vec2 uv, float footprint) {
    if (!front && !has_flag(material, MATERIAL_DOUBLE_SIDED)) return vec3(0.0);
    if (material.emission_texture == NONE) return material.emission;
    return material.emission * read_texture(material.emission_texture, uv, footprint).rgb;
}

// The share of the surface that is there, given its alpha.
float coverage_of(Material material, float alpha) {
    if (has_flag(material, MATERIAL_MASKED)) return alpha >= material.alpha_cutoff ? 1.0 : 0.0;
    return has_flag(material, MATERIAL_BLENDED) ? clamp(alpha, 0.0, 1.0) : 1.0;
}

#endif
