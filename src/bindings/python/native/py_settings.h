/* Arguments that are one value. */
#ifndef BP_PY_SETTINGS_H
#define BP_PY_SETTINGS_H

#include "py_module.h"

bool bpy_read_length(PyObject *value, const char *name, double high, double *out);
bool bpy_read_count(PyObject *value, const char *name, uint64_t low, uint64_t high, uint64_t *out);
bool bpy_read_truth(PyObject *value, bool *out);

/* Adds the flag to *flags if the truth of the value is as wanted. */
bool bpy_read_flag(PyObject *value, bool wanted, uint32_t flag, uint32_t *flags);

/* The place of a string among choices that end with NULL. */
bool bpy_read_choice(PyObject *value, const char *name, const char *const *choices, uint32_t *out);

typedef struct bpy_limits {
    uint64_t threads, max_pairs;
} bpy_limits;

/* From the arguments threads and max_pairs. */
bool bpy_read_limits(PyObject *const values[2], bpy_limits *out);

typedef struct bpy_settings {
    double margin;
    uint32_t flags;
    bpy_limits limits;
} bpy_settings;

/* From the arguments margin, sort, threads and max_pairs. */
bool bpy_read_settings(PyObject *const values[4], bpy_settings *out);

#endif
