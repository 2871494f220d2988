/* The rules for boxes. */
#ifndef BP_BASE_GEOMETRY_H
#define BP_BASE_GEOMETRY_H

#include "base/numbers.h"

#include <bp/core.h>
#include <math.h>

enum { BP_AXES = 3, BP_ALL_AXES = 7 /* as bits */ };

static inline bool bp_box_is_valid(const bp_aabb *box) {
    return box->min[0] <= box->max[0] && box->min[1] <= box->max[1] && box->min[2] <= box->max[2];
}

/* The message for a box that is not valid. */
static inline const char *bp_box_fault(const bp_aabb *box) {
    for (int axis = 0; axis < BP_AXES; axis++)
        if (isnan(box->min[axis]) || isnan(box->max[axis])) return "a box has a NaN coordinate";
    return "a box is inverted: its min exceeds its max";
}

static inline bp_aabb bp_box_grown(const bp_aabb *box, float margin) {
    bp_aabb grown;
    for (int axis = 0; axis < BP_AXES; axis++) {
        grown.min[axis] = box->min[axis] - margin;
        grown.max[axis] = box->max[axis] + margin;
    }
    return grown;
}

static inline bp_aabb bp_box_union(const bp_aabb *a, const bp_aabb *b) {
    bp_aabb both;
    for (int axis = 0; axis < BP_AXES; axis++) {
        both.min[axis] = bp_min_float(a->min[axis], b->min[axis]);
        both.max[axis] = bp_max_float(a->max[axis], b->max[axis]);
    }
    return both;
}

/* A box's centre, or one as far out as floats go for an infinite box. */
static inline float bp_finite_centre(float low, float high) {
    return bp_clamp_float(low, -FLT_MAX, FLT_MAX) / 2 + bp_clamp_float(high, -FLT_MAX, FLT_MAX) / 2;
}

static inline bool bp_boxes_overlap(const bp_aabb *a, const bp_aabb *b) {
    bool overlap = true;
    for (int axis = 0; axis < BP_AXES; axis++)
        overlap &= (a->min[axis] <= b->max[axis]) & (b->min[axis] <= a->max[axis]);
    return overlap;
}

#endif
