/* Arrays of rows of floats or doubles, and the size-tagged structs that describe them. */
#ifndef BP_BASE_ROWS_H
#define BP_BASE_ROWS_H

#include "base/context.h"

#include <bp/arrays.h>

#include <string.h>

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

/* Each of these checks what the caller gave, fills in the defaults, and records a failure in the context. They are
 * inline so that what a short call fixes, such as the type, costs it no check. */

/* See bp_copy_struct. */
static inline bp_status bp_read_struct(bp_context *context, const void *given, void *copy, size_t size,
                                       size_t first_size) {
    if (given && *(const uint32_t *)given == size) {
        memcpy(copy, given, size);
        return BP_OK;
    }
    const char *fault = given ? bp_copy_struct(given, copy, size, first_size) : "the input struct is NULL";
    return fault ? bp_fail(context, BP_ERR_ARGUMENT, fault) : BP_OK;
}

static inline bp_status bp_read_dimensions(bp_context *context, uint32_t *dimensions) {
    if (*dimensions == 0) *dimensions = 3;
    if (*dimensions == 2 || *dimensions == 3) return BP_OK;
    return bp_fail(context, BP_ERR_ARGUMENT, "the dimensions are neither 2 nor 3");
}

static inline bp_status bp_read_rows(bp_context *context, bp_rows *rows, size_t count, uint32_t columns) {
    if (rows->type != BP_FLOAT && rows->type != BP_DOUBLE)
        return bp_fail(context, BP_ERR_ARGUMENT, "a type is neither BP_FLOAT nor BP_DOUBLE");
    const size_t number_size = rows->type == BP_DOUBLE ? sizeof(double) : sizeof(float);
    if (rows->stride == 0) rows->stride = columns * number_size;
    if (rows->stride < columns * number_size || rows->stride % number_size != 0 || rows->stride > PTRDIFF_MAX)
        return bp_fail(context, BP_ERR_ARGUMENT, "a stride is less than a row, or no multiple of its numbers' size");
    return bp_check_batch(context, count, rows->data != NULL);
}

/* For an array in today's layout. */
BP_INLINE bp_status bp_check_box_array(bp_context *context, bp_box_array *array, bp_rows *rows) {
    const bp_status status = bp_read_dimensions(context, &array->dimensions);
    if (status != BP_OK) return status;
    if (array->flags & ~(uint32_t)BP_SKIP_EMPTY)
        return bp_fail(context, BP_ERR_ARGUMENT, "an array of boxes takes only the flag BP_SKIP_EMPTY");
    *rows = (bp_rows){array->boxes, array->stride, array->type};
    return bp_read_rows(context, rows, array->count, 2 * array->dimensions);
}

static inline bp_status bp_copy_box_array(bp_context *context, const bp_box_array *given, bp_box_array *array) {
    return bp_read_struct(context, given, array, sizeof *array, BP_SIZE_THROUGH(bp_box_array, filters));
}

static inline bp_status bp_read_box_array(bp_context *context, const bp_box_array *given, bp_box_array *array,
                                          bp_rows *rows) {
    const bp_status status = bp_copy_box_array(context, given, array);
    return status == BP_OK ? bp_check_box_array(context, array, rows) : status;
}

/* What two sets must agree on. */
static inline bp_status bp_check_sets(bp_context *context, const uint32_t dimensions[2], const size_t counts[2]) {
    if (dimensions[0] != dimensions[1]) return bp_fail(context, BP_ERR_ARGUMENT, "the two sets differ in dimensions");
    if (counts[1] > UINT32_MAX - counts[0])
        return bp_fail(context, BP_ERR_LIMIT, "the two sets' counts together exceed UINT32_MAX");
    return BP_OK;
}

/* The general form of plain boxes. */
static inline bp_box_array bp_plain_array(const bp_aabb *boxes, const bp_filter *filters, size_t count) {
    return (bp_box_array){sizeof(bp_box_array), BP_FLOAT, 3, 0, boxes, 0, count, filters};
}

#endif
