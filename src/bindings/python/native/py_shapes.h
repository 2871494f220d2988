/* The shapes that arrays must have. Widths are strings with a digit for each that is allowed, such as "46". */
#ifndef BP_PY_SHAPES_H
#define BP_PY_SHAPES_H

#include "py_input.h"

/* Raises "name must <demand>, not <its shape>". The demand is a format of PyUnicode_FromFormat(). */
bool bpy_refuse_shape(const bpy_array *array, const char *demand, ...);

/* Gives an array the shape (n, width). A bare row is one row, and an empty list has none, of the greatest width. */
bool bpy_as_rows(bpy_array *array, const char *widths);

bool bpy_read_rows(bpy_call *call, PyObject *value, const char *name, const char *widths, bpy_array *out);

/* Two sets of rows of one width. The second may be None, and its data is then NULL. */
bool bpy_read_two_sets(bpy_call *call, PyObject *const values[2], const char *const names[2], const char *widths,
                       bpy_array out[2]);

bool bpy_is_one_or_each(const bpy_array *array, size_t count);

/* Where a row's number is in an array that passed bpy_is_one_or_each(). */
static inline size_t bpy_one_or_each(const bpy_array *array, size_t row) { return array->axes > 0 ? row : 0; }

/* One id, or a list of them. */
bool bpy_read_ids(bpy_call *call, PyObject *value, bpy_array *out);

/* A matrix that multiplies column vectors, in the library's column-major order. */
bool bpy_read_matrix(bpy_call *call, PyObject *value, const char *name, double out[16]);

#endif
