/* Reads the arguments of a World's queries. Each method's first three are (scope, skip, form). */
#include "py_answers.h"
#include "py_filters.h"
#include "py_output.h"
#include "py_shapes.h"

enum { SCOPE, SKIP, FORM, OWN, LIKELY_PARTNERS = 256 };

static bpy_question new_question(uint32_t shape) {
    return (bpy_question){.query = {.size = sizeof(bp_query), .shape = shape, .count = 1}};
}

static size_t rows_of(const bpy_array *column) { return column->axes > 0 ? column->shape[0] : 1; }

/* An argument with one row stands for every row. The others must agree. */
static bool count_rows(bpy_question *question, const bpy_array *column) {
    const size_t rows = rows_of(column), count = question->query.count;
    if (count == 1) question->query.count = rows;
    return rows == 1 || count == 1 || rows == count || bpy_refuse_shape(column, "have one row or %zu", count);
}

static bp_column column_of(const bpy_array *doubles) {
    return (bp_column){doubles->data, rows_of(doubles), (doubles->axes == 2 ? doubles->shape[1] : 1) * sizeof(double)};
}

static bool use_shapes(bpy_call *call, bpy_question *question, size_t dimensions) {
    bpy_array *shapes = &question->columns[BPY_SHAPES];
    if (!bpy_make_doubles(call, shapes)) return false;
    question->dimensions = dimensions;
    question->query.count = shapes->shape[0];
    question->query.shapes = column_of(shapes);
    return true;
}

static bool read_boxes(bpy_call *call, PyObject *value, bpy_question *question) {
    bpy_array *boxes = &question->columns[BPY_SHAPES];
    return bpy_read_world_boxes(call, value, boxes) && use_shapes(call, question, boxes->shape[1] / 2);
}

static bool read_points(bpy_call *call, PyObject *value, const char *name, bpy_question *question) {
    bpy_array *points = &question->columns[BPY_SHAPES];
    return bpy_read_rows(call, value, name, bpy_point_widths(call->self), points) &&
           use_shapes(call, question, points->shape[1]);
}

static bool read_vectors(bpy_call *call, PyObject *value, const char *name, int column, bpy_question *question) {
    bpy_array *vectors = &question->columns[column];
    return bpy_read_doubles(call, value, name, vectors) &&
           bpy_as_rows(vectors, question->dimensions == 2 ? "2" : "3") && count_rows(question, vectors);
}

static bool read_limits(bpy_call *call, PyObject *value, const char *name, bpy_question *question) {
    bpy_array *limits = &question->columns[BPY_LIMITS];
    if (!bpy_read_doubles(call, value, name, limits)) return false;
    if (limits->axes > 1) return bpy_is_one_or_each(limits, question->query.count);
    question->query.limits = column_of(limits);
    return count_rows(question, limits);
}

static bool read_skip(bpy_call *call, PyObject *value, bp_query *query) {
    if (value == Py_None) return true;
    bpy_array ids;
    if (!bpy_read_indices(call, value, "skip", -1, BPY_MAX_ID, &ids)) return false;
    const bool is_by_row = ids.axes > 1;
    if (ids.axes > 2 || (is_by_row && ids.shape[0] != query->count)) {
        return bpy_refuse_shape(&ids, "have the shape (m,) or (%zu, m)", query->count);
    }
    query->skip = ids.data;
    query->skip_count = is_by_row ? ids.shape[1] : ids.size;
    if (is_by_row) query->flags |= BP_SKIP_BY_ROW;
    return true;
}

static PyObject *answer(bpy_call *call, bpy_question *question) {
    bp_query *query = &question->query;
    if (!bpy_read_scopes(call, call->arguments[SCOPE], query) || !read_skip(call, call->arguments[SKIP], query)) {
        return NULL;
    }
    const bpy_form form = (bpy_form)PyLong_AsLong(call->arguments[FORM]);
    if (form == BPY_TRUTHS) query->flags |= BP_ANY_HIT;
    if (form == BPY_FIRSTS) query->max_hits = 1;
    return bpy_answer(call->self, question, form);
}

/* (..., boxes) */
BPY_METHOD(query_boxes, 4) {
    bpy_question question = new_question(BP_SHAPE_BOX);
    return read_boxes(call, call->arguments[OWN], &question) ? answer(call, &question) : NULL;
}

/* (..., centers, radii) */
BPY_METHOD(query_spheres, 5) {
    bpy_question question = new_question(BP_SHAPE_SPHERE);
    const bool is_read = read_points(call, call->arguments[OWN], "centers", &question) &&
                         read_limits(call, call->arguments[OWN + 1], "radii", &question);
    return is_read ? answer(call, &question) : NULL;
}

/* (..., planes) */
BPY_METHOD(query_planes, 4) {
    const bpy_world *self = call->self;
    const char *widths = !self->has_dimensions ? "34" : bp_world_dimensions(self->world) == 2 ? "3" : "4";
    bpy_question question = new_question(BP_SHAPE_PLANES);
    bpy_array *planes = &question.columns[BPY_SHAPES];
    if (!bpy_read_doubles(call, call->arguments[OWN], "planes", planes) || !bpy_as_rows(planes, widths) ||
        (planes->shape[0] > BP_MAX_PLANES && !bpy_refuse_shape(planes, "have at most %d rows", BP_MAX_PLANES))) {
        return NULL;
    }
    question.dimensions = planes->shape[1] - 1;
    question.query.plane_count = (uint16_t)planes->shape[0];
    question.query.shapes = (bp_column){planes->data, 1, 0};
    return answer(call, &question);
}

