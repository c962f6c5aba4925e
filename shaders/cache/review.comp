// Radiance cache, step 2: housekeeping for each cell. It takes an anchor if it is new, starts afresh if it has found
// a wall, and is freed if no path comes any more. Then it votes on whether the light in its region is changing.
//
// A vote compares this frame's visits with the last's, as (a - b) / (a + b). However wild the noise, that is bounded,
// and is as likely to be negative as positive unless the light has changed. Summed over frames the noise cancels, so
// a slow fade shows too.
#version 460

#include "../lib/pixel_pass.glsl"

layout(binding = 1, r32ui) uniform readonly uimage2D first_visits;
layout(binding = 2, rgba32ui) uniform readonly uimage2D visits;
// As the last frame left them.
layout(binding = 3, rgba32ui) uniform readonly uimage2D linked_cells;

#include "visits.glsl"

layout(binding = 4, rgba32f) uniform readonly image2D visit_positions;
layout(binding = 5, r32ui) uniform readonly uimage2D found_walls;
layout(binding = 6, r32ui) uniform uimage2D keys;
layout(binding = 7, rgba32f) uniform image2D anchors;
layout(binding = 8, rgba32ui) uniform uimage2D ledgers;
layout(binding = 9, r32i) uniform iimage2D votes;
layout(binding = 10, rgba32ui) uniform writeonly uimage2D cells;

layout(push_constant, scalar) uniform Constants {
    float cell_angle;
};

const uint MAX_IDLE_FRAMES = 40u;
// A cell turns away visits past about this many a frame, since one thread has to add them up.
const float ENOUGH_VISITS = 24.0;
// The share of the drift that a frame passes on.
const float DRIFT_MEMORY = 0.85;

vec3 earliest_position(ivec2 slot) {
    uint earliest = NONE;
    for (uint id = imageLoad(first_visits, slot).x, count = 0u; id != 0u && count < MOST_VISITS; count++) {
        earliest = min(earliest, id);
        id = unpack_visit(imageLoad(visits, visit_texel(id))).next;
    }
    return imageLoad(visit_positions, visit_texel(earliest)).xyz;
}

void vote(vec3 position, vec3 drift) {
    int region = region_of(position, cell_angle, imageSize(votes).y);
    ivec4 sums = ivec4(round(vec4(drift, dot(drift, drift)) * VOTE_UNIT));
    for (int column = 0; column < 4; column++) imageAtomicAdd(votes, ivec2(column, region), sums[column]);
    imageAtomicAdd(votes, ivec2(4, region), int(VOTE_UNIT));
}

void main() {
    ivec2 slot = ivec2(gl_GlobalInvocationID.xy);
    if (imageLoad(keys, slot).x == 0u) {
        imageStore(cells, slot, uvec4(0u));
        return;
    }
    Cell cell = unpack_cell(imageLoad(linked_cells, slot));
    Ledger ledger = unpack_ledger(imageLoad(ledgers, slot));
    vec4 anchor = imageLoad(anchors, slot), mean;
    float count = average_visits(slot, mean);

    uint wall = imageLoad(found_walls, slot).x;
    if (wall != 0u) {
        cell = Cell(vec3(0.0), 0.0, false, uvec2(wall, cell.walls.x));
        ledger = unpack_ledger(uvec4(0u));
    }

    if (count > 0.0) {
        if (anchor.w == 0.0) anchor = vec4(earliest_position(slot), 1.0);
        if (ledger.age == 0u) {
            cell.light = mean.rgb;
        } else {
            vec3 both = mean.rgb + ledger.last_mean;
            vec3 difference = (mean.rgb - ledger.last_mean) / (0.5 * (both + max_of(both)) + 1e-20);
            ledger.drift = clamp(ledger.drift * DRIFT_MEMORY + difference, -1.0, 1.0);
            vote(anchor.xyz, ledger.drift);
        }
        ledger.last_mean = mean.rgb;
        ledger.age = min(ledger.age + 1u, 255u);
        ledger.idle = 0u;
    } else {
        ledger.idle++;
    }
    anchor.w = min(anchor.w * ENOUGH_VISITS / max(count, 0.5 * ENOUGH_VISITS), 1.0);

    bool lives = ledger.idle <= MAX_IDLE_FRAMES;
    if (!lives) imageStore(keys, slot, uvec4(0u));
    imageStore(cells, slot, lives ? pack_cell(cell) : uvec4(0u));
    imageStore(ledgers, slot, lives ? pack_ledger(ledger) : uvec4(0u));
    imageStore(anchors, slot, lives ? anchor : vec4(0.0));
}
