/* The leg through the helpers that make boxes, and through the grid. */
#include "tour.h"

#include <float.h>
#include <math.h>

enum { SAMPLES = 16, SECTORS = 8 };

/* Turned, moved, and with the last row that a general inverse leaves. */
static const float pose[16] = {0.6F, 0.8F, 0, 1e-8F, -0.8F, 0.6F, 0, 0, 0, 0, 1, 0, 0.1F, 1e-40F, 0, 0.9999999F};

static void make_boxes(tour *t, const bp_aabb *box, size_t i) {
    const luggage *with = &t->with;
    const double origin[3] = {0.1, 1e-310, 0};
    bp_aabb out[5];
    memset(out, 0, sizeof out);
    SUCCEEDS(t, bp_aabb_from_sphere(with->spheres[i].center, with->spheres[i].radius, &out[0]));
    SUCCEEDS(t, bp_aabb_from_doubles(&with->doubles[6 * i], &with->doubles[6 * i + 3], origin, &out[1]));
    NOTED(t, bp_aabb_grow(box, with->input.margin, &out[2]));
    NOTED(t, bp_aabb_sweep(box, &with->moved[i], &out[3]));
    NOTED(t, bp_aabb_transform(box, pose, &out[4]));
    note_bytes(t, out, sizeof out);
}

static void make_arrays(tour *t) {
    bp_aabb out[3][SAMPLES];
    SUCCEEDS(t, bp_aabbs_from_spheres(t->with.spheres, SAMPLES, out[0]));
    SUCCEEDS(t, bp_aabbs_from_doubles(t->with.doubles, SAMPLES, NULL, out[1]));
    SUCCEEDS(t, bp_aabbs_transform(t->with.moved, SAMPLES, pose, 1, out[2]));
    note_bytes(t, out, sizeof out);
}

static void read_grid(tour *t, const bp_octgrid *grid) {
    float view[16];
    float boundaries[3];
    size_t counts[SECTORS];
    bp_id_span members;
    CALL(t, bp_octgrid_view(grid, view));
    note_bytes(t, view, sizeof view);
    CALL(t, bp_octgrid_boundaries(grid, boundaries));
    note_bytes(t, boundaries, sizeof boundaries);
    CALL(t, bp_octgrid_counts(grid, counts));
    note_bytes(t, counts, sizeof counts);
    CALL(t, members = bp_octgrid_members(grid, 0));
    note_bytes(t, members.data, members.count * sizeof *members.data);
    for (size_t i = 0; i < SAMPLES; i++) {
        NOTED(t, bp_octgrid_sector(grid, t->with.spheres[i].center));
        NOTED(t, bp_octgrid_box_sectors(grid, i));
    }
}

static void search_grid(tour *t, bp_octgrid *grid, uint32_t flags) {
    const scene *input = &t->with.input;
    bp_pairs *pairs;
    SUCCEEDS(t, bp_pairs_create(&t->config, &pairs));
    SUCCEEDS(t, bp_octgrid_set_flags(grid, flags));
    CALL(t, bp_octgrid_reset(grid));
    SUCCEEDS(t, bp_octgrid_find(grid, input->boxes, input->filters, input->count, pairs));
    note_pairs(t, bp_pairs_span(pairs));
    read_grid(t, grid);
    NOTED(t, bp_octgrid_find(grid, &(bp_aabb){{NAN}, {0}}, NULL, 1, pairs));
    NOTED(t, bp_octgrid_error(grid).index);
    CALL(t, bp_pairs_destroy(pairs));
}

static void tour_grid(tour *t) {
    const float eye[3] = {0.1F, 1e-40F, 0};
    const float target[3] = {3, 5, 7};
    const float up[3] = {0, 1, 0};
    bp_octgrid *grid;
    SUCCEEDS(t, bp_octgrid_create(&t->config, &grid));
    SUCCEEDS(t, bp_octgrid_cap_kernel(grid, t->kernel));
    CALL(t, bp_octgrid_kernel(grid));
    SUCCEEDS(t, bp_octgrid_set_seed(grid, 1));
    NOTED(t, bp_octgrid_set_jitter(grid, -FLT_TRUE_MIN));
    NOTED(t, bp_octgrid_set_jitter(grid, NAN));
    SUCCEEDS(t, bp_octgrid_set_jitter(grid, t->with.input.margin));
    SUCCEEDS(t, bp_octgrid_set_margin(grid, t->with.input.margin));
    NOTED(t, bp_octgrid_set_view(grid, (float[16]){NAN}));
    SUCCEEDS(t, bp_octgrid_set_view(grid, pose));
    search_grid(t, grid, 0);
    SUCCEEDS(t, bp_octgrid_look_at(grid, eye, target, up, BP_RIGHT_HANDED));
    search_grid(t, grid, BP_BY_CENTER);
    SUCCEEDS(t, bp_octgrid_trim(grid));
    CALL(t, bp_octgrid_destroy(grid));
}

void tour_boxes(tour *t) {
    for (size_t i = 0; i < SAMPLES; i++) make_boxes(t, &t->with.input.boxes[i], i);
    make_boxes(t, &(bp_aabb){{NAN}, {0}}, 0);
    make_boxes(t, &(bp_aabb){{FLT_TRUE_MIN}, {0}}, 0);
    make_arrays(t);
    tour_grid(t);
}
