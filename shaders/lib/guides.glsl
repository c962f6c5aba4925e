// What the camera pass tells the denoiser about each pixel, and how it is packed into texels.
#ifndef GUIDES_GLSL
#define GUIDES_GLSL

#include "math.glsl"

// The shape of the surface that a pixel shows. Behind mirrors and glass, it is the shape of the surface's image.
struct Guide {
    float depth; // along the view's axis; 0 where there is nothing to light
    vec3 normal;
    float roughness;
    vec3 flat_normal; // of the triangle, in view space
    float warp;       // from 0 to 1: how far curved mirrors and glass have bent the image out of that plane
    float curvature;  // of the surface itself, times its depth; positive if it bulges
};

uvec4 pack_guide(Guide guide) {
    uint flat_normal = packSnorm2x16(guide.flat_normal.xy);
    uint rest = packSnorm2x16(vec2(guide.flat_normal.z, 0.0))
        | packUnorm4x8(vec4(0.0, 0.0, guide.warp, sqrt(max(guide.curvature, 0.0) / 256.0)));
    return uvec4(floatBitsToUint(guide.depth), packSnorm4x8(vec4(guide.normal, guide.roughness)), flat_normal, rest);
}

Guide unpack_guide(uvec4 texel) {
    vec4 normal_and_roughness = unpackSnorm4x8(texel.y);
    vec2 bends = unpackUnorm4x8(texel.w).zw;
    return Guide(
        uintBitsToFloat(texel.x), normal_and_roughness.xyz, normal_and_roughness.w,
        vec3(unpackSnorm2x16(texel.z), unpackSnorm2x16(texel.w).x), bends.x, 256.0 * square(bends.y));
}

// What the denoised light is multiplied by, with all that mirrors and glass on the way take from it.
struct Albedo {
    vec3 diffuse;
    vec3 specular;
};

uvec4 pack_albedo(Albedo albedo) {
    return uvec4(pack_rgb(albedo.diffuse, 0.5), pack_rgb(albedo.specular, 0.5), 0u, 0u);
}

Albedo unpack_albedo(uvec4 texel) { return Albedo(unpack_rgb(texel.x), unpack_rgb(texel.y)); }

#endif
