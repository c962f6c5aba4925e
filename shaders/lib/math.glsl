// Small geometry and colour helpers, and the packings that Rust mirrors in world/packing.rs.
#ifndef MATH_GLSL
#define MATH_GLSL

const float PI = 3.14159265358979;
const float ONE_MINUS_EPSILON = 0.99999994;
const float LARGEST_HALF = 65000.0;
// The distance to the sky and suns, in metres.
const float FAR = 1e9;

float square(float x) { return x * x; }
const vec3 REC_709 = vec3(0.2126, 0.7152, 0.0722);

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float max_of(vec3 v) { return max(v.x, max(v.y, v.z)); }
float luminance(vec3 rgb) { return dot(rgb, REC_709); }

bool inside(ivec2 pixel, ivec2 size) { return all(lessThan(uvec2(pixel), uvec2(size))); }

vec3 normalize_or(vec3 v, vec3 fallback) {
    float length_squared = dot(v, v);
    return length_squared > 1e-36 ? v * inversesqrt(length_squared) : fallback;
}

// By its bits, since a driver may assume that there are no NaNs and fold `isnan` away.
bool is_finite(vec3 v) { return all(notEqual(floatBitsToUint(v) & 0x7f800000u, uvec3(0x7f800000u))); }

// Makes a colour safe to keep: one NaN in a history image would spread over the screen and stay.
vec3 finite_or_black(vec3 rgb) {
    return is_finite(rgb) ? max(rgb, 0.0) : vec3(0.0);
}

// An orthonormal basis whose third axis is `n` (Duff et al. 2017).
mat3 basis_around(vec3 n) {
    float s = n.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (s + n.z);
    float b = n.x * n.y * a;
    return mat3(vec3(1.0 + s * n.x * n.x * a, s * b, -s * n.x), vec3(b, s + n.y * n.y * a, -n.y), n);
}

// Maps normals the way `m` maps surfaces, up to scale, and flips them if `m` mirrors.
mat3 cofactor(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

vec2 sign_not_zero(vec2 v) { return vec2(v.x >= 0.0 ? 1.0 : -1.0, v.y >= 0.0 ? 1.0 : -1.0); }

// Octahedral, 16 bits an axis. No direction packs to under 2, which leaves 0 to mean none whatever the lowest bit.
uint pack_direction(vec3 d) {
    vec2 p = d.xy / (abs(d.x) + abs(d.y) + abs(d.z));
    p = d.z >= 0.0 ? p : (1.0 - abs(p.yx)) * sign_not_zero(p);
    return packSnorm2x16(p) ^ 0x80008000u;
}

vec3 unpack_direction(uint bits) {
    vec2 p = unpackSnorm2x16(bits ^ 0x80008000u);
    float z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3(p - sign_not_zero(p) * max(-z, 0.0), z));
}

// The nearest value that a half holds. Some GPUs truncate instead, which would slowly darken a running mean.
vec4 round_to_half(vec4 v) { return uintBitsToFloat((floatBitsToUint(min(v, LARGEST_HALF)) + 0x1000u) & ~0x1fffu); }

uvec2 pack_halves(vec4 v) {
    v = round_to_half(v);
    return uvec2(packHalf2x16(v.xy), packHalf2x16(v.zw));
}

vec4 unpack_halves(uvec2 bits) { return vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y)); }

// Nine bits a channel under one exponent, with about the range of a half. `rounding` is 0.5 for the nearest value.
uint pack_rgb(vec3 rgb, float rounding) {
    rgb = clamp(rgb, 0.0, LARGEST_HALF);
    uint exponent = max(floatBitsToUint(max_of(rgb) * (513.0 / 512.0)) >> 23, 111u);
    uvec3 steps = min(uvec3(rgb * uintBitsToFloat((262u - exponent) << 23) + rounding), 511u);
    return steps.r | steps.g << 9 | steps.b << 18 | (exponent - 111u) << 27;
}

vec3 unpack_rgb(uint bits) {
    return vec3(ivec3(bits, bits >> 9, bits >> 18) & 511) * uintBitsToFloat(((bits >> 27) + 103u) << 23);
}

#endif
