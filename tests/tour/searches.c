/* The leg through the searches and the sets of pairs. */
#include "tour.h"

#include <float.h>
#include <math.h>

static int BP_CALL see_pairs(void *t, const bp_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) note_visit(t, fold(pairs[i].a, (uint64_t)pairs[i].b << 32));
    return 1;
}

static void search_floats(tour *t, bp_sap *sap, bp_pairs *out) {
    const bp_aabb *boxes = t->with.input.boxes;
    const bp_filter *filters = t->with.input.filters;
    const size_t count = t->with.input.count;
    const size_t few = count / 8;
    NOTED(t, bp_sap_find(sap, &(bp_aabb){{NAN}, {0}}, NULL, 1, out));
    NOTED(t, bp_sap_find(sap, &(bp_aabb){{FLT_TRUE_MIN}, {0}}, NULL, 1, out));
    NOTED(t, *bp_sap_error(sap).message);
    SUCCEEDS(t, bp_sap_visit(sap, boxes, filters, count, see_pairs, t));
    SUCCEEDS(t, bp_sap_visit_between(sap, boxes, filters, few, boxes + few, NULL, count - few, see_pairs, t));
    SUCCEEDS(t, bp_sap_find_between(sap, boxes, filters, few, boxes + few, NULL, count - few, out));
    note_pairs(t, bp_pairs_span(out));
    SUCCEEDS(t, bp_sap_find(sap, boxes, NULL, count, out));
    note_pairs(t, bp_pairs_span(out));
}

static void search_by_variance(tour *t, bp_sap *sap, bp_pairs *out) {
    double variances[3];
    SUCCEEDS(t, bp_sap_set_axis(sap, BP_AXIS_VARIANCE));
    SUCCEEDS(t, bp_sap_set_flags(sap, BP_CANDIDATES));
    SUCCEEDS(t, bp_sap_find(sap, t->with.input.boxes, NULL, 100, out));
    note_pairs(t, bp_pairs_span(out));
    NOTED(t, bp_sap_next_axis(sap));
    CALL(t, bp_sap_variances(sap, variances));
    note_bytes(t, variances, sizeof variances);
}

static void search_doubles(tour *t, bp_sap *sap, bp_pairs *out) {
    const bp_box_array boxes = {sizeof boxes, BP_DOUBLE, .boxes = t->with.doubles, .count = t->with.input.count};
    SUCCEEDS(t, bp_sap_visit_boxes(sap, &boxes, NULL, see_pairs, t));
    SUCCEEDS(t, bp_sap_find_boxes(sap, &boxes, NULL, out));
    note_pairs(t, bp_pairs_span(out));
}

/* So many pairs that they are found in order. */
static void search_dense(tour *t, bp_sap *sap, bp_pairs *out) {
    enum { MOST = 1100 };
    const bp_box_array boxes = {sizeof boxes, BP_DOUBLE, .boxes = t->with.doubles,
                                .count = t->with.input.count < MOST ? t->with.input.count : MOST};
    SUCCEEDS(t, bp_sap_set_margin(sap, 3));
    SUCCEEDS(t, bp_sap_find_boxes(sap, &boxes, NULL, out));
    note_pairs(t, bp_pairs_span(out));
}

static void search_grid_in_double(tour *t, bp_pairs *out) {
    const bp_box_array boxes = {sizeof boxes, BP_DOUBLE, .boxes = t->with.doubles, .count = t->with.input.count};
    const double eye[3] = {0.1, 0.2, 0.3};
    double numbers[16];
    bp_octgrid *grid;
    SUCCEEDS(t, bp_octgrid_create(&t->config, &grid));
    SUCCEEDS(t, bp_octgrid_look_at_double(grid, eye, (double[3]){1, 2, 4}, (double[3]){0, 1, 0}, BP_LEFT_HANDED));
    CALL(t, bp_octgrid_view_double(grid, numbers));
    note_bytes(t, numbers, sizeof numbers);
    SUCCEEDS(t, bp_octgrid_set_view_double(grid, numbers));
    NOTED(t, bp_octgrid_set_margin_double(grid, -DBL_TRUE_MIN));
    SUCCEEDS(t, bp_octgrid_set_jitter_double(grid, DBL_TRUE_MIN));
    CALL(t, bp_octgrid_reset(grid));
    CALL(t, bp_octgrid_boundaries_double(grid, numbers));
    note_bytes(t, numbers, 3 * sizeof *numbers);
    NOTED(t, bp_octgrid_sector_double(grid, eye));
    SUCCEEDS(t, bp_octgrid_find_boxes(grid, &boxes, out));
    note_pairs(t, bp_pairs_span(out));
    CALL(t, bp_octgrid_destroy(grid));
}

