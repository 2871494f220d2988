/* The distinct edges of a mesh's faces: their sides, sorted, less the repeats. */
#include "mesh/elements.h"

bool bp_list_face_sides(const bp_elements *faces, bp_pair_list *out) {
    const uint64_t count = (uint64_t)faces->count * BP_FACE_CORNERS;
    if (count != (size_t)count || !bp_pair_list_reserve(out, (size_t)count)) return false;
    bp_pair *sides = bp_pair_list_data(out);
    for (size_t i = 0; i < faces->count; i++) {
        const uint32_t *vertices = faces->corners[i].vertices;
        for (size_t k = 0; k < BP_FACE_CORNERS; k++)
            sides[out->count++] = bp_ordered_pair(vertices[k], vertices[(k + 1) % BP_FACE_CORNERS]);
    }
    return true;
}

void bp_drop_repeated_sides(bp_pair_list *sorted) {
    bp_pair *sides = bp_pair_list_data(sorted);
    size_t kept = sorted->count > 0;
    for (size_t i = 1; i < sorted->count; i++) {
        const bool is_new = bp_pair_key(sides[i]) != bp_pair_key(sides[i - 1]);
        sides[kept] = sides[i];
        kept += is_new;
    }
    sorted->count = kept;
}
