/* Measuring boxes by a bp_gauge. */
#ifndef BP_TREE_GAUGE_H
#define BP_TREE_GAUGE_H

#include "tree/state.h"

enum { BP_GAUGE_SAMPLE = 31 };

/* From 1 to BP_GAUGE_SAMPLE boxes. */
bp_gauge bp_gauge_of(const bp_aabb *sample, uint32_t count);

/* The part of a box that decides where it belongs: what lies in the core, or else its side that faces the core. */
BP_INLINE bp_wide_box bp_gauge_clip(const bp_gauge *gauge, const bp_aabb *box) {
    return bp_wide_clamped(bp_wide_load(&gauge->core), bp_wide_load(box));
}

/* The sum of the sides. Never NaN. */
static inline float bp_gauge_size(const bp_gauge *gauge, const bp_aabb *box) {
    float size = 0;
    for (int axis = 0; axis < BP_AXES; axis++)
        size += gauge->weights[axis] * bp_min_float(box->max[axis] - box->min[axis], gauge->caps[axis]);
    return size;
}

/* By how much that sum grows from one box to the other, with no side capped. An edge that stays infinite adds nothing.
 */
static inline float bp_gauge_growth(const bp_gauge *gauge, const bp_aabb *from, const bp_aabb *to) {
    float growth = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float below = from->min[axis] == to->min[axis] ? 0 : from->min[axis] - to->min[axis];
        const float above = from->max[axis] == to->max[axis] ? 0 : to->max[axis] - from->max[axis];
        growth += gauge->weights[axis] * (below + above);
    }
    return bp_min_float(growth, INFINITY); /* in place of NaN */
}

#endif
