/* The one reader of the caller's spheres. */
#ifndef BP_NEIGHBORS_SPHERES_H
#define BP_NEIGHBORS_SPHERES_H

#include "base/geometry.h"
#include "base/rows.h"

#include <bp/neighbors.h>

typedef struct bp_sphere_set {
    bp_rows centers;
    bp_rows radii; /* without data if all have `radius` */
    double radius, margin;
    const bp_filter *filters;
    uint32_t dimensions, count;
    uint32_t first_index; /* in errors */
} bp_sphere_set;

/* Each records a failure in the context. The first checks only the struct. */
bp_status bp_spheres_read(bp_context *context, const bp_sphere_array *given, double margin, bp_sphere_set *out);
bp_status bp_spheres_check(bp_context *context, const bp_sphere_set *given);

BP_INLINE void bp_spheres_center(const bp_sphere_set *set, size_t id, double center[BP_AXES]) {
    const void *row = bp_row(&set->centers, id);
    center[0] = bp_number_at(row, set->centers.type, 0);
    center[1] = bp_number_at(row, set->centers.type, 1);
    center[2] = set->dimensions == 2 ? 0 : bp_number_at(row, set->centers.type, 2);
}

BP_INLINE double bp_spheres_given_radius(const bp_sphere_set *set, size_t id) {
    return set->radii.data ? bp_number_at(bp_row(&set->radii, id), set->radii.type, 0) : set->radius;
}

BP_INLINE double bp_spheres_radius(const bp_sphere_set *set, size_t id) {
    return bp_spheres_given_radius(set, id) + set->margin;
}

#endif
