/* The calls of bp/sap.h, bp/arrays.h, bp/neighbors.h, bp/mesh.h and bp/octgrid.h; see calls.c. */
#include "suites/calls.h"

#include <math.h>

static int BP_CALL ignore_neighbors(void *user, const bp_neighbor_span *batch) {
    (void)user, (void)batch;
    return 1;
}

static int BP_CALL ignore_vectors(void *user, const bp_neighbor_span *batch, const double *vectors) {
    (void)vectors;
    return ignore_neighbors(user, batch);
}

static void time_sweep(const inputs *in, bp_sap *sap, bp_pairs *pairs) {
    const uint32_t n = in->n, half = n / 2;
    TIME(bp_sap_find, n, NOTHING, sap, in->boxes, NULL, n, pairs);
    TIME(bp_sap_visit, n, NOTHING, sap, in->boxes, NULL, n, ignore_pairs, NULL);
    TIME(bp_sap_find_between, n, NOTHING, sap, in->boxes, NULL, half, in->boxes + half, NULL, n - half, pairs);
    TIME(bp_sap_visit_between, n, NOTHING, sap, in->boxes, NULL, half, in->boxes + half, NULL, n - half, ignore_pairs,
         NULL);
    TIME(bp_sap_find_boxes, n, NOTHING, sap, &in->doubles, NULL, pairs);
    TIME(bp_sap_visit_boxes, n, NOTHING, sap, &in->doubles, NULL, ignore_pairs, NULL);
    TIME_PLAIN(bp_sap_set_axis, sap, BP_AXIS_AUTO);
    TIME_PLAIN(bp_sap_next_axis, sap);
    TIME_PLAIN(bp_sap_variances, sap, in->out);
    TIME_PLAIN(bp_sap_set_flags, sap, 0);
    TIME_PLAIN(bp_sap_set_margin, sap, 0);
    TIME_PLAIN(bp_sap_set_margin_double, sap, 0);
    TIME_PLAIN(bp_sap_cap_kernel, sap, BP_KERNEL_BEST);
    TIME_PLAIN(bp_sap_kernel, sap);
    TIME_PLAIN(bp_sap_error, sap);
    TIME(bp_sap_trim, 1, MUST(bp_sap_visit(sap, in->boxes, NULL, n, ignore_pairs, NULL)), sap);
}

static void time_neighbors(const inputs *in, bp_sap *sap) {
    const uint32_t n = in->n;
    const bp_sphere_array points = {.size = sizeof points, .centers = in->points, .count = n};
    bp_sphere_array spheres = points;
    spheres.radius = in->size / 2;
    const bp_neighbor_search search = {.size = sizeof search, .flags = BP_WITH_VECTORS, .first = &spheres};
    bp_neighbors *found = NULL;
    bp_neighbor_lists lists;
    TIME(bp_neighbors_create, 1, bp_neighbors_destroy(found), NULL, &found);
    TIME(bp_sap_find_spheres, n, NOTHING, sap, &spheres, NULL, NULL, found);
    TIME(bp_sap_visit_spheres, n, NOTHING, sap, &spheres, NULL, NULL, ignore_neighbors, NULL);
    TIME(bp_sap_find_neighbors, n, NOTHING, sap, &search, found);
    TIME(bp_sap_visit_neighbors, n, NOTHING, sap, &search, ignore_vectors, NULL);
    TIME(bp_sap_find_nearest, n, NOTHING, sap, &points, NULL, NULL, 8, INFINITY, &(bp_nearest_points){.ids = in->out});
    TIME(bp_neighbors_lists, n, MUST(bp_sap_find_spheres(sap, &spheres, NULL, NULL, found)), found, BP_SIDE_FIRST,
         &lists);
    TIME_PLAIN(bp_neighbors_span, found);
    TIME_PLAIN(bp_neighbors_vectors, found);
    TIME_PLAIN(bp_neighbors_error, found);
    TIME(bp_neighbors_trim, 1, MUST(bp_sap_find_spheres(sap, &spheres, NULL, NULL, found)), found);
    bp_neighbors_destroy(found);
    TIME_PASSES(bp_neighbors_destroy, 1, MUST(bp_neighbors_create(NULL, &found)), bp_neighbors_destroy(found));
}

