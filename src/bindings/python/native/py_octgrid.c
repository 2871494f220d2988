/* OctGrid. */
#include "py_boxes.h"
#include "py_filters.h"
#include "py_object.h"
#include "py_output.h"
#include "py_shapes.h"

#include <float.h>

enum { SECTORS = 8 };

typedef struct grid {
    bpy_object object;
    bp_octgrid *grid;
    bp_pairs *pairs;
} grid;

static bp_octgrid *grid_of(const bpy_call *call) { return ((grid *)call->self)->grid; }

static PyObject *outcome(const bpy_call *call, bp_status status, const char *name) {
    return bpy_outcome(call->self, status, bp_octgrid_error(grid_of(call)), name);
}

static void destroy_grid(void *object) {
    grid *self = object;
    bp_octgrid_destroy(self->grid);
    bp_pairs_destroy(self->pairs);
    self->grid = NULL;
    self->pairs = NULL;
}

/* (jitter, seed, candidates, by_center, margin, sort, threads, max_pairs) */
BPY_OPENER(open, 8) {
    grid *self = call->self;
    double jitter;
    uint64_t seed;
    bpy_settings settings;
    const bp_config *config = &self->object.runner.config;
    const bool is_open = bpy_read_length(call->arguments[0], "jitter", FLT_MAX, &jitter) &&
                         bpy_read_count(call->arguments[1], "seed", 0, UINT64_MAX, &seed) &&
                         bpy_read_settings(call->arguments + 4, &settings) &&
                         bpy_read_flag(call->arguments[2], true, BP_CANDIDATES, &settings.flags) &&
                         bpy_read_flag(call->arguments[3], true, BP_BY_CENTER, &settings.flags) &&
                         bpy_open_object(&self->object, settings.limits, destroy_grid) &&
                         bpy_check(bp_octgrid_create(config, &self->grid)) &&
                         bpy_check(bp_pairs_create(config, &self->pairs)) &&
                         bpy_check(bp_octgrid_set_jitter_double(self->grid, jitter)) &&
                         bpy_check(bp_octgrid_set_seed(self->grid, seed)) &&
                         bpy_check(bp_octgrid_set_flags(self->grid, settings.flags)) &&
                         bpy_check(bp_octgrid_set_margin_double(self->grid, settings.margin));
    return is_open ? Py_NewRef(Py_None) : NULL;
}

/* Its transpose. */
BPY_METHOD(view, 0) {
    double columns[16];
    bp_octgrid_view_double(grid_of(call), columns);
    return bpy_copy(columns, NPY_DOUBLE, 2, (size_t[]){4, 4});
}

BPY_METHOD(set_view, 1) {
    double columns[16];
    if (!bpy_read_matrix(call, call->arguments[0], "view", columns)) return NULL;
    return outcome(call, bp_octgrid_set_view_double(grid_of(call), columns), "view");
}

/* (eye, target, up, handedness) */
BPY_METHOD(look_at, 4) {
    static const char *const names[] = {"eye", "target", "up"}, *const hands[] = {"right", "left", NULL};
    bpy_array vectors[3];
    for (int i = 0; i < 3; i++) {
        if (!bpy_read_doubles(call, call->arguments[i], names[i], &vectors[i])) return NULL;
        if ((vectors[i].axes != 1 || vectors[i].size != 3) && !bpy_refuse_shape(&vectors[i], "have the shape (3,)")) {
            return NULL;
        }
    }
    uint32_t hand;
    if (!bpy_read_choice(call->arguments[3], "handedness", hands, &hand)) return NULL;
    const bp_status status =
        bp_octgrid_look_at_double(grid_of(call), vectors[0].data, vectors[1].data, vectors[2].data, hand);
    return outcome(call, status, "eye, target and up");
}

BPY_METHOD(reset, 0) {
    bp_octgrid_reset(grid_of(call));
    return Py_NewRef(Py_None);
}

BPY_METHOD(boundaries, 0) {
    double boundaries[3];
    bp_octgrid_boundaries_double(grid_of(call), boundaries);
    return bpy_copy(boundaries, NPY_DOUBLE, 1, (size_t[]){3});
}

/* (boxes, filters, skip_empty) */
BPY_METHOD(find, 3) {
    grid *self = call->self;
    bpy_array rows;
    const bp_filter *filters;
    if (!bpy_read_truth(call->arguments[2], &call->skips_empty) ||
        !bpy_read_rows(call, call->arguments[0], "boxes", "46", &rows) ||
        !bpy_read_filters(call, call->arguments[1], "filters", rows.shape[0], &filters)) {
        return NULL;
    }
    const bp_box_array boxes = bpy_box_array(call, &rows, filters);
    bp_status status;
    BPY_RUN(&self->object.runner, status, bp_octgrid_find_boxes(self->grid, &boxes, self->pairs));
    if (status == BP_OK) return bpy_copy_pairs(bp_pairs_span(self->pairs));
    outcome(call, status, "boxes");
    (void)bp_octgrid_trim(self->grid);
    (void)bp_pairs_trim(self->pairs);
    return NULL;
}

/* The library takes one point, and has no status with which to refuse it. Returns how many rows are finite. */
static size_t find_sectors(const bp_octgrid *octgrid, const bpy_array *points, int64_t *out) {
    const size_t width = points->shape[1];
    for (size_t row = 0; row < points->shape[0]; row++) {
        double point[3] = {0};
        for (size_t axis = 0; axis < width; axis++) {
            point[axis] = bpy_real_at(points, row * width + axis);
            if (!isfinite(point[axis])) return row;
        }
        out[row] = bp_octgrid_sector_double(octgrid, point);
    }
    return points->shape[0];
}

BPY_METHOD(sectors, 1) {
    bpy_array points;
    if (!bpy_read_rows(call, call->arguments[0], "points", "23", &points)) return NULL;
    PyObject *sectors = bpy_new_array(NPY_INT64, 1, points.shape);
    if (!sectors) return NULL;
    PyThreadState *state = bpy_begin_filling(points.size);
    const size_t done = find_sectors(grid_of(call), &points, bpy_data(sectors));
    bpy_end_filling(state);
    if (done == points.shape[0]) return sectors;
    Py_DECREF(sectors);
    return PyErr_Format(PyExc_ValueError, "points, row %zu: not finite", done);
}

BPY_METHOD(counts, 0) {
    size_t counts[SECTORS];
    bp_octgrid_counts(grid_of(call), counts);
    return bpy_copy_sizes(counts, SECTORS);
}

BPY_METHOD(members, 1) {
    uint64_t sector;
    if (!bpy_read_count(call->arguments[0], "sector", 0, SECTORS - 1, &sector)) return NULL;
    const bp_id_span members = bp_octgrid_members(grid_of(call), (uint32_t)sector);
    return bpy_copy_ids(members.data, 1, 1, &members.count);
}

static PyMethodDef methods[] = {BPY_PRIVATE(open),
                                BPY_PRIVATE(view),
                                BPY_PRIVATE(set_view),
                                BPY_PRIVATE(look_at),
                                BPY_PRIVATE(reset),
                                BPY_PRIVATE(boundaries),
                                BPY_PRIVATE(find),
                                BPY_PRIVATE(sectors),
                                BPY_PRIVATE(counts),
                                BPY_PRIVATE(members),
                                {0}};

BPY_TYPE(bpy_grid_spec, "OctGrid", grid, methods);
