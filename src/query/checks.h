/* What a query's arguments must be. */
#ifndef BP_QUERY_CHECKS_H
#define BP_QUERY_CHECKS_H

#include "base/context.h"
#include "query/measures.h"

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

BP_INLINE bool bp_cast_is_valid(const bp_cast *cast) {
    if (!bp_line_is_finite(cast) || !(cast->max_t >= 0)) return false;
    if (bp_cast_is_ray(cast)) return true;
    for (int axis = 0; axis < BP_AXES; axis++)
        if (!(cast->half_extent[axis] >= 0 && fabsf(cast->origin[axis]) + cast->half_extent[axis] <= FLT_MAX))
            return false;
    return true;
}

#endif
