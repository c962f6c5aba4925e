// Chooses among any number of emitting triangles and lamps, roughly in proportion to the light that each could give
// one point (Conty Estevez and Kulla 2018). The tree is four wide, and is built in world/light_tree.rs.
//
// Importance ignores shadows. It is zero only where no light of a branch can arrive, which keeps sampling unbiased.
#ifndef LIGHT_TREE_GLSL
#define LIGHT_TREE_GLSL

#include "scene.glsl"
#include "warps.glsl"

// A point that gathers light.
struct Receiver {
    vec3 position;
    vec3 normal; // zero if it gathers from both sides
    uint region; // of the shade map
};

// An estimate of the irradiance from one branch.
float branch_importance(uint index, Receiver receiver) {
    #define FIELD(name) scene.light_branches.at[index].name
    vec3 offset = FIELD(center) - receiver.position;
    float radius = FIELD(radius);
    float intensity = FIELD(intensity);
    vec4 facing = unpackSnorm4x8(FIELD(facing));
    vec2 reach_and_core = unpackHalf2x16(FIELD(distances));
    #undef FIELD

    // Upper bounds on both cosines, over the branch's sphere and all its normals.
    float distance_squared = dot(offset, offset);
    float inverse_distance = inversesqrt(max(distance_squared, 1e-20));
    float arriving = receiver.normal == vec3(0.0) ? 1.0 : (dot(receiver.normal, offset) + radius) * inverse_distance;
    float leaving = (radius - dot(facing.xyz, offset)) * inverse_distance + 2.0 * facing.w;

    // Within a cluster its lights could be at any distance, so the centre's says little.
    float spread_squared = max(distance_squared, 0.5 * radius * radius) + square(reach_and_core.y);
    float in_reach = saturate(2.0 - 2.0 * distance_squared / square(reach_and_core.x));
    return intensity * saturate(arriving) * saturate(leaving) * in_reach / max(spread_squared, 1e-12);
}

vec4 node_importances(uint node, Receiver receiver) {
    return vec4(
        branch_importance(4u * node, receiver), branch_importance(4u * node + 1u, receiver),
        branch_importance(4u * node + 2u, receiver), branch_importance(4u * node + 3u, receiver));
}

// Walks down to a light, and returns its branch's target. `chance` is 0 if the walk finds none that can reach.
uint sample_light_tree(Receiver receiver, float u, out float chance) {
    uint target = 0u;
    chance = 1.0;
    while (target <= BRANCH_INDEX_MASK && chance > 0.0) {
        float step_chance;
        uint branch = 4u * target + pick(chances_from(node_importances(target, receiver)), u, step_chance);
        chance *= step_chance;
        target = scene.light_branches.at[branch].target;
    }
    return target;
}

// The chance that the walk ends at `branch`.
float light_tree_chance(Receiver receiver, uint branch) {
    float chance = branch == NONE ? 0.0 : 1.0;
    while (branch != NONE) {
        vec4 chances = chances_from(node_importances(branch / 4u, receiver));
        chance *= dot(chances, vec4(equal(uvec4(branch % 4u), uvec4(0u, 1u, 2u, 3u))));
        branch = scene.light_parents.at[branch / 4u];
    }
    return chance;
}

#endif
