/* Results: arrays that own their memory. Making one runs no Python code, so no finaliser can free what it copies.
 * Once an exception is set these all give NULL, so several can be called before bpy_tuple() checks them. */
#ifndef BP_PY_OUTPUT_H
#define BP_PY_OUTPUT_H

#include "py_module.h"

PyObject *bpy_new_array(int type, int axes, const size_t *shape);

static inline void *bpy_data(PyObject *array) { return array ? PyArray_DATA((PyArrayObject *)array) : NULL; }

/* A copy of packed numbers of that type, or zeros for NULL. */
PyObject *bpy_copy(const void *numbers, int type, int axes, const size_t *shape);

/* int64 from every step-th of the ids, with -1 for BP_NO_ID. */
PyObject *bpy_copy_ids(const uint32_t *ids, size_t step, int axes, const size_t *shape);
void bpy_widen_ids(const uint32_t *ids, size_t step, size_t count, int64_t *out);

PyObject *bpy_copy_pairs(bp_pair_span pairs);
PyObject *bpy_copy_sizes(const size_t *sizes, size_t count);

/* Takes over the references, of which any may be NULL. */
PyObject *bpy_tuple(PyObject *const *items, size_t count);

/* Around the filling of so many numbers: lets other threads run if that takes long. */
PyThreadState *bpy_begin_filling(size_t count);
void bpy_end_filling(PyThreadState *state);

#endif
