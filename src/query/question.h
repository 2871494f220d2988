/* One row of any query, checked, in double and in three dimensions. Every public form is turned into these. */
#ifndef BP_QUERY_QUESTION_H
#define BP_QUERY_QUESTION_H

#include "base/double_box.h"

#include <bp/query.h>

/* Flags beside the public ones. */
enum {
    BP_SHORT_FORM = 1 << 16,    /* its numbers are floats, and its measures are rounded as query.h says */
    BP_SKIP_IS_HASHED = 1 << 17 /* `skip` is a table with a power of two of places, and BP_NO_ID in the free ones */
};

typedef struct bp_question {
    bp_double_box box; /* a box, or where a cast starts; a centre or a point is its min */
    double direction[BP_AXES];
    double limit;
    bp_scope scope;
    const uint32_t *skip;
    size_t skip_count;
    const bp_cast *float_ray; /* a short form's ray, as the caller holds it, until it has been aimed; else NULL */
    uint32_t shape, flags;
} bp_question;

/* A box that a cast or a nearest query has hit. */
typedef struct bp_ranked {
    double distance; /* or t; never -0 */
    uint32_t id, slot;
} bp_ranked;

#define BP_NOTHING_RANKED ((bp_ranked){INFINITY, BP_NO_ID, 0})

BP_INLINE bool bp_ranks_before(const bp_ranked *a, const bp_ranked *b) {
    return (a->distance < b->distance) | ((a->distance == b->distance) & (a->id < b->id));
}

BP_INLINE bool bp_shape_is_cast(uint32_t shape) { return shape == BP_SHAPE_RAY || shape == BP_SHAPE_BOX_CAST; }
BP_INLINE bool bp_shape_is_ranked(uint32_t shape) { return shape >= BP_SHAPE_RAY; }

/* Where an id is in a hashed skip list, or would be. */
BP_INLINE size_t bp_skip_place(const uint32_t *table, size_t places, uint32_t id) {
    size_t place = (size_t)bp_mix(id) & (places - 1);
    while (table[place] != id && table[place] != BP_NO_ID) place = (place + 1) & (places - 1);
    return place;
}

BP_INLINE bool bp_is_skipped(const bp_question *question, uint32_t id) {
    if (!BP_UNLIKELY(question->skip_count > 0)) return false;
    if (question->flags & BP_SKIP_IS_HASHED)
        return question->skip[bp_skip_place(question->skip, question->skip_count, id)] == id;
    bool is_listed = false;
    for (size_t i = 0; i < question->skip_count; i++) is_listed |= question->skip[i] == id;
    return is_listed;
}

#endif
