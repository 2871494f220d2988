#include "base/rows.h"

#include <string.h>

bp_status bp_read_struct(bp_context *context, const void *given, void *copy, size_t size) {
    if (!given) return bp_fail(context, BP_ERR_ARGUMENT, "the input struct is NULL");
    uint32_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < size)
        return bp_fail(context, BP_ERR_ARGUMENT, "an input struct's size is too small: set it to sizeof");
    for (size_t i = size; i < given_size; i++)
        if (((const unsigned char *)given)[i] != 0)
            return bp_fail(context, BP_ERR_ARGUMENT, "an input struct sets a field that this version does not know");
    memcpy(copy, given, size);
    return BP_OK;
}

bp_status bp_read_dimensions(bp_context *context, uint32_t *dimensions) {
    if (*dimensions == 0) *dimensions = 3;
    if (*dimensions == 2 || *dimensions == 3) return BP_OK;
    return bp_fail(context, BP_ERR_ARGUMENT, "the dimensions are neither 2 nor 3");
}

bp_status bp_read_rows(bp_context *context, bp_rows *rows, size_t count, uint32_t columns) {
    if (rows->type != BP_FLOAT && rows->type != BP_DOUBLE)
        return bp_fail(context, BP_ERR_ARGUMENT, "a type is neither BP_FLOAT nor BP_DOUBLE");
    const size_t number_size = rows->type == BP_DOUBLE ? sizeof(double) : sizeof(float);
    if (rows->stride == 0) rows->stride = columns * number_size;
    if (rows->stride < columns * number_size || rows->stride % number_size != 0 || rows->stride > PTRDIFF_MAX)
        return bp_fail(context, BP_ERR_ARGUMENT, "a stride is less than a row, or no multiple of its numbers' size");
    return bp_check_batch(context, count, rows->data != NULL);
}

bp_status bp_check_sets(bp_context *context, const uint32_t dimensions[2], const size_t counts[2]) {
    if (dimensions[0] != dimensions[1]) return bp_fail(context, BP_ERR_ARGUMENT, "the two sets differ in dimensions");
    if (counts[1] > UINT32_MAX - counts[0])
        return bp_fail(context, BP_ERR_LIMIT, "the two sets' counts together exceed UINT32_MAX");
    return BP_OK;
}
