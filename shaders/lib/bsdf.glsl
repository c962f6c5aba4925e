// glTF's material model as four lobes: Lambert, GGX reflection, GGX refraction into a solid, and light that passes
// straight through a thin or partly covered surface. Directions are in a frame whose +Z is the normal, on wo's side.
//
// It departs from the glTF specification's sample code in one way. What lies under the dielectric coat is dimmed by
// the coat's albedo rather than by its Fresnel term, so that a white surface neither gains nor loses energy.
// Like that code it scatters once, so rough metals lose some.
#ifndef BSDF_GLSL
#define BSDF_GLSL

#include "microfacet.glsl"
#include "shared.glsl"

const float SMOOTH_ROUGHNESS = float(SMOOTH_ROUGHNESS_PERCENT) / 100.0;

const uint LOBE_DIFFUSE = 0u, LOBE_REFLECT = 1u, LOBE_REFRACT = 2u, LOBE_PASS = 3u;

// A material at one point, with its textures read.
struct Finish {
    vec3 base_color;
    float coverage;
    float metallic;
    float roughness;
    float specular;
    vec3 specular_color;
    float transmission;
    float eta; // the index of refraction on the far side over that on the near
    bool solid;
    bool liquid;
};

const Finish WHITE_PAINT = Finish(vec3(1.0), 1.0, 0.0, 1.0, 0.0, vec3(1.0), 0.0, 1.5, false, false);

// A finish, seen from one direction.
struct Bsdf {
    vec3 wo;
    float alpha; // 0 if smooth
    float eta;
    float thinning; // of radiance, as it is refracted to the near side
    vec3 diffuse;
    // Reflectance is mix(f0, f90, Schlick's weight), plus `exact` times Fresnel's equations.
    vec3 f0;
    float f90;
    float exact;
    vec3 refraction_tint;
    float specular;
    vec3 pass;
    vec3 reflect_albedo; // estimates
    vec3 refract_albedo;
    vec4 chances; // of sampling each lobe
};

// The BSDF times the cosine, split as the denoiser wants it.
struct Scattering {
    vec3 diffuse;
    vec3 specular;
    float pdf;
};

struct BsdfSample {
    vec3 wi;
    uint lobe;
    vec3 weight;        // BSDF times cosine, over the density
    vec3 diffuse_share; // of that weight
    float pdf;          // 0 for a smooth lobe, which nothing else could have sampled
};

// The share of light that a solid's boundary reflects. Total internal reflection ignores the specular factor.
float boundary_reflectance(Bsdf bsdf, float cosine) {
    float reflectance = fresnel_dielectric(cosine, bsdf.eta);
    return reflectance < 1.0 ? reflectance * bsdf.specular : 1.0;
}

vec3 reflectance(Bsdf bsdf, float cosine) {
    vec3 total = mix(bsdf.f0, vec3(bsdf.f90), schlick_weight(cosine));
    if (bsdf.exact > 0.0) total += bsdf.exact * boundary_reflectance(bsdf, cosine);
    return total;
}

void choose_chances(inout Bsdf bsdf) {
    bsdf.chances = chances_from(
        vec4(max_of(bsdf.diffuse), max_of(bsdf.reflect_albedo), max_of(bsdf.refract_albedo), max_of(bsdf.pass)));
}

Bsdf make_bsdf(Finish finish, vec3 wo) {
    Bsdf bsdf;
    bsdf.wo = wo;
    bsdf.alpha = finish.roughness < SMOOTH_ROUGHNESS ? 0.0 : square(finish.roughness);
    bsdf.eta = finish.eta;
    // Radiance is denser inside a denser medium, by eta squared. But light falls straight into a liquid and grows
    // no denser, so it must grow no thinner on its way out.
    bsdf.thinning = finish.liquid ? 1.0 : 1.0 / square(finish.eta);
    bsdf.specular = finish.specular;

    // The surface is a mix of metal, of a boundary into a solid, and of a coat over a diffuse or thin base.
    float metal = finish.coverage * finish.metallic;
    float dielectric = finish.coverage - metal;
    float clear = dielectric * finish.transmission;
    float boundary = finish.solid ? clear : 0.0;
    float coated = dielectric - boundary;

    vec3 coat_f0 = min(square((finish.eta - 1.0) / (finish.eta + 1.0)) * finish.specular_color, 1.0) * finish.specular;
    vec2 albedo = ggx_albedo(wo.z, bsdf.alpha);
    vec3 under_coat = finish.base_color * (1.0 - max_of(coat_f0) * albedo.x - finish.specular * albedo.y);

    bsdf.diffuse = (dielectric - clear) * under_coat;
    bsdf.pass = (clear - boundary) * under_coat + (1.0 - finish.coverage);
    bsdf.f0 = metal * finish.base_color + coated * coat_f0;
    bsdf.f90 = metal + coated * finish.specular;
    bsdf.exact = boundary;
    bsdf.refraction_tint = boundary * finish.base_color;

    // A rough boundary both reflects and refracts, whatever a smooth one would do at this angle.
    float reflected = boundary > 0.0 ? boundary_reflectance(bsdf, wo.z) : 0.0;
    if (bsdf.alpha > 0.0) reflected = clamp(reflected, 0.1, 0.9);
    bsdf.reflect_albedo = bsdf.f0 * albedo.x + bsdf.f90 * albedo.y + bsdf.exact * reflected;
    bsdf.refract_albedo = bsdf.refraction_tint * (1.0 - reflected);
    choose_chances(bsdf);
    return bsdf;
}

