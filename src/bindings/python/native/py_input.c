/* An array of the right type is read where it lies. Other arrays are cast by NumPy, where that cannot lose anything,
 * and a few plain numbers are read directly. All else goes to _arguments.py, which takes a microsecond more. */
#include "py_input.h"

#include "py_output.h"

#include <string.h>

enum { MAX_PLAIN_NUMBERS = 128 };
#define MAX_EXACT_INTEGER (INT64_C(1) << 53)

/* NULL, without an exception, for a subclass, whose meaning may be more than its numbers. */
static PyArrayObject *plain_array(PyObject *value) {
    if (!PyArray_CheckExact(value)) return NULL;
    PyArrayObject *array = (PyArrayObject *)value;
    return PyArray_NDIM(array) == 0 || (uint64_t)PyArray_DIM(array, 0) <= UINT32_MAX ? array : NULL;
}

static bool view(bpy_call *call, PyObject *value, int type, bpy_array *out) {
    if (!value) return false;
    PyArrayObject *array = (PyArrayObject *)value;
    if (PyArray_TYPE(array) != type || !PyArray_ISCARRAY_RO(array)) {
        PyObject *cast =
            PyArray_FromArray(array, PyArray_DescrFromType(type), NPY_ARRAY_IN_ARRAY | NPY_ARRAY_FORCECAST);
        array = (PyArrayObject *)bpy_hold(call, cast);
        if (!array) return false;
    }
    *out = (bpy_array){out->name, PyArray_DATA(array), type, PyArray_NDIM(array), {0}, 1};
    for (int axis = 0; axis < out->axes; axis++) {
        if (axis < BPY_MAX_AXES) out->shape[axis] = (size_t)PyArray_DIM(array, axis);
        out->size *= (size_t)PyArray_DIM(array, axis);
    }
    return true;
}

static bool is_list(PyObject *value) { return PyList_CheckExact(value) || PyTuple_CheckExact(value); }

static bool is_vector_of_doubles(PyObject *value) {
    PyArrayObject *array = plain_array(value);
    return array && PyArray_NDIM(array) == 1 && PyArray_TYPE(array) == NPY_DOUBLE && PyArray_ISCARRAY_RO(array);
}

static bool is_exact_in_double(int64_t integer) {
    return -MAX_EXACT_INTEGER <= integer && integer <= MAX_EXACT_INTEGER;
}

static bool is_integer(PyObject *value) {
    return PyLong_CheckExact(value) || (PyArray_IsScalar(value, Integer) && !PyArray_IsScalar(value, Timedelta));
}

static bool copy_number(PyObject *value, int type, void *out) {
    if (type == NPY_DOUBLE && PyFloat_Check(value)) {
        *(double *)out = PyFloat_AsDouble(value);
        return true;
    }
    if (!(PyBool_Check(value) ? type == NPY_DOUBLE : is_integer(value))) return false;
    int overflow;
    const int64_t integer = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (type == NPY_DOUBLE) {
        *(double *)out = (double)integer;
        return !overflow && is_exact_in_double(integer);
    }
    *(int64_t *)out = integer;
    return !overflow;
}

/* Fills so many numbers from the axis on. */
static bool copy_numbers(PyObject *value, const bpy_array *array, int axis, size_t size, uint64_t *out) {
    if (axis == array->axes) return copy_number(value, array->type, out);
    const size_t length = array->shape[axis];
    if (array->type == NPY_DOUBLE && axis + 1 == array->axes && is_vector_of_doubles(value)) {
        if ((size_t)PyArray_DIM((PyArrayObject *)value, 0) != length) return false;
        memcpy(out, bpy_data(value), length * sizeof *out);
        return true;
    }
    if (!is_list(value) || (size_t)PySequence_Size(value) != length) return false;
    for (size_t i = 0; i < length; i++) {
        PyObject *item = PySequence_GetItem(value, (Py_ssize_t)i);
        const bool is_copied = item && copy_numbers(item, array, axis + 1, size / length, out + i * (size / length));
        Py_XDECREF(item);
        if (!is_copied) return false;
    }
    return true;
}

/* Reads a number, or a short list of numbers or of rows. False, without an exception, for anything else. */
static bool read_plain(bpy_call *call, PyObject *value, int type, bpy_array *out) {
    *out = (bpy_array){out->name, NULL, type, 0, {0}, 1};
    if (is_list(value)) {
        out->size = out->shape[out->axes++] = (size_t)PySequence_Size(value);
        PyObject *first = out->size > 0 ? PySequence_GetItem(value, 0) : NULL;
        if (first && (is_list(first) || is_vector_of_doubles(first))) {
            out->size *= out->shape[out->axes++] = (size_t)PySequence_Size(first);
        }
        Py_XDECREF(first);
    }
    uint64_t *numbers = out->size <= MAX_PLAIN_NUMBERS ? bpy_scratch(call, out->size, sizeof *numbers) : NULL;
    out->data = numbers;
    if (numbers && copy_numbers(value, out, 0, out->size, numbers)) return true;
    PyErr_Clear(); /* of a list that another thread has shortened */
    return false;
}

/* Gives an array new numbers in float64, for the caller to fill. */
static double *replace_numbers(bpy_call *call, bpy_array *array) {
    double *doubles = bpy_scratch(call, array->size, sizeof *doubles);
    array->data = doubles;
    array->type = NPY_DOUBLE;
    return doubles;
}

