/* Turns whatever a caller passes into what the library can read, or into a ValueError that names the argument. */
#ifndef BP_PY_INPUT_H
#define BP_PY_INPUT_H

#include "py_call.h"

enum { BPY_MAX_AXES = 3 };

/* Packed numbers that live until the call ends. */
typedef struct bpy_array {
    const char *name;
    const void *data; /* NULL only if nothing was read */
    int type;         /* such as NPY_DOUBLE */
    int axes;
    size_t shape[BPY_MAX_AXES];
    size_t size;
} bpy_array;

/* float32 stays float32, and everything else becomes float64. */
bool bpy_read_reals(bpy_call *call, PyObject *value, const char *name, bpy_array *out);
bool bpy_read_doubles(bpy_call *call, PyObject *value, const char *name, bpy_array *out);
bool bpy_make_doubles(bpy_call *call, bpy_array *reals);

/* As int64. Bits are sets of 64: in two's complement, or as uint64. */
bool bpy_read_integers(bpy_call *call, PyObject *value, const char *name, int64_t low, int64_t high, bpy_array *out);
bool bpy_read_bits(bpy_call *call, PyObject *value, const char *name, bpy_array *out);

/* As uint32. A low of -1 lets that stand for BP_NO_ID. */
bool bpy_read_indices(bpy_call *call, PyObject *value, const char *name, int64_t low, int64_t high, bpy_array *out);

static inline double bpy_real_at(const bpy_array *reals, size_t i) {
    return reals->type == NPY_FLOAT ? (double)((const float *)reals->data)[i] : ((const double *)reals->data)[i];
}

static inline uint32_t bpy_real_type(const bpy_array *reals) { return reals->type == NPY_FLOAT ? BP_FLOAT : BP_DOUBLE; }

#endif
