/* A box at work, in the number type of its world. Callers pass `doubles` as a constant, so that only one member is ever
 * computed. The operations are those of base/wide_box.h. */
#ifndef BP_WORLD_ANY_BOX_H
#define BP_WORLD_ANY_BOX_H

#include "world/stored_box.h"

typedef struct bp_any_box {
    bp_wide_box floats;
    bp_double_box doubles;
} bp_any_box;

BP_INLINE bp_any_box bp_any_load(const void *stored, bool doubles) {
    if (doubles) return (bp_any_box){.doubles = *(const bp_double_box *)stored};
    return (bp_any_box){.floats = bp_wide_load(stored)};
}

BP_INLINE void bp_any_store(void *stored, bp_any_box box, bool doubles) {
    if (doubles)
        *(bp_double_box *)stored = box.doubles;
    else
        *(bp_aabb *)stored = bp_wide_narrow(box.floats);
}

/* In a world of floats, the margin is a float. */
BP_INLINE bp_any_box bp_any_grown(bp_any_box box, double margin, bool doubles) {
    if (doubles) return (bp_any_box){.doubles = bp_double_box_grown(&box.doubles, margin)};
    return (bp_any_box){.floats = bp_wide_grown(box.floats, (float)margin)};
}

/* The box of doubles whose edges are low(min[0]) to high(max[2]). */
#define BP_EACH_EDGE(low, high)                                                                                        \
    (bp_any_box) {                                                                                                     \
        .doubles = { {low(min[0]), low(min[1]), low(min[2])}, {high(max[0]), high(max[1]), high(max[2])} }             \
    }
#define BP_LESSER(edge) (a.doubles.edge < b.doubles.edge ? a.doubles.edge : b.doubles.edge)
#define BP_GREATER(edge) (a.doubles.edge > b.doubles.edge ? a.doubles.edge : b.doubles.edge)
#define BP_BEYOND(edge) (b.doubles.edge - (a.doubles.edge - b.doubles.edge) * steps)

/* These two pass over NaN in a. */
BP_INLINE bp_any_box bp_any_union(bp_any_box a, bp_any_box b, bool doubles) {
    return doubles ? BP_EACH_EDGE(BP_LESSER, BP_GREATER) : (bp_any_box){.floats = bp_wide_union(a.floats, b.floats)};
}

BP_INLINE bp_any_box bp_any_shared(bp_any_box a, bp_any_box b, bool doubles) {
    return doubles ? BP_EACH_EDGE(BP_GREATER, BP_LESSER) : (bp_any_box){.floats = bp_wide_shared(a.floats, b.floats)};
}

/* Where a box that went from a to b is after so many more such steps. An infinite edge gives NaN. */
BP_INLINE bp_any_box bp_any_extrapolated(bp_any_box a, bp_any_box b, float steps, bool doubles) {
    if (doubles) return BP_EACH_EDGE(BP_BEYOND, BP_BEYOND);
    return (bp_any_box){.floats = bp_wide_less(b.floats, bp_wide_times(bp_wide_less(a.floats, b.floats), steps))};
}

#undef BP_EACH_EDGE
#undef BP_LESSER
#undef BP_GREATER
#undef BP_BEYOND

BP_INLINE bp_any_box bp_any_inverted(bp_any_box box, bool doubles) {
    if (!doubles) return (bp_any_box){.floats = bp_wide_inverted(box.floats)};
    const bp_double_box was = box.doubles;
    return (bp_any_box){.doubles = {{was.max[0], was.max[1], was.max[2]}, {was.min[0], was.min[1], was.min[2]}}};
}

BP_INLINE bool bp_any_overlap(bp_any_box a, bp_any_box b, bool doubles) {
    return doubles ? bp_double_boxes_overlap(&a.doubles, &b.doubles) : !bp_wide_apart(a.floats, b.floats);
}

BP_INLINE bool bp_any_contains(bp_any_box outer, bp_any_box inner, bool doubles) {
    return doubles ? bp_double_box_contains(&outer.doubles, &inner.doubles)
                   : bp_wide_contains(outer.floats, inner.floats);
}

BP_INLINE bp_double_box bp_any_in_double(bp_any_box box, bool doubles) {
    if (doubles) return box.doubles;
    const bp_aabb narrow = bp_wide_narrow(box.floats);
    return bp_double_box_of(&narrow);
}

#endif
