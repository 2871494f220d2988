/* The boxes of an edit, as the caller holds them, and each of them as the world stores it. */
#ifndef BP_WORLD_BOX_ROWS_H
#define BP_WORLD_BOX_ROWS_H

#include "base/rows.h"
#include "world/slots.h"

typedef struct bp_box_rows {
    bp_rows rows;
    uint32_t dimensions;
    bool are_as_stored; /* so they need no conversion */
    bool may_be_empty;
    size_t count;
    const bp_filter *filters;
} bp_box_rows;

/* Each checks what the caller gave but for the boxes themselves, and records a failure in the context. */
BP_INLINE bp_status bp_box_rows_of_array(bp_context *context, const bp_slots *slots, const uint32_t *ids,
                                         const bp_box_array *given, bp_box_rows *rows) {
    bp_box_array array;
    const bp_status status = bp_read_box_array(context, given, &array, &rows->rows);
    if (status != BP_OK) return status;
    if (array.dimensions != slots->dimensions)
        return bp_fail(context, BP_ERR_ARGUMENT, "the boxes and the world differ in dimensions");
    rows->dimensions = array.dimensions;
    rows->are_as_stored = array.dimensions == BP_AXES && (array.type == BP_DOUBLE) == slots->holds_doubles;
    rows->may_be_empty = array.flags & BP_SKIP_EMPTY;
    rows->count = array.count;
    rows->filters = array.filters;
    return bp_check_batch(context, array.count, ids != NULL);
}

BP_INLINE bp_status bp_box_rows_of_aabbs(bp_context *context, const bp_slots *slots, const uint32_t *ids,
                                         const bp_aabb *boxes, size_t count, bp_box_rows *rows) {
    *rows = (bp_box_rows){{boxes, sizeof *boxes, BP_FLOAT}, BP_AXES, !slots->holds_doubles, false, count, NULL};
    if (BP_UNLIKELY(slots->dimensions != BP_AXES))
        return bp_fail(context, BP_ERR_ARGUMENT, "a bp_aabb has 3 dimensions and the world has 2: pass a bp_box_array");
    return bp_check_batch(context, count, ids && boxes);
}

BP_INLINE bp_double_box bp_row_in_double(const bp_box_rows *rows, size_t index) {
    const void *row = bp_row(&rows->rows, index);
    const double *doubles = row;
    const float *floats = row;
    if (rows->dimensions == BP_AXES)
        return rows->rows.type == BP_DOUBLE ? *(const bp_double_box *)row : bp_double_box_of(row);
    return rows->rows.type == BP_DOUBLE ? (bp_double_box){{doubles[0], doubles[1], 0}, {doubles[2], doubles[3], 0}}
                                        : (bp_double_box){{floats[0], floats[1], 0}, {floats[2], floats[3], 0}};
}

/* The row itself, or `spare`. Doubles become floats by rounding outward, and a box that is not valid stays so. */
BP_INLINE const void *bp_row_as_stored(const bp_box_rows *rows, size_t index, bool doubles, bp_stored_box *spare) {
    if (rows->are_as_stored) return bp_row(&rows->rows, index);
    const bp_double_box box = bp_row_in_double(rows, index);
    if (doubles) {
        spare->doubles = box;
    } else if (rows->rows.type == BP_FLOAT) {
        const float *floats = bp_row(&rows->rows, index);
        spare->floats = (bp_aabb){{floats[0], floats[1], 0}, {floats[2], floats[3], 0}};
    } else {
        spare->floats = bp_double_box_outward(&box, (const double[BP_AXES]){0});
        if (!bp_double_box_is_valid(&box)) spare->floats.min[0] = NAN;
    }
    return spare;
}

BP_INLINE bool bp_row_is_valid(const bp_box_rows *rows, size_t index, bool doubles) {
    if (rows->are_as_stored) return bp_stored_box_is_valid(bp_row(&rows->rows, index), doubles);
    const bp_double_box box = bp_row_in_double(rows, index);
    return bp_double_box_is_valid(&box);
}

/* For a row that is not valid. */
bp_status bp_fail_row(bp_context *context, const bp_box_rows *rows, size_t index);

#endif
