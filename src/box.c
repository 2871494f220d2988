/* Ways to make a box. */
#include <bp/box.h>

#include "base/affine.h"
#include "base/context.h"
#include "base/float_mode.h"
#include "base/quad.h"

/* The body of a public function: returns what a BP_NOINLINE one does in the default floating-point mode. */
#define RETURN_IN_DEFAULT_MODE(call)                                                                                   \
    const bool switched = bp_mode_enter();                                                                             \
    const bp_status status = (call);                                                                                   \
    bp_mode_leave(switched);                                                                                           \
    return status

static bp_status check_counts(size_t count, bool arrays_given) {
    if (!bp_count_fits(count)) return BP_ERR_LIMIT;
    return count == 0 || arrays_given ? BP_OK : BP_ERR_ARGUMENT;
}

/* ---- Growing and sweeping ---- */

static BP_NOINLINE bp_status grow_box(const bp_aabb *box, float margin, bp_aabb *out) {
    if (!box || !out || !bp_is_length(margin)) return BP_ERR_ARGUMENT;
    if (!bp_box_is_valid(box)) return BP_ERR_BOX;
    *out = bp_box_grown(box, margin);
    return BP_OK;
}

static BP_NOINLINE bp_status sweep_box(const bp_aabb *from, const bp_aabb *to, bp_aabb *out) {
    if (!from || !to || !out) return BP_ERR_ARGUMENT;
    if (!bp_box_is_valid(from) || !bp_box_is_valid(to)) return BP_ERR_BOX;
    *out = bp_box_union(from, to);
    return BP_OK;
}

bp_status BP_CALL bp_aabb_grow(const bp_aabb *box, float margin, bp_aabb *out) {
    RETURN_IN_DEFAULT_MODE(grow_box(box, margin, out));
}

bp_status BP_CALL bp_aabb_sweep(const bp_aabb *from, const bp_aabb *to, bp_aabb *out) {
    RETURN_IN_DEFAULT_MODE(sweep_box(from, to, out));
}

/* ---- Spheres: the smallest float box that holds the exact one ---- */

BP_INLINE bool ball_is_valid(const float center[BP_AXES], float radius) {
    return fabsf(center[0]) <= FLT_MAX && fabsf(center[1]) <= FLT_MAX && fabsf(center[2]) <= FLT_MAX && radius >= 0;
}

BP_INLINE void store_around_ball(const float center[BP_AXES], float radius, bp_aabb *out) {
    bp_quad min;
    bp_quad max;
    bp_quad_spread(bp_quad_of_point(center), bp_quad_splat(radius), &min, &max);
    bp_quad_store_box(out, min, max);
}

static BP_NOINLINE bp_status box_of_ball(const float center[BP_AXES], float radius, bp_aabb *out) {
    if (!center || !out || !ball_is_valid(center, radius)) return BP_ERR_ARGUMENT;
    store_around_ball(center, radius, out);
    return BP_OK;
}

static BP_NOINLINE bp_status boxes_of_balls(const bp_sphere *spheres, size_t count, bp_aabb *out) {
    const bp_status status = check_counts(count, spheres && out);
    if (status != BP_OK) return status;
    for (size_t i = 0; i < count; i++)
        if (!ball_is_valid(spheres[i].center, spheres[i].radius)) return BP_ERR_ARGUMENT;
    for (size_t i = 0; i < count; i++) store_around_ball(spheres[i].center, spheres[i].radius, &out[i]);
    return BP_OK;
}

bp_status BP_CALL bp_aabb_from_sphere(const float center[3], float radius, bp_aabb *out) {
    RETURN_IN_DEFAULT_MODE(box_of_ball(center, radius, out));
}

bp_status BP_CALL bp_aabbs_from_spheres(const bp_sphere *spheres, size_t count, bp_aabb *out) {
    RETURN_IN_DEFAULT_MODE(boxes_of_balls(spheres, count, out));
}

/* ---- Doubles: likewise ---- */

