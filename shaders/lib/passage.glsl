// Whether a ray goes on past a triangle that is not marked opaque. This runs in the middle of a traversal, where
// registers are scarcest, so it shades nothing.
#ifndef PASSAGE_GLSL
#define PASSAGE_GLSL

#include "material.glsl"
#include "triangle.glsl"

// It passes through a mask's holes, and through thin surfaces if it is skipping those.
bool lets_pass(Hit hit, inout vec2 skipped) {
    Part part = part_of(hit);
    MaterialRef material = material_at(part.material);
    if (has_flag(material, MATERIAL_MASKED)) {
        Triangle triangle = triangle_of(part, hit, false);
        float alpha = base_color_at(material, transform_uv(material, INTERPOLATE(triangle, vec2, uv)), SHARPEST).a;
        if (coverage_of(material, alpha * INTERPOLATE(triangle, unpack_color, color).a) == 0.0) return true;
    }
    if (skipped.x < 0.0 || !has_flag(material, MATERIAL_THIN)) return false;
    skipped = vec2(min(skipped.x, hit.distance), max(skipped.y, hit.distance));
    return true;
}

#endif
