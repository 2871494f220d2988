#include "world/box_rows.h"

bp_status bp_fail_row(bp_context *context, const bp_box_rows *rows, size_t index) {
    const bp_double_box box = bp_row_in_double(rows, index);
    return bp_fail_at(context, BP_ERR_BOX, bp_double_box_fault(&box), index);
}
