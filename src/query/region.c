#include "query/region.h"

#include "query/images.h"
#include "sort/sort.h"

/* The image of a corner, to within a last place or an underflow. */
BP_INLINE bp_quad rough_image(const bp_mapping *mapping, const double corner[BP_AXES]) {
    const bp_lanes scale = bp_lanes_of(mapping->scale, mapping->scale);
    const bp_lanes xy = bp_lanes_sub(bp_lanes_mul(bp_lanes_of(corner[0], corner[1]), scale),
                                     bp_lanes_mul(bp_lanes_load(mapping->origin), scale));
    const double z = corner[2] * mapping->scale - mapping->origin[2] * mapping->scale;
    return bp_quad_of_lanes(xy, bp_lanes_of(z, z));
}

typedef struct rough_box {
    bp_quad min, max;
} rough_box;

BP_INLINE rough_box map_roughly(const bp_mapping *mapping, const bp_double_box *box) {
    if (!BP_UNLIKELY(mapping->axes != NULL))
        return (rough_box){rough_image(mapping, box->min), rough_image(mapping, box->max)};
    const bp_aabb image = bp_map_box_in_pieces(mapping, box);
    return (rough_box){bp_quad_of_point(image.min), bp_quad_of_point(image.max)};
}

/* Several last places above each edge, and at least -FLT_MAX / 2. */
BP_INLINE bp_quad safely_above(bp_quad edges) {
    const bp_quad raised = bp_quad_max(edges, bp_quad_splat(-FLT_MAX / 2));
    const bp_quad step = bp_quad_mul(bp_quad_abs(raised), bp_quad_splat(4 * FLT_EPSILON));
    return bp_quad_add(raised, bp_quad_add(step, bp_quad_splat(FLT_MIN)));
}

BP_INLINE bp_quad safely_below(bp_quad edges) {
    const bp_quad zero = bp_quad_splat(0);
    return bp_quad_sub(zero, safely_above(bp_quad_sub(zero, edges)));
}

BP_INLINE bp_quad nan_if_infinite(bp_quad edges) { return bp_quad_add(edges, bp_quad_sub(edges, edges)); }

/* The mapping never decreases, and an image is rounded by one last place at most. So a box whose image overlaps that of
 * `inner` by more than that overlaps `inner`. */
BP_INLINE void map_between_boxes(bp_region_query *region, const bp_double_box *inner, const bp_double_box *outer) {
    const rough_box core = map_roughly(region->forest->mapping, inner);
    const rough_box around = inner == outer ? core : map_roughly(region->forest->mapping, outer);
    bp_region_image *image = &region->image;
    region->by = BP_BY_OUTER_BOX;
    bp_quad_store_box(&image->core, nan_if_infinite(safely_above(core.min)), nan_if_infinite(safely_below(core.max)));
    bp_quad_store_box(&image->outer, safely_below(around.min), safely_above(around.max));
    image->is_flat = bp_view_dimensions(region->forest->world) < BP_AXES && inner->min[2] <= 0 && inner->max[2] >= 0;
}

static bp_double_box cube_around(const double centre[BP_AXES], double half) {
    return (bp_double_box){{centre[0] - half, centre[1] - half, centre[2] - half},
                           {centre[0] + half, centre[1] + half, centre[2] + half}};
}

static BP_NOINLINE void map_sphere(bp_region_query *region) {
    const bp_forest *forest = region->forest;
    const bp_question *sphere = &region->question;
    const double *centre = sphere->box.min;
    const double radius = sphere->limit;
    const double unsquarable = 0x1p500; /* from here on a box inside may yet measure as infinitely far */
    const double sure_radius = radius == INFINITY ? radius : bp_min_double(radius, unsquarable);
    bp_region_image *image = &region->image;
    bp_point_image point;
    bp_map_point(&point, forest->mapping, forest->doubles != NULL, centre);
    if (radius <= point.horizon) {
        const double sure = bp_max_double(sure_radius * forest->mapping->scale - point.blur, 0);
        region->by = BP_BY_SPHERE;
        memcpy(image->centre, point.at, sizeof point.at);
        image->reach = bp_square_to_reach(&point, forest->mapping, sphere, radius);
        image->sure_reach = (float)bp_min_double(sure * sure, FLT_MAX) * (1 - 32 * FLT_EPSILON) - 4 * FLT_MIN;
        return;
    }
    /* Without an image of its own, it lies between two cubes. */
    const bp_double_box outer = cube_around(centre, radius * (1 + 0x1p-40) + 1 / unsquarable);
    const double size = fabs(centre[0]) + fabs(centre[1]) + fabs(centre[2]);
    const double half = sure_radius * 0.577 - size * 2 * DBL_EPSILON;
    const bp_double_box inner = cube_around(centre, half);
    map_between_boxes(region, &inner, &outer);
    if (!(half > 0)) image->core.min[0] = BP_NAN;
}

void bp_region_begin(bp_region_query *region, const bp_forest *forest) {
    region->forest = forest;
    region->walk.is_paused = false;
    region->image.question = &region->question;
    if (region->question.shape == BP_SHAPE_BOX)
        map_between_boxes(region, &region->question.box, &region->question.box);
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
        if (count == 0 && found <= BP_FEW_IDS && !region->walk.is_paused && !(flags & BP_ANY_HIT)) {
            if (!bp_scratch_reserve(list, first + BP_FEW_IDS, sizeof(uint32_t), first)) return false;
            bp_store_few_in_order((uint32_t *)list->data + first, region->walk.slots, found);
            *used = first + bp_min_size(found, max_hits);
            return true;
        }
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
