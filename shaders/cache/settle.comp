// Radiance cache, step 3: blends each cell's visits into its running mean. The visits refer to other cells, so this
// is one Jacobi iteration, and each run of it in a frame carries light one bounce further.
//
// The mean spans many frames while the light is steady. It is cut short where the region has voted that the light is
// changing, and word of that travels along the links with the light, to rooms too noisy to notice by themselves.
#version 460

#include "../lib/pixel_pass.glsl"

layout(binding = 1, r32ui) uniform readonly uimage2D first_visits;
layout(binding = 2, rgba32ui) uniform readonly uimage2D visits;
// As the last iteration left them.
layout(binding = 3, rgba32ui) uniform readonly uimage2D linked_cells;

#include "visits.glsl"

layout(binding = 4, rgba32ui) uniform readonly uimage2D reviewed_cells;
layout(binding = 5, rgba32ui) uniform readonly uimage2D reviewed_ledgers;
layout(binding = 6, rgba32f) uniform readonly image2D anchors;
layout(binding = 7, r32i) uniform readonly iimage2D votes;
layout(binding = 8, rgba32ui) uniform writeonly uimage2D cells;
layout(binding = 9, rgba32ui) uniform writeonly uimage2D ledgers;

layout(push_constant, scalar) uniform Constants {
    float cell_angle;
};

const float MAX_FRAMES = 32.0;
// In standard deviations: a vote below the first is noise, and one above the second is a change.
const float DOUBT = 2.5, CERTAINTY = 4.0;
// Light that changes by this share loses all its history.
const float UPHEAVAL = 0.15;
// A cell that has no visit to replace what it loses is not trusted until it has.
const float TOO_STALE = 0.3;

// The share of its light by which a region has surely changed.
float voted_change(vec3 position) {
    int region = region_of(position, cell_angle, imageSize(votes).y);
    #define SUM(column) (float(imageLoad(votes, ivec2(column, region)).x) / VOTE_UNIT)
    float size = length(vec3(SUM(0), SUM(1), SUM(2)));
    return smoothstep(DOUBT, CERTAINTY, size * inversesqrt(SUM(3) + 1e-3)) * size / max(SUM(4), 1.0);
    #undef SUM
}

void main() {
    ivec2 slot = ivec2(gl_GlobalInvocationID.xy);
    Ledger ledger = unpack_ledger(imageLoad(reviewed_ledgers, slot));
    uvec4 reviewed = imageLoad(reviewed_cells, slot);
    if (ledger.age == 0u) {
        imageStore(cells, slot, reviewed);
        imageStore(ledgers, slot, pack_ledger(ledger));
        return;
    }
    Cell cell = unpack_cell(reviewed);
    vec4 mean;
    float count = average_visits(slot, mean), level = max(luminance(cell.light), luminance(mean.rgb));

    // A cell's first visits may be from both sides of a wall, as it had no anchor to check them against.
    bool is_new = ledger.age == 1u;
    float voted = is_new ? 1.0 : min(voted_change(imageLoad(anchors, slot).xyz), 1.0);
    cell.change = count > 0.0 ? max(voted * level, mean.a) : 0.0;
    float stale = saturate(max(voted, mean.a / (level + 1e-20)) / UPHEAVAL);

    float kept = min(ledger.weight * (1.0 - 1.0 / MAX_FRAMES), max(count, 1.0) * (1.0 / max(stale, 1e-3) - 1.0));
    if (count > 0.0) cell.light = mix(cell.light, mean.rgb, count / (kept + count));
    cell.trusted = !is_new && (count > 0.0 || (cell.trusted && stale < TOO_STALE));
    ledger.weight = kept + count;
    ledger.drift *= 1.0 - stale;
    imageStore(cells, slot, pack_cell(cell));
    imageStore(ledgers, slot, pack_ledger(ledger));
}
