#include "py_output.h"

#include <string.h>

enum { MAX_AXES = 3, MAX_NUMBERS_WITH_GIL = 1 << 16 };

static PyObject *make_array(int type, int axes, const size_t *shape, bool is_zeroed) {
    if (PyErr_Occurred()) return NULL;
    npy_intp lengths[MAX_AXES];
    for (int axis = 0; axis < axes; axis++) lengths[axis] = (npy_intp)shape[axis];
    return is_zeroed ? PyArray_ZEROS(axes, lengths, type, 0) : PyArray_SimpleNew(axes, lengths, type);
}

PyObject *bpy_new_array(int type, int axes, const size_t *shape) { return make_array(type, axes, shape, false); }

PyThreadState *bpy_begin_filling(size_t count) { return count > MAX_NUMBERS_WITH_GIL ? PyEval_SaveThread() : NULL; }

void bpy_end_filling(PyThreadState *state) {
    if (state) PyEval_RestoreThread(state);
}

static size_t size_of(int axes, const size_t *shape) {
    size_t size = 1;
    for (int axis = 0; axis < axes; axis++) size *= shape[axis];
    return size;
}

PyObject *bpy_copy(const void *numbers, int type, int axes, const size_t *shape) {
    PyObject *array = make_array(type, axes, shape, !numbers);
    if (!array || !numbers) return array;
    const size_t size = size_of(axes, shape), item_size = (size_t)PyArray_ITEMSIZE((PyArrayObject *)array);
    PyThreadState *state = bpy_begin_filling(size);
    memcpy(bpy_data(array), numbers, size * item_size);
    bpy_end_filling(state);
    return array;
}

/* Adding 1 wraps BP_NO_ID to 0, without a branch. */
static int64_t widen(uint32_t id) { return (int64_t)(uint32_t)(id + 1) - 1; }

void bpy_widen_ids(const uint32_t *ids, size_t step, size_t count, int64_t *out) {
    if (step == 1) {
        for (size_t i = 0; i < count; i++) out[i] = widen(ids[i]);
    } else {
        for (size_t i = 0; i < count; i++) out[i] = widen(ids[i * step]);
    }
}

PyObject *bpy_copy_ids(const uint32_t *ids, size_t step, int axes, const size_t *shape) {
    PyObject *array = bpy_new_array(NPY_INT64, axes, shape);
    if (!array) return NULL;
    const size_t size = size_of(axes, shape);
    PyThreadState *state = bpy_begin_filling(size);
    bpy_widen_ids(ids, step, size, bpy_data(array));
    bpy_end_filling(state);
    return array;
}

PyObject *bpy_copy_pairs(bp_pair_span pairs) {
    return bpy_copy_ids((const uint32_t *)pairs.data, 1, 2, (size_t[]){pairs.count, 2});
}

PyObject *bpy_copy_sizes(const size_t *sizes, size_t count) {
    PyObject *array = bpy_new_array(NPY_INT64, 1, &count);
    int64_t *out = bpy_data(array);
    for (size_t i = 0; out && i < count; i++) out[i] = (int64_t)sizes[i];
    return array;
}

PyObject *bpy_tuple(PyObject *const *items, size_t count) {
    PyObject *tuple = PyErr_Occurred() ? NULL : PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; i < count; i++) {
        if (tuple) {
            PyTuple_SetItem(tuple, (Py_ssize_t)i, items[i]);
        } else {
            Py_XDECREF(items[i]);
        }
    }
    return tuple;
}