/* Box i is from mins + i * stride to maxs + i * stride. */
BP_INLINE bp_status narrow_boxes(const double *mins, const double *maxs, size_t stride, size_t count,
                                 const double *origin, bp_aabb *out) {
    static const double zero[BP_AXES] = {0};
    if (!origin) origin = zero;
    if (!bp_is_finite_double(origin[0]) || !bp_is_finite_double(origin[1]) || !bp_is_finite_double(origin[2]))
        return BP_ERR_ARGUMENT;
    for (size_t i = 0; i < count * stride; i += stride)
        if (!(mins[i] <= maxs[i] && mins[i + 1] <= maxs[i + 1] && mins[i + 2] <= maxs[i + 2])) return BP_ERR_BOX;
    for (size_t i = 0; i < count; i++)
        bp_quad_store_box(&out[i], bp_quad_sub(bp_quad_splat(0), bp_quad_subtract_upward(origin, mins + i * stride)),
                          bp_quad_subtract_upward(maxs + i * stride, origin));
    return BP_OK;
}

static BP_NOINLINE bp_status box_of_doubles(const double *min, const double *max, const double *origin, bp_aabb *out) {
    return min && max && out ? narrow_boxes(min, max, BP_AXES, 1, origin, out) : BP_ERR_ARGUMENT;
}

static BP_NOINLINE bp_status boxes_of_doubles(const double *edges, size_t count, const double *origin, bp_aabb *out) {
    const bp_status status = check_counts(count, edges && out);
    if (status != BP_OK) return status;
    return narrow_boxes(edges, count > 0 ? edges + BP_AXES : NULL, (size_t)2 * BP_AXES, count, origin, out);
}

bp_status BP_CALL bp_aabb_from_doubles(const double min[3], const double max[3], const double origin[3], bp_aabb *out) {
    RETURN_IN_DEFAULT_MODE(box_of_doubles(min, max, origin, out));
}

bp_status BP_CALL bp_aabbs_from_doubles(const double *edges, size_t count, const double origin[3], bp_aabb *out) {
    RETURN_IN_DEFAULT_MODE(boxes_of_doubles(edges, count, origin, out));
}

/* ---- Transforms. Not glm_aabb_transform, which rounds inward and turns infinite boxes into NaN. ---- */

/* A general inverse leaves the last entry w a little off 1. Some callers divide by it and some do not, so a result
 * grows by this part of its size to suit both. */
BP_INLINE float doubt_of_w(const float *matrix) { return 2 * fabsf(matrix[BP_MATRIX_SIZE - 1] - 1); }

/* For infinite boxes, and sums that overflow. */
static BP_NOINLINE void transform_exactly(const bp_aabb *box, const float *matrix, bp_aabb *out) {
    const float doubt = doubt_of_w(matrix);
    bp_aabb moved;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float low = bp_sum_round_down(bp_affine_extreme(matrix, axis, box->min, box->max));
        const float high = bp_sum_round_up(bp_affine_extreme(matrix, axis, box->max, box->min));
        moved.min[axis] = low - bp_min_float(fabsf(low), FLT_MAX) * doubt;
        moved.max[axis] = high + bp_min_float(fabsf(high), FLT_MAX) * doubt;
    }
    *out = moved;
}

/* Sums each row in float, and moves the edges out by a bound on the error. The three products, the three additions and
 * that move round by half an epsilon of the row's size each, and the products between them only once. Products that
 * underflow lose less than the lesser factor, which keeps a flat box flat. */
