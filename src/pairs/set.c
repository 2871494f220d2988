/* The list of a pair set, and what is known about it. The other files of the folder build on this one. */
#include "pairs/set.h"

void bp_pairs_forget_partners(bp_pairs *set) {
    set->partners[BP_SIDE_FIRST].current = false;
    set->partners[BP_SIDE_SECOND].current = false;
}

void bp_pairs_forget(bp_pairs *set) {
    set->known_sorted = 0;
    set->index.bucket_count = 0;
    bp_pairs_forget_partners(set);
}

void bp_pairs_free_scratch(bp_pairs *set) {
    bp_heap *heap = &set->context.heap;
    for (bp_partner_table *table = set->partners; table <= &set->partners[BP_SIDE_SECOND]; table++) {
        if (table->current) continue;
        bp_buffer_free(heap, &table->owners);
        bp_buffer_free(heap, &table->starts);
        bp_buffer_free(heap, &table->partners);
    }
    bp_buffer_free(heap, &set->sort_scratch);
    bp_buffer_free(heap, &set->copy);
    bp_buffer_free(heap, &set->index.buckets);
    set->index.bucket_count = 0;
}

bp_pair_list *bp_pairs_refill(bp_pairs *set, uint32_t kind) {
    bp_pairs_forget(set);
    set->kind = kind;
    set->has_values = false;
    set->list.count = 0;
    return &set->list;
}

size_t bp_pairs_limit(const bp_pairs *set) { return set->context.max_pairs; }

size_t bp_pairs_sorted_prefix(bp_pairs *set) {
    const bp_pair *pairs = bp_pair_list_data(&set->list);
    size_t sorted = set->known_sorted;
    while (sorted < set->list.count && (sorted == 0 || bp_pair_key(pairs[sorted - 1]) < bp_pair_key(pairs[sorted])))
        sorted++;
    set->known_sorted = sorted;
    return sorted;
}
