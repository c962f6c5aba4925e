// From a hit to everything that shading needs to know about the point.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

#include "bsdf.glsl"
#include "material.glsl"
#include "triangle.glsl"
#include "waves.glsl"

// Rays leave a surface this far from it, relative to the size of the numbers that placed it: about 50 float ulps.
const float RELATIVE_CLEARANCE = 6e-6;

// The shading normal is bent until the viewer is at least this far above its horizon.
const float LEAST_VIEW_COSINE = 0.01;

struct Surface {
    vec3 position;
    vec3 geometric_normal; // on the side that the ray came from
    mat3 world_from_local; // its third axis is the shading normal, on that side too
    float clearance;
    bool front;
    bool sky_window;
    bool rippled;    // waves have tilted its normal
    Finish finish;
    vec3 emission;
    vec3 absorption; // of the solid behind its front
    uint emitter;    // or NONE
    float blur;      // the angle over which waves too small to see would spread a reflection
    uint leaving_mask;
};

const Surface NO_SURFACE = {};

// Tilts a front-facing normal by a texel of a normal map.
vec3 apply_normal_map(Triangle triangle, mat3 world_from_object, float handedness, vec3 normal, vec3 texel) {
    vec3 tangent;
    float bitangent_sign;
    uint first_tangent = CORNER(triangle, 0).tangent;
    if (first_tangent != 0u) {
        tangent = INTERPOLATE(triangle, unpack_direction, tangent);
        bitangent_sign = (first_tangent & 1u) == 0u ? 1.0 : -1.0;
    } else {
        // The tangent is the way u grows. Green points up the image, where v shrinks.
        mat3x2 uvs = uvs_of(triangle);
        vec2 uv_1 = uvs[1] - uvs[0], uv_2 = uvs[2] - uvs[0];
        float orientation = sign(uv_1.x * uv_2.y - uv_1.y * uv_2.x);
        tangent = edges_of(triangle) * (orientation * vec2(uv_2.y, -uv_1.y));
        bitangent_sign = -orientation;
    }
    tangent = world_from_object * tangent;
    tangent = normalize_or(tangent - normal * dot(tangent, normal), vec3(0.0));
    vec3 bitangent = cross(normal, tangent) * bitangent_sign * handedness;
    return normalize_or(mat3(tangent, bitangent, normal) * texel, normal);
}

// Log2 of the width in texture coordinates that a ray cone covers (Akenine-Moller et al. 2019). A slanted cone
// covers an ellipse; this is the circle of the same area.
float cone_footprint(float uv_area, float double_area, float cone_width, float cosine) {
    return 0.5 * log2(max(uv_area * square(cone_width) / max(double_area * cosine, 1e-20), 1e-30));
}

// Tilts a normal by the waves that a ray cone can make out.
vec3 apply_waves(MaterialRef material, vec3 point, vec3 normal, vec3 ray_direction, float cone_width, out float blur) {
    vec2 along = ray_direction.xz / max(abs(ray_direction.y), 1e-3);
    mat2 footprint = cone_width * mat2(along + normalize_or(vec3(along, 0.0), vec3(0.0)).xy, -along.y, along.x);
    footprint[1] /= max(length(along), 1e-6);
    vec2 slope = wave_slope(material, point.xz, ray_direction, footprint, blur);
    return normalize_or(normal - normal.y * vec3(slope.x, 0.0, slope.y), normal);
}

// `tint` is the vertices' colour. For the last, see `surface_at`.
Finish finish_at(MaterialRef material, vec2 uv, float footprint, vec4 tint, bool front, bool scattered) {
    vec4 base_color = base_color_at(material, uv, footprint) * tint;
    bool liquid = has_flag(material, MATERIAL_LIQUID);
    bool solid = has_flag(material, MATERIAL_SOLID) && !(liquid && scattered);
    // Rays that meet a mask's holes never get here.
    float coverage = has_flag(material, MATERIAL_BLENDED) ? saturate(base_color.a) : 1.0;
    Finish finish = Finish(
        min(base_color.rgb, 1.0), coverage, 0.0, READ(material, roughness), READ(material, specular), vec3(1.0), 0.0,
        1.5, solid, liquid);
    if (!has_flag(material, MATERIAL_DETAILED)) return finish;

    finish.metallic = READ(material, metallic);
    uint picture = READ(material, metallic_roughness_texture);
    if (picture != NONE) {
        vec4 texel = read_texture(picture, uv, footprint);
        finish.roughness *= saturate(texel.g);
        finish.metallic *= saturate(texel.b);
    }
    finish.transmission = READ(material, transmission);
    picture = finish.transmission > 0.0 ? READ(material, transmission_texture) : NONE;
    if (picture != NONE) finish.transmission *= saturate(read_texture(picture, uv, footprint).r);
    finish.specular_color = READ(material, specular_color);
    finish.eta = READ(material, ior);
    if (solid && !front) finish.eta = 1.0 / finish.eta;
    return finish;
}