BP_INLINE void transform_valid_box(const bp_aabb *box, const float *matrix, bp_aabb *out) {
    bp_quad low = bp_quad_load(matrix + (size_t)BP_TRANSLATION_COLUMN * BP_MATRIX_ORDER);
    bp_quad high = low;
    bp_quad size = bp_quad_abs(low);
    bp_quad underflow = bp_quad_splat(0);
    for (size_t axis = 0; axis < BP_AXES; axis++) {
        const bp_quad column = bp_quad_load(matrix + axis * BP_MATRIX_ORDER);
        const bp_quad min = bp_quad_splat(box->min[axis]);
        const bp_quad max = bp_quad_splat(box->max[axis]);
        const bp_quad reach = bp_quad_max(bp_quad_abs(min), max);
        low = bp_quad_add(low, bp_quad_min(bp_quad_mul(column, min), bp_quad_mul(column, max)));
        high = bp_quad_add(high, bp_quad_max(bp_quad_mul(column, min), bp_quad_mul(column, max)));
        size = bp_quad_add(size, bp_quad_mul(bp_quad_abs(column), reach));
        underflow = bp_quad_add(underflow, bp_quad_min(bp_quad_abs(column), reach));
    }
    if (BP_UNLIKELY(!bp_quad_all_at_most(size, bp_quad_splat(FLT_MAX)))) {
        transform_exactly(box, matrix, out);
        return;
    }
    const bp_quad error = bp_quad_add(bp_quad_mul(size, bp_quad_splat(3 * FLT_EPSILON + doubt_of_w(matrix))),
                                      bp_quad_min(underflow, bp_quad_splat(FLT_MIN / 2)));
    bp_quad_store_box(out, bp_quad_sub(low, error), bp_quad_add(high, error));
}

/* bp_matrix_is_affine, with a short cut for nearly all matrices that are. */
BP_INLINE bool is_transform(const float *matrix) {
    static const float unit_w[] = {0, 0, 0, 1};
    static const float limits[] = {FLT_MAX, FLT_MAX, FLT_MAX, 4 * FLT_EPSILON};
    bp_quad sum = bp_quad_abs(
        bp_quad_sub(bp_quad_load(matrix + (size_t)BP_TRANSLATION_COLUMN * BP_MATRIX_ORDER), bp_quad_load(unit_w)));
    for (size_t axis = 0; axis < BP_AXES; axis++)
        sum = bp_quad_add(sum, bp_quad_abs(bp_quad_load(matrix + axis * BP_MATRIX_ORDER)));
    return !BP_UNLIKELY(!bp_quad_all_at_most(sum, bp_quad_load(limits))) || bp_matrix_is_affine(matrix);
}

static BP_NOINLINE bp_status transform_box(const bp_aabb *box, const float *matrix, bp_aabb *out) {
    if (!box || !matrix || !out || !is_transform(matrix)) return BP_ERR_ARGUMENT;
    if (!bp_box_is_valid(box)) return BP_ERR_BOX;
    transform_valid_box(box, matrix, out);
    return BP_OK;
}

static BP_NOINLINE bp_status transform_boxes(const bp_aabb *boxes, size_t box_count, const float *matrices,
                                             size_t matrix_count, bp_aabb *out) {
    const size_t count = box_count == 1 ? matrix_count : box_count;
    const bp_status status = check_counts(count, boxes && matrices && out);
    if (status != BP_OK) return status;
    if (matrix_count != 1 && matrix_count != count) return BP_ERR_ARGUMENT;
    if (count == 0) return BP_OK;
    for (size_t i = 0; i < matrix_count; i++)
        if (!is_transform(matrices + i * BP_MATRIX_SIZE)) return BP_ERR_ARGUMENT;
    for (size_t i = 0; i < box_count; i++)
        if (!bp_box_is_valid(&boxes[i])) return BP_ERR_BOX;
    const bp_aabb shared = boxes[0]; /* which the output may overwrite */
    for (size_t i = 0; i < count; i++)
        transform_valid_box(box_count == 1 ? &shared : &boxes[i],
                            matrices + (matrix_count == 1 ? 0 : i * BP_MATRIX_SIZE), &out[i]);
    return BP_OK;
}

bp_status BP_CALL bp_aabb_transform(const bp_aabb *box, const float matrix[16], bp_aabb *out) {
    RETURN_IN_DEFAULT_MODE(transform_box(box, matrix, out));
}

bp_status BP_CALL bp_aabbs_transform(const bp_aabb *boxes, size_t box_count, const float *matrices, size_t matrix_count,
                                     bp_aabb *out) {
    RETURN_IN_DEFAULT_MODE(transform_boxes(boxes, box_count, matrices, matrix_count, out));
}