/* False, perhaps without an exception, if that might round. */
static bool convert_exactly(bpy_call *call, bpy_array *array) {
    const int64_t *integers = array->data;
    double *reals = replace_numbers(call, array);
    for (size_t i = 0; reals && i < array->size; i++) {
        if (!is_exact_in_double(integers[i])) return false;
        reals[i] = (double)integers[i];
    }
    return reals != NULL;
}

static bool convert_truths(bpy_call *call, bpy_array *array) {
    const npy_bool *truths = array->data;
    double *reals = replace_numbers(call, array);
    for (size_t i = 0; reals && i < array->size; i++) reals[i] = truths[i] != 0;
    return reals != NULL;
}

static bool fits_int64(PyArrayObject *array) {
    return PyArray_ISSIGNED(array) || (PyArray_ISUNSIGNED(array) && PyArray_ITEMSIZE(array) < 8);
}

bool bpy_read_reals(bpy_call *call, PyObject *value, const char *name, bpy_array *out) {
    out->name = name;
    PyArrayObject *array = plain_array(value);
    if (array) {
        const int type = PyArray_TYPE(array);
        if (type == NPY_FLOAT || type == NPY_DOUBLE) return view(call, value, type, out);
        if (type == NPY_BOOL) return view(call, value, NPY_BOOL, out) && convert_truths(call, out);
        if (fits_int64(array) && view(call, value, NPY_INT64, out) && convert_exactly(call, out)) return true;
        if (PyErr_Occurred()) return false;
    } else if (read_plain(call, value, NPY_DOUBLE, out)) {
        return true;
    }
    PyObject *reals = bpy_hold(call, PyObject_CallFunction(bpy_python.reals, "Osi", value, name, call->skips_empty));
    return reals && view(call, reals, PyArray_TYPE((PyArrayObject *)reals) == NPY_FLOAT ? NPY_FLOAT : NPY_DOUBLE, out);
}

bool bpy_make_doubles(bpy_call *call, bpy_array *reals) {
    if (reals->type != NPY_FLOAT) return true;
    const float *floats = reals->data;
    double *doubles = replace_numbers(call, reals);
    for (size_t i = 0; doubles && i < reals->size; i++) doubles[i] = (double)floats[i];
    return doubles != NULL;
}

bool bpy_read_doubles(bpy_call *call, PyObject *value, const char *name, bpy_array *out) {
    return bpy_read_reals(call, value, name, out) && bpy_make_doubles(call, out);
}

static bool read_int64(bpy_call *call, PyObject *value, const char *name, PyObject *convert, bpy_array *out) {
    out->name = name;
    PyArrayObject *array = plain_array(value);
    if (array && fits_int64(array)) return view(call, value, NPY_INT64, out);
    return read_plain(call, value, NPY_INT64, out) ||
           view(call, bpy_hold(call, PyObject_CallFunction(convert, "Os", value, name)), NPY_INT64, out);
}

bool bpy_read_bits(bpy_call *call, PyObject *value, const char *name, bpy_array *out) {
    out->name = name;
    PyArrayObject *array = plain_array(value);
    if (array && PyArray_TYPE(array) == NPY_UINT64) return view(call, value, NPY_UINT64, out);
    return read_int64(call, value, name, bpy_python.bits, out);
}

static bool check_range(const bpy_array *array, int64_t low, int64_t high) {
    const int64_t *integers = array->data;
    size_t i = 0;
    while (i < array->size && low <= integers[i] && integers[i] <= high) i++;
    if (i == array->size) return true;
    char row[32] = "";
    if (array->axes > 0) PyOS_snprintf(row, sizeof row, ", row %zu", i / (array->size / array->shape[0]));
    PyErr_Format(PyExc_ValueError, "%s%s: not in the range %lld to %lld", array->name, row, (long long)low,
                 (long long)high);
    return false;
}

bool bpy_read_integers(bpy_call *call, PyObject *value, const char *name, int64_t low, int64_t high, bpy_array *out) {
    return read_int64(call, value, name, bpy_python.integers, out) && check_range(out, low, high);
}

/* These two have no early exit, so that compilers vectorise them. */
static bool are_at_most(const uint32_t *indices, size_t count, uint32_t high) {
    uint32_t any_above = 0;
    for (size_t i = 0; i < count; i++) any_above |= indices[i] > high;
    return !any_above;
}

static bool narrow(const int64_t *integers, size_t count, int64_t low, int64_t high, uint32_t *out) {
    uint64_t signs = 0;
    for (size_t i = 0; i < count; i++) {
        signs |= ((uint64_t)integers[i] - (uint64_t)low) | ((uint64_t)high - (uint64_t)integers[i]);
        out[i] = (uint32_t)integers[i];
    }
    return signs >> 63 == 0;
}

bool bpy_read_indices(bpy_call *call, PyObject *value, const char *name, int64_t low, int64_t high, bpy_array *out) {
    out->name = name;
    PyArrayObject *array = plain_array(value);
    if (array && high >= 0 && (PyArray_TYPE(array) == NPY_UINT32 || PyArray_TYPE(array) == NPY_INT32)) {
        const int type = PyArray_TYPE(array);
        if (!view(call, value, type, out)) return false;
        out->type = NPY_UINT32;
        if (are_at_most(out->data, out->size, type == NPY_INT32 && high > INT32_MAX ? INT32_MAX : (uint32_t)high)) {
            return true;
        }
    }
    if (!read_int64(call, value, name, bpy_python.integers, out)) return false;
    uint32_t *indices = bpy_scratch(call, out->size, sizeof *indices);
    if (!indices || !(narrow(out->data, out->size, low, high, indices) || check_range(out, low, high))) return false;
    out->data = indices;
    out->type = NPY_UINT32;
    return true;
}
