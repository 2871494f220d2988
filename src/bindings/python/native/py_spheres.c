#include "py_spheres.h"

#include "py_settings.h"
#include "py_shapes.h"

static bool read_starts(bpy_call *call, PyObject *value, const char *name, size_t rows, const size_t **out,
                        size_t *structure_count) {
    bpy_array given;
    if (!bpy_read_integers(call, value, name, 0, (int64_t)rows, &given)) return false;
    if (given.axes != 1 || given.size == 0) return bpy_refuse_shape(&given, "have the shape (structures + 1,)");
    const int64_t *integers = given.data;
    size_t *starts = bpy_scratch(call, given.size, sizeof *starts);
    if (!starts) return false;
    for (size_t i = 0; i < given.size; i++) starts[i] = (size_t)integers[i];
    *out = starts;
    *structure_count = given.size - 1;
    return true;
}

static bool read_batch(bpy_call *call, PyObject *starts, PyObject *other_starts, bp_neighbor_search *search) {
    if ((other_starts != Py_None) != (starts != Py_None && search->second)) {
        return bpy_refuse("other_starts must be given if other and starts both are, and only then");
    }
    if (starts == Py_None) return true;
    if (!read_starts(call, starts, "starts", search->first->count, &search->starts, &search->structure_count)) {
        return false;
    }
    size_t count = 0;
    return !search->second ||
           (read_starts(call, other_starts, "other_starts", search->second->count, &search->second_starts, &count) &&
            (count == search->structure_count || bpy_refuse("other_starts must be as long as starts")));
}

static bool has_shape(const bpy_array *array, int axes, const size_t *shape) {
    bool is_equal = array->axes == axes;
    for (int axis = 0; is_equal && axis < axes; axis++) is_equal = array->shape[axis] == shape[axis];
    return is_equal;
}

static bool check_cell_shapes(const bpy_array *cell, const bpy_array *periodic, const bp_neighbor_search *search) {
    const size_t d = search->first->dimensions, count = search->structure_count, shape[] = {count, d, d};
    if (!search->starts) {
        return (has_shape(cell, 1, shape + 1) || has_shape(cell, 2, shape + 1) ||
                bpy_refuse_shape(cell, "have the shape (%zu,) or (%zu, %zu)", d, d, d)) &&
               bpy_is_one_or_each(periodic, d);
    }
    return (has_shape(cell, 3, shape) || bpy_refuse_shape(cell, "have the shape (%zu, %zu, %zu)", count, d, d)) &&
           (periodic->axes == 0 || has_shape(periodic, 1, shape + 1) || has_shape(periodic, 2, shape) ||
            bpy_refuse_shape(periodic, "be one truth or have the shape (%zu,) or (%zu, %zu)", d, count, d));
}

static bool fill_cell(const bpy_array *cell, const bpy_array *periodic, size_t structure, size_t d,
                      bp_periodic_cell *out) {
    *out = (bp_periodic_cell){.size = sizeof *out};
    for (size_t axis = 0; axis < d; axis++) {
        const size_t row = structure * d + axis;
        if (bpy_real_at(periodic, row % periodic->size) == 0) {
            out->open |= 1U << axis;
        } else if (cell->axes > 1) {
            for (size_t i = 0; i < d; i++) out->vectors[axis][i] = bpy_real_at(cell, row * d + i);
        } else if (!((out->vectors[axis][axis] = bpy_real_at(cell, axis)) > 0)) {
            PyErr_Format(PyExc_ValueError, "%s, row %zu: a side that repeats must be positive", cell->name, axis);
            return false;
        }
    }
    return true;
}

static bool read_cells(bpy_call *call, const bpy_array *cell, const bpy_array *periodic, bp_neighbor_search *search) {
    if (!cell->data) {
        for (size_t i = 0; periodic->axes > 0 && i < periodic->size; i++) {
            if (bpy_real_at(periodic, i) != 0) return bpy_refuse("periodic needs a cell");
        }
        return true;
    }
    if (!check_cell_shapes(cell, periodic, search)) return false;
    const size_t count = search->starts ? search->structure_count : 1;
    bp_periodic_cell *cells = bpy_scratch(call, count, sizeof *cells);
    if (!cells) return false;
    search->cells = cells;
    for (size_t i = 0; i < count; i++) {
        if (!fill_cell(cell, periodic, i, search->first->dimensions, &cells[i])) return false;
    }
    return true;
}

