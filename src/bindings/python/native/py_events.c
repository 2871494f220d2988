/* A World's pairs and events.
 *
 * Events stay with the world until update() returns them. If Ctrl-C or a MemoryError comes first, the next update()
 * gives them, merged with its own. That method has no wrapper in Python, where a Ctrl-C could still take its result. */
#include "py_output.h"
#include "py_world.h"

/* Takes over the reference. */
static void set_undelivered(bpy_world *self, PyObject *events) {
    PyObject *before = self->undelivered_events;
    self->undelivered_events = events;
    Py_XDECREF(before);
}

static Py_ssize_t count_undelivered(const bpy_world *self) {
    return self->undelivered_events ? PyTuple_Size(self->undelivered_events) : 0;
}

/* Fills a new tuple of two, and one with a place more than the undelivered events. */
static void append_events(bpy_world *self, PyObject *events, PyObject *all) {
    PyTuple_SetItem(events, 0, bpy_copy_pairs(bp_world_begun(self->world)));
    PyTuple_SetItem(events, 1, bpy_copy_pairs(bp_world_ended(self->world)));
    if (PyErr_Occurred()) return;
    const Py_ssize_t count = count_undelivered(self);
    for (Py_ssize_t i = 0; i < count; i++) {
        PyTuple_SetItem(all, i, Py_NewRef(PyTuple_GetItem(self->undelivered_events, i)));
    }
    PyTuple_SetItem(all, count, Py_NewRef(events));
    set_undelivered(self, Py_NewRef(all));
    self->has_uncopied_events = false;
}

/* The tuples come first, since in Python 3.11 making one can run a finaliser, and that an update. */
static bool collect_events(bpy_world *self) {
    while (self->has_uncopied_events && !PyErr_Occurred()) {
        const Py_ssize_t count = count_undelivered(self);
        PyObject *events = PyTuple_New(2), *all = events ? PyTuple_New(count + 1) : NULL;
        if (all && self->has_uncopied_events && count == count_undelivered(self)) append_events(self, events, all);
        Py_XDECREF(events);
        Py_XDECREF(all);
    }
    return !self->has_uncopied_events;
}

static bool merge_events(bpy_world *self) {
    PyObject *before = Py_NewRef(self->undelivered_events);
    PyObject *merged =
        bpy_tuple((PyObject *[]){PyObject_CallFunctionObjArgs(bpy_python.merge_events, before, NULL)}, 1);
    if (merged && self->undelivered_events == before) set_undelivered(self, Py_NewRef(merged));
    Py_DECREF(before);
    Py_XDECREF(merged);
    return merged != NULL;
}

BPY_METHOD(update, 0) {
    bpy_world *self = call->self;
    bp_status status;
    do {
        if (!collect_events(self)) return NULL;
        bpy_begin_run(&self->object.runner);
        status = bp_world_update(self->world);
    } while (bpy_end_run(&self->object.runner, &status));
    if (status != BP_OK) return bpy_world_outcome(self, status, NULL);
    self->has_uncopied_events = true;
    do {
        if (!collect_events(self) || (count_undelivered(self) > 1 && !merge_events(self)) || PyErr_CheckSignals() < 0) {
            return NULL;
        }
    } while (count_undelivered(self) > 1);
    if (!self->undelivered_events) { /* a signal handler's update has taken them */
        const bp_pair_span none = {0};
        return bpy_tuple((PyObject *[]){bpy_copy_pairs(none), bpy_copy_pairs(none)}, 2);
    }
    PyObject *events = Py_NewRef(PyTuple_GetItem(self->undelivered_events, 0));
    set_undelivered(self, NULL);
    return events;
}

BPY_METHOD(undelivered, 0) {
    bpy_world *self = call->self;
    if (!collect_events(self)) return NULL;
    return self->undelivered_events ? Py_NewRef(self->undelivered_events) : PyTuple_New(0);
}

/* (a tuple that is not empty) */
BPY_METHOD(set_undelivered, 1) {
    set_undelivered(call->self, Py_NewRef(call->arguments[0]));
    return Py_NewRef(Py_None);
}

BPY_METHOD(pairs, 0) {
    bpy_world *self = call->self;
    bp_pair_span pairs;
    bp_status status;
    BPY_RUN(&self->object.runner, status, bp_world_pairs(self->world, &pairs));
    return status == BP_OK ? bpy_copy_pairs(pairs) : bpy_world_outcome(self, status, NULL);
}

static const char update_docstring[] =
    "update($self, /)\n--\n\n"
    "Brings the pairs up to date, and returns those that began and those that ended, each (m, 2) and sorted.\n\n"
    "Apply the ended ones first: an id that was removed and added again is a new box, so a pair can be in both.\n"
    "If it raises, even by Ctrl-C, no event is lost: the next update gives them.";

static PyMethodDef methods[] = {BPY_ENTRY("update", update, update_docstring),
                                BPY_PRIVATE(undelivered),
                                BPY_PRIVATE(set_undelivered),
                                BPY_PRIVATE(pairs),
                                {0}};

BPY_TYPE(bpy_events_spec, "Events", bpy_world, methods);