/* Each box is a triangle of its two corners and its centre. */
static void time_meshes(const inputs *in, bp_sap *sap, bp_pairs *pairs) {
    const uint32_t n = in->n;
    float(*vertices)[3] = in->out;
    uint32_t *corners = must_count_to(3 * n);
    for (uint32_t i = 0; i < n; i++)
        for (int axis = 0; axis < 3; axis++) {
            vertices[3 * i][axis] = in->boxes[i].min[axis];
            vertices[3 * i + 1][axis] = in->boxes[i].max[axis];
            vertices[3 * i + 2][axis] = in->points[i][axis];
        }
    const bp_mesh mesh = {
        .size = sizeof mesh, .start = vertices, .vertex_count = 3 * n, .faces = corners, .face_count = n};
    TIME(bp_sap_find_mesh, n, NOTHING, sap, &mesh, NULL, BP_FACE_FACE, pairs);
    TIME(bp_sap_visit_mesh, n, NOTHING, sap, &mesh, NULL, BP_FACE_FACE, ignore_pairs, NULL);
    TIME(bp_sap_find_edges, n, NOTHING, sap, &mesh, pairs);
    free(corners);
}

static void time_grid(const inputs *in, bp_pairs *pairs) {
    const float eye[3] = {1, 2, 3}, target[3] = {0}, up[3] = {0, 1, 0};
    const double double_eye[3] = {1, 2, 3}, double_target[3] = {0}, double_up[3] = {0, 1, 0};
    float view[16];
    double double_view[16];
    bp_octgrid *grid = NULL;
    TIME(bp_octgrid_create, 1, bp_octgrid_destroy(grid), NULL, &grid);
    TIME_PLAIN(bp_octgrid_look_at, grid, eye, target, up, BP_RIGHT_HANDED);
    TIME_PLAIN(bp_octgrid_look_at_double, grid, double_eye, double_target, double_up, BP_RIGHT_HANDED);
    TIME_PLAIN(bp_octgrid_view, grid, view);
    TIME_PLAIN(bp_octgrid_view_double, grid, double_view);
    TIME_PLAIN(bp_octgrid_set_view, grid, view);
    TIME_PLAIN(bp_octgrid_set_view_double, grid, double_view);
    TIME_PLAIN(bp_octgrid_set_jitter, grid, 1);
    TIME_PLAIN(bp_octgrid_set_jitter_double, grid, 1);
    TIME_PLAIN(bp_octgrid_set_seed, grid, 1);
    TIME_PLAIN(bp_octgrid_set_flags, grid, 0);
    TIME_PLAIN(bp_octgrid_set_margin, grid, 0);
    TIME_PLAIN(bp_octgrid_set_margin_double, grid, 0);
    TIME_PLAIN(bp_octgrid_cap_kernel, grid, BP_KERNEL_BEST);
    TIME_PLAIN(bp_octgrid_kernel, grid);
    TIME_PLAIN(bp_octgrid_reset, grid);
    TIME(bp_octgrid_find_boxes, in->n, NOTHING, grid, &in->doubles, pairs);
    TIME(bp_octgrid_find, in->n, NOTHING, grid, in->boxes, NULL, in->n, pairs);
    TIME_PLAIN(bp_octgrid_boundaries, grid, view);
    TIME_PLAIN(bp_octgrid_boundaries_double, grid, double_view);
    TIME_PLAIN(bp_octgrid_sector, grid, in->points[0]);
    TIME_PLAIN(bp_octgrid_sector_double, grid, in->rows[0]);
    TIME_PLAIN(bp_octgrid_counts, grid, in->out);
    TIME_PLAIN(bp_octgrid_box_sectors, grid, 0);
    TIME_PLAIN(bp_octgrid_members, grid, i % 8);
    TIME_PLAIN(bp_octgrid_error, grid);
    TIME(bp_octgrid_trim, 1, MUST(bp_octgrid_find(grid, in->boxes, NULL, in->n, pairs)), grid);
    bp_octgrid_destroy(grid);
    TIME_PASSES(bp_octgrid_destroy, 1, MUST(bp_octgrid_create(NULL, &grid)), bp_octgrid_destroy(grid));
}

void time_searches(const inputs *in) {
    bp_sap *sap = NULL;
    bp_pairs *pairs;
    MUST(bp_pairs_create(NULL, &pairs));
    TIME(bp_sap_create, 1, bp_sap_destroy(sap), NULL, &sap);
    time_sweep(in, sap, pairs);
    time_neighbors(in, sap);
    time_meshes(in, sap, pairs);
    time_grid(in, pairs);
    bp_sap_destroy(sap);
    TIME_PASSES(bp_sap_destroy, 1, MUST(bp_sap_create(NULL, &sap)), bp_sap_destroy(sap));
    bp_pairs_destroy(pairs);
}