// `cone_width` is how wide the ray has grown, in metres. At 0, textures are read at their sharpest.
//
// A ray is `scattered` if it is a shadow ray, or if its path has bounced off anything rough. To such rays water is
// flat, and a liquid's boundary is a thin pane: both kinds go straight through, so they agree on what light arrives.
Surface surface_at(Hit hit, vec3 ray_direction, float cone_width, bool scattered) {
    Part part = part_of(hit);
    MaterialRef material = material_at(part.material);
    Triangle triangle = triangle_of(part, hit, false);
    Affine affine = INSTANCE_OF(hit).world_from_object;
    float handedness = INSTANCE_OF(hit).handedness;

    Surface surface;
    vec3 corner = vec4(CORNER(triangle, 0).position, 1.0) * affine, translation = vec4(0.0, 0.0, 0.0, 1.0) * affine;
    mat3 linear = transpose(mat3(affine));
    mat2x3 edges = linear * edges_of(triangle);
    surface.position = corner + edges * hit.barycentrics;
    surface.clearance = RELATIVE_CLEARANCE * max_of(abs(corner) + abs(edges[0]) + abs(edges[1]) + abs(translation));

    vec3 area_normal = cross(edges[0], edges[1]) * handedness;
    vec3 normal = normalize_or(area_normal, -ray_direction);
    float facing = -dot(normal, ray_direction);
    surface.front = facing >= 0.0;
    surface.geometric_normal = surface.front ? normal : -normal;

    uvec3 normals = normals_of(triangle);
    if (all(notEqual(normals, uvec3(0u)))) {
        mat3 corners = mat3(unpack_direction(normals.x), unpack_direction(normals.y), unpack_direction(normals.z));
        normal = normalize_or(cofactor(linear) * (corners * triangle.weights) * handedness, normal);
    }

    mat3x2 uvs = uvs_of(triangle);
    vec2 uv = transform_uv(material, uvs * triangle.weights);
    float footprint = cone_footprint(double_uv_area(material, uvs), length(area_normal), cone_width, abs(facing));

    surface.blur = 0.0;
    surface.rippled = false;
    if (has_flag(material, MATERIAL_DETAILED)) {
        // Bumps are lost in the blur of a cone that has been scattered.
        uint bumps = scattered && cone_width > 0.0 ? NONE : READ(material, normal_texture);
        if (bumps != NONE) {
            vec3 texel = 2.0 * read_texture(bumps, uv, footprint).xyz - 1.0;
            texel.xy *= READ(material, normal_scale);
            normal = apply_normal_map(triangle, linear_of(hit), handedness, normal, texel);
        }
        surface.rippled = !scattered && READ(material, wave_slope) > 0.0;
        if (surface.rippled) {
            normal = apply_waves(material, surface.position, normal, ray_direction, cone_width, surface.blur);
        }
    }
    if (dot(normal, surface.geometric_normal) < 0.0) normal = -normal;
    float shortfall = LEAST_VIEW_COSINE + dot(normal, ray_direction);
    if (shortfall > 0.0) normal = normalize_or(normal - ray_direction * shortfall, surface.geometric_normal);

    vec4 tint = INTERPOLATE(triangle, unpack_color, color);
    surface.finish = finish_at(material, uv, footprint, tint, surface.front, scattered);
    surface.absorption = has_flag(material, MATERIAL_SOLID) ? READ(material, absorption) : vec3(0.0);
    surface.sky_window = has_flag(material, MATERIAL_SKY_WINDOW);
    surface.leaving_mask = INSTANCE_OF(hit).leaving_mask;
    surface.emission = vec3(0.0);
    surface.emitter = NONE;
    if (part.first_emitter != NONE) {
        surface.emission = emission_at(material, surface.front, uv, footprint) * surface.finish.coverage;
        surface.emitter = INSTANCE_OF(hit).first_emitter + part.first_emitter + hit.triangle;
    }
    surface.world_from_local = basis_around(normal);
    return surface;
}

// For a ray that has come from the eye by sharp turns alone.
Surface surface_at(Hit hit, vec3 ray_direction, float cone_width) {
    return surface_at(hit, ray_direction, cone_width, false);
}

Bsdf bsdf_at(Surface surface, vec3 ray_direction) {
    vec3 wo = -ray_direction * surface.world_from_local;
    return make_bsdf(surface.finish, vec3(wo.xy, max(wo.z, 1e-4)));
}

// Where a ray that leaves along `direction` starts.
vec3 leave(Surface surface, vec3 direction) {
    float side = dot(direction, surface.geometric_normal) >= 0.0 ? 1.0 : -1.0;
    return surface.position + surface.geometric_normal * (side * surface.clearance);
}

// Whether the true surface and the shading normal agree on which side a direction lies. Light leaks where they do not.
bool sides_agree(Surface surface, vec3 direction) {
    return dot(direction, surface.geometric_normal) * dot(direction, surface.world_from_local[2]) > 0.0;
}

#endif
