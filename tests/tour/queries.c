/* The leg through the general form of the queries. */
#include "tour.h"

#include <float.h>
#include <math.h>

static double BP_CALL see_hits(void *t, size_t row, const bp_hit_span *hits) {
    for (size_t i = 0; i < hits->count; i++) note_visit(t, (uint64_t)row << 32 | hits->ids[i]);
    return INFINITY;
}

static void ask_both_ways(tour *t, const bp_world *world, bp_query query, bp_hits *hits) {
    const bp_hit_lists *lists;
    NOTED(t, bp_world_query(world, &query, hits));
    NOTED(t, bp_hits_error(hits).index);
    CALL(t, lists = bp_hits_lists(hits));
    note_bytes(t, lists->hits.ids, lists->hits.count * sizeof(uint32_t));
    if (lists->hits.distances) note_bytes(t, lists->hits.distances, lists->hits.count * sizeof(double));
    if (lists->hits.normals) note_bytes(t, lists->hits.normals, lists->hits.count * sizeof(double[3]));
    query.count = query.shapes.count = 1;
    NOTED(t, bp_world_visit(world, &query, see_hits, t, NULL));
}

static void ask_every_shape(tour *t, const bp_world *world, bp_hits *hits) {
    static const double direction[3] = {0.3, -DBL_TRUE_MIN, 1};
    static const double radius = 0.1;
    static const double matrix[16] = {1, 0, 0, 0, 0, 1.7, 0, 0, 0, 0, 1.1, 1, 0, 0, -DBL_TRUE_MIN, 0};
    static const size_t most_hits[] = {1, 3, 70};
    const size_t count = t->with.input.count / 4;
    for (uint32_t shape = BP_SHAPE_BOX; shape <= BP_SHAPE_NEAREST; shape++)
        for (size_t i = 0; i < (shape >= BP_SHAPE_RAY ? COUNT_OF(most_hits) : 1); i++) {
            const bool has_planes = shape == BP_SHAPE_PLANES || shape == BP_SHAPE_FRUSTUM;
            bp_query query = {sizeof query, shape, .count = has_planes || i == 2 ? 1 : count, .max_hits = most_hits[i]};
            query.shapes =
                (bp_column){has_planes ? matrix : t->with.doubles, query.count, has_planes ? 0 : sizeof(double[6])};
            query.plane_count = shape == BP_SHAPE_PLANES ? 2 : 0;
            if (shape == BP_SHAPE_SPHERE) query.limits = (bp_column){&radius, 1, 0};
            if (shape == BP_SHAPE_RAY || shape == BP_SHAPE_BOX_CAST) {
                query.directions = (bp_column){direction, 1, 0};
                query.flags = BP_NORMALS | BP_IGNORE_TOUCHING;
            }
            ask_both_ways(t, world, query, hits);
        }
}

void tour_queries(tour *t) {
    const luggage *with = &t->with;
    const bp_box_array boxes = {sizeof boxes, BP_DOUBLE, 3, 0, with->doubles, 0, with->input.count, NULL};
    bp_world *world;
    bp_hits *hits;
    SUCCEEDS(t, bp_world_create_typed(&t->config, BP_DOUBLE, 3, &world));
    SUCCEEDS(t, bp_world_cap_kernel(world, t->kernel));
    SUCCEEDS(t, bp_world_add_boxes(world, with->ids, &boxes));
    SUCCEEDS(t, bp_hits_create(&t->config, &hits));
    ask_every_shape(t, world, hits);
    CALL(t, bp_hits_trim(hits));
    CALL(t, bp_hits_destroy(hits));
    CALL(t, bp_world_destroy(world));
}
