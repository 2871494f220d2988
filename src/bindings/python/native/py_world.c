/* A World's creation, settings, edits and content. */
#include "py_world.h"

#include "py_boxes.h"
#include "py_filters.h"
#include "py_output.h"
#include "py_shapes.h"

#include <float.h>
#include <string.h>

const char *bpy_point_widths(const bpy_world *self) {
    return !self->has_dimensions ? "23" : bp_world_dimensions(self->world) == 2 ? "2" : "3";
}

static bool points_to_boxes(bpy_call *call, bpy_array *rows) {
    const size_t bytes = rows->shape[1] * (rows->type == NPY_FLOAT ? sizeof(float) : sizeof(double));
    const char *points = rows->data;
    char *boxes = bpy_scratch(call, rows->shape[0], 2 * bytes);
    if (!boxes) return false;
    for (size_t row = 0; row < rows->shape[0]; row++) {
        memcpy(boxes + 2 * row * bytes, points + row * bytes, bytes);
        memcpy(boxes + (2 * row + 1) * bytes, points + row * bytes, bytes);
    }
    rows->data = boxes;
    rows->shape[1] *= 2;
    rows->size *= 2;
    return true;
}

bool bpy_read_world_boxes(bpy_call *call, PyObject *value, bpy_array *out) {
    const bpy_world *self = call->self;
    const char *widths = !self->has_dimensions ? "4623" : bp_world_dimensions(self->world) == 2 ? "42" : "63";
    return bpy_read_rows(call, value, "boxes", widths, out) && (out->shape[1] > 3 || points_to_boxes(call, out));
}

bool bpy_fit_dimensions(bpy_world *self, size_t dimensions) {
    if (bp_world_dimensions(self->world) == dimensions) return true;
    if (self->has_dimensions) return bpy_refuse("the world has taken other dimensions during this call");
    bp_world *world;
    if (!bpy_check(bp_world_create_typed(&self->object.runner.config, bp_world_type(self->world), (uint32_t)dimensions,
                                         &world))) {
        return false;
    }
    const bool is_ready = bpy_check(bp_world_set_margin_double(world, bp_world_margin(self->world))) &&
                          bpy_check(bp_world_set_skin_double(world, bp_world_skin(self->world))) &&
                          bpy_check(bp_world_reserve(world, (size_t)self->reserved[0], (size_t)self->reserved[1]));
    bp_world_destroy(is_ready ? self->world : world);
    if (is_ready) self->world = world;
    return is_ready;
}

PyObject *bpy_world_outcome(const bpy_world *self, bp_status status, const char *name) {
    return bpy_outcome(&self->object, status, bp_world_error(self->world), name);
}

static void destroy_world(void *object) {
    bpy_world *self = object;
    bp_world_destroy(self->world);
    bp_hits_destroy(self->hits);
    Py_CLEAR(self->undelivered_events);
    memset(&self->world, 0, sizeof *self - offsetof(bpy_world, world));
}

/* From the arguments (threads, max_pairs, has_dimensions). */
static bool begin_opening(bpy_call *call) {
    bpy_world *self = call->self;
    bpy_limits limits;
    return bpy_read_limits(call->arguments, &limits) && bpy_read_truth(call->arguments[2], &self->has_dimensions) &&
           bpy_open_object(&self->object, limits, destroy_world) &&
           bpy_check(bp_hits_create(&self->object.runner.config, &self->hits));
}

/* (those of begin_opening(), dimensions, holds_doubles) */
BPY_OPENER(open, 5) {
    bpy_world *self = call->self;
    uint64_t dimensions;
    uint32_t type = BP_FLOAT;
    const bool is_open =
        bpy_read_count(call->arguments[3], "dimensions", 2, 3, &dimensions) &&
        bpy_read_flag(call->arguments[4], true, BP_DOUBLE, &type) && begin_opening(call) &&
        bpy_check(bp_world_create_typed(&self->object.runner.config, type, (uint32_t)dimensions, &self->world));
    return is_open ? Py_NewRef(Py_None) : NULL;
}

