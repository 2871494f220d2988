/* The formulas of query.h, which have the last word on where a query meets a box. The tests on a tree's nodes only
 * propose boxes, so a result never depends on the tree's shape or on the instruction set.
 *
 * Rounding never reverses an order, so no box measures less than one that holds it. */
#ifndef BP_QUERY_MEASURES_H
#define BP_QUERY_MEASURES_H

#include "query/question.h"

/* It fails the comparison with any limit. */
#define BP_MISS ((double)BP_NAN)

BP_INLINE double bp_largest_part(const double vector[BP_AXES]) {
    return bp_max_double(fabs(vector[0]), bp_max_double(fabs(vector[1]), fabs(vector[2])));
}

/* A short form's measure is a float. Without a limit, one that float cannot hold is FLT_MAX. */
BP_INLINE double bp_reported(const bp_question *question, double measure) {
    if (!(question->flags & BP_SHORT_FORM)) return measure;
    if (BP_UNLIKELY(measure > FLT_MAX)) return question->limit == INFINITY ? FLT_MAX : BP_MISS;
    return (float)measure;
}

/* What underflow and overflow allow the exact value to be, when so much is reported. The kernels see to rounding. */
BP_INLINE double bp_exact_at_most(const bp_question *question, double reported) {
    if (!(question->flags & BP_SHORT_FORM)) return reported + 0x1p-500;
    return reported < FLT_MAX ? reported + 0x1p-149 : INFINITY;
}

/* ---- Distances ---- */

BP_INLINE double bp_squared_distance(const bp_double_box *box, const double point[BP_AXES]) {
    double sum = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double gap = bp_min_double(bp_max_double(point[axis], box->min[axis]), box->max[axis]) - point[axis];
        sum = axis == 0 ? gap * gap : sum + gap * gap;
    }
    return sum;
}

BP_INLINE double bp_distance_to(const bp_question *question, const bp_double_box *box) {
    return bp_reported(question, sqrt(bp_squared_distance(box, question->box.min)));
}

BP_INLINE bool bp_sphere_meets(const bp_question *question, const bp_double_box *box) {
    const double square = bp_squared_distance(box, question->box.min);
    const double radius = question->limit;
    return question->flags & BP_SHORT_FORM ? square <= radius * radius * (1 + 8 * DBL_EPSILON) : sqrt(square) <= radius;
}

/* ---- Casts ---- */

typedef struct bp_times {
    double entry, exit;
} bp_times;

/* When a cast overlaps a box on an axis along which it moves. */
BP_INLINE bp_times bp_times_on_axis(const bp_question *cast, const bp_double_box *box, int axis) {
    const double at_low = (box->min[axis] - cast->box.max[axis]) / cast->direction[axis];
    const double at_high = (box->max[axis] - cast->box.min[axis]) / cast->direction[axis];
    return (bp_times){bp_min_double(at_low, at_high), bp_max_double(at_low, at_high)};
}

/* The entry is BP_MISS if it never meets the box. */
BP_INLINE bp_times bp_times_in_box(const bp_question *cast, const bp_double_box *box) {
    bp_times all = {0, DBL_MAX};
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (cast->direction[axis] != 0) {
            const bp_times one = bp_times_on_axis(cast, box, axis);
            all = (bp_times){bp_max_double(one.entry, all.entry), bp_min_double(one.exit, all.exit)};
        } else if (box->min[axis] > cast->box.max[axis] || box->max[axis] < cast->box.min[axis]) {
            all.exit = -1;
        }
    }
    /* Far above the rounding of double, and far below that of float, where the tests on nodes draw their line. */
    const double last = cast->flags & BP_SHORT_FORM ? bp_min_double(all.exit * (1 + 0x1p-32), DBL_MAX) : all.exit;
    return (bp_times){all.entry <= last ? bp_reported(cast, all.entry) : BP_MISS, all.exit};
}

/* The rule of BP_IGNORE_TOUCHING. */
BP_INLINE bool bp_only_touches(const bp_question *cast, const bp_double_box *box) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        const bool stays_above = cast->box.min[axis] >= box->max[axis] && cast->direction[axis] >= 0;
        const bool stays_below = cast->box.max[axis] <= box->min[axis] && cast->direction[axis] <= 0;
        if (stays_above != stays_below) return true;
    }
    return false;
}

BP_INLINE double bp_time_of_impact(const bp_question *cast, const bp_double_box *box) {
    if (BP_UNLIKELY(cast->flags & BP_IGNORE_TOUCHING) && bp_only_touches(cast, box)) return BP_MISS;
    return bp_times_in_box(cast, box).entry;
}

/* The rule of BP_NORMALS, for a box that the cast hits. */
BP_INLINE void bp_normal_of_impact(const bp_question *cast, const bp_double_box *box, double normal[BP_AXES]) {
    int last_axis = -1;
    double latest = 0;
    for (int axis = BP_AXES; axis-- > 0;) {
        const double entry = cast->direction[axis] != 0 ? bp_times_on_axis(cast, box, axis).entry : -1;
        if (entry >= latest) last_axis = axis;
        latest = bp_max_double(entry, latest);
    }
    for (int axis = 0; axis < BP_AXES; axis++)
        normal[axis] = axis == last_axis ? -copysign(1, cast->direction[axis]) : 0;
}

#endif
