#include "neighbors/spheres.h"

#include "base/filter.h"

#define FARTHEST 1e150 /* so that no squared distance overflows */

bp_status bp_spheres_read(bp_context *context, const bp_sphere_array *given, double margin, bp_sphere_set *out) {
    bp_sphere_array array;
    bp_status status = bp_read_struct(context, given, &array, sizeof array, BP_SIZE_THROUGH(bp_sphere_array, filters));
    if (status == BP_OK) status = bp_read_dimensions(context, &array.dimensions);
    if (status != BP_OK) return status;
    *out = (bp_sphere_set){.centers = {array.centers, array.stride, array.type},
                           .radii = {array.radii, array.radius_stride, array.radius_type},
                           .radius = array.radius,
                           .margin = margin,
                           .filters = array.filters,
                           .dimensions = array.dimensions,
                           .count = (uint32_t)array.count};
    status = bp_read_rows(context, &out->centers, array.count, array.dimensions);
    if (status != BP_OK) return status;
    if (array.radii) return bp_read_rows(context, &out->radii, array.count, 1);
    return array.radius >= 0 ? BP_OK : bp_fail(context, BP_ERR_ARGUMENT, "the radius is negative or NaN");
}

bp_status bp_spheres_check(bp_context *context, const bp_sphere_set *given) {
    const bp_sphere_set set = *given;
    for (size_t id = 0; id < set.count; id++) {
        double center[BP_AXES];
        bp_spheres_center(&set, id, center);
        const char *fault = NULL;
        if (!(fabs(center[0]) <= FARTHEST && fabs(center[1]) <= FARTHEST && fabs(center[2]) <= FARTHEST))
            fault = "a centre has a coordinate that is NaN, or beyond 1e150 in size";
        else if (!(bp_spheres_given_radius(&set, id) >= 0))
            fault = "a radius is negative or NaN";
        else if (set.filters && !bp_filter_is_valid(&set.filters[id]))
            fault = BP_BAD_FILTER_MESSAGE;
        if (fault) return bp_fail_at(context, BP_ERR_ARGUMENT, fault, set.first_index + id);
    }
    return BP_OK;
}
