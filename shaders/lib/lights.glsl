// Samples all the light in the scene: the light tree, the suns and the sky.
#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

#include "light_tree.glsl"
#include "material.glsl"
#include "shade_map.glsl"
#include "sky.glsl"

const uint FROM_TREE = 0u, FROM_SUNS = 1u, FROM_SKY = 2u;

// The share of a triangle's width over which its emission texture may be averaged.
const float EMISSION_BLUR = 1.0 / 16.0;

struct LightSample {
    vec3 direction;
    float distance; // how far a shadow ray must get
    vec3 weight;    // radiance over density; zero if the sample is no use
    float pdf;      // per steradian; 0 for a light that no bounce could hit
};

const LightSample NO_LIGHT = LightSample(vec3(0.0, 1.0, 0.0), 0.0, vec3(0.0), 0.0);

// The chance of each source. Roots temper the estimates, which know nothing of roofs: indoors, the sun would
// otherwise take every sample.
vec4 source_chances(Receiver receiver) {
    vec4 irradiance = vec4(scene.has_light_tree, scene.sun_irradiance, scene.sky.sampled_irradiance, 0.0);
    vec4 favour = source_favour(receiver.region);
    if (scene.has_light_tree == 0u || irradiance[FROM_SUNS] + irradiance[FROM_SKY] == 0.0) {
        return chances_from(sqrt(irradiance) * favour);
    }
    irradiance[FROM_TREE] = dot(node_importances(0u, receiver), vec4(1.0));
    if (scene.sun_count == 1u && receiver.normal != vec3(0.0)) {
        Sun sun = scene.suns.at[0];
        irradiance[FROM_SUNS] *= saturate(dot(receiver.normal, sun.direction) + sqrt(2.0 * sun.one_minus_cos_radius));
    }
    return chances_from(sqrt(sqrt(irradiance)) * favour);
}

// The density per steradian of a point drawn evenly from a triangle, seen along `direction` from `distance` away.
float triangle_pdf(vec3 area_normal, vec3 direction, float distance) {
    return 2.0 * square(distance) / max(abs(dot(area_normal, direction)), 1e-30);
}

#define EMITTER scene.emitters.at[index]

LightSample sample_emitter(uint index, vec3 from, vec2 u, bool may_blur) {
    vec2 b = uniform_triangle(u);
    vec3 corner = EMITTER.corner, edge_1 = EMITTER.edge_1, edge_2 = EMITTER.edge_2;
    vec3 offset = corner + edge_1 * b.x + edge_2 * b.y - from, area_normal = cross(edge_1, edge_2);
    float distance = length(offset);
    vec3 direction = offset / max(distance, 1e-20);
    float cosine = -dot(normalize(area_normal), direction), pdf = triangle_pdf(area_normal, direction, distance);
    // Stop short of the triangle's plane by more than the error in where either end is.
    distance -= 2e-5 * max_of(abs(corner) + abs(edge_1) + abs(edge_2) + abs(from)) / abs(cosine);
    if (!(abs(cosine) > 1e-6)) return NO_LIGHT;

    MaterialRef material = material_at(EMITTER.material);
    vec3 weights = vec3(1.0 - b.x - b.y, b);
    mat3x2 uvs = EMITTER.uvs;
    float blurred_area = double_uv_area(material, uvs) * square(EMISSION_BLUR);
    float footprint = may_blur ? 0.5 * log2(max(blurred_area, 1e-30)) : SHARPEST;
    vec2 uv = transform_uv(material, uvs * weights);
    vec3 radiance = emission_at(material, cosine > 0.0, uv, footprint);
    if (has_flag(material, MATERIAL_MASKED | MATERIAL_BLENDED)) {
        radiance *= coverage_of(material, base_color_at(material, uv, SHARPEST).a * dot(EMITTER.alphas, weights));
    }
    return LightSample(direction, max(distance, 0.0), radiance / pdf, pdf);
}

// A lamp's radius only softens its shadows: the shadow ray aims at a disc, and the falloff is that of its centre.
LightSample sample_lamp(Lamp lamp, vec3 from, vec2 u) {
    vec3 offset = lamp.position - from;
    float distance_squared = dot(offset, offset);
    vec3 axis = normalize_or(offset, vec3(0.0, 1.0, 0.0));
    float window = saturate(1.0 - square(distance_squared * lamp.inverse_range_squared));
    float spot = square(saturate(lamp.cone_offset - dot(lamp.cone, axis)));
    float falloff = window * spot / max(distance_squared + lamp.core_squared, max(square(lamp.radius), 1e-12));

    offset += basis_around(axis) * vec3(uniform_disc(u) * lamp.radius, 0.0);
    return LightSample(normalize_or(offset, axis), length(offset), lamp.intensity * falloff, 0.0);
}

LightSample sample_suns(float u_sun, vec2 u) {
    uint index = 0u;
    float start = 0.0;
    while (index + 1u < scene.sun_count && u_sun >= scene.suns.at[index].cumulative_share) {
        start = scene.suns.at[index++].cumulative_share;
    }
    Sun sun = scene.suns.at[index];
    vec3 direction = basis_around(sun.direction) * uniform_cone(u, sun.one_minus_cos_radius);
    return LightSample(direction, FAR, sun.irradiance / max(sun.cumulative_share - start, 1e-12), 0.0);
}

// `u_light` chooses a light, and `u` a point on it. Blurring emission textures is quieter, and biased.
LightSample sample_lights(Receiver receiver, vec2 u_light, vec2 u, bool may_blur, out uint source) {
    float chance;
    source = pick(source_chances(receiver), u_light.x, chance);
    if (chance == 0.0) return NO_LIGHT;

    LightSample light;
    if (source == FROM_TREE) {
        float tree_chance;
        uint target = sample_light_tree(receiver, u_light.x, tree_chance);
        chance *= tree_chance;
        if (chance == 0.0) return NO_LIGHT;
        uint index = target & BRANCH_INDEX_MASK;
        if (target >= BRANCH_TO_LAMP) {
            light = sample_lamp(scene.lamps.at[index], receiver.position, u);
        } else {
            light = sample_emitter(index, receiver.position, u, may_blur);
        }
    } else if (source == FROM_SUNS) {
        light = sample_suns(u_light.x, u);
    } else {
        light.direction = sample_sky(u_light, u, light.pdf);
        if (light.pdf == 0.0) return NO_LIGHT;
        light.distance = FAR;
        light.weight = sky_radiance(light.direction) / light.pdf;
    }
    light.weight /= chance;
    light.pdf *= chance;
    return light;
}

LightSample sample_lights(Receiver receiver, vec2 u_light, vec2 u, bool may_blur) {
    uint source;
    return sample_lights(receiver, u_light, u, may_blur, source);
}

// The density with which `sample_lights` finds `point` on an emitting triangle.
float emitter_light_pdf(Receiver receiver, uint index, vec3 point) {
    vec3 offset = point - receiver.position;
    float chance = source_chances(receiver)[FROM_TREE] * light_tree_chance(receiver, EMITTER.branch);
    vec3 area_normal = cross(EMITTER.edge_1, EMITTER.edge_2);
    return chance * triangle_pdf(area_normal, normalize_or(offset, vec3(0.0)), length(offset));
}

// The density with which `sample_lights` finds the sky in `direction`.
float sky_light_pdf(Receiver receiver, vec3 direction) {
    float pdf = scene.sky.sampled_irradiance > 0.0 ? sky_pdf(direction) : 0.0;
    return pdf > 0.0 ? pdf * source_chances(receiver)[FROM_SKY] : 0.0;
}

#endif
