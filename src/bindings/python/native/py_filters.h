/* Filters and scopes. In C, group 0 is no group and space 0 is every space. In Python both count from 0, as an index of
 * robots or scenes does, so each is stored plus one. */
#ifndef BP_PY_FILTERS_H
#define BP_PY_FILTERS_H

#include "py_input.h"

/* Whether the value is one of the package's named tuples, and of its length. */
bool bpy_is_record(PyObject *value, const char *name, PyObject *type, Py_ssize_t length);

/* One for each row, or NULL for None. */
bool bpy_read_filters(bpy_call *call, PyObject *value, const char *name, size_t count, const bp_filter **out);

/* From the arguments filters and other_filters. */
bool bpy_read_two_filters(bpy_call *call, PyObject *const values[2], const bpy_array sets[2], const bp_filter *out[2]);

/* Sets the scopes of a query whose count is known. */
bool bpy_read_scopes(bpy_call *call, PyObject *value, bp_query *query);

/* The fields of a Filters, as a tuple of arrays. */
PyObject *bpy_filter_columns(const bp_filter *filters, size_t count);

#endif
