// Where the camera pass stopped and the lighting carries on, packed into two texels.
#ifndef PATH_START_GLSL
#define PATH_START_GLSL

#include "path.glsl"

const uint LOBE_BITS = 4u;

// Light is measured even in a channel that the surface does not reflect, since its neighbours may.
const float DARKEST_PAINT = 0.01;

// Its first word is NONE if there is nothing to light.
uvec4 pack_hit(Hit hit, uint lobes_left_out) {
    return uvec4(hit.instance, hit.part << LOBE_BITS | lobes_left_out, hit.triangle, packUnorm2x16(hit.barycentrics));
}

uvec4 pack_ray(Ray ray) {
    uvec2 medium = pack_halves(vec4(ray.absorption, ray.cone_spread));
    return uvec4(pack_direction(ray.direction), floatBitsToUint(ray.cone_width), medium);
}

// A path that has just arrived at that surface.
Path resume_path(uvec4 packed_hit, uvec4 packed_ray, out Surface surface, out Bsdf bsdf) {
    // Rounding must not push the point over the triangle's edge, and so through the next wall.
    vec2 barycentrics = mix(unpackUnorm2x16(packed_hit.w), vec2(1.0 / 3.0), 6e-5);
    Hit hit = Hit(packed_hit.x, packed_hit.y >> LOBE_BITS, packed_hit.z, barycentrics, 0.0);
    vec4 medium = unpack_halves(packed_ray.zw);
    Ray ray = Ray(unpack_direction(packed_ray.x), uintBitsToFloat(packed_ray.y), medium.a, medium.rgb, SEEN_BY_EYE);

    surface = surface_at(hit, ray.direction, ray.cone_width);
    surface.finish.base_color = max(surface.finish.base_color, DARKEST_PAINT);
    bsdf = bsdf_at(surface, ray.direction);
    remove_lobes(bsdf, packed_hit.y & ((1u << LOBE_BITS) - 1u));
    ray.mask = surface.leaving_mask;
    return start_path(surface.position, ray);
}

#endif
