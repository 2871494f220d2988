#include "mesh/elements.h"

#include "base/filter.h"
#include "base/geometry.h"

/* A fault's message for the first mesh, and for the second. */
#define IN_EITHER_MESH(fault)                                                                                          \
    { fault, fault ", in the second mesh" }

static const char *const nan_at_start[2] = IN_EITHER_MESH("a vertex of start has a NaN coordinate");
static const char *const nan_at_end[2] = IN_EITHER_MESH("a vertex of end has a NaN coordinate");
static const char *const bad_edge[2] = IN_EITHER_MESH("an edge has an index that is no vertex's");
static const char *const bad_face[2] = IN_EITHER_MESH("a face has an index that is no vertex's");
static const char *const bad_filter[2] = IN_EITHER_MESH(BP_BAD_FILTER_MESSAGE);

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

static bp_status check_positions(const bp_mesh_input *input, const void *data, const char *const messages[2]) {
    const bp_mesh *mesh = &input->mesh;
    const bp_rows rows = {data, mesh->stride, mesh->type};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        bool has_nan = false;
        for (uint32_t axis = 0; axis < mesh->dimensions; axis++)
            has_nan |= isnan(bp_number_at(bp_row(&rows, i), rows.type, axis)) != 0;
        if (has_nan) return bp_fail_at(input->context, BP_ERR_BOX, messages[input->is_second], i);
    }
    return BP_OK;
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

/* Returns the first element with a bad index, or else the count. */
BP_INLINE size_t copy_corners(const bp_mesh *mesh, const void *indices, size_t corner_count, size_t count,
                              bp_corners *out) {
    const uint32_t index_size = mesh->index_size;
    const size_t vertex_count = mesh->vertex_count;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < sizeof out->vertices / sizeof *out->vertices; k++) {
            const size_t place = i * corner_count + bp_min_size(k, corner_count - 1);
            const uint64_t vertex = corner_count == BP_VERTEX_CORNERS ? i : index_at(indices, index_size, place);
            if (vertex >= vertex_count) return i;
            out[i].vertices[k] = (uint32_t)vertex;
        }
    }
    return count;
}

static bp_status read_corners(const bp_mesh_input *input, const bp_elements *elements, bp_corners *out) {
    const bp_mesh *mesh = &input->mesh;
    const uint32_t kind = elements->corner_count;
    const size_t good = kind == BP_FACE_CORNERS ? copy_corners(mesh, mesh->faces, BP_FACE_CORNERS, elements->count, out)
                        : kind == BP_EDGE_CORNERS
                            ? copy_corners(mesh, mesh->edges, BP_EDGE_CORNERS, elements->count, out)
                            : copy_corners(mesh, NULL, BP_VERTEX_CORNERS, elements->count, out);
    if (good == elements->count) return BP_OK;
    return bp_fail_at(input->context, BP_ERR_ID, (kind == BP_EDGE_CORNERS ? bad_edge : bad_face)[input->is_second],
                      good);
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
    if (!bp_buffer_reserve(&input->context->heap, memory, kind->count, sizeof(bp_corners), 0))
        return bp_fail_memory(input->context);
    for (size_t i = 0; kind->filters && i < kind->count; i++)
        if (!bp_filter_is_valid(&kind->filters[i]))
            return bp_fail_at(input->context, BP_ERR_ARGUMENT, bad_filter[input->is_second], i);
    *out = (bp_elements){corner_count, (uint32_t)kind->count, memory->data, kind->filters};
    return read_corners(input, out, memory->data);
}

/* ---- Boxes ---- */

BP_INLINE void store_number(void *numbers, uint32_t type, size_t index, double value) {
    if (type == BP_DOUBLE)
        ((double *)numbers)[index] = value;
    else
        ((float *)numbers)[index] = (float)value;
}

BP_INLINE void sweep_elements(const bp_mesh *mesh, uint32_t type, const bp_elements *elements, void *boxes) {
    const bp_rows moments[2] = {{mesh->start, mesh->stride, type},
                                {mesh->end ? mesh->end : mesh->start, mesh->stride, type}};
    const bool is_flat = mesh->dimensions == 2;
    for (size_t i = 0; i < elements->count; i++) {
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

bp_status bp_mesh_boxes(const bp_mesh_input *input, const bp_elements *elements, bp_buffer *memory, bp_rows *out) {
    const uint32_t type = input->mesh.type;
    const size_t stride = (type == BP_DOUBLE ? sizeof(double) : sizeof(float)) * 2 * BP_AXES;
    if (!bp_buffer_reserve(&input->context->heap, memory, elements->count, stride, 0))
        return bp_fail_memory(input->context);
    if (type == BP_DOUBLE)
        sweep_elements(&input->mesh, BP_DOUBLE, elements, memory->data);
    else
        sweep_elements(&input->mesh, BP_FLOAT, elements, memory->data);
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
