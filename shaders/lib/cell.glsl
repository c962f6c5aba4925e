// The cells of the radiance cache: where they are, and what they hold.
//
// Space is cut into cubes that grow with their distance from the eye. The surfaces in one cube that face one of six
// ways share a cell. A cube may span a wall, though, with a lit floor on one side and a dark one on the other. So a
// cell remembers the walls that it has found, and what lies behind them belongs to the next cell of a short chain.
#ifndef CELL_GLSL
#define CELL_GLSL

#include "math.glsl"
#include "sampler.glsl"
#include "scene.glsl"

// In metres.
const float SMALLEST_CELL = 0.125;
// A point is lifted off its surface by this share of a cell, so that rounding cannot put it behind that surface.
const float LIFT = 0.02;

// A point on a surface, as the cache sees it.
struct Place {
    vec3 position; // lifted
    float cell_size;
    vec3 in_cube;  // from -0.5 to 0.5
    uvec2 name;    // two hashes of the cube and the facing
};

struct Cell {
    vec3 light;   // the radiance that white paint would have
    float change; // how much of its luminance is known to have just changed
    bool trusted; // pixels may read it
    uvec2 walls;  // packed planes, or 0
};

float cell_size_at(vec3 position, float cell_angle) {
    float size = max(distance(position, scene.view.eye) * cell_angle, SMALLEST_CELL);
    return uintBitsToFloat(floatBitsToUint(size) & 0x7f800000u);
}

uvec2 name_cube(vec3 cube, float size, uint facing) {
    uvec3 bits = uvec3(ivec3(cube));
    uint kind = floatBitsToUint(size) + facing;
    return uvec2(
        hash(bits.x + hash(bits.y + hash(bits.z + kind))), hash(bits.z + hash(bits.x + hash(bits.y - kind))));
}

Place place_of(vec3 position, vec3 normal, float cell_angle) {
    float size = cell_size_at(position, cell_angle);
    position += normal * (LIFT * size);
    // Uneven numbers keep a level's grid and its 45 degree walls off the borders between cells.
    vec3 in_grid = position / size + 0.317, cube = floor(in_grid), along = abs(normal) * vec3(1.0, 1.07, 1.14);
    uint axis = along.x >= max(along.y, along.z) ? 0u : along.y >= along.z ? 1u : 2u;
    float side = axis == 0u ? normal.x : axis == 1u ? normal.y : normal.z;
    return Place(position, size, in_grid - cube - 0.5, name_cube(cube, size, 2u * axis + uint(side < 0.0)));
}

// The plane through `in_cube`, whose normal points to what is behind the wall: ten bits for each of the normal's
// two coordinates, and twelve for the offset.
uint pack_wall(vec3 in_cube, vec3 normal) {
    uint direction = pack_direction(normal) & 0xffc0ffc0u;
    float offset = dot(unpack_direction(direction | 0x00200020u), in_cube);
    uint steps = uint(clamp(offset * 2048.0 + 2048.0, 1.0, 4095.0));
    return direction | (steps & 63u) | (steps >> 6) << 16;
}

bool is_behind(uint wall, vec3 in_cube) {
    float offset = float((wall & 63u) | (wall >> 10 & 0xfc0u)) / 2048.0 - 1.0;
    return wall != 0u && dot(unpack_direction(wall & 0xffc0ffc0u | 0x00200020u), in_cube) > offset;
}

uvec4 pack_cell(Cell cell) {
    return uvec4(pack_halves(vec4(cell.light, cell.change)) | uvec2(0u, uint(cell.trusted) << 31), cell.walls);
}

Cell unpack_cell(uvec4 texel) {
    vec4 light = unpack_halves(texel.xy);
    return Cell(light.rgb, abs(light.a), texel.y >= 0x80000000u, texel.zw);
}

// Cells are kept in slots, which are the texels of images CACHE_WIDTH wide.
ivec2 texel_of(uint slot) { return ivec2(slot % CACHE_WIDTH, slot / CACHE_WIDTH); }

#endif
