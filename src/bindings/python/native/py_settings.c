#include "py_settings.h"

#include <float.h>

enum { MAX_THREADS = 1024 };

/* Whether a conversion has failed for another reason than the value, as by Ctrl-C. Other exceptions are cleared. */
static bool is_unrelated_failure(void) {
    if (PyErr_ExceptionMatches(PyExc_TypeError) || PyErr_ExceptionMatches(PyExc_ValueError) ||
        PyErr_ExceptionMatches(PyExc_OverflowError)) {
        PyErr_Clear();
    }
    return PyErr_Occurred() != NULL;
}

bool bpy_read_length(PyObject *value, const char *name, double high, double *out) {
    *out = PyFloat_AsDouble(value); /* -1 on failure */
    if (0 <= *out && *out <= high) return true;
    if (is_unrelated_failure()) return false;
    char limit[32];
    PyOS_snprintf(limit, sizeof limit, "%.3g", high);
    PyErr_Format(PyExc_ValueError, "%s must be a number from 0 to %s, not %R", name, limit, value);
    return false;
}

bool bpy_read_count(PyObject *value, const char *name, uint64_t low, uint64_t high, uint64_t *out) {
    PyObject *integer = PyNumber_Index(value);
    *out = integer ? PyLong_AsUnsignedLongLong(integer) : UINT64_MAX;
    Py_XDECREF(integer);
    if (low <= *out && *out <= high && (*out != UINT64_MAX || !PyErr_Occurred())) return true;
    if (is_unrelated_failure()) return false;
    PyErr_Format(PyExc_ValueError, "%s must be an integer from %llu to %llu, not %R", name, (unsigned long long)low,
                 (unsigned long long)high, value);
    return false;
}

bool bpy_read_truth(PyObject *value, bool *out) {
    const int truth = PyObject_IsTrue(value);
    *out = truth > 0;
    return truth >= 0;
}

bool bpy_read_flag(PyObject *value, bool wanted, uint32_t flag, uint32_t *flags) {
    bool truth;
    if (!bpy_read_truth(value, &truth)) return false;
    if (truth == wanted) *flags |= flag;
    return true;
}

bool bpy_read_choice(PyObject *value, const char *name, const char *const *choices, uint32_t *out) {
    for (*out = 0; choices[*out]; ++*out) {
        if (PyUnicode_Check(value) && PyUnicode_CompareWithASCIIString(value, choices[*out]) == 0) return true;
    }
    PyObject *text = PyUnicode_FromFormat("'%s'", choices[0]);
    for (size_t i = 1; choices[i]; i++) PyUnicode_AppendAndDel(&text, PyUnicode_FromFormat(", '%s'", choices[i]));
    if (text) PyErr_Format(PyExc_ValueError, "%s must be one of %U, not %R", name, text, value);
    Py_XDECREF(text);
    return false;
}

bool bpy_read_limits(PyObject *const values[2], bpy_limits *out) {
    return bpy_read_count(values[0], "threads", 0, MAX_THREADS, &out->threads) &&
           bpy_read_count(values[1], "max_pairs", 1, UINT64_MAX, &out->max_pairs);
}

bool bpy_read_settings(PyObject *const values[4], bpy_settings *out) {
    out->flags = 0;
    return bpy_read_length(values[0], "margin", FLT_MAX, &out->margin) &&
           bpy_read_flag(values[1], false, BP_UNORDERED, &out->flags) && bpy_read_limits(values + 2, &out->limits);
}
