/* From the library's statuses to exceptions. Its status and index decide which, never its wording. */
#ifndef BP_PY_ERRORS_H
#define BP_PY_ERRORS_H

#include "py_input.h"

typedef struct bpy_failure {
    bp_status status;
    bp_error error;
    uint64_t max_pairs;
    const char *stream; /* NULL, or the function to suggest when there are too many pairs */
} bpy_failure;

/* Raises "name, row index: message", unless an exception is set already. name may be NULL. Returns NULL. */
PyObject *bpy_raise(bpy_failure failure, const char *name);

/* For a call whose arguments are known to be good. */
bool bpy_check(bp_status status);

/* A result with k places for each row counts them all as pairs. */
bool bpy_check_places(uint64_t rows, uint64_t k, uint64_t max_pairs);

/* Raises a ValueError, and returns false. */
bool bpy_refuse(const char *message);

/* The library names a bad row. Where that is made of several arguments, this tells which of them spoiled it: one with
 * a number outside low to high. An array of one row stands for every row, and one that was not read spoils none. */
bool bpy_spoils_row(const bpy_array *reals, size_t row, double low, double high);

/* Which of two sets an error's index is in. It is made an index of that set. */
int bpy_set_of_error(bp_error *error, size_t first_count);

#endif
