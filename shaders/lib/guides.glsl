// What the real-time passes hand each other, and how it is packed into texels.
#ifndef GUIDES_GLSL
#define GUIDES_GLSL

#include "math.glsl"

// The shape of the surface that a pixel shows. Behind mirrors and glass, it is the shape of the surface's image.
struct Guide {
    float depth; // along the view's axis; 0 where there is nothing to light
    vec3 normal;
    float roughness;
    vec3 flat_normal; // of the triangle, in view space
};

uvec4 pack_guide(Guide guide) {
    return uvec4(
        floatBitsToUint(guide.depth), packSnorm4x8(vec4(guide.normal, guide.roughness)),
        packHalf2x16(guide.flat_normal.xy), packHalf2x16(vec2(guide.flat_normal.z, 0.0)));
}

Guide unpack_guide(uvec4 texel) {
    vec4 normal_and_roughness = unpackSnorm4x8(texel.y);
    vec3 flat_normal = unpack_halves(texel.zw).xyz;
    return Guide(uintBitsToFloat(texel.x), normal_and_roughness.xyz, normal_and_roughness.w, flat_normal);
}

// A value for the diffuse lobe and one for the rest. For light, alpha is the standard deviation of the luminance.
struct Lobes {
    vec4 diffuse;
    vec4 specular;
};

uvec4 pack_lobes(Lobes lobes) { return uvec4(pack_halves(lobes.diffuse), pack_halves(lobes.specular)); }
Lobes unpack_lobes(uvec4 texel) { return Lobes(unpack_halves(texel.xy), unpack_halves(texel.zw)); }

vec2 luminances(Lobes lobes) { return vec2(luminance(lobes.diffuse.rgb), luminance(lobes.specular.rgb)); }
vec2 deviations(Lobes lobes) { return vec2(lobes.diffuse.a, lobes.specular.a); }

#endif
