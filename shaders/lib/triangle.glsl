// The triangle that a ray has hit. Its corners' fields are read where they are used, which saves registers.
#ifndef TRIANGLE_GLSL
#define TRIANGLE_GLSL

#include "hit.glsl"
#include "scene.glsl"

struct Triangle {
    Vertices vertices;
    uvec3 corners;
    vec3 weights;
};

#define CORNER(triangle, index) triangle.vertices.at[triangle.corners[index]]
#define INTERPOLATE(triangle, read, field) \
    (read(CORNER(triangle, 0).field) * triangle.weights.x + read(CORNER(triangle, 1).field) * triangle.weights.y \
        + read(CORNER(triangle, 2).field) * triangle.weights.z)

#define INSTANCE_OF(hit) scene.instances.at[hit.instance]

Part part_of(Hit hit) { return INSTANCE_OF(hit).parts.at[hit.part]; }

bool is_sky_window(Hit hit) { return (scene.materials.at[part_of(hit).material].flags & MATERIAL_SKY_WINDOW) != 0u; }

// As it is posed now, or was in the last frame drawn.
Triangle triangle_of(Part part, Hit hit, bool previous) {
    Vertices vertices = previous ? INSTANCE_OF(hit).previous_vertices : INSTANCE_OF(hit).vertices;
    vec3 weights = vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
    return Triangle(vertices, part.triangles.at[hit.triangle], weights);
}

// From its first corner to the other two, in the mesh's own space.
mat2x3 edges_of(Triangle triangle) {
    vec3 corner = CORNER(triangle, 0).position;
    return mat2x3(CORNER(triangle, 1).position - corner, CORNER(triangle, 2).position - corner);
}

mat3x2 uvs_of(Triangle triangle) {
    return mat3x2(CORNER(triangle, 0).uv, CORNER(triangle, 1).uv, CORNER(triangle, 2).uv);
}

// Packed. If any is 0, it is shaded flat.
uvec3 normals_of(Triangle triangle) {
    return uvec3(CORNER(triangle, 0).normal, CORNER(triangle, 1).normal, CORNER(triangle, 2).normal);
}

mat3 linear_of(Hit hit) { return transpose(mat3(INSTANCE_OF(hit).world_from_object)); }

vec4 unpack_color(uint bits) {
    vec4 roots = unpackUnorm4x8(bits);
    return vec4(roots.rgb * roots.rgb, roots.a);
}

// From the point to where it was in the last frame drawn. Differences come first, so that far from the origin, what
// has not moved gets exactly zero.
vec3 move_back(Hit hit) {
    if (INSTANCE_OF(hit).has_moved == 0u) return vec3(0.0);
    Triangle now = triangle_of(part_of(hit), hit, false), then = triangle_of(part_of(hit), hit, true);
    vec3 was_at = INTERPOLATE(then, vec3, position), bend = was_at - INTERPOLATE(now, vec3, position);
    Affine place = INSTANCE_OF(hit).world_from_object;
    return vec4(was_at, 1.0) * (INSTANCE_OF(hit).previous_world_from_object - place) + vec4(bend, 0.0) * place;
}

// The normal of the triangle's plane, on either side.
vec3 flat_normal_at(Hit hit) {
    mat2x3 edges = linear_of(hit) * edges_of(triangle_of(part_of(hit), hit, false));
    return normalize_or(cross(edges[0], edges[1]), vec3(0.0, 1.0, 0.0));
}

// How fast the vertex normals turn across the triangle, in radians a metre. It is positive if the front bulges.
float curvature_at(Hit hit) {
    Triangle triangle = triangle_of(part_of(hit), hit, false);
    uvec3 normals = normals_of(triangle);
    if (any(equal(normals, uvec3(0u)))) return 0.0;
    mat2x3 edges = edges_of(triangle);
    vec3 first = unpack_direction(normals.x);
    float turn = dot(unpack_direction(normals.y) - first, edges[0])
        + dot(unpack_direction(normals.z) - first, edges[1]);
    float own_size = length(vec2(length(edges[0]), length(edges[1])));
    edges = linear_of(hit) * edges;
    return turn / max(own_size * length(vec2(length(edges[0]), length(edges[1]))), 1e-20);
}

#endif
