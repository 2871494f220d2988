#include "py_object.h"

/* Waits without the GIL. A negative time is no limit. */
static bool acquire(PyThread_type_lock lock, long long microseconds) {
    if (PyThread_acquire_lock(lock, NOWAIT_LOCK)) return true;
    PyThreadState *state = PyEval_SaveThread();
    const bool is_acquired = PyThread_acquire_lock_timed(lock, microseconds, 0) == PY_LOCK_ACQUIRED;
    PyEval_RestoreThread(state);
    return is_acquired;
}

static bool is_held_by(const bpy_object *object, unsigned long thread) {
    return atomic_load_explicit(&object->holder, memory_order_relaxed) == thread;
}

static bool take_turn(bpy_object *object, long long microseconds) {
    const unsigned long thread = PyThread_get_thread_ident();
    if (!is_held_by(object, thread)) {
        if (!acquire(object->queue, microseconds)) return false;
        const bool has_turn = acquire(object->turn, microseconds);
        PyThread_release_lock(object->queue);
        if (!has_turn) return false;
        atomic_store_explicit(&object->holder, thread, memory_order_relaxed);
    }
    object->depth++;
    return true;
}

static void free_content(bpy_object *object) {
    if (!object->destroy) return;
    object->destroy(object);
    object->destroy = NULL;
    bpy_close_runner(&object->runner);
}

static void end_turn(bpy_object *object) {
    if (--object->depth > 0) return;
    if (!object->is_open) free_content(object);
    atomic_store_explicit(&object->holder, 0, memory_order_relaxed);
    PyThread_release_lock(object->turn);
}

PyObject *bpy_call_method(bpy_body *body, Py_ssize_t expected, void *self, PyObject *const *arguments,
                          Py_ssize_t count) {
    bpy_object *object = self;
    take_turn(object, -1);
    PyObject *result = object->is_open ? bpy_call_body(body, expected, self, arguments, count)
                                       : PyErr_Format(PyExc_RuntimeError, "this object is closed");
    end_turn(object);
    return result;
}

PyObject *bpy_call_opener(bpy_body *body, Py_ssize_t expected, void *self, PyObject *const *arguments,
                          Py_ssize_t count) {
    bpy_object *object = self;
    take_turn(object, -1);
    PyObject *result = NULL;
    if (object->depth > 1) {
        PyErr_SetString(PyExc_RuntimeError, "an object cannot be made anew during one of its own calls");
    } else {
        object->is_open = false;
        free_content(object);
        result = bpy_call_body(body, expected, self, arguments, count);
        object->is_open = result != NULL;
    }
    end_turn(object);
    return result;
}

bool bpy_open_object(bpy_object *object, bpy_limits limits, void (*destroy)(void *self)) {
    object->destroy = destroy;
    return bpy_open_runner(&object->runner, limits, false);
}

PyObject *bpy_outcome(const bpy_object *object, bp_status status, bp_error error, const char *name) {
    if (status == BP_OK) return Py_NewRef(Py_None);
    return bpy_raise((bpy_failure){status, error, object->runner.limits.max_pairs, NULL}, name);
}

BPY_FUNCTION(close, 0) {
    bpy_object *object = call->self;
    take_turn(object, -1);
    object->is_open = false;
    end_turn(object);
    return Py_NewRef(Py_None);
}

/* (a function of the object) Keeps other threads from coming between the calls that it makes. */
BPY_METHOD(in_one_turn, 1) { return PyObject_CallFunctionObjArgs(call->arguments[0], call->self, NULL); }

/* (microseconds) */
BPY_FUNCTION(take_turn, 1) {
    const long long microseconds = PyLong_AsLongLong(call->arguments[0]);
    return PyErr_Occurred() ? NULL : PyBool_FromLong(take_turn(call->self, microseconds));
}

BPY_FUNCTION(end_turn, 0) {
    if (is_held_by(call->self, PyThread_get_thread_ident())) end_turn(call->self);
    return Py_NewRef(Py_None);
}

static bool create_locks(bpy_object *object) {
    object->turn = PyThread_allocate_lock();
    object->queue = PyThread_allocate_lock();
    return (object->turn && object->queue) || PyErr_NoMemory();
}

/* In the child of a fork, the locks may be held by threads that it lacks. So they are dropped, not freed. */
BPY_FUNCTION(renew_in_child, 0) {
    bpy_object *object = call->self;
    if (!create_locks(object)) return NULL;
    if (is_held_by(object, PyThread_get_thread_ident())) {
        PyThread_acquire_lock(object->turn, NOWAIT_LOCK);
    } else if (!is_held_by(object, 0)) { /* half-way through another thread's call */
        object->is_open = false;
        object->destroy = NULL;
        object->depth = 0;
        atomic_store(&object->holder, 0);
    }
    return Py_NewRef(Py_None);
}

static PyObject *new_object(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *self = PyType_GenericNew(type, arguments, keywords);
    if (self && !create_locks((bpy_object *)self)) Py_CLEAR(self);
    return self;
}

static void delete_object(PyObject *self) {
    bpy_object *object = (bpy_object *)self;
    if (is_held_by(object, 0)) { /* else the interpreter is exiting, with a daemon thread still inside */
        free_content(object);
        if (object->turn) PyThread_free_lock(object->turn);
        if (object->queue) PyThread_free_lock(object->queue);
    }
    PyTypeObject *type = Py_TYPE(self);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF((PyObject *)type);
}

static PyMethodDef methods[] = {BPY_PRIVATE(close),    BPY_PRIVATE(in_one_turn),    BPY_PRIVATE(take_turn),
                                BPY_PRIVATE(end_turn), BPY_PRIVATE(renew_in_child), {0}};

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)new_object}, {Py_tp_dealloc, (void *)delete_object}, {Py_tp_methods, methods}, {0, NULL}};

PyType_Spec bpy_object_spec = {"broadphase._native.Object", sizeof(bpy_object), 0, Py_TPFLAGS_BASETYPE, slots};
