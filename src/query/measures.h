/* The last word on where a query meets a box, in double precision. The tests on a tree's nodes only propose boxes, so
 * a result never depends on the tree's shape or on the instruction set. */
#ifndef BP_QUERY_MEASURES_H
#define BP_QUERY_MEASURES_H

#include "base/quad.h"

#include <bp/query.h>

/* Far above the rounding of double, and far below that of float, where the tests on nodes draw their line. */
#define BP_MEASURE_TOLERANCE 0x1p-32

BP_INLINE double bp_squared_distance(const bp_aabb *box, const float point[BP_AXES]) {
    double sum = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double gap = (double)bp_clamp_float(point[axis], box->min[axis], box->max[axis]) - point[axis];
        sum += gap * gap;
    }
    return sum;
}

/* The least t >= 0 at which `moving` + t * direction overlaps the box, or infinity. A ray is a moving point. */
BP_INLINE double bp_time_of_impact(const bp_aabb *moving, const float direction[BP_AXES], const bp_aabb *box) {
    double entry = 0;
    double exit = INFINITY;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double to_low = (double)box->min[axis] - moving->max[axis];
        const double to_high = (double)box->max[axis] - moving->min[axis];
        if (direction[axis] == 0) {
            if (to_low > 0 || to_high < 0) return INFINITY;
            continue;
        }
        const double at_low = to_low / direction[axis];
        const double at_high = to_high / direction[axis];
        const double first = at_low < at_high ? at_low : at_high;
        const double last = at_low > at_high ? at_low : at_high;
        entry = first > entry ? first : entry;
        exit = last < exit ? last : exit;
    }
    return entry <= exit * (1 + BP_MEASURE_TOLERANCE) ? entry : INFINITY;
}

/* The float to report for a measure, or infinity if that is past the limit. Without a limit, a finite measure that
 * float cannot hold is FLT_MAX. */
BP_INLINE float bp_reported(double measure, float limit) {
    if (BP_UNLIKELY(measure > FLT_MAX)) return limit == INFINITY && measure < INFINITY ? FLT_MAX : INFINITY;
    return (float)measure <= limit ? (float)measure : INFINITY;
}

/* False is no proof of an extent: -0 gives it too. */
BP_INLINE bool bp_cast_is_ray(const bp_cast *cast) {
    uint32_t bits[BP_AXES];
    memcpy(bits, cast->half_extent, sizeof bits);
    return (bits[0] | bits[1] | bits[2]) == 0;
}

#endif
