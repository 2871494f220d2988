/* A set's pairs in order, in place or as a view. */
#include "pairs/set.h"

#include "kernels/kernel.h"
#include "sort/sort.h"

#include <string.h>

bool bp_pairs_sort_array(bp_pairs *set, bp_pair *pairs, size_t count) {
    const bp_kernel *kernel = bp_select_brief_kernel(bp_select_kernel(BP_KERNEL_BEST));
    return bp_sort_pairs(&set->context, &kernel->key_placer, pairs, count, BP_UNKNOWN_LIMITS, &set->sort_scratch);
}

bool bp_pairs_sorted_view(bp_pairs *set, bp_pair_span *view) {
    const size_t count = set->list.count;
    *view = bp_pair_list_span(&set->list);
    if (bp_pairs_sorted_prefix(set) == count) return true;

    /* Only the index leads from a pair of the copy back to its value. */
    if (set->has_values && !bp_pairs_index_reserve(set, count)) return false;
    if (!bp_buffer_reserve(&set->context.heap, &set->copy, count, sizeof(bp_pair), 0)) return false;
    memcpy(set->copy.data, view->data, count * sizeof(bp_pair));
    view->data = set->copy.data;
    return bp_pairs_sort_array(set, set->copy.data, count);
}

uint64_t bp_pairs_view_value(bp_pairs *set, bp_pair_span view, size_t rank) {
    BP_ASSERT(rank < view.count && view.count == set->list.count);
    if (!set->has_values) return 0;
    const bool is_list = view.data == bp_pair_list_data(&set->list);
    return bp_pairs_values(set)[is_list ? rank : bp_pairs_position(set, view.data[rank])];
}

static bool sort_with_values(bp_pairs *set) {
    bp_pair_span view;
    if (!bp_pairs_sorted_view(set, &view) ||
        !bp_buffer_reserve(&set->context.heap, &set->sort_scratch, view.count, sizeof(uint64_t), 0))
        return false;
    uint64_t *values = set->sort_scratch.data;
    for (size_t rank = 0; rank < view.count; rank++) values[rank] = bp_pairs_view_value(set, view, rank);
    memcpy(set->values.data, values, view.count * sizeof *values);
    memcpy(bp_pair_list_data(&set->list), view.data, view.count * sizeof(bp_pair));
    return true;
}

bp_status BP_CALL bp_pairs_sort(bp_pairs *set) {
    if (!set) return BP_ERR_ARGUMENT;
    const size_t count = set->list.count;
    if (bp_pairs_sorted_prefix(set) == count) return BP_OK;
    const bool sorted =
        set->has_values ? sort_with_values(set) : bp_pairs_sort_array(set, bp_pair_list_data(&set->list), count);
    if (!sorted) return bp_pairs_fail_memory(set);
    bp_pairs_forget(set);
    set->known_sorted = count;
    return BP_OK;
}