// Takes lobes out, one bit for each, for a caller that accounts for them some other way.
void remove_lobes(inout Bsdf bsdf, uint lobes) {
    if ((lobes & 1u << LOBE_DIFFUSE) != 0u) bsdf.diffuse = vec3(0.0);
    if ((lobes & 1u << LOBE_REFLECT) != 0u) bsdf.reflect_albedo = vec3(0.0);
    if ((lobes & 1u << LOBE_REFRACT) != 0u) bsdf.refract_albedo = vec3(0.0);
    if ((lobes & 1u << LOBE_PASS) != 0u) bsdf.pass = vec3(0.0);
    choose_chances(bsdf);
}

// An estimate of what every lobe but the diffuse one passes on.
vec3 specular_albedo(Bsdf bsdf) { return bsdf.reflect_albedo + bsdf.refract_albedo + bsdf.pass; }

bool has_rough_lobes(Bsdf bsdf) {
    return bsdf.chances[LOBE_DIFFUSE] > 0.0
        || (bsdf.alpha > 0.0 && bsdf.chances[LOBE_REFLECT] + bsdf.chances[LOBE_REFRACT] > 0.0);
}

// The rough lobes' response to light from `wi`.
Scattering evaluate_bsdf(Bsdf bsdf, vec3 wi) {
    Scattering result = Scattering(vec3(0.0), vec3(0.0), 0.0);
    bool reflects = wi.z > 0.0;
    if (reflects) {
        result.diffuse = bsdf.diffuse * (wi.z / PI);
        result.pdf = bsdf.chances[LOBE_DIFFUSE] * (wi.z / PI);
    }
    float chance = reflects ? bsdf.chances[LOBE_REFLECT] : bsdf.chances[LOBE_REFRACT];
    if (bsdf.alpha == 0.0 || chance == 0.0) return result;

    vec3 h = normalize_or(bsdf.wo + wi * (reflects ? 1.0 : bsdf.eta), vec3(0.0, 0.0, 1.0));
    if (h.z < 0.0) h = -h;
    float cos_o = dot(bsdf.wo, h), cos_i = dot(wi, h);
    if (cos_o <= 0.0 || cos_i * wi.z <= 0.0) return result;

    // Both lobes are the density of visible normals times a Jacobian (Walter et al. 2007).
    float jacobian = reflects ? 0.25 / cos_o : -cos_i / max(square(cos_i + cos_o / bsdf.eta), 1e-12);
    float density = ggx_distribution(h, bsdf.alpha) * cos_o / bsdf.wo.z * jacobian;
    vec3 tint = reflects
        ? reflectance(bsdf, cos_o)
        : bsdf.refraction_tint * (1.0 - boundary_reflectance(bsdf, cos_o)) * bsdf.thinning;
    result.specular = tint * density * ggx_masking_shadowing(bsdf.wo, wi, bsdf.alpha);
    result.pdf += chance * density * ggx_masking(bsdf.wo, bsdf.alpha);
    return result;
}

// The direction in which a lobe other than the diffuse one leaves a facet with normal `h`. Zero if it cannot.
vec3 leave_facet(Bsdf bsdf, uint lobe, vec3 h) {
    if (lobe == LOBE_PASS) return -bsdf.wo;
    return lobe == LOBE_REFLECT ? reflect(-bsdf.wo, h) : refract(-bsdf.wo, h, 1.0 / bsdf.eta);
}

// What a smooth lobe passes on.
vec3 smooth_weight(Bsdf bsdf, uint lobe) {
    if (lobe == LOBE_PASS) return bsdf.pass;
    return lobe == LOBE_REFLECT ? bsdf.reflect_albedo : bsdf.refract_albedo * bsdf.thinning;
}

// Returns false if the light is absorbed.
bool sample_bsdf(Bsdf bsdf, float u_lobe, vec2 u, out BsdfSample result) {
    float chance;
    uint lobe = pick(bsdf.chances, u_lobe, chance);
    result = BsdfSample(vec3(0.0, 0.0, 1.0), lobe, vec3(0.0), vec3(0.0), 0.0);
    if (chance == 0.0) return false;

    if (lobe == LOBE_DIFFUSE) {
        result.wi = cosine_hemisphere(u);
    } else if (lobe == LOBE_PASS || bsdf.alpha == 0.0) {
        result.wi = leave_facet(bsdf, lobe, vec3(0.0, 0.0, 1.0));
        result.weight = smooth_weight(bsdf, lobe) / chance;
        return result.wi.z != 0.0;
    } else {
        result.wi = leave_facet(bsdf, lobe, ggx_sample_visible(bsdf.wo, bsdf.alpha, u));
        if (lobe == LOBE_REFLECT ? result.wi.z <= 0.0 : result.wi.z >= 0.0) return false;
    }

    Scattering scattering = evaluate_bsdf(bsdf, result.wi);
    if (!(scattering.pdf > 0.0)) return false;
    vec3 total = scattering.diffuse + scattering.specular;
    result.weight = total / scattering.pdf;
    result.diffuse_share = scattering.diffuse / max(total, 1e-30);
    result.pdf = scattering.pdf;
    return true;
}

#endif
