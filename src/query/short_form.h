/* What the short forms share: the rules for their floats, and the way from those to a question. */
#ifndef BP_QUERY_SHORT_FORM_H
#define BP_QUERY_SHORT_FORM_H

#include "query/batch.h"
#include "query/region.h"

/* The scope that a pointer stands for, or NULL if it is not valid. */
BP_INLINE const bp_scope *bp_checked_scope(const bp_scope *scope) {
    if (!scope) return &bp_default_scope;
    return scope->flags == 0 ? scope : NULL;
}

BP_INLINE bool bp_point_is_valid(const float point[BP_AXES]) {
    return (fabsf(point[0]) <= FLT_MAX) & (fabsf(point[1]) <= FLT_MAX) & (fabsf(point[2]) <= FLT_MAX);
}

BP_INLINE bool bp_sphere_is_usable(const bp_sphere *sphere) {
    return bp_point_is_valid(sphere->center) && sphere->radius >= 0;
}

/* Whether the origin and the direction are finite. One more than an exponent of all ones carries into the sign. */
BP_INLINE bool bp_line_is_finite(const bp_cast *cast) {
    _Static_assert(offsetof(bp_cast, max_t) == sizeof(uint64_t[3]), "they are three words of two floats");
    const uint64_t exponents = 0x7F8000007F800000U;
    const uint64_t ones = 0x0080000000800000U;
    uint64_t carries = 0;
    for (size_t i = 0; i < 3; i++) {
        uint64_t word;
        memcpy(&word, (const char *)cast + i * sizeof word, sizeof word);
        carries |= (word & exponents) + ones;
    }
    return (carries & (exponents + ones)) == 0;
}

/* False is no proof of an extent: -0 gives it too. */
BP_INLINE bool bp_cast_is_ray(const bp_cast *cast) {
    uint32_t bits[BP_AXES];
    memcpy(bits, cast->half_extent, sizeof bits);
    return (bits[0] | bits[1] | bits[2]) == 0;
}

BP_INLINE bool bp_cast_is_valid(const bp_cast *cast) {
    if (!bp_line_is_finite(cast) || !(cast->max_t >= 0)) return false;
    if (bp_cast_is_ray(cast)) return true;
    for (int axis = 0; axis < BP_AXES; axis++)
        if (!(cast->half_extent[axis] >= 0 && fabsf(cast->origin[axis]) + cast->half_extent[axis] <= FLT_MAX))
            return false;
    return true;
}

/* Fills in all but a cast's direction. */
BP_INLINE void bp_ask_in_float(bp_question *question, uint32_t shape, const float min[BP_AXES],
                               const float max[BP_AXES], float limit, const bp_scope *scope) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        question->box.min[axis] = min[axis];
        question->box.max[axis] = max[axis];
    }
    question->limit = limit;
    question->scope = *scope;
    question->skip_count = 0;
    question->shape = shape;
    question->flags = BP_SHORT_FORM;
}

/* Among floats, a box of floats is its own image, and the rest of a question would be read by nothing. */
BP_INLINE void bp_region_begin_short_box(bp_region_query *region, const bp_forest *forest, const bp_aabb *box,
                                         const bp_scope *scope) {
    if (forest->doubles) {
        bp_ask_in_float(&region->question, BP_SHAPE_BOX, box->min, box->max, 0, scope);
        bp_region_begin(region, forest);
    } else {
        bp_region_begin_in_floats(region, forest, box, scope);
    }
}

BP_INLINE void bp_ask_cast(bp_question *question, const bp_cast *cast, const bp_scope *scope) {
    if (bp_cast_is_ray(cast)) {
        bp_ask_in_float(question, BP_SHAPE_RAY, cast->origin, cast->origin, cast->max_t, scope);
        question->float_ray = cast;
    } else {
        bp_quad low;
        bp_quad high;
        bp_aabb start;
        bp_quad_spread(bp_quad_of_point(cast->origin), bp_quad_of_point(cast->half_extent), &low, &high);
        bp_quad_store_box(&start, low, high);
        bp_ask_in_float(question, BP_SHAPE_BOX_CAST, start.min, start.max, cast->max_t, scope);
        question->float_ray = NULL;
    }
    for (int axis = 0; axis < BP_AXES; axis++) question->direction[axis] = cast->direction[axis];
}

#endif
