#include "py_errors.h"

PyObject *bpy_raise(bpy_failure failure, const char *name) {
    if (PyErr_Occurred()) return NULL;
    const bp_error error = failure.error;
    if (failure.status == BP_ERR_MEMORY) {
        return PyErr_Format(PyExc_MemoryError, "broadphase could not allocate memory or start a thread");
    }
    if (failure.status == BP_ERR_LIMIT && error.index == SIZE_MAX) {
        return PyErr_Format(bpy_python.too_many_pairs,
                            "there are more than max_pairs=%llu pairs: pass a larger max_pairs%s%s",
                            (unsigned long long)failure.max_pairs, failure.stream ? ", or stream them with " : "",
                            failure.stream ? failure.stream : "");
    }
    if (!name) return PyErr_Format(PyExc_ValueError, "%s", error.message);
    if (error.index == SIZE_MAX) return PyErr_Format(PyExc_ValueError, "%s: %s", name, error.message);
    return PyErr_Format(PyExc_ValueError, "%s, row %zu: %s", name, error.index, error.message);
}

bool bpy_check(bp_status status) {
    if (status != BP_OK)
        bpy_raise((bpy_failure){.status = status, .error = {bp_status_string(status), SIZE_MAX}}, NULL);
    return status == BP_OK;
}

bool bpy_check_places(uint64_t rows, uint64_t k, uint64_t max_pairs) {
    if (rows * k <= max_pairs && rows * k <= PY_SSIZE_T_MAX) return true;
    PyErr_Format(bpy_python.too_many_pairs,
                 "k=%llu for %llu points is more than max_pairs=%llu pairs: pass a smaller k or a larger max_pairs",
                 (unsigned long long)k, (unsigned long long)rows, (unsigned long long)max_pairs);
    return false;
}

bool bpy_refuse(const char *message) {
    PyErr_SetString(PyExc_ValueError, message);
    return false;
}

bool bpy_spoils_row(const bpy_array *reals, size_t row, double low, double high) {
    const size_t rows = reals->axes > 0 ? reals->shape[0] : 1;
    if (rows == 1) row = 0;
    if (!reals->data || row >= rows) return false;
    const size_t width = reals->size / rows;
    for (size_t i = row * width; i < (row + 1) * width; i++) {
        if (!(low <= bpy_real_at(reals, i) && bpy_real_at(reals, i) <= high)) return true;
    }
    return false;
}

int bpy_set_of_error(bp_error *error, size_t first_count) {
    if (error->index == SIZE_MAX || error->index < first_count) return 0;
    error->index -= first_count;
    return 1;
}
