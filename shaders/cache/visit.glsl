// What the cache's passes hand each other.
#ifndef VISIT_GLSL
#define VISIT_GLSL

#include "../lib/cell.glsl"

// One sample of a cell's light. It is an equation rather than a number: `light`, plus `link_weight` times the light
// of the cell that its bounce landed in. So bounces can be added up without tracing them again.
struct Visit {
    vec3 light;
    vec3 link_weight;
    uint link; // a slot; or NONE, and then the cell's own light stands in
    uint next; // the cell's next visit, or 0
};

uvec4 pack_visit(Visit visit) {
    return uvec4(pack_rgb(visit.light, 0.5), pack_rgb(visit.link_weight, 0.5), visit.link, visit.next);
}

Visit unpack_visit(uvec4 texel) { return Visit(unpack_rgb(texel.x), unpack_rgb(texel.y), texel.z, texel.w); }

uint visit_id(ivec2 texel) { return uint(texel.x | texel.y << 16) + 1u; }
ivec2 visit_texel(uint id) { return ivec2((id - 1u) & 0xffffu, (id - 1u) >> 16); }

// What a cell remembers of its past, beside its light.
struct Ledger {
    vec3 last_mean; // of the last frame's visits in which it had any
    vec3 drift;     // a leaky sum of how each such mean differed from the one before
    float weight;   // how many visits its light stands for
    uint age;       // the frames in which it has been visited, up to 255
    uint idle;      // the frames since the last
};

uvec4 pack_ledger(Ledger ledger) {
    return uvec4(
        pack_rgb(ledger.last_mean, 0.5), packSnorm4x8(vec4(ledger.drift, 0.0)), floatBitsToUint(ledger.weight),
        ledger.age | ledger.idle << 8);
}

Ledger unpack_ledger(uvec4 texel) {
    return Ledger(
        unpack_rgb(texel.x), unpackSnorm4x8(texel.y).xyz, uintBitsToFloat(texel.z), texel.w & 255u, texel.w >> 8);
}

// One cell has too few visits to tell a change of light from noise, so cells vote in regions this many cells wide.
const float REGION_CELLS = 8.0;
// Votes are whole numbers, this many to 1. A region has a row of five sums: red, green, blue, squares and voters.
const float VOTE_UNIT = 1024.0;

int region_of(vec3 position, float cell_angle, int region_count) {
    float size = REGION_CELLS * cell_size_at(position, cell_angle);
    return int(name_cube(floor(position / size + 0.317), size, 0u).x % uint(region_count));
}

#endif
