// The GGX distribution and Fresnel's equations, in a frame whose +Z is the normal.
#ifndef MICROFACET_GLSL
#define MICROFACET_GLSL

#include "warps.glsl"

float ggx_distribution(vec3 h, float alpha) {
    float a2 = alpha * alpha;
    return a2 / (PI * square(dot(h.xy, h.xy) + a2 * h.z * h.z));
}

// Smith's 1 + 2 Lambda.
float ggx_shadowed_area(vec3 w, float alpha) {
    return sqrt(1.0 + alpha * alpha * dot(w.xy, w.xy) / max(w.z * w.z, 1e-12));
}

float ggx_masking(vec3 w, float alpha) { return 2.0 / (1.0 + ggx_shadowed_area(w, alpha)); }

// Height-correlated.
float ggx_masking_shadowing(vec3 wo, vec3 wi, float alpha) {
    return 2.0 / (ggx_shadowed_area(wo, alpha) + ggx_shadowed_area(wi, alpha));
}

// A normal visible from `wo`, by a spherical cap (Dupuy and Benyoub 2023).
// Its density is masking(wo) * dot(wo, h) * distribution(h) / wo.z.
vec3 ggx_sample_visible(vec3 wo, float alpha, vec2 u) {
    vec3 stretched = normalize(vec3(wo.xy * alpha, wo.z));
    vec3 h = stretched + uniform_cone(u, 1.0 + stretched.z);
    return normalize(vec3(h.xy * alpha, max(h.z, 1e-9)));
}

float schlick_weight(float cosine) {
    float m = saturate(1.0 - cosine);
    return square(m * m) * m;
}

// The directional albedo of GGX under Schlick's Fresnel is f0 * x + f90 * y.
// A least-squares fit to numerical integrals: exact when smooth, else with an RMS error of 0.02 in x and 0.007 in y.
vec2 ggx_albedo(float cosine, float alpha) {
    float a2 = alpha * alpha, c2 = cosine * cosine, m = saturate(1.0 - cosine);
    float total = 1.0 - a2 * alpha * cosine / (0.417 * a2 * alpha + (0.111 * c2 + a2) * cosine + 1e-20);
    float grazing = m * m * (m * m * m + 1.15 * a2) / (1.0 + 45.0 * a2 + 0.945 * a2 / (a2 + c2 + 1e-20));
    return vec2(max(total - grazing, 0.0), grazing);
}

// Unpolarised reflectance, going into a medium whose index is `eta` times this one's.
float fresnel_dielectric(float cosine, float eta) {
    float cos2_inside = 1.0 - (1.0 - cosine * cosine) / (eta * eta);
    if (cos2_inside <= 0.0) return 1.0;
    float inside = sqrt(cos2_inside);
    float s = (cosine - eta * inside) / (cosine + eta * inside);
    float p = (eta * cosine - inside) / (eta * cosine + inside);
    return 0.5 * (s * s + p * p);
}

#endif