/* A hundred triangles that share no vertex. */
static void search_mesh(tour *t, bp_sap *sap, bp_pairs *out) {
    const luggage *with = &t->with;
    const bp_mesh mesh = {sizeof mesh, .start = with->points, .vertex_count = 300, .faces = with->ids,
                          .face_count = 100};
    SUCCEEDS(t, bp_sap_visit_mesh(sap, &mesh, NULL, BP_FACE_FACE, see_pairs, t));
    SUCCEEDS(t, bp_sap_find_mesh(sap, &mesh, NULL, BP_VERTEX_FACE, out));
    note_pairs(t, bp_pairs_span(out));
    SUCCEEDS(t, bp_sap_find_edges(sap, &mesh, out));
    note_pairs(t, bp_pairs_span(out));
}

static int BP_CALL see_neighbors(void *t, const bp_neighbor_span *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        uint64_t distance;
        memcpy(&distance, &batch->distances[i], sizeof distance);
        note_visit(t, distance);
    }
    return see_pairs(t, batch->pairs, batch->count);
}

static void search_spheres(tour *t, bp_sap *sap, const bp_periodic_cell *cell, size_t count) {
    const bp_sphere *given = t->with.spheres;
    const bp_sphere_array spheres = {sizeof spheres, .centers = given,        .stride = sizeof *given,
                                     .count = count, .radii = &given->radius, .radius_stride = sizeof *given};
    bp_neighbors *out;
    bp_neighbor_span found;
    bp_neighbor_lists lists;
    SUCCEEDS(t, bp_neighbors_create(&t->config, &out));
    NOTED(t, bp_sap_visit_spheres(sap, &spheres, NULL, cell, see_neighbors, t));
    NOTED(t, bp_sap_find_spheres(sap, &spheres, NULL, cell, out));
    CALL(t, found = bp_neighbors_span(out));
    note_bytes(t, found.distances, found.count * sizeof *found.distances);
    SUCCEEDS(t, bp_neighbors_lists(out, BP_SIDE_FIRST, &lists));
    note_pairs(t, (bp_pair_span){lists.entries.pairs, lists.entries.count});
    NOTED(t, bp_neighbors_error(out).index);
    CALL(t, bp_neighbors_destroy(out));
}

static int BP_CALL see_vectors(void *t, const bp_neighbor_span *batch, const double *vectors) {
    for (size_t i = 0; i < 3 * batch->count; i++) {
        uint64_t number;
        memcpy(&number, &vectors[i], sizeof number);
        note_visit(t, number);
    }
    return see_neighbors(t, batch);
}

