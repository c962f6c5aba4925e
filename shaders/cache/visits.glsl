// Adding up a cell's visits. The shader that includes this declares `first_visits`, `visits` and `linked_cells`.
#ifndef VISITS_GLSL
#define VISITS_GLSL

#include "visit.glsl"

// Until its first review a cell turns no visit away. Those past this many are passed over, to bound one thread's work.
const float MOST_VISITS = 2048.0;

// Returns how many there are. `mean` is their light, and then how much of it the linked cells say has changed.
float average_visits(ivec2 slot, out vec4 mean) {
    float count = 0.0;
    mean = vec4(0.0);
    for (uint id = imageLoad(first_visits, slot).x; id != 0u && count < MOST_VISITS; count++) {
        Visit visit = unpack_visit(imageLoad(visits, visit_texel(id)));
        Cell linked = unpack_cell(imageLoad(linked_cells, visit.link == NONE ? slot : texel_of(visit.link)));
        mean += vec4(visit.light + visit.link_weight * linked.light, luminance(visit.link_weight) * linked.change);
        id = visit.next;
    }
    mean /= max(count, 1.0);
    return count;
}

#endif
