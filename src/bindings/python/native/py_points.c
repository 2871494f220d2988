/* neighbors(), neighbor_lists(), nearest() and the search of atoms.neighbor_list(). */
#include "py_filters.h"
#include "py_output.h"
#include "py_searcher.h"
#include "py_shapes.h"
#include "py_spheres.h"

#include <string.h>

static const char *const point_names[] = {"points", "other", "cell", "periodic"};

static bpy_searcher *borrow(bpy_call *call, const bpy_settings *settings, const bpy_spheres *spheres) {
    return bpy_borrow_searcher(call, settings, spheres->sets[0].count + spheres->sets[1].count);
}

static PyObject *fail(const bpy_call *call, bp_status status, uint64_t max_pairs, const char *stream,
                      const bpy_spheres *spheres) {
    return bpy_fail_spheres((bpy_failure){status, bp_sap_error(call->searcher->sap), max_pairs, stream}, spheres);
}

static bp_status find(bpy_searcher *searcher, const bpy_spheres *spheres) {
    bp_status status;
    BPY_RUN(&searcher->runner, status, bp_sap_find_neighbors(searcher->sap, &spheres->search, searcher->neighbors));
    searcher->rows += bp_neighbors_span(searcher->neighbors).count;
    return status;
}

/* From the arguments: those of bpy_read_points(), those of bpy_read_reach(), filters, other_filters, and those of
 * bpy_read_settings(). */
static bool read_neighbor_search(bpy_call *call, bpy_spheres *spheres, bpy_settings *settings) {
    const bp_filter *filters[2];
    if (!bpy_read_points(call, call->arguments, point_names, spheres) ||
        !bpy_read_reach(call, call->arguments + 6, spheres) ||
        !bpy_read_two_filters(call, call->arguments + 9, spheres->centers, filters)) {
        return false;
    }
    for (int set = 0; set < 2; set++) spheres->sets[set].filters = filters[set];
    spheres->search.flags = BP_WITH_SHIFTS | BP_WITH_DISTANCES;
    return bpy_read_settings(call->arguments + 11, settings);
}

static void copy_span(const bpy_searcher *searcher, bp_neighbor_span span, size_t dimensions, PyObject *out[3]) {
    out[0] = bpy_copy_pairs((bp_pair_span){span.pairs, span.count});
    bpy_discard_column(searcher, span.pairs, span.count * sizeof *span.pairs);
    out[1] = bpy_copy(span.shifts, NPY_INT32, 2, (size_t[]){span.count, dimensions});
    bpy_discard_column(searcher, span.shifts, span.count * dimensions * sizeof *span.shifts);
    out[2] = bpy_copy(span.distances, NPY_DOUBLE, 1, &span.count);
}

/* (those of read_neighbor_search(), exchange) */
BPY_FUNCTION(neighbors, 16) {
    bpy_spheres spheres;
    bpy_settings settings;
    if (!read_neighbor_search(call, &spheres, &settings)) return NULL;
    bpy_stream stream = {.exchange = call->arguments[15], .dimensions = spheres.sets[0].dimensions};
    if (stream.exchange == Py_False) return PyLong_FromSize_t(stream.dimensions);
    bpy_searcher *searcher = borrow(call, &settings, &spheres);
    if (!searcher) return NULL;
    bp_status status;
    PyObject *result = NULL;
    if (stream.exchange != Py_None) {
        stream.runner = &searcher->runner;
        BPY_RUN(stream.runner, status,
                bp_sap_visit_neighbors(searcher->sap, &spheres.search, bpy_stream_neighbors, &stream));
        result = bpy_end_stream(&stream, status);
    } else if ((status = find(searcher, &spheres)) == BP_OK) {
        PyObject *columns[3];
        copy_span(searcher, bp_neighbors_span(searcher->neighbors), stream.dimensions, columns);
        return bpy_tuple(columns, 3);
    }
    return result ? result : fail(call, status, settings.limits.max_pairs, "iter_neighbors()", &spheres);
}

