/* Arrays of rows of floats or doubles, and the size-tagged structs that describe them. */
#ifndef BP_BASE_ROWS_H
#define BP_BASE_ROWS_H

#include "base/context.h"

#include <bp/arrays.h>

typedef struct bp_rows {
    const void *data;
    size_t stride; /* in bytes, never 0 */
    uint32_t type; /* BP_FLOAT or BP_DOUBLE */
} bp_rows;

BP_INLINE const void *bp_row(const bp_rows *rows, size_t index) {
    return (const unsigned char *)rows->data + index * rows->stride;
}

BP_INLINE double bp_number_at(const void *row, uint32_t type, size_t column) {
    return type == BP_DOUBLE ? ((const double *)row)[column] : ((const float *)row)[column];
}

/* Each of these checks what the caller gave, fills in the defaults, and records a failure in the context. */

/* Copies a struct that begins with its size, and whose first layout had `size` bytes as well. */
bp_status bp_read_struct(bp_context *context, const void *given, void *copy, size_t size);

bp_status bp_read_dimensions(bp_context *context, uint32_t *dimensions);

bp_status bp_read_rows(bp_context *context, bp_rows *rows, size_t count, uint32_t columns);

/* What two sets must agree on. */
bp_status bp_check_sets(bp_context *context, const uint32_t dimensions[2], const size_t counts[2]);

#endif
