#include "py_filters.h"

#include "py_errors.h"
#include "py_output.h"
#include "py_shapes.h"

#include <string.h>

enum { CATEGORY, MASK, GROUP, SCENE, STATIC, FILTER_FIELDS, SCOPE_FIELDS = 3, NAME_BYTES = 48 };

bool bpy_is_record(PyObject *value, const char *name, PyObject *type, Py_ssize_t length) {
    if (PyObject_TypeCheck(value, (PyTypeObject *)type) && PyTuple_Size(value) == length) return true;
    PyObject *wanted = PyType_GetName((PyTypeObject *)type), *given = PyType_GetName(Py_TYPE(value));
    if (wanted && given) PyErr_Format(PyExc_ValueError, "%s must be a broadphase.%U, not %U", name, wanted, given);
    Py_XDECREF(wanted);
    Py_XDECREF(given);
    return false;
}

static bool read_field(bpy_call *call, PyObject *value, int field, const char *name, bpy_array *out) {
    switch (field) {
    case GROUP:
        return bpy_read_integers(call, value, name, -1, UINT32_MAX - 1, out);
    case SCENE:
        return bpy_read_integers(call, value, name, -1, UINT16_MAX - 1, out);
    case STATIC:
        return bpy_read_doubles(call, value, name, out);
    default:
        return bpy_read_bits(call, value, name, out);
    }
}

/* A Scope has the fields of a Filters from MASK to SCENE. */
static bool read_fields(bpy_call *call, PyObject *record, const char *name, int first, size_t count,
                        bpy_array out[FILTER_FIELDS]) {
    static const char suffixes[FILTER_FIELDS][16] = {".category", ".mask", ".group", ".scene", ".static"};
    char full_name[NAME_BYTES];
    const size_t length = strlen(name);
    memcpy(full_name, name, length + 1);
    for (int field = first; field < first + PyTuple_Size(record); field++) {
        memcpy(full_name + length, suffixes[field], sizeof suffixes[field]);
        if (!read_field(call, PyTuple_GetItem(record, field - first), field, full_name, &out[field]) ||
            !bpy_is_one_or_each(&out[field], count)) {
            return false;
        }
        out[field].name = name;
    }
    return true;
}

static int64_t integer_at(const bpy_array *field, size_t row) {
    return ((const int64_t *)field->data)[bpy_one_or_each(field, row)];
}

static bp_scope scope_at(const bpy_array fields[FILTER_FIELDS], size_t row) {
    return (bp_scope){(uint64_t)integer_at(&fields[MASK], row), (uint32_t)(integer_at(&fields[GROUP], row) + 1),
                      (uint16_t)(integer_at(&fields[SCENE], row) + 1), 0};
}

bool bpy_read_filters(bpy_call *call, PyObject *value, const char *name, size_t count, const bp_filter **out) {
    *out = NULL;
    if (value == Py_None) return true;
    bpy_array fields[FILTER_FIELDS] = {0};
    if (!bpy_is_record(value, name, bpy_python.filters, FILTER_FIELDS) ||
        !read_fields(call, value, name, CATEGORY, count, fields)) {
        return false;
    }
    bp_filter *filters = bpy_scratch(call, count, sizeof *filters);
    if (!filters) return false;
    const double *is_static = fields[STATIC].data;
    for (size_t row = 0; row < count; row++) {
        const bp_scope scope = scope_at(fields, row);
        filters[row] = (bp_filter){(uint64_t)integer_at(&fields[CATEGORY], row), scope.mask, scope.group, scope.space,
                                   is_static[bpy_one_or_each(&fields[STATIC], row)] != 0 ? BP_FILTER_STATIC : 0};
    }
    *out = filters;
    return true;
}

bool bpy_read_two_filters(bpy_call *call, PyObject *const values[2], const bpy_array sets[2], const bp_filter *out[2]) {
    if (!sets[1].data && values[1] != Py_None) return bpy_refuse("other_filters needs other");
    return bpy_read_filters(call, values[0], "filters", sets[0].shape[0], &out[0]) &&
           bpy_read_filters(call, values[1], "other_filters", sets[1].shape[0], &out[1]);
}

bool bpy_read_scopes(bpy_call *call, PyObject *value, bp_query *query) {
    if (value == Py_None) return true;
    bpy_array fields[FILTER_FIELDS] = {0};
    if (!bpy_is_record(value, "scope", bpy_python.scope, SCOPE_FIELDS) ||
        !read_fields(call, value, "scope", MASK, query->count, fields)) {
        return false;
    }
    query->scope_count = fields[MASK].axes + fields[GROUP].axes + fields[SCENE].axes > 0 ? query->count : 1;
    bp_scope *scopes = bpy_scratch(call, query->scope_count, sizeof *scopes);
    if (!scopes) return false;
    for (size_t row = 0; row < query->scope_count; row++) scopes[row] = scope_at(fields, row);
    query->scopes = scopes;
    return true;
}

PyObject *bpy_filter_columns(const bp_filter *filters, size_t count) {
    static const int types[FILTER_FIELDS] = {NPY_UINT64, NPY_UINT64, NPY_INT64, NPY_INT64, NPY_BOOL};
    PyObject *columns[FILTER_FIELDS];
    for (int field = 0; field < FILTER_FIELDS; field++) columns[field] = bpy_new_array(types[field], 1, &count);
    PyObject *result = bpy_tuple(columns, FILTER_FIELDS);
    if (!result) return NULL;
    uint64_t *categories = bpy_data(columns[CATEGORY]), *masks = bpy_data(columns[MASK]);
    int64_t *groups = bpy_data(columns[GROUP]), *scenes = bpy_data(columns[SCENE]);
    npy_bool *is_static = bpy_data(columns[STATIC]);
    for (size_t row = 0; row < count; row++) {
        categories[row] = filters[row].category;
        masks[row] = filters[row].mask;
        groups[row] = (int64_t)filters[row].group - 1;
        scenes[row] = (int64_t)filters[row].space - 1;
        is_static[row] = filters[row].flags != 0;
    }
    return result;
}