bool bpy_read_points(bpy_call *call, PyObject *const values[6], const char *const names[4], bpy_spheres *out) {
    bpy_array cell = {0}, periodic;
    if ((values[2] != Py_None && !bpy_read_reals(call, values[2], names[2], &cell)) ||
        !bpy_read_reals(call, values[3], names[3], &periodic) ||
        !bpy_read_two_sets(call, values, names, "23", out->centers)) {
        return false;
    }
    const bool cell_is_flat = cell.axes > 0 && cell.shape[cell.axes > 1] == 2;
    const bool takes_cell_dimensions = cell_is_flat && out->centers[0].size + out->centers[1].size == 0;
    for (int set = 0; set < 2; set++) {
        const bpy_array *centers = &out->centers[set];
        out->radii[set] = (bpy_array){0};
        out->sets[set] = (bp_sphere_array){.size = sizeof(bp_sphere_array),
                                           .type = bpy_real_type(centers),
                                           .dimensions = takes_cell_dimensions ? 2 : (uint32_t)centers->shape[1],
                                           .centers = centers->data,
                                           .count = centers->shape[0]};
    }
    out->search = (bp_neighbor_search){
        .size = sizeof out->search, .first = &out->sets[0], .second = out->centers[1].data ? &out->sets[1] : NULL};
    return read_batch(call, values[4], values[5], &out->search) && read_cells(call, &cell, &periodic, &out->search);
}

bool bpy_read_radii(bpy_call *call, PyObject *value, const char *name, int set, bpy_spheres *out) {
    bpy_array *radii = &out->radii[set];
    bp_sphere_array *spheres = &out->sets[set];
    if (!bpy_read_reals(call, value, name, radii) || !bpy_is_one_or_each(radii, spheres->count)) return false;
    if (radii->axes == 0) {
        spheres->radius = bpy_real_at(radii, 0);
    } else {
        spheres->radii = radii->data;
        spheres->radius_type = radii->type == NPY_FLOAT ? BP_FLOAT_RADII : BP_DOUBLE;
    }
    return true;
}

bool bpy_read_reach(bpy_call *call, PyObject *const values[3], bpy_spheres *out) {
    const bool has_radii = values[1] != Py_None, has_other = out->search.second != NULL;
    if ((values[0] != Py_None) == has_radii) return bpy_refuse("give either cutoff or radii");
    if ((values[2] != Py_None) != (has_radii && has_other)) {
        return bpy_refuse("other_radii must be given if other and radii both are, and only then");
    }
    if (has_radii) {
        return bpy_read_radii(call, values[1], "radii", 0, out) &&
               (!has_other || bpy_read_radii(call, values[2], "other_radii", 1, out));
    }
    double cutoff;
    if (!bpy_read_length(values[0], "cutoff", INFINITY, &cutoff)) return false;
    out->sets[0].radius = out->sets[1].radius = cutoff / 2;
    return true;
}

/* In a cell the usual cause is a cutoff in other units, which is a bad value as well. */
static PyObject *fail_too_many_images(bpy_failure failure, const bpy_spheres *spheres) {
    return PyErr_Format(bpy_python.too_many_images,
                        "cell and %s: there are more than max_pairs=%llu pairs: check their units, or pass a larger "
                        "max_pairs%s%s",
                        spheres->radii[0].data ? spheres->radii[0].name : "cutoff",
                        (unsigned long long)failure.max_pairs, failure.stream ? ", or stream them with " : "",
                        failure.stream ? failure.stream : "");
}

PyObject *bpy_fail_spheres(bpy_failure failure, const bpy_spheres *spheres) {
    const bp_neighbor_search *search = &spheres->search;
    const size_t index = failure.error.index, rows = spheres->sets[0].count + spheres->sets[1].count;
    if (failure.status == BP_ERR_LIMIT && index == SIZE_MAX && search->cells) {
        return fail_too_many_images(failure, spheres);
    }
    if (index != SIZE_MAX && index >= rows) { /* the structures follow the points */
        failure.error.index = search->starts ? index - rows : SIZE_MAX;
        return bpy_raise(failure, !search->starts ? "cell" : search->cells ? "starts or cell" : "starts");
    }
    const int set = bpy_set_of_error(&failure.error, spheres->sets[0].count);
    for (int i = 0; i < 2; i++) { /* the error of a shared radius has no index to tell the set by */
        const bpy_array *radii = &spheres->radii[(set + i) % 2];
        if (bpy_spoils_row(radii, failure.error.index, 0, INFINITY)) return bpy_raise(failure, radii->name);
    }
    return bpy_raise(failure, index != SIZE_MAX ? spheres->centers[set].name : search->cells ? "cell" : NULL);
}