/* (those of read_neighbor_search()) */
BPY_FUNCTION(neighbor_lists, 15) {
    bpy_spheres spheres;
    bpy_settings settings;
    if (!read_neighbor_search(call, &spheres, &settings)) return NULL;
    const uint64_t max_pairs = settings.limits.max_pairs;
    if (!spheres.search.second) { /* the library counts both directions, and Python a pair once */
        spheres.search.flags |= BP_FULL_LISTS;
        settings.limits.max_pairs = max_pairs > UINT64_MAX / 2 ? UINT64_MAX : 2 * max_pairs;
    }
    bpy_searcher *searcher = borrow(call, &settings, &spheres);
    if (!searcher) return NULL;
    bp_status status = find(searcher, &spheres);
    if (status != BP_OK) return fail(call, status, max_pairs, "iter_neighbors()", &spheres);
    bp_neighbor_lists lists;
    BPY_RUN(&searcher->runner, status, bp_neighbors_lists(searcher->neighbors, BP_SIDE_FIRST, &lists));
    if (!bpy_check(status)) return NULL;
    PyObject *columns[4] = {bpy_copy_sizes(lists.starts, lists.count + 1)};
    copy_span(searcher, lists.entries, spheres.sets[0].dimensions, columns + 1);
    return bpy_tuple(columns, 4);
}

/* (those of bpy_read_points(), k, max_distance, threads, max_pairs) */
BPY_FUNCTION(nearest, 10) {
    bpy_spheres spheres;
    bpy_settings settings = {0};
    uint64_t k;
    double max_distance;
    if (!bpy_read_points(call, call->arguments, point_names, &spheres) ||
        !bpy_read_count(call->arguments[6], "k", 1, UINT32_MAX, &k) ||
        !bpy_read_length(call->arguments[7], "max_distance", INFINITY, &max_distance) ||
        !bpy_read_limits(call->arguments + 8, &settings.limits) ||
        !bpy_check_places(spheres.sets[0].count, k, settings.limits.max_pairs)) {
        return NULL;
    }
    const bp_neighbor_search *search = &spheres.search;
    const size_t shape[] = {search->first->count, (size_t)k, search->first->dimensions};
    bpy_searcher *searcher = borrow(call, &settings, &spheres);
    if (!searcher) return NULL;
    bp_nearest_points out = {.ids = bpy_scratch(call, shape[0] * shape[1], sizeof *out.ids)};
    PyObject *columns[3] = {NULL, bpy_copy(NULL, NPY_INT32, 3, shape), bpy_new_array(NPY_DOUBLE, 2, shape)};
    out.shifts = search->cells ? bpy_data(columns[1]) : NULL;
    out.distances = bpy_data(columns[2]);
    if (!PyErr_Occurred()) {
        bp_status status;
        BPY_RUN(&searcher->runner, status,
                bp_sap_find_nearest(searcher->sap, search->first, search->second, search->cells, shape[1], max_distance,
                                    &out));
        if (status != BP_OK) fail(call, status, settings.limits.max_pairs, NULL, &spheres);
    }
    columns[0] = bpy_copy_ids(out.ids, 1, 2, shape);
    return bpy_tuple(columns, 3);
}

static PyObject *copy_shifts_widened(const int32_t *shifts, const size_t shape[2]) {
    PyObject *array = shifts ? bpy_new_array(NPY_INT64, 2, shape) : bpy_copy(NULL, NPY_INT64, 2, shape);
    if (!array || !shifts) return array;
    int64_t *out = bpy_data(array);
    const size_t size = shape[0] * shape[1];
    PyThreadState *state = bpy_begin_filling(size);
    for (size_t i = 0; i < size; i++) out[i] = shifts[i];
    bpy_end_filling(state);
    return array;
}

