/* overlaps() and Sweep. */
#include "py_boxes.h"

#include "py_filters.h"
#include "py_object.h"
#include "py_output.h"
#include "py_searcher.h"
#include "py_shapes.h"

static const char *const set_names[] = {"boxes", "other"};
static const char *const axis_names[] = {"x", "y", "z", "variance", "auto", NULL};

bp_box_array bpy_box_array(const bpy_call *call, const bpy_array *rows, const bp_filter *filters) {
    return (bp_box_array){.size = sizeof(bp_box_array),
                          .type = bpy_real_type(rows),
                          .dimensions = (uint32_t)rows->shape[1] / 2,
                          .flags = call->skips_empty ? BP_SKIP_EMPTY : 0,
                          .boxes = rows->data,
                          .count = rows->shape[0],
                          .filters = filters};
}

/* From the arguments (boxes, other, filters, other_filters, skip_empty). */
static bool read_sets(bpy_call *call, bp_box_array out[2]) {
    bpy_array sets[2];
    const bp_filter *filters[2];
    if (!bpy_read_truth(call->arguments[4], &call->skips_empty) ||
        !bpy_read_two_sets(call, call->arguments, set_names, "46", sets) ||
        !bpy_read_two_filters(call, call->arguments + 2, sets, filters)) {
        return false;
    }
    for (int set = 0; set < 2; set++) out[set] = bpy_box_array(call, &sets[set], filters[set]);
    return true;
}

static PyObject *fail(bpy_failure failure, const bp_box_array sets[2]) {
    const int set = bpy_set_of_error(&failure.error, sets[0].count);
    return bpy_raise(failure, set_names[set]);
}

/* (those of read_sets(), margin, sort, threads, max_pairs, exchange) */
BPY_FUNCTION(overlaps, 10) {
    bp_box_array sets[2];
    bpy_settings settings;
    if (!read_sets(call, sets) || !bpy_read_settings(call->arguments + 5, &settings)) return NULL;
    bpy_stream stream = {.exchange = call->arguments[9]};
    if (stream.exchange == Py_False) return PyLong_FromSize_t(sets[0].dimensions);
    bpy_searcher *searcher = bpy_borrow_searcher(call, &settings, sets[0].count + sets[1].count);
    if (!searcher) return NULL;
    const bp_box_array *second = sets[1].boxes ? &sets[1] : NULL;
    bp_status status;
    PyObject *result;
    if (stream.exchange == Py_None) {
        BPY_RUN(&searcher->runner, status, bp_sap_find_boxes(searcher->sap, sets, second, searcher->pairs));
        result = status == BP_OK ? bpy_found_pairs(searcher) : NULL;
    } else {
        stream.runner = &searcher->runner;
        BPY_RUN(stream.runner, status, bp_sap_visit_boxes(searcher->sap, sets, second, bpy_stream_pairs, &stream));
        result = bpy_end_stream(&stream, status);
    }
    if (result) return result;
    return fail((bpy_failure){status, bp_sap_error(searcher->sap), settings.limits.max_pairs, "iter_overlaps()"}, sets);
}

PyMethodDef bpy_box_functions[] = {BPY_PUBLIC(overlaps), {0}};

typedef struct sweep {
    bpy_object object;
    bp_sap *sap;
    bp_pairs *pairs;
} sweep;

static void destroy_sweep(void *object) {
    sweep *self = object;
    bp_sap_destroy(self->sap);
    bp_pairs_destroy(self->pairs);
    self->sap = NULL;
    self->pairs = NULL;
}

/* (axis, candidates, margin, sort, threads, max_pairs) */
BPY_OPENER(open, 6) {
    sweep *self = call->self;
    uint32_t axis;
    bpy_settings settings;
    const bp_config *config = &self->object.runner.config;
    const bool is_open = bpy_read_choice(call->arguments[0], "axis", axis_names, &axis) &&
                         bpy_read_settings(call->arguments + 2, &settings) &&
                         bpy_read_flag(call->arguments[1], true, BP_CANDIDATES, &settings.flags) &&
                         (axis != BP_AXIS_AUTO || !(settings.flags & BP_CANDIDATES) ||
                          bpy_refuse("candidates needs an axis other than 'auto'")) &&
                         bpy_open_object(&self->object, settings.limits, destroy_sweep) &&
                         bpy_check(bp_sap_create(config, &self->sap)) &&
                         bpy_check(bp_pairs_create(config, &self->pairs)) &&
                         bpy_check(bp_sap_set_axis(self->sap, (int32_t)axis)) &&
                         bpy_check(bp_sap_set_flags(self->sap, settings.flags)) &&
                         bpy_check(bp_sap_set_margin_double(self->sap, settings.margin));
    return is_open ? Py_NewRef(Py_None) : NULL;
}

/* (those of read_sets()) */
BPY_METHOD(find, 5) {
    sweep *self = call->self;
    bp_box_array sets[2];
    if (!read_sets(call, sets)) return NULL;
    bp_status status;
    BPY_RUN(&self->object.runner, status,
            bp_sap_find_boxes(self->sap, sets, sets[1].boxes ? &sets[1] : NULL, self->pairs));
    if (status == BP_OK) return bpy_copy_pairs(bp_pairs_span(self->pairs));
    fail((bpy_failure){status, bp_sap_error(self->sap), self->object.runner.limits.max_pairs, NULL}, sets);
    (void)bp_sap_trim(self->sap);
    (void)bp_pairs_trim(self->pairs);
    return NULL;
}

BPY_METHOD(next_axis, 0) { return PyUnicode_FromString(axis_names[bp_sap_next_axis(((sweep *)call->self)->sap)]); }

BPY_METHOD(variances, 0) {
    double variances[3];
    bp_sap_variances(((sweep *)call->self)->sap, variances);
    return bpy_copy(variances, NPY_DOUBLE, 1, (size_t[]){3});
}

static PyMethodDef methods[] = {
    BPY_PRIVATE(open), BPY_PRIVATE(find), BPY_PRIVATE(next_axis), BPY_PRIVATE(variances), {0}};

BPY_TYPE(bpy_sweep_spec, "Sweep", sweep, methods);
