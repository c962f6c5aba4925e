// Fog's glow: the light that it scatters towards the eye. Both modes sample it with this code.
//
// Fog acts only on rays that have come from the eye by sharp turns alone. It scatters into them, once, all the light
// that would be there without it: of suns, lamps and sky, and of every bounce off a surface. That light is not dimmed
// on its way, which stands in for scattering many times: white fog in even light is invisible, as it should be.
#ifndef GLOW_GLSL
#define GLOW_GLSL

#include "../lib/path.glsl"
#include "../lib/phase.glsl"

// A ray that enters an absorbing volume seldom finds fog again, so it is taken this much less often.
const float DIVING_SHARE = 0.2;
// Rounding must not put a point behind the surface that ends its stretch.
const float SHORT_OF_THE_END = 0.9999;

// A straight part of the eye's path.
struct Stretch {
    vec3 origin;
    vec3 direction;
    float reach; // to a surface. Past a window onto the sky the fog goes on, in open air
    float opacity;
    float start; // how far along the path
    uint turns;  // before it
    vec3 weight; // what the light that it scatters is worth to the pixel; zero if the path met no fog
};

// A point in the fog, and the mask of the rays that light it.
struct Speck {
    vec3 position;
    float distance; // along the path
    uint mask;
};

// Follows a ray from the eye through mirrors and glass, and chooses one stretch by how much fog it shows.
Stretch choose_stretch(vec3 eye, Ray ray, uint max_steps, vec2 u) {
    Stretch chosen = Stretch(eye, ray.direction, 0.0, 0.0, 0.0, 0u, vec3(0.0)), next = chosen;
    vec3 throughput = vec3(1.0);
    float total = 0.0;
    for (uint steps = 0u; steps < max_steps && max_of(throughput) > 0.0; steps++) {
        Hit hit = trace_surface(next.origin, ray.direction, ray.mask);
        vec3 unabsorbed = travel(ray, hit);
        Surface surface = hit.instance == NONE ? NO_SURFACE : surface_at(hit, ray.direction, ray.cone_width);
        bool escapes = hit.instance == NONE || surface.sky_window;

        next.direction = ray.direction;
        next.reach = hit.distance;
        next.opacity = fog_opacity(next.origin, ray.direction, escapes ? FAR : hit.distance);
        if (!has_fog(ray.absorption)) next.opacity = 0.0;
        next.weight = throughput / max_of(throughput);
        float worth = max_of(throughput) * next.opacity, chance;
        if (pick(chances_from(vec4(total, worth, 0.0, 0.0)), u.x, chance) == 1u) chosen = next;
        total += worth;
        if (escapes) break;

        Bsdf bsdf = bsdf_at(surface, ray.direction);
        vec4 sharp = bsdf.chances * vec4(0.0, vec2(bsdf.alpha == 0.0), 1.0);
        if (surface.front && surface.absorption != vec3(0.0)) sharp[LOBE_REFRACT] *= DIVING_SHARE;
        uint lobe = pick(chances_from(sharp), u.y, chance);
        if (chance == 0.0) break;
        throughput *= unabsorbed * (1.0 - next.opacity) * smooth_weight(bsdf, lobe) / chance;
        turn(ray, surface, lobe, leave_facet(bsdf, lobe, vec3(0.0, 0.0, 1.0)));
        if (lobe != LOBE_PASS && !sides_agree(surface, ray.direction)) break;
        next.origin = leave(surface, ray.direction);
        next.start += hit.distance;
        next.turns += uint(lobe != LOBE_PASS);
    }
    chosen.weight *= total * scene.fog.albedo;
    return chosen;
}

// -log(1 - x) / x, the inverse of `mean_decay`'s work.
float stretching(float x) { return abs(x) < 0.01 ? 1.0 + 0.5 * x : -log(max(1.0 - x, 1e-30)) / x; }

