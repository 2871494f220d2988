#include "py_call.h"

#include "py_output.h"
#include "py_searcher.h"

PyObject *bpy_call_body(bpy_body *body, Py_ssize_t expected, void *self, PyObject *const *arguments, Py_ssize_t count) {
    if (count != expected) return PyErr_Format(PyExc_TypeError, "expected %zd arguments, got %zd", expected, count);
    bpy_call call; /* an initialiser would clear the room */
    call.arguments = arguments;
    call.self = self;
    call.searcher = NULL;
    call.held = NULL;
    call.skips_empty = false;
    call.used_words = 0;
    PyObject *result = body(&call);
    bpy_give_back_searcher(&call, result != NULL);
    Py_XDECREF(call.held);
    return result;
}

PyObject *bpy_hold(bpy_call *call, PyObject *object) {
    if (!object) return NULL;
    if (!call->held) call->held = PyList_New(0);
    const bool is_held = call->held && PyList_Append(call->held, object) == 0;
    Py_DECREF(object);
    return is_held ? object : NULL;
}

void *bpy_scratch(bpy_call *call, size_t count, size_t item_size) {
    const size_t word = sizeof call->room[0];
    if (count <= sizeof call->room && count * item_size <= sizeof call->room - call->used_words * word) {
        void *memory = call->room + call->used_words;
        call->used_words += (count * item_size + word - 1) / word;
        return memory;
    }
    return bpy_data(bpy_hold(call, bpy_new_array(NPY_UINT8, 2, (size_t[]){count, item_size})));
}
