/* Sweep and prune: the life and settings of a search. sap/ has the searches of each kind of input. */
#include "sap/run.h"

#include <bp/sap.h>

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
    bp_kd_trim(&sap->kd, heap);
    bp_buffer_free(heap, &sap->members);
    bp_buffer_free(heap, &sap->filters);
    for (size_t set = 0; set < 2; set++) {
        bp_buffer_free(heap, &sap->boxes[set]);
        bp_buffer_free(heap, &sap->corners[set]);
    }
    bp_neighbor_memory_free(&sap->neighbors, heap);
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

bp_status BP_CALL bp_sap_set_margin_double(bp_sap *sap, double margin) {
    return sap ? bp_set_length(&sap->context, &sap->margin, margin, BP_BAD_MARGIN_MESSAGE) : BP_ERR_ARGUMENT;
}

bp_status BP_CALL bp_sap_set_margin(bp_sap *sap, float margin) {
    return bp_sap_set_margin_double(sap, *bp_widen(&margin, 1, &(double){0}));
}

bp_status BP_CALL bp_sap_cap_kernel(bp_sap *sap, int32_t kernel) {
    return sap ? bp_search_cap_kernel(&sap->search, kernel) : BP_ERR_ARGUMENT;
}

int32_t BP_CALL bp_sap_kernel(const bp_sap *sap) { return sap ? bp_search_kernel_id(&sap->search) : 0; }

bp_error BP_CALL bp_sap_error(const bp_sap *sap) { return bp_context_error(sap ? &sap->context : NULL); }
