/* The whole sorted list, which is made only when it is asked for. */
#include "world/state.h"

enum { STRIDE = 8 };

/* Strides while it can, and counts the last few without a branch. */
static size_t leading_lesser(const bp_pair *pairs, size_t count, bp_pair limit) {
    size_t skipped = 0;
    while (count - skipped > STRIDE && bp_pair_key(pairs[skipped + STRIDE - 1]) < bp_pair_key(limit)) skipped += STRIDE;
    size_t lesser = skipped;
    for (size_t i = 0; i < STRIDE; i++)
        lesser += skipped + i < count && bp_pair_key(pairs[skipped + i]) < bp_pair_key(limit);
    return lesser;
}

static size_t trailing_greater(const bp_pair *pairs, size_t count, bp_pair limit) {
    size_t left = count;
    while (left > STRIDE && bp_pair_key(pairs[left - STRIDE]) > bp_pair_key(limit)) left -= STRIDE;
    size_t greater = count - left;
    for (size_t i = 1; i <= STRIDE; i++) greater += i <= left && bp_pair_key(pairs[left - i]) > bp_pair_key(limit);
    return greater;
}

/* `ended` is sorted, and the list has all of it or is empty. */
static void remove_sorted(bp_pair_list *list, bp_pair_span ended) {
    if (list->count == 0 || ended.count == 0) return;
    bp_pair *pairs = bp_pair_list_data(list);
    size_t next = leading_lesser(pairs, list->count, ended.data[0]) + 1;
    for (size_t gone = 1; gone <= ended.count; gone++) {
        const size_t rest = list->count - next;
        const size_t run = gone < ended.count ? leading_lesser(pairs + next, rest, ended.data[gone]) : rest;
        memmove(pairs + next - gone, pairs + next, run * sizeof *pairs);
        next += run + 1;
    }
    list->count -= ended.count;
}

/* From the back, so that it needs no second list. */
static void merge_sorted(bp_pair_list *list, bp_pair_span begun) {
    bp_pair *pairs = bp_pair_list_data(list);
    size_t old = list->count;
    list->count += begun.count;
    for (size_t fresh = begun.count; fresh > 0; fresh--) {
        const size_t run = trailing_greater(pairs, old, begun.data[fresh - 1]);
        old -= run;
        memmove(pairs + old + fresh, pairs + old, run * sizeof *pairs);
        pairs[old + fresh - 1] = begun.data[fresh - 1];
    }
}

static bp_status apply_events(bp_world *world) {
    bp_pair_list *list = &world->sorted_pairs;
    if (world->pair_count > list->count && !bp_pair_list_reserve(list, world->pair_count - list->count))
        return bp_fail_memory(&world->context);
    remove_sorted(list, bp_pair_list_span(&world->ended));
    merge_sorted(list, bp_pair_list_span(&world->begun));
    return BP_OK;
}

/* Queries may be reading the filters, so any that have been replaced since are put back in a copy. */
static bp_status search_last_update(bp_world *world, bp_pair_list *out) {
    const bp_slots *slots = &world->slots;
    if (world->rules.former_count == 0) return bp_world_search_all(world, BP_THEN, bp_filters(slots), out);
    bp_filter *filters = bp_allocate(&world->context.heap, slots->count, sizeof *filters);
    if (!filters) return bp_fail_memory(&world->context);
    for (uint32_t slot = 0; slot < slots->count; slot++)
        filters[slot] = *bp_rules_filter(&world->rules, slots, slot, BP_THEN);
    const bp_status status = bp_world_search_all(world, BP_THEN, filters, out);
    bp_release(&world->context.heap, filters, slots->count, sizeof *filters);
    return status;
}

static bp_status list_afresh(bp_world *world) {
    bp_pair_list *list = &world->sorted_pairs;
    const bp_pair_list *found = &world->awake_pairs;
    list->count = 0;
    if (!bp_pair_list_reserve(list, world->pair_count)) return bp_fail_memory(&world->context);
    if (world->awake_pairs_lost || found->count < world->pair_count) {
        const bp_status status = search_last_update(world, list);
        if (status != BP_OK) return status;
        found = list;
    }
    list->count = found->count;
    bp_slots_name_pairs(&world->slots, bp_pair_list_data(found), found->count, bp_pair_list_data(list));
    return bp_search_sort(&world->search, list, BP_UNKNOWN_LIMITS);
}

/* The lock cannot be held meanwhile: the caller's scheduler may run a query on this thread. */
static void set_scratch_taken(bp_moving_index *moving, bool taken) {
    bp_mutex_lock(&moving->lock);
    moving->scratch_is_taken = taken;
    bp_mutex_unlock(&moving->lock);
}

static bp_status list_beside_queries(bp_world *world) {
    set_scratch_taken(&world->moving, true);
    const bp_status status = list_afresh(world);
    set_scratch_taken(&world->moving, false);
    return status;
}

bp_status BP_CALL bp_world_pairs(bp_world *world, bp_pair_span *out) {
    if (!world) return BP_ERR_ARGUMENT;
    if (!out) return bp_fail(&world->context, BP_ERR_ARGUMENT, "the output is NULL");
    if (world->sorted_pairs_age != BP_LIST_CURRENT) {
        const bp_status status =
            world->sorted_pairs_age == BP_LIST_STALE ? list_beside_queries(world) : apply_events(world);
        if (status != BP_OK) return status;
        world->sorted_pairs_age = BP_LIST_CURRENT;
    }
    *out = bp_pair_list_span(&world->sorted_pairs);
    return BP_OK;
}
