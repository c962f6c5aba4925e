// Where the camera pass stopped and the lighting pass carries on, packed into two texels.
#ifndef PATH_START_GLSL
#define PATH_START_GLSL

#include "path.glsl"

const uint LOBE_BITS = 4u;

uvec4 pack_hit(Hit hit, uint lobes_left_out) {
    return uvec4(hit.instance, hit.part << LOBE_BITS | lobes_left_out, hit.triangle, packUnorm2x16(hit.barycentrics));
}

Hit unpack_hit(uvec4 texel, out uint lobes_left_out) {
    lobes_left_out = texel.y & ((1u << LOBE_BITS) - 1u);
    // Rounding must not push the point over the triangle's edge, and so through the next wall.
    vec2 barycentrics = mix(unpackUnorm2x16(texel.w), vec2(1.0 / 3.0), 6e-5);
    return Hit(texel.x, texel.y >> LOBE_BITS, texel.z, barycentrics, 0.0);
}

uvec4 pack_ray(Ray ray) {
    uvec2 medium = pack_halves(vec4(ray.absorption, ray.cone_spread));
    return uvec4(pack_direction(ray.direction), floatBitsToUint(ray.cone_width), medium);
}

Ray unpack_ray(uvec4 texel) {
    vec4 medium = unpack_halves(texel.zw);
    return Ray(unpack_direction(texel.x), uintBitsToFloat(texel.y), medium.a, medium.rgb, SEEN_BY_EYE);
}

#endif
