/* Searching arrays of boxes in any type, dimensions and stride. */
#include "base/float_mode.h"
#include "sap/run.h"
#include "sweep/input.h"

#include <bp/arrays.h>

static bp_status leave_out_empty(bp_sap *sap, bp_request *request, const bool may_skip[2]) {
    const uint32_t count = bp_source_count(&request->source);
    if (!bp_buffer_reserve(&sap->context.heap, &sap->members, count, sizeof(uint32_t), 0))
        return bp_fail_memory(&sap->context);
    const bp_status status =
        bp_input_list_valid(&request->source, may_skip, &sap->context, sap->members.data, &request->member_count);
    if (request->member_count < count) request->members = sap->members.data;
    return status;
}

/* `second` is NULL for a search within one set. */
static BP_NOINLINE bp_status search_arrays(bp_sap *sap, bp_box_array *first, bp_box_array *second,
                                           const bp_sink *sink) {
    bp_context *context = &sap->context;
    bp_layout layout;
    bp_status status = bp_check_box_array(context, first, &layout.sets[0]);
    if (status == BP_OK && second) status = bp_check_box_array(context, second, &layout.sets[1]);
    if (status == BP_OK && second)
        status = bp_check_sets(context, (const uint32_t[]){first->dimensions, second->dimensions},
                               (const size_t[]){first->count, second->count});
    if (status == BP_OK) status = bp_sap_check(sap, sink);
    if (status != BP_OK) return status;

    bp_request request =
        bp_sap_request(sap, &(bp_box_set){NULL, first->filters, (uint32_t)first->count},
                       second ? &(bp_box_set){NULL, second->filters, (uint32_t)second->count} : NULL, sink);
    layout.dimensions = first->dimensions;
    layout.balls = false;
    bp_sap_use_rows(sap, &request, &layout);
    const bool may_skip[2] = {first->flags & BP_SKIP_EMPTY, second && second->flags & BP_SKIP_EMPTY};
    if (may_skip[0] || may_skip[1]) status = leave_out_empty(sap, &request, may_skip);
    return status == BP_OK ? bp_sap_run(sap, &request) : status;
}

BP_INLINE bp_status enter_arrays(bp_sap *sap, bp_box_array *first, bp_box_array *second, bp_sink sink) {
    const bool switched = bp_mode_enter();
    const bp_status status = sap ? search_arrays(sap, first, second, &sink) : BP_ERR_ARGUMENT;
    bp_mode_leave(switched);
    return bp_sink_close(sap, &sink, status);
}

static bp_status enter_given(bp_sap *sap, const bp_box_array *first, const bp_box_array *second, bp_sink sink) {
    bp_box_array arrays[2];
    bp_status status = sap ? bp_copy_box_array(&sap->context, first, &arrays[0]) : BP_ERR_ARGUMENT;
    if (status == BP_OK && second) status = bp_copy_box_array(&sap->context, second, &arrays[1]);
    return status == BP_OK ? enter_arrays(sap, &arrays[0], second ? &arrays[1] : NULL, sink)
                           : bp_sink_close(sap, &sink, status);
}

bp_status BP_CALL bp_sap_find_boxes(bp_sap *sap, const bp_box_array *first, const bp_box_array *second, bp_pairs *out) {
    return enter_given(sap, first, second, bp_sink_into(out, second != NULL));
}

bp_status BP_CALL bp_sap_visit_boxes(bp_sap *sap, const bp_box_array *first, const bp_box_array *second,
                                     bp_pair_visitor visit, void *user) {
    return enter_given(sap, first, second, (bp_sink){NULL, 0, visit, user});
}

bp_status BP_CALL bp_sap_find(bp_sap *sap, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                              bp_pairs *out) {
    bp_box_array array = bp_plain_array(boxes, filters, count);
    return enter_arrays(sap, &array, NULL, bp_sink_into(out, false));
}

bp_status BP_CALL bp_sap_visit(bp_sap *sap, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                               bp_pair_visitor visit, void *user) {
    bp_box_array array = bp_plain_array(boxes, filters, count);
    return enter_arrays(sap, &array, NULL, (bp_sink){NULL, 0, visit, user});
}

bp_status BP_CALL bp_sap_find_between(bp_sap *sap, const bp_aabb *first, const bp_filter *first_filters,
                                      size_t first_count, const bp_aabb *second, const bp_filter *second_filters,
                                      size_t second_count, bp_pairs *out) {
    bp_box_array arrays[2] = {bp_plain_array(first, first_filters, first_count),
                              bp_plain_array(second, second_filters, second_count)};
    return enter_arrays(sap, &arrays[0], &arrays[1], bp_sink_into(out, true));
}

bp_status BP_CALL bp_sap_visit_between(bp_sap *sap, const bp_aabb *first, const bp_filter *first_filters,
                                       size_t first_count, const bp_aabb *second, const bp_filter *second_filters,
                                       size_t second_count, bp_pair_visitor visit, void *user) {
    bp_box_array arrays[2] = {bp_plain_array(first, first_filters, first_count),
                              bp_plain_array(second, second_filters, second_count)};
    return enter_arrays(sap, &arrays[0], &arrays[1], (bp_sink){NULL, 0, visit, user});
}
