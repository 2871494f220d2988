/* Arrays of boxes. */
#ifndef BP_PY_BOXES_H
#define BP_PY_BOXES_H

#include "py_input.h"

/* Of rows that the call has read. */
bp_box_array bpy_box_array(const bpy_call *call, const bpy_array *rows, const bp_filter *filters);

#endif
