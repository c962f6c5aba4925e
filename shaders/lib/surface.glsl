// From a hit to everything that shading needs to know about the point.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

#include "bsdf.glsl"
#include "hit.glsl"
#include "material.glsl"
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

struct Triangle {
    Vertex a, b, c;
    vec3 weights;
};

#define INTERPOLATE(triangle, read, field) \
    (read(triangle.a.field) * triangle.weights.x + read(triangle.b.field) * triangle.weights.y \
        + read(triangle.c.field) * triangle.weights.z)

// A macro, so that only the fields that are named get read.
#define INSTANCE_OF(hit) scene.instances.at[hit.instance]

Part part_of(Hit hit) { return INSTANCE_OF(hit).parts.at[hit.part]; }

// As it is posed now, or was in the last frame drawn.
Triangle load_triangle(Part part, Hit hit, bool previous) {
    Vertices vertices = previous ? INSTANCE_OF(hit).previous_vertices : INSTANCE_OF(hit).vertices;
    uvec3 corners = part.triangles.at[hit.triangle];
    vec3 weights = vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
    return Triangle(vertices.at[corners.x], vertices.at[corners.y], vertices.at[corners.z], weights);
}

vec4 unpack_color(uint bits) {
    vec4 roots = unpackUnorm4x8(bits);
    return vec4(roots.rgb * roots.rgb, roots.a);
}

// Whether the hit is in a hole of a masked material.
bool is_cut_out(Hit hit) {
    Part part = part_of(hit);
    Material material = load_material(part.material);
    if (!has_flag(material, MATERIAL_MASKED)) return false;
    Triangle triangle = load_triangle(part, hit, false);
    vec2 uv = transform_uv(material, INTERPOLATE(triangle, vec2, uv));
    float alpha = base_color_at(material, uv, SHARPEST).a * INTERPOLATE(triangle, unpack_color, color).a;
    return coverage_of(material, alpha) == 0.0;
}

// From the point to where it was in the last frame drawn. Differences come first, so that far from the origin, what
// has not moved gets exactly zero.
vec3 move_back(Hit hit) {
    Triangle now = load_triangle(part_of(hit), hit, false), then = load_triangle(part_of(hit), hit, true);
    vec3 was_at = INTERPOLATE(then, vec3, position), bend = was_at - INTERPOLATE(now, vec3, position);
    Affine place = INSTANCE_OF(hit).world_from_object;
    return vec4(was_at, 1.0) * (INSTANCE_OF(hit).previous_world_from_object - place) + vec4(bend, 0.0) * place;
}

// The normal of the triangle's plane, on either side.
vec3 flat_normal_at(Hit hit) {
    Triangle triangle = load_triangle(part_of(hit), hit, false);
    mat3 linear = transpose(mat3(INSTANCE_OF(hit).world_from_object));
    vec3 corner = triangle.a.position;
    vec3 area_normal = cross(linear * (triangle.b.position - corner), linear * (triangle.c.position - corner));
    return normalize_or(area_normal, vec3(0.0, 1.0, 0.0));
}

// How fast the vertex normals turn across the triangle, in radians a metre. It is positive if the front bulges.
float curvature_at(Hit hit) {
    Triangle triangle = load_triangle(part_of(hit), hit, false);
    if (triangle.a.normal == 0u || triangle.b.normal == 0u || triangle.c.normal == 0u) return 0.0;
    mat3 linear = transpose(mat3(INSTANCE_OF(hit).world_from_object));
    vec3 edge_1 = triangle.b.position - triangle.a.position, edge_2 = triangle.c.position - triangle.a.position;
    vec3 normal = unpack_direction(triangle.a.normal);
    float turn = dot(unpack_direction(triangle.b.normal) - normal, edge_1)
        + dot(unpack_direction(triangle.c.normal) - normal, edge_2);
    float own_size = length(vec2(length(edge_1), length(edge_2)));
    return turn / max(own_size * length(vec2(length(linear * edge_1), length(linear * edge_2))), 1e-20);
}

// Tilts a front-facing normal by a texel of a normal map.
vec3 apply_normal_map(Triangle triangle, mat3 world_from_object, float handedness, vec3 normal, vec3 texel) {
    vec3 tangent;
    float bitangent_sign;
    if (triangle.a.tangent != 0u) {
        tangent = INTERPOLATE(triangle, unpack_direction, tangent);
        bitangent_sign = (triangle.a.tangent & 1u) == 0u ? 1.0 : -1.0;
    } else {
        // The tangent is the way u grows. Green points up the image, where v shrinks.
        vec2 uv_1 = triangle.b.uv - triangle.a.uv, uv_2 = triangle.c.uv - triangle.a.uv;
        float orientation = sign(uv_1.x * uv_2.y - uv_1.y * uv_2.x);
        vec3 edge_1 = triangle.b.position - triangle.a.position, edge_2 = triangle.c.position - triangle.a.position;
        tangent = orientation * (edge_1 * uv_2.y - edge_2 * uv_1.y);
        bitangent_sign = -orientation;
    }
    tangent = world_from_object * tangent;
    tangent = normalize_or(tangent - normal * dot(tangent, normal), vec3(0.0));
    vec3 bitangent = cross(normal, tangent) * bitangent_sign * handedness;
    return normalize_or(mat3(tangent, bitangent, normal) * texel, normal);
}

