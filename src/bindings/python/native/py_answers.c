#include "py_answers.h"

#include "py_output.h"

#include <float.h>
#include <string.h>

/* A result of known size is asked for in slices of about so many places a thread. Their hits are still in the cache
 * when they are copied, and Ctrl-C is seen between them. */
enum { PLACES_PER_SLICE = 1 << 15, MIN_ROWS_PER_SLICE = 1 << 8 };

static const char *culprit(const bpy_question *question, bp_error *error) {
    const bpy_array *columns = question->columns;
    if (question->query.shape == BP_SHAPE_FRUSTUM) error->index = SIZE_MAX;
    if (question->query.shape == BP_SHAPE_PLANES) { /* all of them are one row of the query */
        while (error->index < columns->shape[0] && !bpy_spoils_row(columns, error->index, -DBL_MAX, DBL_MAX)) {
            error->index++;
        }
    }
    static const double ranges[BPY_COLUMNS][2] = {
        {-DBL_MAX, DBL_MAX}, {-DBL_MAX, DBL_MAX}, {0, INFINITY}, {0, DBL_MAX}};
    for (int i = 0; i < BPY_COLUMNS; i++) {
        if (bpy_spoils_row(&columns[i], error->index, ranges[i][0], ranges[i][1])) return columns[i].name;
    }
    return columns[BPY_SHAPES].name;
}

/* query is the question's, from first_row on. */
static const bp_hit_lists *ask(bpy_world *self, const bpy_question *question, const bp_query *query, size_t first_row) {
    bp_status status;
    do {
        if (!bpy_fit_dimensions(self, question->dimensions)) return NULL;
        bpy_begin_run(&self->object.runner);
        status = bp_world_query(self->world, query, self->hits);
    } while (bpy_end_run(&self->object.runner, &status));
    if (status == BP_OK) return bp_hits_lists(self->hits);
    bp_error error = bp_hits_error(self->hits);
    bp_hits_trim(self->hits);
    if (status == BP_ERR_LIMIT) error.index = SIZE_MAX;
    if (error.index != SIZE_MAX) error.index += first_row;
    const char *name = status == BP_ERR_LIMIT || status == BP_ERR_MEMORY ? NULL : culprit(question, &error);
    bpy_outcome(&self->object, status, error, name);
    return NULL;
}

static bool has_distances(const bp_query *query) {
    return query->shape == BP_SHAPE_RAY || query->shape == BP_SHAPE_BOX_CAST || query->shape == BP_SHAPE_NEAREST;
}

static size_t column_count(const bp_query *query) { return query->flags & BP_NORMALS ? 3 : 2; }

static PyObject *copy_rows_and_ids(const bp_hit_lists *lists) {
    PyObject *pairs = bpy_new_array(NPY_INT64, 2, (size_t[]){lists->hits.count, 2});
    if (!pairs) return NULL;
    int64_t *out = bpy_data(pairs);
    const uint32_t *ids = lists->hits.ids;
    PyThreadState *state = bpy_begin_filling(lists->hits.count);
    for (size_t row = 0, hit = 0; row < lists->count; row++) {
        for (const size_t end = lists->starts[row + 1]; hit < end; hit++) {
            out[2 * hit] = (int64_t)row;
            out[2 * hit + 1] = ids[hit];
        }
    }
    bpy_end_filling(state);
    return pairs;
}

static PyObject *answer_whole(bpy_world *self, const bpy_question *question, bpy_form form) {
    const bp_query *query = &question->query;
    const bp_hit_lists *lists = ask(self, question, query, 0);
    if (!lists) return NULL;
    const size_t shape[] = {lists->hits.count, question->dimensions};
    if (form == BPY_IDS) return bpy_copy_ids(lists->hits.ids, 1, 1, shape);
    PyObject *columns[3] = {copy_rows_and_ids(lists)};
    if (!has_distances(query)) return columns[0];
    columns[1] = bpy_copy(lists->hits.distances, NPY_DOUBLE, 1, shape);
    if (query->flags & BP_NORMALS) columns[2] = bpy_copy(lists->hits.normals, NPY_DOUBLE, 2, shape);
    return bpy_tuple(columns, column_count(query));
}

static bp_column slice_column(bp_column column, size_t first, size_t count) {
    if (column.count <= 1) return column;
    return (bp_column){column.data + first * (column.stride / sizeof(double)), count, column.stride};
}