/* Two structures of points, one in a sheared cell; and the nearest points in that cell and in the open. */
static void search_points(tour *t, bp_sap *sap) {
    enum { COUNT = 200, K = 3 };
    static const bp_periodic_cell cells[2] = {{sizeof *cells, 0, {{7.1}, {50, 7.3}, {0, 2, 9}}},
                                              {sizeof *cells, 6, {{9}}}};
    static const size_t starts[] = {0, COUNT / 2, COUNT};
    static uint32_t ids[COUNT * K]; /* not on the stack that is being measured */
    static double distances[COUNT * K];
    bp_sphere_array points = {sizeof points, .radius = 0.6, .centers = t->with.points, .count = COUNT};
    const bp_neighbor_search search = {sizeof search,    BP_FULL_LISTS | BP_WITH_DISTANCES | BP_WITH_VECTORS,
                                       &points,          .cells = cells,
                                       .starts = starts, .structure_count = 2};
    bp_neighbors *out;
    bp_neighbor_span found;
    const double *vectors;
    SUCCEEDS(t, bp_neighbors_create(&t->config, &out));
    NOTED(t, bp_sap_visit_neighbors(sap, &search, see_vectors, t));
    NOTED(t, bp_sap_find_neighbors(sap, &search, out));
    CALL(t, found = bp_neighbors_span(out));
    CALL(t, vectors = bp_neighbors_vectors(out));
    note_bytes(t, vectors, 3 * found.count * sizeof *vectors);
    SUCCEEDS(t, bp_neighbors_trim(out));
    CALL(t, bp_neighbors_destroy(out));

    points.radius = 0;
    SUCCEEDS(t, bp_sap_set_margin(sap, 0));
    const bp_nearest_points nearest = {ids, NULL, distances};
    for (size_t i = 0; i < 2; i++)
        if (NOTED(t, bp_sap_find_nearest(sap, &points, NULL, i ? cells : NULL, K, 1e30, &nearest)) == BP_OK)
            note_bytes(t, distances, sizeof distances);
}

static void use_set(tour *t, bp_pairs *found) {
    const size_t count = t->with.input.count;
    bp_pairs *sets[3];
    bp_id_span partners;
    uint64_t value;
    for (size_t i = 0; i < COUNT_OF(sets); i++) SUCCEEDS(t, bp_pairs_create(&t->config, &sets[i]));
    SUCCEEDS(t, bp_pairs_clear(sets[0], bp_pairs_kind(found)));
    SUCCEEDS(t, bp_pairs_insert(found, 0, 1));
    SUCCEEDS(t, bp_pairs_set_value(found, 0, 1, 7));
    SUCCEEDS(t, bp_pairs_get_value(found, 0, 1, &value));
    SUCCEEDS(t, bp_pairs_partners(found, 1, BP_SIDE_FIRST, &partners));
    SUCCEEDS(t, bp_pairs_remove(found, 0, 1));
    NOTED(t, bp_pairs_contains(found, 0, 1));
    SUCCEEDS(t, bp_pairs_sort(found));
    SUCCEEDS(t, bp_pairs_diff(sets[0], found, sets[1], sets[2]));
    SUCCEEDS(t, bp_pairs_narrow_to_spheres(found, t->with.spheres, count, NULL, 0));
    NOTED(t, bp_pairs_error(found).index);
    SUCCEEDS(t, bp_pairs_trim(found));
    note_pairs(t, bp_pairs_span(found));
    for (size_t i = 0; i < COUNT_OF(sets); i++) CALL(t, bp_pairs_destroy(sets[i]));
}

void tour_searches(tour *t) {
    bp_sap *sap;
    bp_pairs *out;
    SUCCEEDS(t, bp_sap_create(&t->config, &sap));
    SUCCEEDS(t, bp_pairs_create(&t->config, &out));
    SUCCEEDS(t, bp_sap_cap_kernel(sap, t->kernel));
    CALL(t, bp_sap_kernel(sap));
    NOTED(t, bp_sap_set_margin(sap, -FLT_TRUE_MIN));
    NOTED(t, bp_sap_set_margin(sap, NAN));
    SUCCEEDS(t, bp_sap_set_margin(sap, t->with.input.margin));
    search_floats(t, sap, out);
    use_set(t, out);
    search_doubles(t, sap, out);
    search_mesh(t, sap, out);
    search_spheres(t, sap, NULL, t->with.input.count);
    search_spheres(t, sap, &(bp_periodic_cell){sizeof(bp_periodic_cell), 0, {{7.1}, {1, 7.3}, {0, 2, 9}}}, 200);
    search_dense(t, sap, out);
    search_grid_in_double(t, out);
    search_points(t, sap);
    NOTED(t, bp_sap_set_margin_double(sap, -DBL_TRUE_MIN));
    SUCCEEDS(t, bp_sap_set_margin_double(sap, 1e-40));
    search_by_variance(t, sap, out);
    SUCCEEDS(t, bp_sap_trim(sap));
    CALL(t, bp_pairs_destroy(out));
    CALL(t, bp_sap_destroy(sap));
}
