/* The base of World, Sweep and OctGrid: their lifetime, and their safety among threads, finalisers and forks.
 *
 * Calls on one object take turns. A finaliser or a signal handler may call it again from inside a call, wherever that
 * runs Python code, so a turn is re-entrant, and closing waits for the outermost call to end. */
#ifndef BP_PY_OBJECT_H
#define BP_PY_OBJECT_H

#include "py_errors.h"
#include "py_runner.h"

#include <stdatomic.h>

typedef struct bpy_object {
    PyObject base;
    PyThread_type_lock turn;
    PyThread_type_lock queue; /* held while waiting for the turn, so that a busy thread cannot take it again first */
    atomic_ulong holder;      /* the thread whose turn it is, or 0 */
    size_t depth;             /* of its calls */
    bool is_open;
    void (*destroy)(void *self); /* frees what the subtype holds; NULL if that is nothing */
    bpy_runner runner;
} bpy_object;

PyObject *bpy_call_method(bpy_body *body, Py_ssize_t expected, void *self, PyObject *const *arguments,
                          Py_ssize_t count);

/* The same for the method that opens an object. It is closed first, and again if the body fails. */
PyObject *bpy_call_opener(bpy_body *body, Py_ssize_t expected, void *self, PyObject *const *arguments,
                          Py_ssize_t count);

#define BPY_METHOD(name, expected) BPY_DEFINE(name, expected, bpy_call_method)
#define BPY_OPENER(name, expected) BPY_DEFINE(name, expected, bpy_call_opener)

#define BPY_TYPE(spec, name, type, methods)                                                                            \
    static PyType_Slot spec##_slots[] = {{Py_tp_methods, methods}, {0, NULL}};                                         \
    PyType_Spec spec = {"broadphase._native." name, sizeof(type), 0, Py_TPFLAGS_BASETYPE, spec##_slots}

/* An opener calls this before it creates anything. destroy must set each pointer that it frees to NULL. */
bool bpy_open_object(bpy_object *object, bpy_limits limits, void (*destroy)(void *self));

/* None if the status is BP_OK. Otherwise as bpy_raise(). */
PyObject *bpy_outcome(const bpy_object *object, bp_status status, bp_error error, const char *name);

#endif
