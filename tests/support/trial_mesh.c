#include "require.h"
#include "trials.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Vertices, edges or faces. */
typedef struct element_set {
    size_t count, corner_count;
    uint32_t *corners;
    void *indices; /* the same, as the caller holds them */
    bp_filter *filters;
    double *boxes;
} element_set;

typedef struct mesh_case {
    bp_mesh mesh;
    double *positions[2];
    packed_rows rows[2];
    element_set kinds[3];
    bool has_nan;
} mesh_case;

/* A walk that drifts and folds back, so that vertices with near numbers are near, and some others too. */
static void draw_positions(trial_run *run, trial_scale scale, mesh_case *made) {
    const size_t dimensions = made->mesh.dimensions;
    const size_t total = made->mesh.vertex_count * dimensions;
    const bool with_gaps = one_in(&run->rng, 3);
    for (size_t moment = 0; moment < 2; moment++) made->positions[moment] = new_array(total, sizeof(double));
    for (size_t i = 0; i < total; i++) {
        const double before = i < 40 * dimensions || i / dimensions % 40 == 0
                                  ? scale.offset + draw_length(&run->rng, scale, 20)
                                  : made->positions[0][i - dimensions];
        made->positions[0][i] = before - scale.unit + draw_length(&run->rng, scale, 2.5);
        made->positions[1][i] = made->positions[0][i] + draw_length(&run->rng, scale, 1.2);
    }
    for (size_t moment = 0; moment < 2; moment++)
        made->rows[moment] =
            pack_rows(run, made->positions[moment], made->mesh.vertex_count, dimensions, made->mesh.type, with_gaps);
    made->mesh.start = made->rows[0].data;
    made->mesh.end = one_in(&run->rng, 4) ? NULL : made->rows[1].data;
    made->mesh.stride = made->rows[0].stride;
    if (!made->mesh.end) memcpy(made->positions[1], made->positions[0], total * sizeof(double));
    for (size_t i = 0; i < total; i++) made->has_nan |= isnan(made->positions[0][i]) || isnan(made->positions[1][i]);
}

static void bound(const mesh_case *made, element_set *set) {
    const size_t dimensions = made->mesh.dimensions;
    set->boxes = new_array(2 * set->count * dimensions, sizeof(double));
    for (size_t i = 0; i < set->count * dimensions; i++) {
        double *low = &set->boxes[i / dimensions * 2 * dimensions + i % dimensions];
        low[0] = INFINITY;
        low[dimensions] = -INFINITY;
        for (size_t k = 0; k < 2 * set->corner_count; k++) {
            const uint32_t vertex = set->corners[i / dimensions * set->corner_count + k / 2];
            low[0] = fmin(low[0], made->positions[k % 2][vertex * dimensions + i % dimensions]);
            low[dimensions] = fmax(low[dimensions], made->positions[k % 2][vertex * dimensions + i % dimensions]);
        }
    }
}

static element_set draw_elements(trial_run *run, const mesh_case *made, size_t corner_count) {
    const size_t vertex_count = made->mesh.vertex_count;
    element_set set = {.count = corner_count == 1 || vertex_count == 0 ? vertex_count : draw_count(run),
                       .corner_count = corner_count};
    const size_t total = set.count * corner_count;
    set.corners = new_sequence(0, total);
    set.indices = new_array(total, made->mesh.index_size);
    for (size_t i = 0, first = 0; corner_count > 1 && i < total; i++) {
        if (i % corner_count == 0) first = random_below(&run->rng, vertex_count);
        set.corners[i] = (uint32_t)((first + random_below(&run->rng, 4)) % vertex_count);
        if (made->mesh.index_size == 2) ((uint16_t *)set.indices)[i] = (uint16_t)set.corners[i];
        if (made->mesh.index_size == 4) ((uint32_t *)set.indices)[i] = set.corners[i];
        if (made->mesh.index_size == 8) ((uint64_t *)set.indices)[i] = set.corners[i];
    }
    set.filters = draw_filters(&run->rng, set.count);
    bound(made, &set);
    return set;
}

static mesh_case draw_mesh(trial_run *run, trial_scale scale, uint32_t dimensions) {
    mesh_case made = {.mesh = {.size = sizeof(bp_mesh), .dimensions = dimensions, .vertex_count = draw_count(run)}};
    made.mesh.type = one_in(&run->rng, 2) ? BP_FLOAT : BP_DOUBLE;
    made.mesh.index_size = 2U << random_below(&run->rng, 3);
    draw_positions(run, scale, &made);
    for (size_t kind = 0; kind < 3; kind++) made.kinds[kind] = draw_elements(run, &made, kind + 1);
    made.mesh.vertex_filters = made.kinds[0].filters;
    made.mesh.edges = made.kinds[1].indices;
    made.mesh.edge_count = made.kinds[1].count;
    made.mesh.edge_filters = made.kinds[1].filters;
    made.mesh.faces = made.kinds[2].indices;
    made.mesh.face_count = made.kinds[2].count;
    made.mesh.face_filters = made.kinds[2].filters;
    return made;
}

