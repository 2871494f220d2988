/* A World. Three types share this struct, each a subtype of the one before: Queries, Events and World. */
#ifndef BP_PY_WORLD_H
#define BP_PY_WORLD_H

#include "py_object.h"

typedef struct bpy_world {
    bpy_object object;
    bp_world *world;
    bp_hits *hits;
    bool has_dimensions;          /* until it has, an empty world of other dimensions can take the library's place */
    uint64_t reserved[2];         /* boxes and pairs, for such a world */
    bool has_uncopied_events;     /* of the library's latest update */
    PyObject *undelivered_events; /* NULL, or a tuple of what _events.merge() takes */
} bpy_world;

/* The widths of rows with a number for each of the world's axes. */
const char *bpy_point_widths(const bpy_world *self);

/* Boxes, or points that stand for boxes of no size. */
bool bpy_read_world_boxes(bpy_call *call, PyObject *value, bpy_array *out);

/* Makes sure that the library's world has these dimensions. No Python code may run between this and their use. */
bool bpy_fit_dimensions(bpy_world *self, size_t dimensions);

/* As bpy_outcome(), of a call that leaves its error in the world. */
PyObject *bpy_world_outcome(const bpy_world *self, bp_status status, const char *name);

#endif
