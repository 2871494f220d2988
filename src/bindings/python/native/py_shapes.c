#include "py_shapes.h"

#include <stdarg.h>
#include <string.h>

enum { TEXT_BYTES = 96 };

static void append(char text[TEXT_BYTES], const char *format, size_t number) {
    const size_t length = strlen(text);
    PyOS_snprintf(text + length, TEXT_BYTES - length, format, number);
}

bool bpy_refuse_shape(const bpy_array *array, const char *demand, ...) {
    char shape[TEXT_BYTES] = "";
    for (int axis = 0; axis < array->axes && axis < BPY_MAX_AXES; axis++) {
        append(shape, axis == 0 ? "%zu" : ", %zu", array->shape[axis]);
    }
    const char *tail = array->axes == 1 ? "," : array->axes > BPY_MAX_AXES ? ", ..." : "";
    va_list values;
    va_start(values, demand);
    PyObject *text = PyUnicode_FromFormatV(demand, values);
    va_end(values);
    if (text) PyErr_Format(PyExc_ValueError, "%s must %U, not (%s%s)", array->name, text, shape, tail);
    Py_XDECREF(text);
    return false;
}

static bool is_empty_list(const bpy_array *array) { return array->axes == 1 && array->size == 0; }

bool bpy_as_rows(bpy_array *array, const char *widths) {
    const size_t given = array->axes == 1 || array->axes == 2 ? array->shape[array->axes - 1] : 0;
    size_t found = 0;
    for (const char *digit = widths; *digit; digit++) {
        const size_t width = (size_t)(*digit - '0');
        if (width == given || (is_empty_list(array) && width > found)) found = width;
    }
    if (found > 0) {
        array->shape[0] = array->axes == 2 ? array->shape[0] : array->size > 0;
        array->shape[1] = found;
        array->axes = 2;
        return true;
    }
    char shapes[TEXT_BYTES] = "";
    for (const char *digit = widths; *digit; digit++) {
        append(shapes, digit == widths ? "(n, %zu)" : " or (n, %zu)", (size_t)(*digit - '0'));
    }
    return bpy_refuse_shape(array, "have the shape %s", shapes);
}

bool bpy_read_rows(bpy_call *call, PyObject *value, const char *name, const char *widths, bpy_array *out) {
    return bpy_read_reals(call, value, name, out) && bpy_as_rows(out, widths);
}

bool bpy_read_two_sets(bpy_call *call, PyObject *const values[2], const char *const names[2], const char *widths,
                       bpy_array out[2]) {
    out[1] = (bpy_array){.name = names[1]};
    if (values[1] == Py_None) return bpy_read_rows(call, values[0], names[0], widths, &out[0]);
    if (!bpy_read_reals(call, values[0], names[0], &out[0]) || !bpy_read_reals(call, values[1], names[1], &out[1])) {
        return false;
    }
    const int leader = is_empty_list(&out[0]);
    return bpy_as_rows(&out[leader], widths) &&
           bpy_as_rows(&out[!leader], (char[]){(char)('0' + out[leader].shape[1]), 0});
}

bool bpy_is_one_or_each(const bpy_array *array, size_t count) {
    return array->axes == 0 || (array->axes == 1 && array->size == count) ||
           bpy_refuse_shape(array, "be one number or have the shape (%zu,)", count);
}

bool bpy_read_ids(bpy_call *call, PyObject *value, bpy_array *out) {
    return bpy_read_indices(call, value, "ids", 0, BPY_MAX_ID, out) &&
           (out->axes <= 1 || bpy_refuse_shape(out, "have the shape (n,)"));
}

bool bpy_read_matrix(bpy_call *call, PyObject *value, const char *name, double out[16]) {
    bpy_array matrix;
    if (!bpy_read_reals(call, value, name, &matrix)) return false;
    if (matrix.axes != 2 || matrix.shape[0] != 4 || matrix.shape[1] != 4) {
        return bpy_refuse_shape(&matrix, "have the shape (4, 4)");
    }
    for (size_t i = 0; i < 16; i++) out[i] = bpy_real_at(&matrix, i % 4 * 4 + i / 4);
    return true;
}
