/* Measuring boxes by a bp_metric. */
#ifndef BP_TREE_METRIC_H
#define BP_TREE_METRIC_H

#include "tree/state.h"

enum { BP_METRIC_SAMPLE = 31 };

/* From 1 to BP_METRIC_SAMPLE boxes. */
bp_metric bp_metric_of(const bp_aabb *sample, uint32_t count);

/* The part of a box that decides where it belongs: what lies in the extent, or else its side that faces the extent. */
BP_INLINE bp_wide_box bp_metric_clip(const bp_metric *metric, const bp_aabb *box) {
    return bp_wide_clamped(bp_wide_load(&metric->extent), bp_wide_load(box));
}

/* The sum of the sides. Never NaN. */
static inline float bp_metric_size(const bp_metric *metric, const bp_aabb *box) {
    float size = 0;
    for (int axis = 0; axis < BP_AXES; axis++)
        size += metric->weights[axis] * bp_min_float(box->max[axis] - box->min[axis], metric->caps[axis]);
    return size;
}

/* By how much that sum grows from one box to the other, with no side capped. An edge that stays infinite adds nothing.
 */
static inline float bp_metric_growth(const bp_metric *metric, const bp_aabb *from, const bp_aabb *to) {
    float growth = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float below = from->min[axis] == to->min[axis] ? 0 : from->min[axis] - to->min[axis];
        const float above = from->max[axis] == to->max[axis] ? 0 : to->max[axis] - from->max[axis];
        growth += metric->weights[axis] * (below + above);
    }
    return bp_min_float(growth, INFINITY); /* in place of NaN */
}

#endif
