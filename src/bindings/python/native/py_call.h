/* One call from Python: its arguments, and what must live until it returns. */
#ifndef BP_PY_CALL_H
#define BP_PY_CALL_H

#include "py_module.h"

enum { BPY_ROOM_WORDS = 256 };

typedef struct bpy_call {
    PyObject *const *arguments;
    void *self;                    /* of a method */
    struct bpy_searcher *searcher; /* borrowed, and given back at the end */
    PyObject *held;                /* NULL, or a list */
    bool skips_empty;              /* a masked number is then NaN */
    size_t used_words;
    uint64_t room[BPY_ROOM_WORDS]; /* so that a small call allocates only its result */
} bpy_call;

typedef PyObject *bpy_body(bpy_call *call);

PyObject *bpy_call_body(bpy_body *body, Py_ssize_t expected, void *self, PyObject *const *arguments, Py_ssize_t count);

/* Begins the definition of a body that takes so many positional arguments, and is called through `through`. */
#define BPY_DEFINE(name, expected, through)                                                                            \
    static bpy_body name##_body;                                                                                       \
    static PyObject *name##_entry(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {                      \
        return through(name##_body, expected, self, arguments, count);                                                 \
    }                                                                                                                  \
    static PyObject *name##_body(bpy_call *call)

#define BPY_FUNCTION(name, expected) BPY_DEFINE(name, expected, bpy_call_body)

/* Rows of a table of PyMethodDef. */
#define BPY_ENTRY(python_name, name, docstring)                                                                        \
    { python_name, (PyCFunction)(void (*)(void))name##_entry, METH_FASTCALL, docstring }
#define BPY_PUBLIC(name) BPY_ENTRY(#name, name, NULL)
#define BPY_PRIVATE(name) BPY_ENTRY("_" #name, name, NULL)

/* Takes over a reference, which may be NULL, until the call ends. */
PyObject *bpy_hold(bpy_call *call, PyObject *object);

/* Memory until the call ends. It is not NULL for a count of 0. */
void *bpy_scratch(bpy_call *call, size_t count, size_t item_size);

#endif
