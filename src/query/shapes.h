/* The last word on whether a query meets a box, in double precision. The trees only propose boxes, so a result never
 * depends on their shape. */
#ifndef BP_QUERY_SHAPES_H
#define BP_QUERY_SHAPES_H

#include "base/geometry.h"

#include <bp/query.h>

/* The points with normal . p + offset >= 0. The normal's largest component is 1 or -1. */
typedef struct bp_half_space {
    double normal[BP_AXES], offset;
} bp_half_space;

bool bp_box_meets_half_spaces(const bp_aabb *box, const bp_half_space *half_spaces, uint32_t count);

static inline double bp_squared_distance(const bp_aabb *box, const float point[BP_AXES]) {
    double sum = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double gap = (double)bp_clamp_float(point[axis], box->min[axis], box->max[axis]) - point[axis];
        sum += gap * gap;
    }
    return sum;
}

/* The least t >= 0 at which `moving` + t * direction overlaps the box, or infinity. A ray is a moving point. */
double bp_time_of_impact(const bp_aabb *moving, const float direction[BP_AXES], const bp_aabb *box);

#endif
