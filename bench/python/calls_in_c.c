/* The calls of calls.py as a C program makes them: with ids in 32 bits, and into outputs that it keeps. */
#include <bp/bp.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { K = 8 };

/* The fields of calls.Scene, whose rows the calls take count of. */
typedef struct scene {
    size_t count, world_count;
    double cutoff;
    const double *points, *boxes, *moved, *directions, *cell, *planes, *matrix;
    const uint32_t *ids, *new_ids, *id_pairs, *faces;
} scene;

static scene s;
static bp_world *world;
static bp_sap *sap;
static bp_octgrid *grid;
static bp_pairs *pairs, *edges;
static bp_neighbors *neighbors;
static bp_hits *hits;
static void *output;
static size_t output_size, saved_size;
static unsigned frame;

static bp_box_array boxes(const double *rows, size_t count) {
    return (bp_box_array){.size = sizeof(bp_box_array), .type = BP_DOUBLE, .boxes = rows, .count = count};
}

static bp_sphere_array spheres(double radius) {
    return (bp_sphere_array){
        .size = sizeof(bp_sphere_array), .type = BP_DOUBLE, .radius = radius, .centers = s.points, .count = s.count};
}

static bp_status make_world(size_t count, bp_world **out) {
    const bp_box_array all = boxes(s.boxes, count);
    return bp_world_create_typed(NULL, BP_DOUBLE, 3, out) | bp_world_add_boxes(*out, s.ids, &all);
}

bp_status open_scene(const scene *given) {
    s = *given;
    frame = 0;
    output_size = 256 * s.world_count;
    output = malloc(output_size);
    return bp_sap_create(NULL, &sap) | bp_octgrid_create(NULL, &grid) | bp_pairs_create(NULL, &pairs) |
           bp_pairs_create(NULL, &edges) | bp_neighbors_create(NULL, &neighbors) | bp_hits_create(NULL, &hits) |
           make_world(s.world_count, &world);
}

void close_scene(void) {
    bp_world_destroy(world);
    bp_sap_destroy(sap);
    bp_octgrid_destroy(grid);
    bp_pairs_destroy(pairs);
    bp_pairs_destroy(edges);
    bp_neighbors_destroy(neighbors);
    bp_hits_destroy(hits);
    free(output);
}

static int BP_CALL ignore_pairs(void *user, const bp_pair *batch, size_t count) { return !user && batch && count; }

static bp_status overlaps(void) {
    return bp_sap_find_boxes(sap, (bp_box_array[]){boxes(s.boxes, s.count)}, NULL, pairs);
}

static bp_status iter_overlaps(void) {
    return bp_sap_visit_boxes(sap, (bp_box_array[]){boxes(s.boxes, s.count)}, NULL, ignore_pairs, NULL);
}

static bp_status grid_find(void) {
    return bp_octgrid_find_boxes(grid, (bp_box_array[]){boxes(s.boxes, s.count)}, pairs);
}

static bp_status grid_sectors(void) {
    for (size_t i = 0; i < s.count; i++) ((uint32_t *)output)[i] = bp_octgrid_sector_double(grid, s.points + 3 * i);
    return BP_OK;
}

static bp_status find_neighbors(uint32_t flags, const bp_periodic_cell *cell) {
    const bp_sphere_array points = spheres(s.cutoff / 2);
    const bp_neighbor_search search = {
        .size = sizeof search, .flags = flags | BP_WITH_SHIFTS | BP_WITH_DISTANCES, .first = &points, .cells = cell};
    return bp_sap_find_neighbors(sap, &search, neighbors);
}

static bp_status half_lists(void) { return find_neighbors(0, NULL); }

static bp_status full_lists(void) {
    bp_neighbor_lists lists;
    return find_neighbors(BP_FULL_LISTS, NULL) | bp_neighbors_lists(neighbors, BP_SIDE_FIRST, &lists);
}

static bp_status atom_lists(void) {
    bp_periodic_cell cell = {.size = sizeof cell};
    memcpy(cell.vectors, s.cell, sizeof cell.vectors);
    return find_neighbors(BP_FULL_LISTS | BP_BELOW_REACH | BP_WITH_VECTORS, &cell);
}

static bp_status nearest(void) {
    double *distances = output;
    const bp_nearest_points out = {(uint32_t *)(distances + K * s.count), NULL, distances};
    return bp_sap_find_nearest(sap, (bp_sphere_array[]){spheres(0)}, NULL, NULL, K, INFINITY, &out);
}

static bp_mesh mesh(void) {
    return (bp_mesh){.size = sizeof(bp_mesh),
                     .type = BP_DOUBLE,
                     .start = s.points,
                     .vertex_count = s.count,
                     .faces = s.faces,
                     .face_count = s.count};
}

static bp_status mesh_edges(void) { return bp_sap_find_edges(sap, (bp_mesh[]){mesh()}, edges); }
static bp_status mesh_pairs(void) { return bp_sap_find_mesh(sap, (bp_mesh[]){mesh()}, NULL, BP_FACE_FACE, pairs); }

static bp_status mesh_candidates(void) {
    const bp_status status = mesh_edges();
    bp_mesh whole = mesh();
    whole.edges = bp_pairs_span(edges).data;
    whole.edge_count = bp_pairs_span(edges).count;
    return status | bp_sap_find_mesh(sap, &whole, NULL, BP_VERTEX_FACE, pairs) |
           bp_sap_find_mesh(sap, &whole, NULL, BP_EDGE_EDGE, pairs);
}

static bp_status create(void) {
    bp_world *other;
    const bp_status status = make_world(s.count, &other);
    bp_world_destroy(other);
    return status;
}