static PyObject *copy_quantity(char quantity, const bpy_searcher *searcher, size_t dimensions, bool is_last_use) {
    const bp_neighbor_span span = bp_neighbors_span(searcher->neighbors);
    const size_t shape[] = {span.count, dimensions};
    const void *column = span.pairs;
    size_t row_bytes = sizeof *span.pairs;
    PyObject *array;
    if (quantity == 'S') {
        array = copy_shifts_widened(column = span.shifts, shape);
        row_bytes = dimensions * sizeof *span.shifts;
    } else if (quantity == 'D') {
        array = bpy_copy(column = bp_neighbors_vectors(searcher->neighbors), NPY_DOUBLE, 2, shape);
        row_bytes = dimensions * sizeof(double);
    } else if (quantity == 'd') {
        array = bpy_copy(column = span.distances, NPY_DOUBLE, 1, shape);
    } else {
        array = bpy_copy_ids((const uint32_t *)column + (quantity == 'j' && span.count > 0), 2, 1, shape);
    }
    if (is_last_use) bpy_discard_column(searcher, column, span.count * row_bytes);
    return array;
}

static bool read_quantities(PyObject *value, const char **letters, uint32_t *flags) {
    Py_ssize_t count = 0;
    *letters = PyUnicode_Check(value) ? PyUnicode_AsUTF8AndSize(value, &count) : NULL;
    if (!*letters || count == 0 || strspn(*letters, "ijSDd") != (size_t)count) {
        PyErr_Format(PyExc_ValueError, "quantities must be letters of 'ijSDd', not %R", value);
        return false;
    }
    *flags = BP_FULL_LISTS | BP_BELOW_REACH;
    if (strchr(*letters, 'S')) *flags |= BP_WITH_SHIFTS;
    if (strchr(*letters, 'D')) *flags |= BP_WITH_VECTORS;
    if (strchr(*letters, 'd')) *flags |= BP_WITH_DISTANCES;
    return true;
}

/* The cutoff is a number or a radius for each atom; or with species, a square table. */
static bool read_atom_cutoff(bpy_call *call, PyObject *cutoff, PyObject *species, bpy_spheres *spheres) {
    if (species == Py_None) {
        if (!bpy_read_radii(call, cutoff, "cutoff", 0, spheres)) return false;
        spheres->sets[0].radius /= 2;
        return true;
    }
    bpy_array table, rows;
    if (!bpy_read_doubles(call, cutoff, "cutoff", &table) ||
        !bpy_read_indices(call, species, "numbers", 0, BPY_MAX_ID, &rows)) {
        return false;
    }
    if (rows.axes != 1 || rows.size != spheres->sets[0].count) {
        return bpy_refuse_shape(&rows, "have the shape (%zu,)", spheres->sets[0].count);
    }
    spheres->search.cutoffs = table.data;
    spheres->search.species = rows.data;
    spheres->search.species_count = table.shape[0];
    return true;
}

/* (those of bpy_read_points(), quantities, cutoff, species, threads, max_pairs) */
BPY_FUNCTION(atom_pairs, 11) {
    static const char *const names[] = {"positions", "other", "cell", "pbc"};
    bpy_spheres spheres;
    bpy_settings settings = {0};
    const char *quantities;
    if (!bpy_read_points(call, call->arguments, names, &spheres) ||
        !read_quantities(call->arguments[6], &quantities, &spheres.search.flags) ||
        !read_atom_cutoff(call, call->arguments[7], call->arguments[8], &spheres) ||
        !bpy_read_limits(call->arguments + 9, &settings.limits)) {
        return NULL;
    }
    const size_t count = strlen(quantities);
    PyObject **columns = bpy_scratch(call, count, sizeof(PyObject *));
    bpy_searcher *searcher = columns ? borrow(call, &settings, &spheres) : NULL;
    if (!searcher) return NULL;
    const bp_status status = find(searcher, &spheres);
    if (status != BP_OK) return fail(call, status, settings.limits.max_pairs, NULL, &spheres);
    for (size_t i = 0; i < count; i++) {
        const char quantity = quantities[i], *later = quantities + i + 1;
        const bool is_used_later = quantity == 'i' || quantity == 'j' ? strpbrk(later, "ij") : strchr(later, quantity);
        columns[i] = copy_quantity(quantity, searcher, spheres.sets[0].dimensions, !is_used_later);
    }
    return bpy_tuple(columns, count);
}

PyMethodDef bpy_point_functions[] = {
    BPY_PUBLIC(neighbors), BPY_PUBLIC(neighbor_lists), BPY_PUBLIC(nearest), BPY_PUBLIC(atom_pairs), {0}};
