/* What a query's arguments must be. */
#ifndef BP_QUERY_CHECKS_H
#define BP_QUERY_CHECKS_H

#include "base/context.h"
#include "base/geometry.h"

#include <bp/query.h>

static const bp_scope bp_default_scope = BP_SCOPE_DEFAULT;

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

BP_INLINE bool bp_cast_is_valid(const bp_cast *cast) {
    for (int axis = 0; axis < BP_AXES; axis++)
        if (!(cast->half_extent[axis] >= 0 && fabsf(cast->origin[axis]) + cast->half_extent[axis] <= FLT_MAX &&
              fabsf(cast->direction[axis]) <= FLT_MAX))
            return false;
    return cast->max_t >= 0;
}

#endif
