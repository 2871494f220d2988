#include "mesh/elements.h"

#include "base/check.h"
#include "base/filter.h"
#include "base/geometry.h"
#include "base/tasks.h"

enum { ROWS_PER_TASK = 8192 };

/* A fault's message for the first mesh, and for the second. */
#define IN_EITHER_MESH(fault)                                                                                          \
    { fault, fault ", in the second mesh" }

static const char *const nan_at_start[2] = IN_EITHER_MESH("a vertex of start has a NaN coordinate");
static const char *const nan_at_end[2] = IN_EITHER_MESH("a vertex of end has a NaN coordinate");
static const char *const bad_edge[2] = IN_EITHER_MESH("an edge has an index that is no vertex's");
static const char *const bad_face[2] = IN_EITHER_MESH("a face has an index that is no vertex's");
static const char *const no_edges[2] = IN_EITHER_MESH("a mesh has faces but no edges: bp_sap_find_edges lists them");
static const char *const bad_filter[2] = IN_EITHER_MESH(BP_BAD_FILTER_MESSAGE);

/* ---- Passes over rows ---- */

typedef struct row_pass {
    /* Does some rows. Returns the first that is bad, or SIZE_MAX. */
    size_t (*run)(const struct row_pass *pass, bp_range rows);
    const bp_mesh *mesh;
    const bp_elements *elements;
    const void *from;
    void *to;
} row_pass;

typedef struct shared_pass {
    const row_pass *pass;
    size_t count;
    uint32_t tasks;
    size_t bad_rows[BP_MAX_TASKS];
} shared_pass;

static void BP_CALL run_pass_task(void *job, uint32_t task) {
    shared_pass *work = job;
    work->bad_rows[task] = work->pass->run(work->pass, bp_task_range(work->count, work->tasks, task));
}

static size_t run_pass(const bp_context *context, const row_pass *pass, size_t count) {
    shared_pass work;
    work.pass = pass;
    work.count = count;
    work.tasks = bp_task_count(context, count, BP_SHRINKABLE(ROWS_PER_TASK, 4));
    bp_run_tasks(context, run_pass_task, &work, work.tasks);
    size_t bad = SIZE_MAX;
    for (uint32_t task = 0; task < work.tasks; task++) bad = bp_min_size(bad, work.bad_rows[task]);
    return bad;
}

/* ---- Checking ---- */

bp_status bp_mesh_read(bp_context *context, const bp_mesh *given, bool is_second, bp_mesh_input *out) {
    bp_mesh *mesh = &out->mesh;
    out->context = context;
    out->is_second = is_second;
    bp_status status = bp_read_struct(context, given, mesh, sizeof *mesh, BP_SIZE_THROUGH(bp_mesh, face_filters));
    if (status == BP_OK) status = bp_read_dimensions(context, &mesh->dimensions);
    if (status != BP_OK) return status;
    if (mesh->index_size == 0) mesh->index_size = sizeof(uint32_t);
    if (mesh->index_size != 2 && mesh->index_size != 4 && mesh->index_size != 8)
        return bp_fail(context, BP_ERR_ARGUMENT, "a mesh's index_size is not 2, 4 or 8");
    return bp_check_batch(context, mesh->vertex_count, true);
}

static size_t find_nan(const row_pass *pass, bp_range range) {
    const bp_mesh *mesh = pass->mesh;
    const bp_rows rows = {pass->from, mesh->stride, mesh->type};
    for (size_t i = range.begin; i < range.end; i++) {
        bool has_nan = false;
        for (uint32_t axis = 0; axis < mesh->dimensions; axis++)
            has_nan |= isnan(bp_number_at(bp_row(&rows, i), rows.type, axis)) != 0;
        if (has_nan) return i;
    }
    return SIZE_MAX;
}

static bp_status check_positions(const bp_mesh_input *input, const void *data, const char *const messages[2]) {
    const row_pass pass = {.run = find_nan, .mesh = &input->mesh, .from = data};
    const size_t bad = run_pass(input->context, &pass, input->mesh.vertex_count);
    return bad == SIZE_MAX ? BP_OK : bp_fail_at(input->context, BP_ERR_BOX, messages[input->is_second], bad);
}

