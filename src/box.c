/* Ways to make a box. Where one rounds, it gives the smallest float box that holds the exact result. */
#include <bp/box.h>

#include "base/affine.h"

static bp_status check_box(const bp_aabb *box, const bp_aabb *out) {
    if (!box || !out) return BP_ERR_ARGUMENT;
    return bp_box_is_valid(box) ? BP_OK : BP_ERR_BOX;
}

BP_INLINE void round_outward(bp_aabb *box, int axis, bp_sum low, bp_sum high) {
    box->min[axis] = bp_sum_round_down(low);
    box->max[axis] = bp_sum_round_up(high);
}

static bp_sum difference(double a, double b) { return (bp_sum){{a, -b}, 2}; }

bp_status BP_CALL bp_aabb_from_sphere(const float center[3], float radius, bp_aabb *out) {
    if (!center || !out || !bp_all_finite(center, BP_AXES) || !(radius >= 0)) return BP_ERR_ARGUMENT;
    bp_aabb box;
    for (int axis = 0; axis < BP_AXES; axis++)
        round_outward(&box, axis, difference(center[axis], radius), difference(center[axis], -radius));
    *out = box;
    return BP_OK;
}

bp_status BP_CALL bp_aabb_grow(const bp_aabb *box, float margin, bp_aabb *out) {
    const bp_status status = bp_is_length(margin) ? check_box(box, out) : BP_ERR_ARGUMENT;
    if (status == BP_OK) *out = bp_box_grown(box, margin);
    return status;
}

bp_status BP_CALL bp_aabb_sweep(const bp_aabb *from, const bp_aabb *to, bp_aabb *out) {
    if (!from || !to || !out) return BP_ERR_ARGUMENT;
    if (!bp_box_is_valid(from) || !bp_box_is_valid(to)) return BP_ERR_BOX;
    *out = bp_box_union(from, to);
    return BP_OK;
}

bp_status BP_CALL bp_aabb_from_doubles(const double min[3], const double max[3], const double origin[3], bp_aabb *out) {
    static const double zero[BP_AXES] = {0};
    if (!origin) origin = zero;
    if (!min || !max || !out || !bp_is_finite_double(origin[0]) || !bp_is_finite_double(origin[1]) ||
        !bp_is_finite_double(origin[2]))
        return BP_ERR_ARGUMENT;
    bp_aabb box;
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (!(min[axis] <= max[axis])) return BP_ERR_BOX;
        round_outward(&box, axis, difference(min[axis], origin[axis]), difference(max[axis], origin[axis]));
    }
    *out = box;
    return BP_OK;
}

/* Not glm_aabb_transform, which rounds inward and turns infinite boxes into NaN. */
bp_status BP_CALL bp_aabb_transform(const bp_aabb *box, const float matrix[16], bp_aabb *out) {
    const bp_status status = matrix && bp_matrix_is_affine(matrix) ? check_box(box, out) : BP_ERR_ARGUMENT;
    if (status != BP_OK) return status;
    bp_aabb moved;
    for (int axis = 0; axis < BP_AXES; axis++)
        round_outward(&moved, axis, bp_affine_extreme(matrix, axis, box->min, box->max),
                      bp_affine_extreme(matrix, axis, box->max, box->min));
    *out = moved;
    return BP_OK;
}
