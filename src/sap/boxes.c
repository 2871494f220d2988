/* Searching arrays of boxes in any type, dimensions and stride. */
#include "base/float_mode.h"
#include "sap/run.h"
#include "sweep/input.h"

#include <bp/arrays.h>

static bp_status read_array(bp_context *context, const bp_box_array *given, bp_box_array *array, bp_rows *rows) {
    bp_status status = bp_read_struct(context, given, array, sizeof *array);
    if (status == BP_OK) status = bp_read_dimensions(context, &array->dimensions);
    if (status != BP_OK) return status;
    if (array->flags & ~(uint32_t)BP_SKIP_EMPTY)
        return bp_fail(context, BP_ERR_ARGUMENT, "an array of boxes takes only the flag BP_SKIP_EMPTY");
    *rows = (bp_rows){array->boxes, array->stride, array->type};
    return bp_read_rows(context, rows, array->count, 2 * array->dimensions);
}

static bp_status leave_out_empty(bp_sap *sap, bp_request *request, const bool may_skip[2]) {
    const uint32_t count = bp_source_count(&request->source);
    if (!bp_buffer_reserve(&sap->context.heap, &sap->members, count, sizeof(uint32_t), 0))
        return bp_fail_memory(&sap->context);
    const bp_status status =
        bp_input_list_valid(&request->source, may_skip, &sap->context, sap->members.data, &request->member_count);
    if (request->member_count < count) request->members = sap->members.data;
    return status;
}

static BP_NOINLINE bp_status search_arrays(bp_sap *sap, const bp_box_array *first, const bp_box_array *second,
                                           const bp_sink *sink) {
    bp_context *context = &sap->context;
    bp_box_array arrays[2] = {{0}, {0}};
    bp_layout layout = {0};
    bp_status status = read_array(context, first, &arrays[0], &layout.sets[0]);
    if (status == BP_OK && second) status = read_array(context, second, &arrays[1], &layout.sets[1]);
    if (status == BP_OK && second)
        status = bp_check_sets(context, (const uint32_t[]){arrays[0].dimensions, arrays[1].dimensions},
                               (const size_t[]){arrays[0].count, arrays[1].count});
    if (status == BP_OK) status = bp_sap_check(sap, sink);
    if (status != BP_OK) return status;

    const bp_box_set sets[2] = {{NULL, arrays[0].filters, (uint32_t)arrays[0].count},
                                {NULL, arrays[1].filters, (uint32_t)arrays[1].count}};
    bp_request request = bp_sap_request(sap, &sets[0], second ? &sets[1] : NULL, sink);
    layout.dimensions = arrays[0].dimensions;
    bp_sap_use_rows(sap, &request, &layout);
    const bool may_skip[2] = {arrays[0].flags & BP_SKIP_EMPTY, arrays[1].flags & BP_SKIP_EMPTY};
    if (may_skip[0] || may_skip[1]) status = leave_out_empty(sap, &request, may_skip);
    return status == BP_OK ? bp_sap_run(sap, &request) : status;
}

static bp_status enter_arrays(bp_sap *sap, const bp_box_array *first, const bp_box_array *second, bp_sink sink) {
    const bool switched = bp_mode_enter();
    const bp_status status = sap ? search_arrays(sap, first, second, &sink) : BP_ERR_ARGUMENT;
    bp_mode_leave(switched);
    return bp_sink_close(&sink, status);
}

bp_status BP_CALL bp_sap_find_boxes(bp_sap *sap, const bp_box_array *first, const bp_box_array *second, bp_pairs *out) {
    return enter_arrays(sap, first, second, bp_sink_into(out, second != NULL));
}

bp_status BP_CALL bp_sap_visit_boxes(bp_sap *sap, const bp_box_array *first, const bp_box_array *second,
                                     bp_pair_visitor visit, void *user) {
    return enter_arrays(sap, first, second, (bp_sink){NULL, 0, visit, user});
}
