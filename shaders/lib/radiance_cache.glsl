// Finding a cell in the radiance cache, which is a hash table. shaders/cache/ fills it.
//
// The shader that includes this declares two images first: `cache_keys` (r32ui) and `cache_cells` (rgba32ui).
#ifndef RADIANCE_CACHE_GLSL
#define RADIANCE_CACHE_GLSL

#include "cell.glsl"

// A key is in one of this many slots in a row.
const uint PROBES = 6u;
// The most cells that one cube and facing may be divided into.
const uint MAX_CHAIN = 3u;

// A free slot's key is 0.
uint key_of(uvec2 name) { return name.y | 1u; }
uint probe(uvec2 name, uint index) { return (name.x + index) & (CACHE_WIDTH * uint(imageSize(cache_keys).y) - 1u); }

uint find_slot(uvec2 name) {
    for (uint index = 0u; index < PROBES; index++) {
        if (imageLoad(cache_keys, texel_of(probe(name, index))).x == key_of(name)) return probe(name, index);
    }
    return NONE;
}

// The slot of the cell that a place belongs to. If that is NONE, the place is left with the name that the cell
// would have, or with none if the chain is used up.
uint find_cell(inout Place place, out Cell cell) {
    cell = unpack_cell(uvec4(0u));
    for (uint link = 0u; link < MAX_CHAIN; link++) {
        uint slot = find_slot(place.name);
        if (slot == NONE) return NONE;
        cell = unpack_cell(imageLoad(cache_cells, texel_of(slot)));
        if (!is_behind(cell.walls.x, place.in_cube) && !is_behind(cell.walls.y, place.in_cube)) return slot;
        place.name += 0x9e3779b9u;
    }
    place.name = uvec2(0u);
    return NONE;
}

#endif
