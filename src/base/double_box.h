/* A box in double precision, with the rules of geometry.h. */
#ifndef BP_BASE_DOUBLE_BOX_H
#define BP_BASE_DOUBLE_BOX_H

#include "base/double_lanes.h"
#include "base/quad.h"

typedef struct bp_double_box {
    double min[BP_AXES], max[BP_AXES];
} bp_double_box;

BP_INLINE bp_double_box bp_double_box_of(const bp_aabb *box) {
    return (bp_double_box){{box->min[0], box->min[1], box->min[2]}, {box->max[0], box->max[1], box->max[2]}};
}

/* Whether no coordinate of `low` exceeds that of `high`, and none is NaN. */
BP_INLINE bool bp_corners_ordered(const double *low, const double *high) {
    return (bp_lanes_disordered(bp_lanes_load(low), bp_lanes_load(high)) == 0) & (low[2] <= high[2]);
}

BP_INLINE bool bp_double_box_is_valid(const bp_double_box *box) { return bp_corners_ordered(box->min, box->max); }

/* The same for two pairs of corners. */
BP_INLINE bool bp_both_ordered(const double *low, const double *high, const double *other_low,
                               const double *other_high) {
    const uint32_t on_z = bp_lanes_disordered(bp_lanes_of(low[2], other_low[2]), bp_lanes_of(high[2], other_high[2]));
    return (bp_lanes_disordered(bp_lanes_load(low), bp_lanes_load(high)) |
            bp_lanes_disordered(bp_lanes_load(other_low), bp_lanes_load(other_high)) | on_z) == 0;
}

BP_INLINE bool bp_double_boxes_overlap(const bp_double_box *a, const bp_double_box *b) {
    return bp_both_ordered(a->min, b->max, b->min, a->max);
}

BP_INLINE bool bp_double_box_contains(const bp_double_box *outer, const bp_double_box *inner) {
    return bp_both_ordered(outer->min, inner->min, inner->max, outer->max);
}

BP_INLINE bp_double_box bp_double_box_grown(const bp_double_box *box, double margin) {
    return (bp_double_box){{box->min[0] - margin, box->min[1] - margin, box->min[2] - margin},
                           {box->max[0] + margin, box->max[1] + margin, box->max[2] + margin}};
}

/* The smallest box of floats that holds box - origin. */
BP_INLINE bp_aabb bp_double_box_outward(const bp_double_box *box, const double origin[BP_AXES]) {
    bp_aabb outward;
    bp_quad_store_box(&outward, bp_quad_sub(bp_quad_splat(0), bp_quad_subtract_upward(origin, box->min)),
                      bp_quad_subtract_upward(box->max, origin));
    return outward;
}

/* The message for a box that is not valid. */
static inline const char *bp_double_box_fault(const bp_double_box *box) {
    const bp_aabb rounded = {{(float)box->min[0], (float)box->min[1], (float)box->min[2]},
                             {(float)box->max[0], (float)box->max[1], (float)box->max[2]}};
    return bp_box_fault(&rounded);
}

BP_INLINE void bp_prefetch_double_box(const bp_double_box *box) {
    bp_prefetch(box->min);
    bp_prefetch(&box->max[BP_AXES - 1]);
}

#endif
