/* mesh_pairs() and mesh_edges(). */
#include "py_filters.h"
#include "py_searcher.h"
#include "py_shapes.h"

#include <string.h>

/* The fields of a Mesh. */
enum { START, END, FACES, EDGES, VERTEX_FILTERS, EDGE_FILTERS, FACE_FILTERS, FIELDS };

#define FIELD_NAMES(prefix)                                                                                            \
    {                                                                                                                  \
        prefix "start", prefix "end", prefix "faces", prefix "edges", prefix "vertex_filters", prefix "edge_filters",  \
            prefix "face_filters"                                                                                      \
    }

static const char *const argument_names[FIELDS] = FIELD_NAMES("");
static const char *const mesh_names[2][FIELDS] = {FIELD_NAMES("mesh."), FIELD_NAMES("other.")};

static const char *const kind_names[] = {"vertex-face", "edge-edge", "face-face", "vertex-edge", "edge-face", NULL};
static const uint32_t kinds[] = {BP_VERTEX_FACE, BP_EDGE_EDGE, BP_FACE_FACE, BP_VERTEX_EDGE, BP_EDGE_FACE};

typedef struct given_mesh {
    bp_mesh mesh;
    bpy_array vertices[2]; /* at the start and at the end */
} given_mesh;

static bool read_vertices(bpy_call *call, PyObject *const fields[], const char *const names[], given_mesh *out) {
    bpy_array *start = &out->vertices[0], *end = &out->vertices[1];
    if (!bpy_read_two_sets(call, fields, names, "23", out->vertices)) return false;
    if (end->data && end->shape[0] != start->shape[0]) {
        return bpy_refuse_shape(end, "have the shape of start, (%zu, %zu)", start->shape[0], start->shape[1]);
    }
    if (end->data && end->type != start->type && !(bpy_make_doubles(call, start) && bpy_make_doubles(call, end))) {
        return false;
    }
    out->mesh = (bp_mesh){.size = sizeof(bp_mesh),
                          .type = bpy_real_type(start),
                          .dimensions = (uint32_t)start->shape[1],
                          .start = start->data,
                          .end = end->data,
                          .vertex_count = start->shape[0]};
    return true;
}

static bool read_corners(bpy_call *call, PyObject *value, const char *name, const char *width, size_t vertex_count,
                         const void **corners, size_t *count) {
    bpy_array rows;
    if (!bpy_read_indices(call, value, name, 0, (int64_t)vertex_count - 1, &rows) || !bpy_as_rows(&rows, width)) {
        return false;
    }
    *corners = rows.data;
    *count = rows.shape[0];
    return true;
}

/* Leaves them in the pairs of the call's searcher. */
static bool find_edges(bpy_call *call, const bp_mesh *mesh, bpy_settings settings) {
    if (settings.limits.max_pairs / 3 < mesh->face_count) settings.limits.max_pairs = UINT64_MAX;
    bpy_searcher *searcher = bpy_borrow_searcher(call, &settings, 3 * mesh->face_count);
    if (!searcher) return false;
    bp_status status;
    BPY_RUN(&searcher->runner, status, bp_sap_find_edges(searcher->sap, mesh, searcher->pairs));
    return bpy_check(status);
}

static bool derive_edges(bpy_call *call, const bpy_settings *settings, bp_mesh *mesh) {
    if (!find_edges(call, mesh, *settings)) return false;
    const bp_pair_span edges = bp_pairs_span(call->searcher->pairs);
    void *copy = bpy_scratch(call, edges.count, sizeof *edges.data);
    if (!copy) return false;
    if (edges.count > 0) memcpy(copy, edges.data, edges.count * sizeof *edges.data);
    mesh->edges = copy;
    mesh->edge_count = edges.count;
    return true;
}

static bool read_edges(bpy_call *call, PyObject *const fields[], const char *const names[],
                       const bpy_settings *settings, bp_mesh *mesh) {
    const bool are_read = fields[EDGES] == Py_None ? derive_edges(call, settings, mesh)
                                                   : read_corners(call, fields[EDGES], names[EDGES], "2",
                                                                  mesh->vertex_count, &mesh->edges, &mesh->edge_count);
    return are_read &&
           bpy_read_filters(call, fields[EDGE_FILTERS], names[EDGE_FILTERS], mesh->edge_count, &mesh->edge_filters);
}

/* roles names the elements that the mesh brings to the search, such as "edge". */
static bool read_mesh(bpy_call *call, PyObject *record, const char *const names[], const char *roles,
                      const bpy_settings *settings, given_mesh *out) {
    PyObject *fields[FIELDS];
    for (int field = 0; field < FIELDS; field++) fields[field] = PyTuple_GetItem(record, field);
    const bool needs_edges = strstr(roles, "edge");
    const bool needs_faces = strstr(roles, "face") || (needs_edges && fields[EDGES] == Py_None);
    if (needs_faces && fields[FACES] == Py_None) {
        PyErr_Format(PyExc_ValueError, "%s is None, but this kind of search needs it", names[FACES]);
        return false;
    }
    bp_mesh *mesh = &out->mesh;
    return read_vertices(call, fields, names, out) &&
           bpy_read_filters(call, fields[VERTEX_FILTERS], names[VERTEX_FILTERS], mesh->vertex_count,
                            &mesh->vertex_filters) &&
           (!needs_faces || (read_corners(call, fields[FACES], names[FACES], "3", mesh->vertex_count, &mesh->faces,
                                          &mesh->face_count) &&
                             bpy_read_filters(call, fields[FACE_FILTERS], names[FACE_FILTERS], mesh->face_count,
                                              &mesh->face_filters))) &&
           (!needs_edges || read_edges(call, fields, names, settings, mesh));
}

