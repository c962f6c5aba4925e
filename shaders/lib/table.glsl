// A small grid of colours that is reached by address, so that any pass can read it without binding it.
#ifndef TABLE_GLSL
#define TABLE_GLSL

#include "shared.glsl"

// Interpolates between cells. `place` runs from 0 at the first to 1 at the last.
vec3 read_table(Table table, uvec2 size, vec2 place) {
    vec2 position = clamp(place, 0.0, 1.0) * vec2(size - 1u);
    uvec2 cell = min(uvec2(position), size - 2u);
    vec2 share = position - vec2(cell);
    uint first = cell.y * size.x + cell.x, above = first + size.x;
    return mix(
        mix(table.at[first].rgb, table.at[first + 1u].rgb, share.x),
        mix(table.at[above].rgb, table.at[above + 1u].rgb, share.x), share.y);
}

#endif