bp_status bp_mesh_check_vertices(bp_mesh_input *input) {
    bp_mesh *mesh = &input->mesh;
    bp_rows rows = {mesh->start, mesh->stride, mesh->type};
    bp_status status = bp_read_rows(input->context, &rows, mesh->vertex_count, mesh->dimensions);
    mesh->stride = rows.stride;
    if (status == BP_OK) status = check_positions(input, mesh->start, nan_at_start);
    if (status == BP_OK && mesh->end) status = check_positions(input, mesh->end, nan_at_end);
    return status;
}

static inline uint64_t index_at(const void *indices, uint32_t index_size, size_t i) {
    if (index_size == sizeof(uint32_t)) return ((const uint32_t *)indices)[i];
    return index_size == sizeof(uint16_t) ? ((const uint16_t *)indices)[i] : ((const uint64_t *)indices)[i];
}

BP_INLINE size_t copy_corners(const bp_mesh *mesh, const void *indices, size_t corner_count, bp_range range,
                              bp_corners *out) {
    const uint32_t index_size = mesh->index_size;
    const size_t vertex_count = mesh->vertex_count;
    for (size_t i = range.begin; i < range.end; i++) {
        for (size_t k = 0; k < sizeof out->vertices / sizeof *out->vertices; k++) {
            const size_t place = i * corner_count + bp_min_size(k, corner_count - 1);
            const uint64_t vertex = corner_count == BP_VERTEX_CORNERS ? i : index_at(indices, index_size, place);
            if (vertex >= vertex_count) return i;
            out[i].vertices[k] = (uint32_t)vertex;
        }
    }
    return SIZE_MAX;
}

static size_t read_corners(const row_pass *pass, bp_range range) {
    const uint32_t kind = pass->elements->corner_count;
    if (kind == BP_FACE_CORNERS) return copy_corners(pass->mesh, pass->from, BP_FACE_CORNERS, range, pass->to);
    if (kind == BP_EDGE_CORNERS) return copy_corners(pass->mesh, pass->from, BP_EDGE_CORNERS, range, pass->to);
    return copy_corners(pass->mesh, NULL, BP_VERTEX_CORNERS, range, pass->to);
}

bp_status bp_mesh_elements(const bp_mesh_input *input, uint32_t corner_count, bp_buffer *memory, bp_elements *out) {
    const bp_mesh *mesh = &input->mesh;
    const struct {
        const void *rows;
        size_t count;
        const bp_filter *filters;
    } kinds[BP_FACE_CORNERS] = {{mesh->start, mesh->vertex_count, mesh->vertex_filters},
                                {mesh->edges, mesh->edge_count, mesh->edge_filters},
                                {mesh->faces, mesh->face_count, mesh->face_filters}},
      *kind = &kinds[corner_count - 1];
    const bp_status status = bp_check_batch(input->context, kind->count, kind->rows != NULL);
    if (status != BP_OK) return status;
    if (corner_count == BP_EDGE_CORNERS && !mesh->edges && mesh->face_count > 0)
        return bp_fail(input->context, BP_ERR_ARGUMENT, no_edges[input->is_second]);
    if (!bp_buffer_reserve(&input->context->heap, memory, kind->count, sizeof(bp_corners), 0))
        return bp_fail_memory(input->context);
    for (size_t i = 0; kind->filters && i < kind->count; i++)
        if (!bp_filter_is_valid(&kind->filters[i]))
            return bp_fail_at(input->context, BP_ERR_ARGUMENT, bad_filter[input->is_second], i);
    *out = (bp_elements){corner_count, (uint32_t)kind->count, memory->data, kind->filters};
    const size_t bad =
        run_pass(input->context, &(row_pass){read_corners, mesh, out, kind->rows, memory->data}, out->count);
    if (bad == SIZE_MAX) return BP_OK;
    return bp_fail_at(input->context, BP_ERR_ID,
                      (corner_count == BP_EDGE_CORNERS ? bad_edge : bad_face)[input->is_second], bad);
}

