/* Sweep and prune: the settings, and searches of plain boxes. sap/ has those of other inputs. */
#include "base/float_mode.h"
#include "sap/run.h"

#include <bp/sap.h>

/* ---- Settings ---- */

bp_status BP_CALL bp_sap_create(const bp_config *config, bp_sap **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_sap *sap = *out = bp_object_create(config, sizeof *sap, &status);
    if (!sap) return status;
    bp_search_init(&sap->search, &sap->context);
    sap->next_axis = BP_AXIS_AUTO;
    return BP_OK;
}

bp_status BP_CALL bp_sap_trim(bp_sap *sap) {
    if (!sap) return BP_ERR_ARGUMENT;
    bp_heap *heap = &sap->context.heap;
    bp_search_trim(&sap->search);
    bp_buffer_free(heap, &sap->members);
    for (size_t set = 0; set < 2; set++) {
        bp_buffer_free(heap, &sap->boxes[set]);
        bp_buffer_free(heap, &sap->corners[set]);
        bp_site_memory_free(&sap->sites[set], heap);
    }
    return BP_OK;
}

void BP_CALL bp_sap_destroy(bp_sap *sap) {
    if (!sap) return;
    bp_sap_trim(sap);
    bp_object_destroy(&sap->context, sizeof *sap);
}

bp_status BP_CALL bp_sap_set_axis(bp_sap *sap, int32_t axis) {
    if (!sap) return BP_ERR_ARGUMENT;
    if (axis < BP_AXIS_X || axis > BP_AXIS_AUTO) return bp_fail(&sap->context, BP_ERR_ARGUMENT, "unknown axis");
    sap->follows_variance = axis == BP_AXIS_VARIANCE;
    sap->next_axis = sap->follows_variance ? BP_AXIS_X : axis;
    memset(sap->variances, 0, sizeof sap->variances);
    return BP_OK;
}

int32_t BP_CALL bp_sap_next_axis(const bp_sap *sap) { return sap ? sap->next_axis : 0; }

void BP_CALL bp_sap_variances(const bp_sap *sap, double out[3]) {
    for (int axis = 0; out && axis < BP_AXES; axis++) out[axis] = sap ? sap->variances[axis] : 0;
}

bp_status BP_CALL bp_sap_set_flags(bp_sap *sap, uint32_t flags) {
    if (!sap) return BP_ERR_ARGUMENT;
    if (flags & ~(uint32_t)(BP_UNORDERED | BP_CANDIDATES))
        return bp_fail(&sap->context, BP_ERR_ARGUMENT, "a sweep takes only the flags BP_UNORDERED and BP_CANDIDATES");
    sap->flags = flags;
    return BP_OK;
}

/* Takes one of the two. Even widening a float depends on the floating-point mode. */
static BP_NOINLINE bp_status set_either_margin(bp_sap *sap, float narrow, double wide) {
    const double margin = narrow + wide;
    if (!(margin >= 0 && margin <= FLT_MAX))
        return bp_fail(&sap->context, BP_ERR_ARGUMENT, "the margin is negative or not finite");
    sap->margin = margin;
    return BP_OK;
}

static bp_status enter_margin(bp_sap *sap, float narrow, double wide) {
    const bool switched = bp_mode_enter();
    const bp_status status = sap ? set_either_margin(sap, narrow, wide) : BP_ERR_ARGUMENT;
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_sap_set_margin(bp_sap *sap, float margin) { return enter_margin(sap, margin, 0); }

bp_status BP_CALL bp_sap_set_margin_double(bp_sap *sap, double margin) { return enter_margin(sap, 0, margin); }

bp_status BP_CALL bp_sap_cap_kernel(bp_sap *sap, int32_t kernel) {
    return sap ? bp_search_cap_kernel(&sap->search, kernel) : BP_ERR_ARGUMENT;
}

int32_t BP_CALL bp_sap_kernel(const bp_sap *sap) { return sap ? bp_search_kernel_id(&sap->search) : 0; }

bp_error BP_CALL bp_sap_error(const bp_sap *sap) { return bp_context_error(sap ? &sap->context : NULL); }

/* ---- Searching ---- */

/* One set as the caller gave it. */
typedef struct input {
    const bp_aabb *boxes;
    const bp_filter *filters;
    size_t count;
} input;

/* `second` is NULL for a search within one set. */
static BP_NOINLINE bp_status search(bp_sap *sap, const input *first, const input *second, const bp_sink *sink) {
    bp_context *context = &sap->context;
    const input none = {NULL, NULL, 0};
    const input *other = second ? second : &none;
    if (!bp_count_fits(first->count) || other->count > UINT32_MAX - first->count)
        return bp_fail(context, BP_ERR_LIMIT, "there are more than UINT32_MAX boxes");
    if ((first->count > 0 && !first->boxes) || (other->count > 0 && !other->boxes))
        return bp_fail(context, BP_ERR_ARGUMENT, "the boxes are NULL but their count is not 0");
    const bp_status status = bp_sap_check(sap, sink);
    if (status != BP_OK) return status;

    const bp_box_set sets[2] = {{first->boxes, first->filters, (uint32_t)first->count},
                                {other->boxes, other->filters, (uint32_t)other->count}};
    const bp_request request = bp_sap_request(sap, &sets[0], second ? &sets[1] : NULL, sink);
    return bp_sap_run(sap, &request);
}

BP_INLINE bp_status enter_search(bp_sap *sap, const input *first, const input *second, bp_sink sink) {
    const bool switched = bp_mode_enter();
    const bp_status status = sap ? search(sap, first, second, &sink) : BP_ERR_ARGUMENT;
    bp_mode_leave(switched);
    return bp_sink_close(&sink, status);
}

static bp_status find(bp_sap *sap, const input *first, const input *second, bp_pairs *set) {
    return enter_search(sap, first, second, bp_sink_into(set, second != NULL));
}

static bp_status stream(bp_sap *sap, const input *first, const input *second, bp_pair_visitor visit, void *user) {
    return enter_search(sap, first, second, (bp_sink){NULL, 0, visit, user});
}

bp_status BP_CALL bp_sap_find(bp_sap *sap, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                              bp_pairs *out) {
    return find(sap, &(input){boxes, filters, count}, NULL, out);
}

bp_status BP_CALL bp_sap_find_between(bp_sap *sap, const bp_aabb *first, const bp_filter *first_filters,
                                      size_t first_count, const bp_aabb *second, const bp_filter *second_filters,
                                      size_t second_count, bp_pairs *out) {
    return find(sap, &(input){first, first_filters, first_count}, &(input){second, second_filters, second_count}, out);
}

bp_status BP_CALL bp_sap_visit(bp_sap *sap, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                               bp_pair_visitor visit, void *user) {
    return stream(sap, &(input){boxes, filters, count}, NULL, visit, user);
}

bp_status BP_CALL bp_sap_visit_between(bp_sap *sap, const bp_aabb *first, const bp_filter *first_filters,
                                       size_t first_count, const bp_aabb *second, const bp_filter *second_filters,
                                       size_t second_count, bp_pair_visitor visit, void *user) {
    return stream(sap, &(input){first, first_filters, first_count}, &(input){second, second_filters, second_count},
                  visit, user);
}