static void free_mesh(mesh_case *made) {
    for (size_t moment = 0; moment < 2; moment++) {
        free(made->positions[moment]);
        free(made->rows[moment].data);
    }
    for (element_set *set = made->kinds; set < made->kinds + 3; set++) {
        free(set->corners);
        free(set->indices);
        free(set->filters);
        free(set->boxes);
    }
}

static bool share_a_vertex(const element_set *first, size_t a, const element_set *second, size_t b) {
    for (size_t i = 0; i < first->corner_count * second->corner_count; i++)
        if (first->corners[a * first->corner_count + i / second->corner_count] ==
            second->corners[b * second->corner_count + i % second->corner_count])
            return true;
    return false;
}

static const size_t elements_of[][2] = {[BP_VERTEX_FACE] = {0, 2},
                                        [BP_EDGE_EDGE] = {1, 1},
                                        [BP_FACE_FACE] = {2, 2},
                                        [BP_VERTEX_EDGE] = {0, 1},
                                        [BP_EDGE_FACE] = {1, 2}};

static pair_list pair_elements(const mesh_case *first, const mesh_case *second, uint32_t kind, double margin) {
    const element_set *of_a = &first->kinds[elements_of[kind][0]];
    const element_set *of_b = &second->kinds[elements_of[kind][1]];
    const size_t dimensions = first->mesh.dimensions;
    const bool in_float = first->mesh.type == BP_FLOAT && second->mesh.type == BP_FLOAT;
    pair_list pairs = {0};
    for (uint32_t a = 0; a < of_a->count; a++)
        for (uint32_t b = of_a == of_b ? a + 1 : 0; b < of_b->count; b++)
            if (rows_overlap(&of_a->boxes[2 * dimensions * a], &of_b->boxes[2 * dimensions * b], dimensions, margin,
                             in_float) &&
                may_pair_at(of_a->filters, a, of_b->filters, b) &&
                !(first == second && share_a_vertex(of_a, a, of_b, b)))
                list_append(&pairs, a, b);
    return pairs;
}

static void check_edges(trial_run *run, const mesh_case *made) {
    const element_set *faces = &made->kinds[2];
    bp_status status;
    do status = bp_sap_find_edges(run->sap, &made->mesh, run->pairs);
    while (must_retry(run, status));
    REQUIRE_OK(status);
    pair_list sides = {0};
    for (size_t i = 0; i < 3 * faces->count; i++) {
        const uint32_t from = faces->corners[i];
        const uint32_t to = faces->corners[i - i % 3 + (i + 1) % 3];
        list_append(&sides, from < to ? from : to, from < to ? to : from);
    }
    list_sort(&sides);
    pair_list edges = {0};
    for (size_t i = 0; i < sides.count; i++)
        if (i == 0 || !same_bytes(&sides.data[i], &sides.data[i - 1], sizeof(bp_pair)))
            list_append(&edges, sides.data[i].a, sides.data[i].b);
    check_delivery(run, SORTED, &sides, &edges);
}

size_t try_mesh(trial_run *run) {
    const trial_scale scale = draw_scale(&run->rng);
    const uint32_t dimensions = one_in(&run->rng, 4) ? 2 : 3;
    const size_t mesh_count = one_in(&run->rng, 3) ? 2 : 1;
    mesh_case meshes[2];
    for (size_t i = 0; i < mesh_count; i++) meshes[i] = draw_mesh(run, scale, dimensions);
    const mesh_case *last = &meshes[mesh_count - 1];
    static const uint32_t kinds[] = {BP_VERTEX_FACE, BP_EDGE_EDGE, BP_FACE_FACE, BP_VERTEX_EDGE, BP_EDGE_FACE};
    const uint32_t kind = kinds[random_below(&run->rng, COUNT_OF(kinds))];
    const double margin = one_in(&run->rng, 3) ? fmin(scale.unit / 2, FLT_MAX) : 0;
    const delivery way = draw_settings(run, margin);
    check_edges(run, last);

    const bp_mesh *second = mesh_count == 2 ? &last->mesh : NULL;
    pair_list streamed = {0};
    bp_status status;
    do {
        streamed.count = 0;
        status = way == STREAMED ? bp_sap_visit_mesh(run->sap, &meshes[0].mesh, second, kind, collect_pairs, &streamed)
                                 : bp_sap_find_mesh(run->sap, &meshes[0].mesh, second, kind, run->pairs);
    } while (must_retry(run, status));

    REQUIRE_EQUAL(status, meshes[0].has_nan || last->has_nan ? BP_ERR_BOX : BP_OK);
    REQUIRE(way == STREAMED || (bp_pairs_kind(run->pairs) == BP_PAIRS_BETWEEN) ==
                                   (second || elements_of[kind][0] != elements_of[kind][1]));
    pair_list expected = status == BP_OK ? pair_elements(&meshes[0], last, kind, margin) : (pair_list){0};
    for (size_t i = 0; i < mesh_count; i++) free_mesh(&meshes[i]);
    return check_delivery(run, way, &streamed, &expected);
}