// The point before which lies the share `u` of a stretch's opacity.
Speck speck_in(Stretch stretch, float u) {
    float opacity = u * stretch.opacity, depth = max(opacity * stretching(opacity), 1e-30);
    // How far that depth is in fog as thick as at the origin. From high above, only its logarithm is finite.
    float log_level = log(depth / scene.fog.density) - fog_folds(stretch.origin.y);
    float thinning = scene.fog.thinning * stretch.direction.y, level = exp(min(log_level, 50.0));
    float distance = level * stretching(level * thinning);
    if (log_level > 50.0 && thinning < 0.0) distance = (log_level + log(-thinning)) / -thinning;
    distance = clamp(distance, 0.0, FAR) * SHORT_OF_THE_END;
    uint mask = distance < stretch.reach ? SEEN_BY_WORLD : 0u;
    return Speck(stretch.origin + stretch.direction * distance, stretch.start + distance, mask);
}

// As `sample_lights`, but never a sun.
LightSample sample_all_but_suns(Receiver receiver, vec2 u_light, vec2 u, bool may_blur) {
    vec4 chances = source_chances(receiver);
    float rest = chances[FROM_TREE] + chances[FROM_SKY];
    u_light.x *= rest;
    if (u_light.x >= chances[FROM_TREE]) u_light.x = min(u_light.x + chances[FROM_SUNS], ONE_MINUS_EPSILON);
    LightSample light = sample_lights(receiver, u_light, u, may_blur);
    light.weight *= rest;
    return light;
}

// The light that shadow rays find, before the stretch's weight. Suns have rays of their own, since they make the
// shafts and are cheap to sample. Alpha is the luminance over the distance at which it was found.
vec4 direct_glow(Stretch stretch, uint sun_rays, uint other_rays, bool may_blur, inout Sampler rng) {
    if (scene.sun_count == 0u) sun_rays = 0u;
    if (scene.has_light_tree == 0u && scene.sky.sampled_irradiance == 0.0) other_rays = 0u;
    vec4 glow = vec4(0.0);
    for (uint i = 0u; i < sun_rays + other_rays; i++) {
        bool to_sun = i < sun_rays;
        vec2 u_along_and_light = next_pair(rng), u = next_pair(rng);
        float share = 1.0 / float(to_sun ? sun_rays : other_rays);
        float along = (float(to_sun ? i : i - sun_rays) + u_along_and_light.x) * share;
        // The lamps whose haloes are large are the near ones, and the fog may go on for miles behind them.
        if (!to_sun) share *= 2.0 * along;
        Speck speck = speck_in(stretch, to_sun ? along : square(along));

        LightSample light;
        if (to_sun) {
            light = sample_suns(u_along_and_light.y, u);
        } else {
            vec2 u_light = vec2(u_along_and_light.y, next_pair(rng).x);
            light = sample_all_but_suns(Receiver(speck.position, vec3(0.0), 0u), u_light, u, may_blur);
        }
        if (!(max_of(light.weight) > 0.0) || (speck.mask == 0u && light.distance < FAR)) continue;
        float phase = henyey_greenstein(dot(stretch.direction, light.direction), scene.fog.anisotropy);
        ShadowRay ray = ShadowRay(speck.position, light.direction, light.distance, speck.mask, vec3(0.0));
        vec3 found = trace_shadow(ray, light.weight * (share * phase * power_heuristic(light.pdf, phase)));
        glow += vec4(found, luminance(found) / max(speck.distance, 0.1));
    }
    return glow;
}

// A path that finds the rest of the light, before the stretch's weight.
Path scatter_in_fog(Stretch stretch, Speck speck, float cone_spread, vec2 u) {
    float cosine = sample_henyey_greenstein(u.x, scene.fog.anisotropy);
    vec3 direction = basis_around(stretch.direction) * vec3(sqrt(1.0 - square(cosine)) * on_circle(u.y), cosine);
    Path path = start_path(speck.position, Ray(direction, 0.0, cone_spread, vec3(0.0), speck.mask));
    path.last = Bounce(speck.position, 0u, 0u, henyey_greenstein(cosine, scene.fog.anisotropy), true);
    return path;
}

#endif