// Log2 of the width in texture coordinates that a ray cone covers (Akenine-Moller et al. 2019). A slanted cone
// covers an ellipse; this is the circle of the same area.
float cone_footprint(Triangle triangle, Material material, float double_area, float cone_width, float cosine) {
    float uv_area = double_uv_area(material, mat3x2(triangle.a.uv, triangle.b.uv, triangle.c.uv));
    return 0.5 * log2(max(uv_area * square(cone_width) / max(double_area * cosine, 1e-20), 1e-30));
}

// Tilts a normal by the waves that a ray cone can make out.
vec3 apply_waves(Material material, vec3 point, vec3 normal, vec3 ray_direction, float cone_width, out float blur) {
    vec2 along = ray_direction.xz / max(abs(ray_direction.y), 1e-3);
    mat2 footprint = cone_width * mat2(along + normalize_or(vec3(along, 0.0), vec3(0.0)).xy, -along.y, along.x);
    footprint[1] /= max(length(along), 1e-6);
    vec2 slope = wave_slope(material, point.xz, ray_direction, footprint, blur);
    return normalize_or(normal - normal.y * vec3(slope.x, 0.0, slope.y), normal);
}

// `cone_width` is how wide the ray has grown, in metres. At 0, textures are read at their sharpest.
//
// A ray is `scattered` if it is a shadow ray, or if its path has bounced off anything rough. To such rays water is
// flat, and a liquid's boundary is a thin pane: both kinds go straight through, so they agree on what light arrives.
Surface surface_at(Hit hit, vec3 ray_direction, float cone_width, bool scattered) {
    Part part = part_of(hit);
    Material material = load_material(part.material);
    Triangle triangle = load_triangle(part, hit, false);
    Affine affine = INSTANCE_OF(hit).world_from_object;
    float handedness = INSTANCE_OF(hit).handedness;
    mat3 linear = transpose(mat3(affine));

    Surface surface;
    vec3 corner = vec4(triangle.a.position, 1.0) * affine;
    vec3 edge_1 = linear * (triangle.b.position - triangle.a.position);
    vec3 edge_2 = linear * (triangle.c.position - triangle.a.position);
    surface.position = corner + edge_1 * hit.barycentrics.x + edge_2 * hit.barycentrics.y;
    vec3 translation = vec4(0.0, 0.0, 0.0, 1.0) * affine;
    surface.clearance = RELATIVE_CLEARANCE * max_of(abs(corner) + abs(edge_1) + abs(edge_2) + abs(translation));

    vec3 area_normal = cross(edge_1, edge_2) * handedness;
    vec3 flat_normal = normalize_or(area_normal, -ray_direction);
    float facing = -dot(flat_normal, ray_direction);
    surface.front = facing >= 0.0;
    surface.geometric_normal = surface.front ? flat_normal : -flat_normal;

    vec2 uv = transform_uv(material, INTERPOLATE(triangle, vec2, uv));
    float footprint = cone_footprint(triangle, material, length(area_normal), cone_width, abs(facing));

    vec3 normal = flat_normal;
    if (triangle.a.normal != 0u && triangle.b.normal != 0u && triangle.c.normal != 0u) {
        normal = normalize_or(cofactor(linear) * INTERPOLATE(triangle, unpack_direction, normal) * handedness, normal);
    }
    // Bumps are lost in the blur of a cone that has been scattered.
    if (material.normal_texture != NONE && !(scattered && cone_width > 0.0)) {
        vec3 texel = 2.0 * read_texture(material.normal_texture, uv, footprint).xyz - 1.0;
        normal = apply_normal_map(triangle, linear, handedness, normal, texel * vec3(vec2(material.normal_scale), 1.0));
    }
    surface.blur = 0.0;
    surface.rippled = !scattered && material.wave_slope > 0.0;
    if (surface.rippled) {
        normal = apply_waves(material, surface.position, normal, ray_direction, cone_width, surface.blur);
    }
    if (dot(normal, surface.geometric_normal) < 0.0) normal = -normal;
    float shortfall = LEAST_VIEW_COSINE + dot(normal, ray_direction);
    if (shortfall > 0.0) normal = normalize_or(normal - ray_direction * shortfall, surface.geometric_normal);
    surface.world_from_local = basis_around(normal);

    vec4 base_color = base_color_at(material, uv, footprint) * INTERPOLATE(triangle, unpack_color, color);
    bool liquid = has_flag(material, MATERIAL_LIQUID);
    bool solid = has_flag(material, MATERIAL_SOLID) && !(liquid && scattered);
    surface.finish = Finish(
        min(base_color.rgb, 1.0),
        // Rays that meet a mask's holes never get here.
        has_flag(material, MATERIAL_BLENDED) ? coverage_of(material, base_color.a) : 1.0,
        material.metallic, material.roughness, material.specular, material.specular_color, material.transmission,
        solid && !surface.front ? 1.0 / material.ior : material.ior, solid, liquid);
    if (material.metallic_roughness_texture != NONE) {
        vec4 texel = read_texture(material.metallic_roughness_texture, uv, footprint);
        surface.finish.roughness *= saturate(texel.g);
        surface.finish.metallic *= saturate(texel.b);
    }
    if (material.transmission_texture != NONE) {
        surface.finish.transmission *= saturate(read_texture(material.transmission_texture, uv, footprint).r);
    }

    surface.sky_window = has_flag(material, MATERIAL_SKY_WINDOW);
    surface.absorption = material.absorption;
    surface.emission = emission_at(material, surface.front, uv, footprint) * surface.finish.coverage;
    surface.leaving_mask = INSTANCE_OF(hit).leaving_mask;
    surface.emitter = NONE;
    if (part.first_emitter != NONE) {
        surface.emitter = INSTANCE_OF(hit).first_emitter + part.first_emitter + hit.triangle;
    }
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