/* (those of begin_opening(), data) */
BPY_OPENER(load, 4) {
    bpy_world *self = call->self;
    Py_buffer data;
    if (!begin_opening(call) || PyObject_GetBuffer(call->arguments[3], &data, PyBUF_SIMPLE) < 0) return NULL;
    bp_status status;
    bp_error error = {"", SIZE_MAX};
    bpy_runner *runner = &self->object.runner;
    BPY_RUN(runner, status, bp_world_load(&runner->config, data.buf, (size_t)data.len, &self->world, &error));
    PyBuffer_Release(&data);
    if (bp_world_box_count(self->world) > 0) self->has_dimensions = true;
    error.index = SIZE_MAX;
    return bpy_outcome(&self->object, status, error, "data");
}

BPY_METHOD(save, 0) {
    bpy_world *self = call->self;
    PyObject *bytes = NULL;
    for (size_t capacity = 0, size = 0;; capacity = size) {
        Py_XDECREF(bytes);
        bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)capacity);
        if (!bytes) return NULL;
        char *data = PyBytes_AsString(bytes);
        bp_status status;
        BPY_RUN(&self->object.runner, status, bp_world_save(self->world, data, capacity, &size));
        if (status == BP_OK && size == capacity) return bytes;
        if (status != BP_OK && status != BP_ERR_LIMIT) {
            Py_DECREF(bytes);
            return bpy_world_outcome(self, status, NULL);
        }
    }
}

BPY_METHOD(count, 0) { return PyLong_FromSize_t(bp_world_box_count(((bpy_world *)call->self)->world)); }

/* _state.py names the places. */
BPY_METHOD(facts, 0) {
    const bpy_world *self = call->self;
    const bp_world *world = self->world;
    const bpy_limits limits = self->object.runner.limits;
    return Py_BuildValue("nnddIiKK", (Py_ssize_t)bp_world_pair_count(world), (Py_ssize_t)bp_world_memory(world),
                         bp_world_margin(world), bp_world_skin(world),
                         self->has_dimensions ? bp_world_dimensions(world) : 0, bp_world_type(world) == BP_DOUBLE,
                         (unsigned long long)limits.threads, (unsigned long long)limits.max_pairs);
}

static PyObject *set_length(bpy_call *call, const char *name, bp_status(BP_CALL *set)(bp_world *, double)) {
    bpy_world *self = call->self;
    double length;
    const double high = bp_world_type(self->world) == BP_DOUBLE ? DBL_MAX : FLT_MAX;
    if (!bpy_read_length(call->arguments[0], name, high, &length)) return NULL;
    return bpy_world_outcome(self, set(self->world, length), name);
}

BPY_METHOD(set_margin, 1) { return set_length(call, "margin", bp_world_set_margin_double); }
BPY_METHOD(set_skin, 1) { return set_length(call, "skin", bp_world_set_skin_double); }

/* Ends a method with an edit. name is the argument that an error's index is in. */
#define RETURN_EDIT(name, edit)                                                                                        \
    bp_status status;                                                                                                  \
    BPY_RUN(&self->object.runner, status, edit);                                                                       \
    return bpy_world_outcome(self, status, name)

static bool number_rows(bpy_call *call, size_t count, bpy_array *out) {
    uint32_t *ids = bpy_scratch(call, count, sizeof *ids);
    for (size_t i = 0; ids && i < count; i++) ids[i] = (uint32_t)i;
    *out = (bpy_array){.data = ids, .size = count};
    return ids != NULL;
}

