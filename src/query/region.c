#include "query/region.h"

#include "query/images.h"
#include "sort/sort.h"

/* At least the next float above each, or NaN for an infinity. */
BP_INLINE bp_quad strictly_above(bp_quad edges) {
    const bp_quad step =
        bp_quad_add(bp_quad_mul(bp_quad_abs(edges), bp_quad_splat(FLT_EPSILON)), bp_quad_splat(FLT_MIN));
    return bp_quad_add(bp_quad_add(edges, step), bp_quad_sub(step, step));
}

/* The mapping never decreases. So a low edge that rounds down to less than the box's max does is below that max, and
 * likewise for a high edge. */
BP_INLINE bp_aabb core_of(const bp_forest *forest, const bp_double_box *box) {
    const bp_double_box inverted = {{box->max[0], box->max[1], box->max[2]}, {box->min[0], box->min[1], box->min[2]}};
    const bp_aabb inward = bp_map_box(forest->mapping, &inverted);
    const bp_quad zero = bp_quad_splat(0);
    bp_aabb core;
    bp_quad_store_box(&core, strictly_above(bp_quad_of_point(inward.max)),
                      bp_quad_sub(zero, strictly_above(bp_quad_sub(zero, bp_quad_of_point(inward.min)))));
    if (bp_view_dimensions(forest->world) < BP_AXES && box->min[2] <= 0 && box->max[2] >= 0) {
        core.min[2] = -INFINITY;
        core.max[2] = INFINITY;
    }
    return core;
}

static void map_box(bp_region_query *region) {
    const bp_forest *forest = region->forest;
    const bp_double_box *box = &region->question.box;
    if (forest->doubles) {
        region->by = BP_BY_OUTER_BOX;
        region->image.outer = bp_map_box(forest->mapping, box);
        region->image.core = core_of(forest, box);
        return;
    }
    /* A float is at most a double just if it is at most that double rounded down. So the box may come out inverted. */
    const double zero[BP_AXES] = {0};
    region->by = BP_BY_BOX;
    bp_quad_store_box(&region->image.outer, bp_quad_subtract_upward(box->min, zero),
                      bp_quad_sub(bp_quad_splat(0), bp_quad_subtract_upward(zero, box->max)));
}

static bp_double_box cube_around(const double centre[BP_AXES], double half) {
    return (bp_double_box){{centre[0] - half, centre[1] - half, centre[2] - half},
                           {centre[0] + half, centre[1] + half, centre[2] + half}};
}

static void map_sphere(bp_region_query *region) {
    const bp_forest *forest = region->forest;
    const bp_question *sphere = &region->question;
    const double *centre = sphere->box.min;
    const double radius = sphere->limit;
    const double unsquarable = 0x1p500; /* from here on a box inside may yet measure as infinitely far */
    const double sure_radius = radius == INFINITY ? radius : bp_lesser(radius, unsquarable);
    bp_region_image *image = &region->image;
    bp_point_image point;
    bp_map_point(&point, forest->mapping, forest->doubles != NULL, centre);
    if (radius <= point.horizon) {
        const double sure = bp_greater(sure_radius * forest->mapping->scale - point.blur, 0);
        region->by = BP_BY_SPHERE;
        memcpy(image->centre, point.at, sizeof point.at);
        image->reach = bp_square_to_reach(&point, forest->mapping, sphere, radius);
        image->sure_reach = (float)bp_lesser(sure * sure, FLT_MAX) * (1 - 32 * FLT_EPSILON) - 4 * FLT_MIN;
        return;
    }
    /* Without an image of its own, it lies between two cubes. */
    const bp_double_box outer = cube_around(centre, radius * (1 + 0x1p-40) + 1 / unsquarable);
    const double size = fabs(centre[0]) + fabs(centre[1]) + fabs(centre[2]);
    const double half = sure_radius * 0.577 - size * 2 * DBL_EPSILON;
    const bp_double_box inner = cube_around(centre, half);
    region->by = BP_BY_OUTER_BOX;
    image->outer = bp_map_box(forest->mapping, &outer);
    image->core = core_of(forest, &inner);
    if (!(half > 0)) image->core.min[0] = BP_NAN;
}

void bp_region_begin(bp_region_query *region, const bp_forest *forest) {
    region->forest = forest;
    region->walk.is_paused = false;
    region->image.question = &region->question;
    if (region->question.shape == BP_SHAPE_BOX)
        map_box(region);
    else if (region->question.shape == BP_SHAPE_SPHERE)
        map_sphere(region);
    else
        region->by = BP_BY_PLANES;
}

bool bp_region_list(bp_region_query *region, size_t max_hits, bp_query_scratch *list, size_t *used) {
    const uint32_t flags = region->question.flags;
    const size_t first = *used;
    size_t count = 0;
    do {
        const size_t found = bp_region_next_ids(region, flags & BP_ANY_HIT ? 1 : BP_WALK_MOST);
        if (found == 0) continue;
        if (!bp_scratch_reserve(list, first + count + found, sizeof(uint32_t), first + count)) return false;
        memcpy((uint32_t *)list->data + first + count, region->walk.slots, found * sizeof(uint32_t));
        count += found;
    } while (region->walk.is_paused && !(flags & BP_ANY_HIT && count > 0));
    if (count > 1 && !(flags & BP_ANY_HIT) && (!(flags & BP_UNORDERED) || count > max_hits))
        bp_sort_ids((uint32_t *)list->data + first, count);
    *used = first + bp_min_size(count, max_hits);
    return true;
}
