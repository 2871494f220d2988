#include "world/box_rows.h"

bp_status bp_box_rows_of_array(bp_context *context, const bp_slots *slots, const uint32_t *ids,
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

bp_status bp_fail_row(bp_context *context, const bp_box_rows *rows, size_t index) {
    const bp_double_box box = bp_row_in_double(rows, index);
    return bp_fail_at(context, BP_ERR_BOX, bp_double_box_fault(&box), index);
}