/* From the arguments (ids, boxes, skip_empty). Ellipsis for ids numbers the rows. */
static PyObject *place_boxes(bpy_call *call, PyObject *given_filters,
                             bp_status(BP_CALL *place)(bp_world *, const uint32_t *, const bp_box_array *)) {
    bpy_world *self = call->self;
    bpy_array ids, rows;
    const bp_filter *filters;
    PyObject *given_ids = call->arguments[0];
    if (!bpy_read_truth(call->arguments[2], &call->skips_empty) ||
        !bpy_read_world_boxes(call, call->arguments[1], &rows) ||
        !(given_ids == Py_Ellipsis ? number_rows(call, rows.shape[0], &ids) : bpy_read_ids(call, given_ids, &ids)) ||
        !bpy_read_filters(call, given_filters, "filters", ids.size, &filters)) {
        return NULL;
    }
    if (rows.shape[0] != ids.size) {
        return PyErr_Format(PyExc_ValueError, "boxes must have a row for each of the %zu ids, not %zu", ids.size,
                            rows.shape[0]);
    }
    const bp_box_array boxes = bpy_box_array(call, &rows, filters);
    if (!bpy_fit_dimensions(self, boxes.dimensions)) return NULL;
    bp_status status;
    BPY_RUN(&self->object.runner, status, place(self->world, ids.data, &boxes));
    if (status == BP_OK && ids.size > 0) self->has_dimensions = true;
    return bpy_world_outcome(self, status, status == BP_ERR_ID ? "ids" : "boxes");
}

/* (those of place_boxes(), filters) */
BPY_METHOD(add, 4) { return place_boxes(call, call->arguments[3], bp_world_add_boxes); }
BPY_METHOD(move, 3) { return place_boxes(call, Py_None, bp_world_move_boxes); }

/* (ids, filters) */
BPY_METHOD(set_filters, 2) {
    bpy_world *self = call->self;
    bpy_array ids;
    const bp_filter *filters;
    if (!bpy_read_ids(call, call->arguments[0], &ids) ||
        !bpy_read_filters(call, call->arguments[1], "filters", ids.size, &filters)) {
        return NULL;
    }
    RETURN_EDIT("ids", bp_world_set_filters(self->world, ids.data, filters, ids.size));
}

BPY_METHOD(remove, 1) {
    bpy_world *self = call->self;
    bpy_array ids;
    if (!bpy_read_ids(call, call->arguments[0], &ids)) return NULL;
    RETURN_EDIT("ids", bp_world_remove(self->world, ids.data, ids.size));
}

BPY_METHOD(clear, 0) {
    bpy_world *self = call->self;
    RETURN_EDIT(NULL, bp_world_clear(self->world));
}

static PyObject *edit_pairs(bpy_call *call, bp_status(BP_CALL *edit)(bp_world *, const bp_pair *, size_t)) {
    bpy_world *self = call->self;
    bpy_array pairs;
    if (!bpy_read_indices(call, call->arguments[0], "pairs", 0, BPY_MAX_ID, &pairs) || !bpy_as_rows(&pairs, "2")) {
        return NULL;
    }
    RETURN_EDIT("pairs", edit(self->world, pairs.data, pairs.shape[0]));
}

BPY_METHOD(exclude, 1) { return edit_pairs(call, bp_world_exclude); }
BPY_METHOD(allow, 1) { return edit_pairs(call, bp_world_allow); }

/* (boxes, pairs) */
BPY_METHOD(reserve, 2) {
    bpy_world *self = call->self;
    uint64_t counts[2];
    if (!bpy_read_count(call->arguments[0], "boxes", 0, UINT32_MAX, &counts[0]) ||
        !bpy_read_count(call->arguments[1], "pairs", 0, UINT32_MAX, &counts[1])) {
        return NULL;
    }
    bp_status status;
    BPY_RUN(&self->object.runner, status, bp_world_reserve(self->world, (size_t)counts[0], (size_t)counts[1]));
    if (status == BP_OK) memcpy(self->reserved, counts, sizeof counts);
    return bpy_world_outcome(self, status, NULL);
}

BPY_METHOD(trim, 0) {
    bpy_world *self = call->self;
    bp_hits_trim(self->hits);
    memset(self->reserved, 0, sizeof self->reserved);
    RETURN_EDIT(NULL, bp_world_trim(self->world));
}

static bool has_id(const bpy_world *self, uint32_t id) {
    return bp_world_get_boxes(self->world, &id, NULL, NULL, 1) == BP_OK;
}

BPY_METHOD(has, 1) {
    uint64_t id;
    if (!bpy_read_count(call->arguments[0], "id", 0, BPY_MAX_ID, &id)) return NULL;
    return PyBool_FromLong(has_id(call->self, (uint32_t)id));
}

