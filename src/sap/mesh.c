/* Searching meshes: their elements' swept boxes, and a sieve for the pairs that share a vertex. */
#include "base/float_mode.h"
#include "base/geometry.h"
#include "mesh/hubs.h"
#include "sap/run.h"

static const uint32_t corners_by_kind[][2] = {
    [BP_VERTEX_FACE] = {BP_VERTEX_CORNERS, BP_FACE_CORNERS}, [BP_EDGE_EDGE] = {BP_EDGE_CORNERS, BP_EDGE_CORNERS},
    [BP_FACE_FACE] = {BP_FACE_CORNERS, BP_FACE_CORNERS},     [BP_VERTEX_EDGE] = {BP_VERTEX_CORNERS, BP_EDGE_CORNERS},
    [BP_EDGE_FACE] = {BP_EDGE_CORNERS, BP_FACE_CORNERS},
};

static bool is_between(const bp_mesh *second, uint32_t kind) {
    return second || (kind != BP_EDGE_EDGE && kind != BP_FACE_FACE);
}

/* What a and what b are. */
typedef struct mesh_sides {
    bp_mesh_input meshes[2];
    bp_elements elements[2];
    bp_layout layout;
} mesh_sides;

static bp_status read_mesh(bp_context *context, const bp_mesh *given, bool is_second, bp_mesh_input *out) {
    const bp_status status = bp_mesh_read(context, given, is_second, out);
    return status == BP_OK ? bp_mesh_check_vertices(out) : status;
}

static bp_status prepare_side(bp_sap *sap, mesh_sides *sides, size_t side, uint32_t corner_count) {
    const bp_mesh_input *mesh = &sides->meshes[side];
    const bp_status status = bp_mesh_elements(mesh, corner_count, &sap->corners[side], &sides->elements[side]);
    if (status != BP_OK) return status;
    return bp_mesh_boxes(mesh, &sides->elements[side], &sap->boxes[side], &sides->layout.sets[side]);
}

static bp_status prepare_sides(bp_sap *sap, const bp_mesh *first, const bp_mesh *second, uint32_t kind,
                               mesh_sides *sides) {
    bp_status status = read_mesh(&sap->context, first, false, &sides->meshes[0]);
    if (status == BP_OK) status = prepare_side(sap, sides, 0, corners_by_kind[kind][0]);
    if (status != BP_OK) return status;
    sides->meshes[1] = sides->meshes[0];
    sides->elements[1] = sides->elements[0];
    if (!is_between(second, kind)) return BP_OK;

    if (second) status = read_mesh(&sap->context, second, true, &sides->meshes[1]);
    if (status == BP_OK) status = prepare_side(sap, sides, 1, corners_by_kind[kind][1]);
    if (status != BP_OK) return status;
    return bp_check_sets(&sap->context,
                         (const uint32_t[]){sides->meshes[0].mesh.dimensions, sides->meshes[1].mesh.dimensions},
                         (const size_t[]){sides->elements[0].count, sides->elements[1].count});
}

static BP_NOINLINE bp_status search_meshes(bp_sap *sap, const bp_mesh *first, const bp_mesh *second, uint32_t kind,
                                           const bp_sink *sink) {
    if (kind > BP_EDGE_FACE || corners_by_kind[kind][0] == 0)
        return bp_fail(&sap->context, BP_ERR_ARGUMENT, "unknown kind of mesh search");
    mesh_sides sides = {.layout.dimensions = BP_AXES};
    bp_status status = bp_sap_check(sap, sink);
    if (status == BP_OK) status = prepare_sides(sap, first, second, kind, &sides);
    if (status != BP_OK) return status;
    /* A vertex is in no more pairs than it has elements. */
    if (!second && sides.elements[0].corner_count > BP_VERTEX_CORNERS &&
        !bp_group_by_hubs(&sap->context.heap, sides.meshes[0].mesh.vertex_count, sides.elements,
                          is_between(NULL, kind) ? 2 : 1, &sap->members, &sap->filters))
        return bp_fail_memory(&sap->context);

    const bp_box_set sets[2] = {{NULL, sides.elements[0].filters, sides.elements[0].count},
                                {NULL, sides.elements[1].filters, sides.elements[1].count}};
    bp_request request = bp_sap_request(sap, &sets[0], is_between(second, kind) ? &sets[1] : NULL, sink);
    bp_sap_use_rows(sap, &request, &sides.layout);
    const bp_adjacency adjacency = {bp_sap_sieves(sap, bp_source_count(&request.source)), sides.elements};
    request.sieve = second ? NULL : bp_drop_adjacent;
    request.sieve_user = &adjacency;
    return bp_sap_run(sap, &request);
}

static bp_status enter_meshes(bp_sap *sap, const bp_mesh *first, const bp_mesh *second, uint32_t kind, bp_sink sink) {
    const bool switched = bp_mode_enter();
    const bp_status status = sap ? search_meshes(sap, first, second, kind, &sink) : BP_ERR_ARGUMENT;
    bp_mode_leave(switched);
    return bp_sink_close(sap, &sink, status);
}

bp_status BP_CALL bp_sap_find_mesh(bp_sap *sap, const bp_mesh *first, const bp_mesh *second, uint32_t kind,
                                   bp_pairs *out) {
    return enter_meshes(sap, first, second, kind, bp_sink_into(out, is_between(second, kind)));
}

bp_status BP_CALL bp_sap_visit_mesh(bp_sap *sap, const bp_mesh *first, const bp_mesh *second, uint32_t kind,
                                    bp_pair_visitor visit, void *user) {
    return enter_meshes(sap, first, second, kind, (bp_sink){NULL, 0, visit, user});
}

static bp_status list_edges(bp_sap *sap, const bp_mesh *mesh, const bp_sink *sink) {
    if (!sink->list) return bp_fail(&sap->context, BP_ERR_ARGUMENT, "the output is NULL");
    bp_mesh_input input;
    bp_elements faces;
    bp_status status = bp_mesh_read(&sap->context, mesh, false, &input);
    if (status != BP_OK) return status;
    input.mesh.face_filters = NULL;
    status = bp_mesh_elements(&input, BP_FACE_CORNERS, &sap->corners[0], &faces);
    if (status != BP_OK) return status;
    if (!bp_list_face_sides(&faces, sink->list)) return bp_fail_memory(&sap->context);
    const uint32_t limit = (uint32_t)input.mesh.vertex_count;
    status = bp_search_sort(&sap->search, sink->list, (bp_pair){limit, limit});
    bp_drop_repeated_sides(sink->list);
    return status == BP_OK && sink->list->count > sink->max_pairs ? bp_fail_pair_limit(&sap->context) : status;
}

bp_status BP_CALL bp_sap_find_edges(bp_sap *sap, const bp_mesh *mesh, bp_pairs *out) {
    const bp_sink sink = bp_sink_into(out, true);
    return bp_sink_close(sap, &sink, sap ? list_edges(sap, mesh, &sink) : BP_ERR_ARGUMENT);
}
