/* Asks a world a bp_query, and turns its hits into arrays. */
#ifndef BP_PY_ANSWERS_H
#define BP_PY_ANSWERS_H

#include "py_world.h"

/* The forms of a result, as _queries.py numbers them. Distances and normals follow where the query has them. */
typedef enum bpy_form {
    BPY_PAIRS,  /* (row, id) for each hit */
    BPY_TRUTHS, /* for each row, whether it has a hit */
    BPY_FIRSTS, /* for each row, its first hit or -1 */
    BPY_PLACES, /* for each row, max_hits places */
    BPY_IDS     /* the hits of the only row */
} bpy_form;

/* The arguments that a query's rows are made of. */
enum { BPY_SHAPES, BPY_DIRECTIONS, BPY_LIMITS, BPY_HALF_EXTENTS, BPY_COLUMNS };

typedef struct bpy_question {
    bp_query query;
    size_t dimensions;
    bpy_array columns[BPY_COLUMNS]; /* as they were given, to name the one at fault */
} bpy_question;

PyObject *bpy_answer(bpy_world *self, const bpy_question *question, bpy_form form);

#endif