/* (..., view_projection, depth) */
BPY_METHOD(query_frustum, 5) {
    static const char *const depths[] = {"-1..1", "0..1", NULL};
    bpy_question question = new_question(BP_SHAPE_FRUSTUM);
    question.columns[BPY_SHAPES].name = "view_projection";
    double matrix[16];
    uint32_t depth;
    if (!bpy_read_matrix(call, call->arguments[OWN], question.columns[BPY_SHAPES].name, matrix) ||
        !bpy_read_choice(call->arguments[OWN + 1], "depth", depths, &depth)) {
        return NULL;
    }
    question.dimensions = bp_world_dimensions(((bpy_world *)call->self)->world);
    question.query.depth = (uint16_t)depth;
    question.query.shapes = (bp_column){matrix, 1, 0};
    return answer(call, &question);
}

/* From the arguments (..., shapes, directions, max_t, ignore_touching, normals). */
static bool read_motion(bpy_call *call, bpy_question *question) {
    PyObject *const *values = call->arguments + OWN;
    bp_query *query = &question->query;
    if (!read_vectors(call, values[1], "directions", BPY_DIRECTIONS, question)) return false;
    query->directions = column_of(&question->columns[BPY_DIRECTIONS]);
    return read_limits(call, values[2], "max_t", question) &&
           bpy_read_flag(values[3], true, BP_IGNORE_TOUCHING, &query->flags) &&
           bpy_read_flag(values[4], true, BP_NORMALS, &query->flags);
}

static bool center_boxes(bpy_call *call, bpy_question *question) {
    const bp_column centers = question->query.shapes, halves = column_of(&question->columns[BPY_HALF_EXTENTS]);
    const size_t d = question->dimensions, count = centers.count == 1 ? halves.count : centers.count;
    double *boxes = bpy_scratch(call, count, 2 * d * sizeof *boxes);
    if (!boxes) return false;
    for (size_t row = 0; row < count; row++) {
        const double *center = centers.data + (centers.count > 1 ? row * d : 0);
        const double *half = halves.data + (halves.count > 1 ? row * d : 0);
        for (size_t axis = 0; axis < d; axis++) {
            boxes[2 * d * row + axis] = center[axis] - half[axis];
            boxes[2 * d * row + d + axis] = center[axis] + half[axis];
        }
    }
    question->query.shape = BP_SHAPE_BOX_CAST;
    question->query.shapes = (bp_column){boxes, count, 2 * d * sizeof *boxes};
    return true;
}

/* (those of read_motion(), half_extents) */
BPY_METHOD(cast_rays, 9) {
    bpy_question question = new_question(BP_SHAPE_RAY);
    PyObject *halves = call->arguments[OWN + 5];
    const bool is_read =
        read_points(call, call->arguments[OWN], "origins", &question) && read_motion(call, &question) &&
        (halves == Py_None ||
         (read_vectors(call, halves, "half_extents", BPY_HALF_EXTENTS, &question) && center_boxes(call, &question)));
    return is_read ? answer(call, &question) : NULL;
}

/* (those of read_motion()) */
BPY_METHOD(cast_boxes, 8) {
    bpy_question question = new_question(BP_SHAPE_BOX_CAST);
    const bool is_read = read_boxes(call, call->arguments[OWN], &question) && read_motion(call, &question);
    return is_read ? answer(call, &question) : NULL;
}

/* (..., points, k, max_distance) */
BPY_METHOD(nearest, 6) {
    const bpy_world *self = call->self;
    bpy_question question = new_question(BP_SHAPE_NEAREST);
    uint64_t k;
    if (!read_points(call, call->arguments[OWN], "points", &question) ||
        !bpy_read_count(call->arguments[OWN + 1], "k", 1, UINT32_MAX, &k) ||
        !read_limits(call, call->arguments[OWN + 2], "max_distance", &question) ||
        !bpy_check_places(question.query.count, k, self->object.runner.limits.max_pairs)) {
        return NULL;
    }
    question.query.max_hits = (size_t)k;
    return answer(call, &question);
}

/* (id) */
BPY_METHOD(partners, 1) {
    bpy_world *self = call->self;
    uint64_t id;
    if (!bpy_read_count(call->arguments[0], "id", 0, BPY_MAX_ID, &id)) return NULL;
    bp_status status = BP_ERR_LIMIT;
    uint32_t *ids = NULL;
    size_t count = LIKELY_PARTNERS;
    while (status == BP_ERR_LIMIT) {
        const size_t capacity = count;
        ids = bpy_scratch(call, capacity, sizeof *ids);
        if (!ids) return NULL;
        BPY_RUN(&self->object.runner, status, bp_world_partners(self->world, (uint32_t)id, ids, capacity, &count));
    }
    if (status == BP_ERR_ID) return PyErr_Format(PyExc_ValueError, "id: no box has the id %S", call->arguments[0]);
    return bpy_check(status) ? bpy_copy_ids(ids, 1, 1, &count) : NULL;
}

BPY_METHOD(prepare_queries, 0) {
    bpy_world *self = call->self;
    bp_status status;
    BPY_RUN(&self->object.runner, status, bp_world_prepare_queries(self->world));
    return bpy_check(status) ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef methods[] = {BPY_PRIVATE(query_boxes),     BPY_PRIVATE(query_spheres),
                                BPY_PRIVATE(query_planes),    BPY_PRIVATE(query_frustum),
                                BPY_PRIVATE(cast_rays),       BPY_PRIVATE(cast_boxes),
                                BPY_PRIVATE(nearest),         BPY_PRIVATE(partners),
                                BPY_PRIVATE(prepare_queries), {0}};

BPY_TYPE(bpy_queries_spec, "Queries", bpy_world, methods);
