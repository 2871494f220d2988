/* The pair set's life, and its edits and look-ups of one pair. */
#include "pairs.h"

#include "base/numbers.h"
#include "pairs/set.h"

#include <string.h>

bp_status BP_CALL bp_pairs_create(const bp_config *config, bp_pairs **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_pairs *set = bp_object_create(config, sizeof *set, &status);
    if (set) set->list.heap = &set->context.heap;
    *out = set;
    return status;
}

static void free_derived(bp_pairs *set) {
    bp_pairs_forget(set);
    bp_pairs_free_scratch(set);
}

void BP_CALL bp_pairs_destroy(bp_pairs *set) {
    if (!set) return;
    free_derived(set);
    bp_buffer_free(&set->context.heap, &set->values);
    bp_pair_list_free(&set->list);
    bp_object_destroy(&set->context, sizeof *set);
}

bp_status BP_CALL bp_pairs_trim(bp_pairs *set) {
    if (!set) return BP_ERR_ARGUMENT;
    free_derived(set);
    bp_heap *heap = &set->context.heap;
    const size_t count = set->list.count;
    set->has_values &= count > 0;
    const bool shrunk = bp_buffer_shrink(heap, &set->values, set->has_values ? count : 0, sizeof(uint64_t)) &&
                        bp_buffer_shrink(heap, &set->list.buffer, count, sizeof(bp_pair));
    return shrunk ? BP_OK : bp_pairs_fail_memory(set);
}

bp_status BP_CALL bp_pairs_clear(bp_pairs *set, uint32_t kind) {
    if (!set) return BP_ERR_ARGUMENT;
    if (kind != BP_PAIRS_WITHIN && kind != BP_PAIRS_BETWEEN)
        return bp_fail(&set->context, BP_ERR_ARGUMENT, "the kind is neither BP_PAIRS_WITHIN nor BP_PAIRS_BETWEEN");
    bp_pairs_refill(set, kind);
    return BP_OK;
}

uint32_t BP_CALL bp_pairs_kind(const bp_pairs *set) { return set ? set->kind : BP_PAIRS_WITHIN; }

bp_pair_span BP_CALL bp_pairs_span(const bp_pairs *set) {
    return set ? bp_pair_list_span(&set->list) : (bp_pair_span){bp_span_data(NULL), 0};
}

bp_error BP_CALL bp_pairs_error(const bp_pairs *set) { return bp_context_error(set ? &set->context : NULL); }

static bp_status check_ids(bp_pairs *set, uint32_t a, uint32_t b) {
    if (!set) return BP_ERR_ARGUMENT;
    if (a == b && set->kind == BP_PAIRS_WITHIN)
        return bp_fail(&set->context, BP_ERR_ARGUMENT, "an id cannot pair with itself in a BP_PAIRS_WITHIN set");
    return BP_OK;
}

static bp_pair stored_form(const bp_pairs *set, uint32_t a, uint32_t b) {
    return set->kind == BP_PAIRS_WITHIN ? bp_ordered_pair(a, b) : (bp_pair){a, b};
}

static size_t look_up(bp_pairs *set, uint32_t a, uint32_t b) {
    if (set->list.count == 0) return BP_NO_POSITION;
    (void)bp_pairs_index_reserve(set, set->list.count);
    return bp_pairs_position(set, stored_form(set, a, b));
}

int BP_CALL bp_pairs_contains(bp_pairs *set, uint32_t a, uint32_t b) {
    return set && look_up(set, a, b) != BP_NO_POSITION;
}

bp_status BP_CALL bp_pairs_insert(bp_pairs *set, uint32_t a, uint32_t b) {
    const bp_status status = check_ids(set, a, b);
    if (status != BP_OK) return status;
    const bp_pair pair = stored_form(set, a, b);
    const size_t count = set->list.count;
    const bool indexed = bp_pairs_index_reserve(set, count + 1);
    if (bp_pairs_position(set, pair) != BP_NO_POSITION) return BP_OK;
    if (count >= set->context.max_pairs) return bp_fail_pair_limit(&set->context);

    /* The list grows last, so that a failure leaves the caller's span valid. */
    if (!indexed ||
        (set->has_values && !bp_buffer_reserve(&set->context.heap, &set->values, count + 1, sizeof(uint64_t), count)) ||
        !bp_pair_list_reserve(&set->list, 1))
        return bp_pairs_fail_memory(set);

    bp_pair_list_data(&set->list)[count] = pair;
    if (set->has_values) bp_pairs_values(set)[count] = 0;
    set->list.count++;
    bp_pairs_index_add(set, count);
    bp_pairs_forget_partners(set);
    return BP_OK;
}

bp_status BP_CALL bp_pairs_remove(bp_pairs *set, uint32_t a, uint32_t b) {
    const bp_status status = check_ids(set, a, b);
    if (status != BP_OK) return status;
    const size_t position = look_up(set, a, b);
    if (position == BP_NO_POSITION) return BP_OK;

    bp_pairs_index_remove(set, position);
    const size_t last = --set->list.count;
    bp_pair *pairs = bp_pair_list_data(&set->list);
    pairs[position] = pairs[last];
    if (set->has_values) bp_pairs_values(set)[position] = bp_pairs_values(set)[last];
    set->known_sorted = bp_min_size(set->known_sorted, position);
    bp_pairs_forget_partners(set);
    return BP_OK;
}

static bp_status look_up_member(bp_pairs *set, uint32_t a, uint32_t b, size_t *position) {
    const bp_status status = check_ids(set, a, b);
    if (status != BP_OK) return status;
    *position = look_up(set, a, b);
    return *position != BP_NO_POSITION ? BP_OK : bp_fail(&set->context, BP_ERR_ID, "the set does not hold this pair");
}

bp_status BP_CALL bp_pairs_set_value(bp_pairs *set, uint32_t a, uint32_t b, uint64_t value) {
    size_t position;
    const bp_status status = look_up_member(set, a, b, &position);
    if (status != BP_OK) return status;
    if (!set->has_values) {
        if (!bp_buffer_reserve(&set->context.heap, &set->values, set->list.count, sizeof value, 0))
            return bp_pairs_fail_memory(set);
        memset(set->values.data, 0, set->list.count * sizeof value);
        set->has_values = true;
    }
    bp_pairs_values(set)[position] = value;
    return BP_OK;
}

bp_status BP_CALL bp_pairs_get_value(bp_pairs *set, uint32_t a, uint32_t b, uint64_t *value) {
    if (!set) return BP_ERR_ARGUMENT;
    if (!value) return bp_fail(&set->context, BP_ERR_ARGUMENT, "the pointer to receive the value is NULL");
    size_t position;
    const bp_status status = look_up_member(set, a, b, &position);
    if (status == BP_OK) *value = set->has_values ? bp_pairs_values(set)[position] : 0;
    return status;
}