static bp_query slice_query(bp_query query, size_t first, size_t count) {
    query.count = count;
    query.shapes = slice_column(query.shapes, first, count);
    query.directions = slice_column(query.directions, first, count);
    query.limits = slice_column(query.limits, first, count);
    if (query.scope_count > 1) {
        query.scopes += first;
        query.scope_count = count;
    }
    if (query.flags & BP_SKIP_BY_ROW) query.skip += first * query.skip_count;
    return query;
}

static void fill_truths(const bp_hit_lists *lists, npy_bool *out) {
    for (size_t row = 0; row < lists->count; row++) out[row] = lists->starts[row + 1] > lists->starts[row];
}

static void fill_places(const bp_hit_lists *lists, size_t k, int64_t *ids, double *distances) {
    const bp_hit_span hits = lists->hits;
    if (hits.count == lists->count * k && hits.count > 0) {
        bpy_widen_ids(hits.ids, 1, hits.count, ids);
        memcpy(distances, hits.distances, hits.count * sizeof *distances);
        return;
    }
    for (size_t row = 0; row < lists->count; row++) {
        for (size_t place = row * k, hit = lists->starts[row]; place < (row + 1) * k; place++, hit++) {
            const bool is_hit = hit < lists->starts[row + 1];
            ids[place] = is_hit ? (int64_t)hits.ids[hit] : -1;
            distances[place] = is_hit ? hits.distances[hit] : (double)INFINITY;
        }
    }
}

static void fill_normals(const bp_hit_lists *lists, size_t dimensions, double *zeros) {
    for (size_t row = 0; row < lists->count; row++) {
        if (lists->starts[row + 1] == lists->starts[row]) continue;
        memcpy(zeros + row * dimensions, lists->hits.normals + lists->starts[row] * dimensions,
               dimensions * sizeof *zeros);
    }
}

static bool fill_in_slices(bpy_world *self, const bpy_question *question, PyObject *const columns[3]) {
    const bp_query *query = &question->query;
    const bpy_runner *runner = &self->object.runner;
    const size_t k = query->max_hits > 0 ? query->max_hits : 1;
    size_t rows = (PLACES_PER_SLICE / k + MIN_ROWS_PER_SLICE) * runner->config.threads;
    if (rows > runner->limits.max_pairs) rows = (size_t)runner->limits.max_pairs; /* first hits are not pairs */
    for (size_t first = 0;; first += rows) {
        const size_t left = query->count - first;
        const bp_query slice = slice_query(*query, first, left < rows ? left : rows);
        const bp_hit_lists *lists = ask(self, question, &slice, first);
        if (!lists) return false;
        if (columns[1]) {
            fill_places(lists, k, (int64_t *)bpy_data(columns[0]) + first * k,
                        (double *)bpy_data(columns[1]) + first * k);
        } else {
            fill_truths(lists, (npy_bool *)bpy_data(columns[0]) + first);
        }
        if (columns[2]) {
            fill_normals(lists, question->dimensions, (double *)bpy_data(columns[2]) + first * question->dimensions);
        }
        if (left <= rows) return true;
        if (PyErr_CheckSignals() < 0) return false;
    }
}

PyObject *bpy_answer(bpy_world *self, const bpy_question *question, bpy_form form) {
    if (form == BPY_PAIRS || form == BPY_IDS) return answer_whole(self, question, form);
    const bp_query *query = &question->query;
    const size_t shape[] = {query->count, query->max_hits};
    const int axes = form == BPY_PLACES ? 2 : 1;
    PyObject *columns[3] = {bpy_new_array(form == BPY_TRUTHS ? NPY_BOOL : NPY_INT64, axes, shape)};
    if (form == BPY_TRUTHS) {
        if (columns[0] && !fill_in_slices(self, question, columns)) Py_CLEAR(columns[0]);
        return columns[0];
    }
    columns[1] = bpy_new_array(NPY_DOUBLE, axes, shape);
    if (query->flags & BP_NORMALS)
        columns[2] = bpy_copy(NULL, NPY_DOUBLE, 2, (size_t[]){shape[0], question->dimensions});
    if (!PyErr_Occurred()) fill_in_slices(self, question, columns);
    return bpy_tuple(columns, column_count(query));
}