static bp_status add_and_remove(void) {
    const bp_status status = bp_world_add_boxes(world, s.new_ids, (bp_box_array[]){boxes(s.moved, s.count)});
    return status | bp_world_remove(world, s.new_ids, s.count);
}

static bp_status move(void) {
    return bp_world_move_boxes(world, s.ids, (bp_box_array[]){boxes(frame++ % 2 ? s.boxes : s.moved, s.count)});
}

static bp_status move_and_update(void) { return move() ? BP_ERR_ARGUMENT : bp_world_update(world); }
static bp_status move_and_prepare(void) { return move() ? BP_ERR_ARGUMENT : bp_world_prepare_queries(world); }
static bp_status set_filters(void) { return bp_world_set_filters(world, s.ids, NULL, s.count); }

static bp_status exclude_and_allow(void) {
    const bp_status status = bp_world_exclude(world, (const bp_pair *)s.id_pairs, s.count);
    return status | bp_world_allow(world, (const bp_pair *)s.id_pairs, s.count);
}

static bp_status get_boxes(void) { return bp_world_get_boxes(world, s.ids, output, NULL, s.count); }
static bp_status get_filters(void) { return bp_world_get_boxes(world, s.ids, NULL, output, s.count); }
static bp_status list_ids(void) { return bp_world_ids(world, output, s.world_count, &(size_t){0}); }
static bp_status partners(void) { return bp_world_partners(world, 0, output, s.world_count, &(size_t){0}); }

static bp_status save_and_load(void) {
    bp_world *copy = NULL;
    bp_status status = bp_world_save(world, output, output_size, &saved_size);
    status |= bp_world_load(NULL, output, saved_size, &copy, NULL);
    bp_world_destroy(copy);
    return status;
}

static bp_status ask(uint32_t shape, const double *rows, uint32_t flags, size_t max_hits, double limit) {
    bp_query query = {.size = sizeof query, .shape = shape, .flags = flags, .max_hits = max_hits};
    query.count = shape == BP_SHAPE_PLANES || shape == BP_SHAPE_FRUSTUM ? 1 : s.count;
    query.shapes = (bp_column){rows, query.count, 0};
    if (shape == BP_SHAPE_PLANES) query.plane_count = 6;
    if (shape == BP_SHAPE_RAY || shape == BP_SHAPE_BOX_CAST) query.directions = (bp_column){s.directions, s.count, 0};
    if (limit > 0) query.limits = (bp_column){&limit, 1, 0};
    return bp_world_query(world, &query, hits);
}

static bp_status query(void) { return ask(BP_SHAPE_BOX, s.moved, 0, 0, 0); }
static bp_status query_any(void) { return ask(BP_SHAPE_BOX, s.moved, BP_ANY_HIT, 0, 0); }
static bp_status query_spheres(void) { return ask(BP_SHAPE_SPHERE, s.points, 0, 0, s.cutoff); }
static bp_status query_planes(void) { return ask(BP_SHAPE_PLANES, s.planes, 0, 0, 0); }
static bp_status query_frustum(void) { return ask(BP_SHAPE_FRUSTUM, s.matrix, 0, 0, 0); }
static bp_status raycast(void) { return ask(BP_SHAPE_RAY, s.points, 0, 1, 0); }
static bp_status raycast_any(void) { return ask(BP_SHAPE_RAY, s.points, BP_ANY_HIT, 0, 0); }
static bp_status raycast_all(void) { return ask(BP_SHAPE_RAY, s.points, 0, 0, s.cutoff); }
static bp_status cast_boxes(void) { return ask(BP_SHAPE_BOX_CAST, s.moved, BP_NORMALS, 1, 0); }
static bp_status world_nearest(void) { return ask(BP_SHAPE_NEAREST, s.points, 0, K, 0); }

static const struct {
    const char *name;
    bp_status (*call)(void);
} calls[] = {
    {"overlaps", overlaps},
    {"iter_overlaps", iter_overlaps},
    {"Sweep.find", overlaps},
    {"OctGrid.find", grid_find},
    {"OctGrid.sectors", grid_sectors},
    {"neighbors", half_lists},
    {"neighbor_lists", full_lists},
    {"atoms.neighbor_list", atom_lists},
    {"nearest", nearest},
    {"mesh_edges", mesh_edges},
    {"mesh_pairs", mesh_pairs},
    {"mesh_candidates", mesh_candidates},
    {"World", create},
    {"add, remove", add_and_remove},
    {"move", move},
    {"move, update", move_and_update},
    {"move, prepare_queries", move_and_prepare},
    {"set_filters", set_filters},
    {"exclude, allow", exclude_and_allow},
    {"boxes", get_boxes},
    {"filters", get_filters},
    {"ids", list_ids},
    {"partners", partners},
    {"to_bytes, from_bytes", save_and_load},
    {"query", query},
    {"query_any", query_any},
    {"query_spheres", query_spheres},
    {"query_planes", query_planes},
    {"query_frustum", query_frustum},
    {"raycast", raycast},
    {"raycast_any", raycast_any},
    {"raycast_all", raycast_all},
    {"cast_boxes", cast_boxes},
    {"World.nearest", world_nearest},
};

/* Returns -1 if C has no such call, and otherwise 0 unless one failed. */
int repeat(const char *name, size_t times) {
    for (size_t i = 0; i < sizeof calls / sizeof calls[0]; i++) {
        if (strcmp(calls[i].name, name) != 0) continue;
        bp_status status = BP_OK;
        for (size_t time = 0; time < times; time++) status |= calls[i].call();
        return status;
    }
    return -1;
}