/* ---- Boxes ---- */

BP_INLINE void store_number(void *numbers, uint32_t type, size_t index, double value) {
    if (type == BP_DOUBLE)
        ((double *)numbers)[index] = value;
    else
        ((float *)numbers)[index] = (float)value;
}

BP_INLINE void sweep_elements(const bp_mesh *mesh, uint32_t type, const bp_elements *elements, bp_range range,
                              void *boxes) {
    const bp_rows moments[2] = {{mesh->start, mesh->stride, type},
                                {mesh->end ? mesh->end : mesh->start, mesh->stride, type}};
    const bool is_flat = mesh->dimensions == 2;
    for (size_t i = range.begin; i < range.end; i++) {
        double low[BP_AXES] = {INFINITY, INFINITY, INFINITY};
        double high[BP_AXES] = {-INFINITY, -INFINITY, -INFINITY};
        for (size_t corner = 0; corner < elements->corner_count; corner++) {
            for (size_t moment = 0; moment < 2; moment++) {
                const void *row = bp_row(&moments[moment], elements->corners[i].vertices[corner]);
                for (size_t axis = 0; axis < BP_AXES; axis++) {
                    const double value = axis == 2 && is_flat ? 0 : bp_number_at(row, type, axis);
                    low[axis] = low[axis] < value ? low[axis] : value;
                    high[axis] = high[axis] > value ? high[axis] : value;
                }
            }
        }
        for (size_t axis = 0; axis < BP_AXES; axis++) {
            store_number(boxes, type, 2 * i * BP_AXES + axis, low[axis]);
            store_number(boxes, type, (2 * i + 1) * BP_AXES + axis, high[axis]);
        }
    }
}

static size_t make_boxes(const row_pass *pass, bp_range range) {
    if (pass->mesh->type == BP_DOUBLE)
        sweep_elements(pass->mesh, BP_DOUBLE, pass->elements, range, pass->to);
    else
        sweep_elements(pass->mesh, BP_FLOAT, pass->elements, range, pass->to);
    return SIZE_MAX;
}

bp_status bp_mesh_boxes(const bp_mesh_input *input, const bp_elements *elements, bp_buffer *memory, bp_rows *out) {
    const uint32_t type = input->mesh.type;
    const size_t stride = (type == BP_DOUBLE ? sizeof(double) : sizeof(float)) * 2 * BP_AXES;
    if (!bp_buffer_reserve(&input->context->heap, memory, elements->count, stride, 0))
        return bp_fail_memory(input->context);
    run_pass(input->context, &(row_pass){make_boxes, &input->mesh, elements, NULL, memory->data}, elements->count);
    *out = (bp_rows){memory->data, stride, type};
    return BP_OK;
}

/* ---- Shared vertices ---- */

static bool are_adjacent(const bp_corners *a, const bp_corners *b) {
    bool adjacent = false;
    for (size_t i = 0; i < BP_FACE_CORNERS; i++)
        for (size_t j = 0; j < BP_FACE_CORNERS; j++) adjacent |= a->vertices[i] == b->vertices[j];
    return adjacent;
}

size_t bp_drop_adjacent(const void *user, bp_pair *pairs, size_t count) {
    const bp_adjacency *adjacency = user;
    const bp_elements *sides = adjacency->sides;
    const bp_corners *const corners[2] = {sides[0].corners, sides[1].corners};
    const size_t in_vectors =
        bp_max_u32(sides[0].count, sides[1].count) <= BP_SIEVE_MOST_ROWS ? count - count % BP_SIEVE_STEP : 0;
    size_t kept = adjacency->kernel->keep_disjoint(corners, pairs, in_vectors);
    for (size_t i = in_vectors; i < count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += !are_adjacent(&corners[0][pair.a], &corners[1][pair.b]);
    }
    return kept;
}
