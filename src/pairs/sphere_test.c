/* Narrowing a set to the pairs whose bounding spheres meet. */
#include "pairs/set.h"

#include "base/float_mode.h"
#include "base/geometry.h"

/* Outweighs every rounding in spheres_meet(), so that spheres which just touch are never dropped. */
#define ROUNDING_ALLOWANCE (1 + 8 * DBL_EPSILON)

/* In double, where no square of a float overflows or vanishes. */
static bool spheres_meet(const bp_sphere *a, const bp_sphere *b) {
    double distance_squared = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double apart = (double)a->center[axis] - (double)b->center[axis];
        distance_squared += apart * apart;
    }
    const double reach = (double)a->radius + (double)b->radius;
    return distance_squared <= reach * reach * ROUNDING_ALLOWANCE;
}

static bp_status check_spheres(bp_context *context, const bp_sphere *spheres, size_t count, size_t first_index) {
    for (size_t i = 0; i < count; i++) {
        if (!bp_all_finite(spheres[i].center, BP_AXES))
            return bp_fail_at(context, BP_ERR_ARGUMENT, "a sphere's centre is not finite", first_index + i);
        if (!(spheres[i].radius >= 0))
            return bp_fail_at(context, BP_ERR_ARGUMENT, "a sphere's radius is negative or NaN", first_index + i);
    }
    return BP_OK;
}

static bp_status check_ids_below(bp_pairs *set, size_t a_limit, size_t b_limit) {
    const bp_pair_span pairs = bp_pair_list_span(&set->list);
    for (size_t i = 0; i < pairs.count; i++)
        if (pairs.data[i].a >= a_limit || pairs.data[i].b >= b_limit)
            return bp_fail_at(&set->context, BP_ERR_ID, "a pair has an id beyond its array of spheres", i);
    return BP_OK;
}

static void keep_meeting(bp_pairs *set, const bp_sphere *of_a, const bp_sphere *of_b) {
    bp_pair *pairs = bp_pair_list_data(&set->list);
    size_t kept = 0;
    for (size_t i = 0; i < set->list.count; i++) {
        const bp_pair pair = pairs[i];
        pairs[kept] = pair;
        if (set->has_values) bp_pairs_values(set)[kept] = bp_pairs_values(set)[i];
        kept += spheres_meet(&of_a[pair.a], &of_b[pair.b]);
    }
    set->list.count = kept;
    bp_pairs_forget(set);
}

static BP_NOINLINE bp_status narrow(bp_pairs *set, const bp_sphere *first, size_t first_count, const bp_sphere *second,
                                    size_t second_count) {
    bp_context *context = &set->context;
    const bool within = set->kind == BP_PAIRS_WITHIN;
    bp_status status = bp_check_batch(context, first_count, first != NULL);
    if (status == BP_OK) status = bp_check_batch(context, second_count, second != NULL);
    if (status == BP_OK && within && second_count > 0)
        status = bp_fail(context, BP_ERR_ARGUMENT, "a BP_PAIRS_WITHIN set takes no second array of spheres");
    if (status == BP_OK) status = check_spheres(context, first, first_count, 0);
    if (status == BP_OK) status = check_spheres(context, second, second_count, first_count);
    if (status == BP_OK) status = check_ids_below(set, first_count, within ? first_count : second_count);
    if (status == BP_OK) keep_meeting(set, first, within ? first : second);
    return status;
}

bp_status BP_CALL bp_pairs_narrow_to_spheres(bp_pairs *set, const bp_sphere *first, size_t first_count,
                                             const bp_sphere *second, size_t second_count) {
    if (!set) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bp_status status = narrow(set, first, first_count, second, second_count);
    bp_mode_leave(switched);
    return status;
}