/* The ids that are given, or for None all that there are. */
static bool choose_ids(bpy_call *call, PyObject *given, bpy_array *out) {
    if (given != Py_None) return bpy_read_ids(call, given, out);
    bpy_world *self = call->self;
    const size_t count = bp_world_box_count(self->world);
    uint32_t *ids = bpy_scratch(call, count, sizeof *ids);
    if (!ids) return false;
    *out = (bpy_array){.data = ids};
    bp_status status;
    BPY_RUN(&self->object.runner, status, bp_world_ids(self->world, ids, count, &out->size));
    return bpy_check(status);
}

BPY_METHOD(ids, 0) {
    bpy_array ids;
    return choose_ids(call, Py_None, &ids) ? bpy_copy_ids(ids.data, 1, 1, &ids.size) : NULL;
}

static bool get(bpy_world *self, const bpy_array *ids, double *boxes, bp_filter *filters) {
    const uint32_t *keys = ids->data;
    bp_status status;
    BPY_RUN(&self->object.runner, status, bp_world_get_boxes(self->world, keys, boxes, filters, ids->size));
    if (status != BP_ERR_ID) return bpy_check(status);
    size_t row = 0; /* a call on a const world leaves no error */
    while (has_id(self, keys[row])) row++;
    PyErr_Format(PyExc_ValueError, "ids, row %zu: no box has this id", row);
    return false;
}

BPY_METHOD(boxes, 1) {
    bpy_world *self = call->self;
    bpy_array ids;
    if (!choose_ids(call, call->arguments[0], &ids)) return NULL;
    const size_t shape[] = {ids.size, self->has_dimensions ? 2 * bp_world_dimensions(self->world) : 6};
    PyObject *boxes = bpy_hold(call, bpy_new_array(NPY_DOUBLE, 2, shape));
    if (!boxes || !get(self, &ids, bpy_data(boxes), NULL)) return NULL;
    return bp_world_type(self->world) == BP_DOUBLE ? Py_NewRef(boxes) : PyArray_Cast((PyArrayObject *)boxes, NPY_FLOAT);
}

BPY_METHOD(filters, 1) {
    bpy_array ids;
    if (!choose_ids(call, call->arguments[0], &ids)) return NULL;
    bp_filter *filters = bpy_scratch(call, ids.size, sizeof *filters);
    return filters && get(call->self, &ids, NULL, filters) ? bpy_filter_columns(filters, ids.size) : NULL;
}

BPY_METHOD(exclusions, 0) {
    bpy_world *self = call->self;
    bp_status status = BP_ERR_LIMIT;
    bp_pair *pairs = NULL;
    size_t count = 0;
    while (status == BP_ERR_LIMIT) {
        const size_t capacity = count;
        pairs = bpy_scratch(call, capacity, sizeof *pairs);
        if (!pairs) return NULL;
        BPY_RUN(&self->object.runner, status, bp_world_exclusions(self->world, pairs, capacity, &count));
    }
    return bpy_check(status) ? bpy_copy_pairs((bp_pair_span){pairs, count}) : NULL;
}

static PyMethodDef methods[] = {BPY_PRIVATE(open),        BPY_PRIVATE(load),
                                BPY_PRIVATE(save),        BPY_PRIVATE(count),
                                BPY_PRIVATE(facts),       BPY_PRIVATE(set_margin),
                                BPY_PRIVATE(set_skin),    BPY_PRIVATE(add),
                                BPY_PRIVATE(move),        BPY_PRIVATE(remove),
                                BPY_PRIVATE(clear),       BPY_PRIVATE(exclude),
                                BPY_PRIVATE(set_filters), BPY_PRIVATE(allow),
                                BPY_PRIVATE(reserve),     BPY_PRIVATE(trim),
                                BPY_PRIVATE(has),         BPY_PRIVATE(ids),
                                BPY_PRIVATE(boxes),       BPY_PRIVATE(filters),
                                BPY_PRIVATE(exclusions),  {0}};

BPY_TYPE(bpy_world_spec, "World", bpy_world, methods);