/* From the arguments (mesh, other). A plain tuple holds the arguments of mesh_candidates(). */
static bool read_meshes(bpy_call *call, uint32_t kind, const bpy_settings *settings, given_mesh out[2]) {
    static const char *const roles[][2] = {
        {"vertex", "face"}, {"edge", "edge"}, {"face", "face"}, {"vertex", "edge"}, {"edge", "face"}};
    PyObject *mesh = call->arguments[0], *other = call->arguments[1];
    if (PyTuple_CheckExact(mesh) && PyTuple_Size(mesh) == FIELDS && other == Py_None) {
        return read_mesh(call, mesh, argument_names, kind_names[kind], settings, &out[0]);
    }
    if (!bpy_is_record(mesh, "mesh", bpy_python.mesh, FIELDS)) return false;
    if (other == Py_None) return read_mesh(call, mesh, mesh_names[0], kind_names[kind], settings, &out[0]);
    return bpy_is_record(other, "other", bpy_python.mesh, FIELDS) &&
           read_mesh(call, mesh, mesh_names[0], roles[kind][0], settings, &out[0]) &&
           read_mesh(call, other, mesh_names[1], roles[kind][1], settings, &out[1]) &&
           (out[1].mesh.dimensions == out[0].mesh.dimensions ||
            bpy_refuse_shape(out[1].vertices, "have %u columns, as mesh.start has", out[0].mesh.dimensions));
}

static PyObject *fail(bpy_failure failure, const given_mesh meshes[2]) {
    for (int i = 0; i < 4; i++) {
        const bpy_array *vertices = &meshes[i / 2].vertices[i % 2];
        if (bpy_spoils_row(vertices, failure.error.index, -INFINITY, INFINITY)) {
            return bpy_raise(failure, vertices->name);
        }
    }
    return bpy_raise(failure, NULL);
}

static size_t rows_of(const bp_mesh *mesh) { return mesh->vertex_count + mesh->edge_count + mesh->face_count; }

/* (mesh, other, kind, margin, sort, threads, max_pairs, exchange) */
BPY_FUNCTION(mesh_pairs, 8) {
    uint32_t kind;
    bpy_settings settings;
    given_mesh meshes[2] = {0};
    if (!bpy_read_choice(call->arguments[2], "kind", kind_names, &kind) ||
        !bpy_read_settings(call->arguments + 3, &settings) || !read_meshes(call, kind, &settings, meshes)) {
        return NULL;
    }
    const bp_mesh *first = &meshes[0].mesh, *second = meshes[1].mesh.start ? &meshes[1].mesh : NULL;
    bpy_stream stream = {.exchange = call->arguments[7]};
    if (stream.exchange == Py_False) return PyLong_FromSize_t(first->dimensions);
    bpy_searcher *searcher = bpy_borrow_searcher(call, &settings, rows_of(first) + rows_of(&meshes[1].mesh));
    if (!searcher) return NULL;
    bp_sap *sap = searcher->sap;
    bp_status status;
    PyObject *result;
    if (stream.exchange == Py_None) {
        BPY_RUN(&searcher->runner, status, bp_sap_find_mesh(sap, first, second, kinds[kind], searcher->pairs));
        result = status == BP_OK ? bpy_found_pairs(searcher) : NULL;
    } else {
        stream.runner = &searcher->runner;
        BPY_RUN(stream.runner, status, bp_sap_visit_mesh(sap, first, second, kinds[kind], bpy_stream_pairs, &stream));
        result = bpy_end_stream(&stream, status);
    }
    if (result) return result;
    return fail((bpy_failure){status, bp_sap_error(sap), settings.limits.max_pairs, "iter_mesh_pairs()"}, meshes);
}

/* (faces, max_pairs of the searches, so that they and this can share their memory) */
BPY_FUNCTION(mesh_edges, 2) {
    bp_mesh mesh = {.size = sizeof mesh};
    bpy_settings settings = {.limits.threads = 1};
    if (!bpy_read_count(call->arguments[1], "max_pairs", 1, UINT64_MAX, &settings.limits.max_pairs) ||
        !read_corners(call, call->arguments[0], "faces", "3", UINT32_MAX, &mesh.faces, &mesh.face_count)) {
        return NULL;
    }
    const uint32_t *corners = mesh.faces;
    uint32_t highest = 0;
    for (size_t i = 0; i < 3 * mesh.face_count; i++) highest = corners[i] > highest ? corners[i] : highest;
    mesh.vertex_count = (size_t)highest + 1;
    return find_edges(call, &mesh, settings) ? bpy_found_pairs(call->searcher) : NULL;
}

PyMethodDef bpy_mesh_functions[] = {BPY_PUBLIC(mesh_pairs), BPY_PUBLIC(mesh_edges), {0}};
