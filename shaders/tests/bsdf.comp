// Samples and evaluates one BSDF, for the furnace and chi-squared tests.
#version 460

#include "../lib/bsdf.glsl"
#include "../lib/pixel_pass.glsl"
#include "../lib/sampler.glsl"
#include "probe.glsl"

// A direction and its density.
layout(binding = 0, rgba32f) uniform writeonly image2D drawn;
// Its weight, and in alpha its lobe.
layout(binding = 1, rgba32f) uniform writeonly image2D weights;
// The BSDF times the cosine, and the density.
layout(binding = 2, rgba32f) uniform writeonly image2D grid;

layout(push_constant, scalar) uniform Constants {
    vec3 wo;
    float coverage;
    float metallic;
    float roughness;
    float specular;
    float transmission;
    float eta;
    uint solid;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(grid);
    if (!inside(pixel, size)) return;
    vec3 white = vec3(1.0);
    Finish finish =
        Finish(white, coverage, metallic, roughness, specular, white, transmission, eta, solid != 0u, false);
    Bsdf bsdf = make_bsdf(finish, wo);

    Sampler rng = sampler_for_sample(pixel, 0u);
    float u_lobe = next_pair(rng).x;
    BsdfSample next;
    bool scattered = sample_bsdf(bsdf, u_lobe, next_pair(rng), next);
    imageStore(drawn, pixel, scattered ? vec4(next.wi, next.pdf) : vec4(0.0));
    imageStore(weights, pixel, scattered ? vec4(next.weight, next.lobe) : vec4(0.0));

    Scattering scattering = evaluate_bsdf(bsdf, grid_direction(pixel, size));
    imageStore(grid, pixel, vec4(scattering.diffuse + scattering.specular, scattering.pdf));
}
