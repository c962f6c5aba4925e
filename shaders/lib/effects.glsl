// Particles, beams and sprites along one straight leg of a ray: the light that they add, and how much they hide.
//
// They have no surface, so they are not in the TLAS, and other rays pay nothing for them. Each faces the ray where
// the two pass closest. A small tree, walked in the order that it is stored, finds them.
//
// They come in no order, and are sorted into a few layers, of which the farthest two merge when there is one too many
// (Salvi and Vaidyanathan 2014). What they hide is exact, and so is the light of any that hide nothing. Deep inside a
// cloud that does both, the order is knowingly wrong.
#ifndef EFFECTS_GLSL
#define EFFECTS_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "medium.glsl"
#include "ray.glsl"

const int VEIL_LAYERS = 3;
// A ray sees no more effects after this many nodes, so that a million in one place cannot hang the GPU.
const uint MOST_EFFECT_STEPS = 8192u;
// In pixels. A smaller effect is widened to this and dimmed to match, or it would twinkle as it moved.
const float LEAST_EFFECT_RADIUS = 1.2;

struct Leg {
    vec3 origin;
    vec3 direction;
    float reach;
    vec3 absorption;
    vec2 pixel_width; // in metres at the origin, and what each metre adds; 0 to take effects at their own size
};

bool has_effects() { return scene.effect_tree.node_count != 0u; }

// A veil is the light that is added, and the share of what is behind that gets through.
const vec4 NO_VEIL = vec4(0.0, 0.0, 0.0, 1.0);

vec4 veil_over(vec4 near, vec4 far) { return vec4(near.rgb + near.a * far.rgb, near.a * far.a); }

float pixel_width_at(Leg leg, float distance) { return leg.pixel_width.x + leg.pixel_width.y * distance; }

bool meets_node(Leg leg, vec3 inverse_direction, EffectNode node) {
    vec3 center = node.center - leg.origin;
    // Widening moves a square's corner by less than twice what it adds to the radius.
    float widening = 2.0 * LEAST_EFFECT_RADIUS * pixel_width_at(leg, length(abs(center) + node.half_size));
    vec3 middle = center * inverse_direction, half_span = (node.half_size + widening) * abs(inverse_direction);
    return max(max_of(middle - half_span), 0.0) <= min(-max_of(-middle - half_span), leg.reach);
}

// `offset` runs from the effect's start to the ray, and `span` to its end, both at right angles to the ray.
vec4 read_picture(Effect effect, vec3 direction, vec3 offset, vec3 span, float radius, float pixel_width) {
    vec3 upright = normalize_or(cross(direction, scene.view.world_from_view[1]), scene.view.world_from_view[0]);
    vec3 right = normalize_or(span, effect.roll.x * upright + effect.roll.y * cross(upright, direction));
    vec2 size = vec2(length(span), 0.0) + 2.0 * radius;
    vec2 uv = (vec2(dot(offset, right), dot(offset, cross(direction, right))) + radius) / size;
    if (uv != clamp(uv, 0.0, 1.0)) return vec4(0.0);
    return read_texture(effect.picture, uv, pixel_width > 0.0 ? log2(pixel_width / size.y) : SHARPEST);
}

vec4 veil_of(Effect effect, Leg leg, out float distance) {
    vec3 direction = leg.direction, start = effect.start - leg.origin;
    float start_distance = dot(start, direction), span_distance = dot(effect.span, direction);
    vec3 offset = start_distance * direction - start, span = effect.span - span_distance * direction;
    float along = saturate(dot(offset, span) / max(dot(span, span), 1e-30));
    distance = start_distance + along * span_distance;

    float pixel_width = pixel_width_at(leg, max(distance, 0.0)), seen_length = length(span);
    float radius = max(effect.radius, max(LEAST_EFFECT_RADIUS * pixel_width, 1e-9));
    vec4 paint = vec4(1.0, 1.0, 1.0, square(saturate(1.0 - square(length(offset - along * span) / radius))));
    if (effect.picture != NONE) paint = read_picture(effect, direction, offset, span, radius, pixel_width);

    float dimming = effect.radius / radius * (effect.radius + seen_length) / (radius + seen_length);
    // The share of its depth that is on this leg. Where it straddles a pane, the two legs add up to one.
    vec2 ends = clamp(vec2(-distance, leg.reach - distance) / max(effect.radius, 1e-9), -0.5, 0.5);
    float density = saturate(paint.a) * dimming * (ends.y - ends.x);
    distance = clamp(distance, 0.0, leg.reach);
    vec3 arriving = exp(-leg.absorption * distance);
    if (has_fog(leg.absorption)) arriving *= fog_transmittance(leg.origin, direction, distance);
    return vec4(effect.radiance * paint.rgb * arriving * density, 1.0 - effect.opacity * density);
}

vec4 trace_effects(vec3 origin, Ray ray, float reach, vec2 pixel_width) {
    Leg leg = Leg(origin, ray.direction, reach, ray.absorption, pixel_width);
    vec4 layers[VEIL_LAYERS] = vec4[](NO_VEIL, NO_VEIL, NO_VEIL);
    vec3 depths = vec3(2.0 * FAR);
    vec3 inverse_direction = 1.0 / mix(leg.direction, vec3(1e-20), lessThan(abs(leg.direction), vec3(1e-20)));
    EffectTree tree = scene.effect_tree;
    for (uint index = 0u, steps = 0u; index < tree.node_count && steps < MOST_EFFECT_STEPS; steps++) {
        EffectNode node = tree.nodes.at[index];
        bool met = meets_node(leg, inverse_direction, node);
        index = met ? index + 1u : node.after;
        if (!met || node.effect == NONE) continue;

        Effect effect = tree.effects.at[node.effect];
        float depth;
        vec4 veil = veil_of(effect, leg, depth);
        if ((effect.mask & ray.mask) == 0u || veil == NO_VEIL) continue;
        [[unroll]] for (int i = 0; i < VEIL_LAYERS; i++) {
            if (depth >= depths[i]) continue;
            vec4 displaced = layers[i];
            float displaced_depth = depths[i];
            layers[i] = veil;
            depths[i] = depth;
            veil = displaced;
            depth = displaced_depth;
        }
        layers[VEIL_LAYERS - 1] = veil_over(layers[VEIL_LAYERS - 1], veil);
    }
    return veil_over(layers[0], veil_over(layers[1], layers[2]));
}

#endif
