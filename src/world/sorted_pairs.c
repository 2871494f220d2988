/* The whole sorted list, which is made only when it is asked for. */
#include "world/sorted_pairs.h"

#include "base/float_mode.h"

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

static bool make_room(bp_world *world) {
    bp_pair_list *list = &world->sorted.list;
    const size_t room = bp_max_size(world->pair_count, world->sorted.reserved);
    return room <= list->count || bp_pair_list_reserve(list, room - list->count);
}

static bp_status apply_events(bp_world *world) {
    if (!make_room(world)) return bp_fail_memory(&world->context);
    remove_sorted(&world->sorted.list, bp_pair_list_span(&world->changes.ended));
    merge_sorted(&world->sorted.list, bp_pair_list_span(&world->changes.begun));
    return BP_OK;
}

/* Queries may run meanwhile, so this changes nothing that they read. */
static BP_NOINLINE bp_status list_afresh(bp_world *world) {
    bp_pair_list *list = &world->sorted.list;
    const bp_pair_list *found = &world->candidates.list;
    list->count = 0;
    if (!make_room(world)) return bp_fail_memory(&world->context);
    if (!bp_candidates_are_all_pairs(&world->candidates, world->pair_count)) {
        const bp_contents contents = bp_contents_of(world);
        bp_group all;
        if (!bp_group_of_all(&world->slots, &world->scratch, &all)) return bp_fail_memory(&world->context);
        const bp_status status = bp_search_group(&contents, &world->search, &all, BP_THEN, list);
        if (status != BP_OK) return status;
        found = list;
    }
    list->count = found->count;
    bp_slots_name_pairs(&world->slots, bp_pair_list_data(found), found->count, bp_pair_list_data(list));
    return bp_search_sort(&world->search, list, BP_UNKNOWN_LIMITS);
}

void bp_sorted_pairs_forget_events(bp_sorted_pairs *sorted) {
    if (sorted->age == BP_LIST_LACKS_EVENTS) sorted->age = BP_LIST_STALE;
}

void bp_sorted_pairs_commit(bp_sorted_pairs *sorted, const bp_changes *changes, size_t pair_count) {
    if (pair_count == changes->begun.count) {
        /* Nothing of the previous list remains, whether or not it was ever made. */
        sorted->list.count = 0;
        sorted->age = BP_LIST_LACKS_EVENTS;
    } else if (sorted->age == BP_LIST_CURRENT && changes->begun.count + changes->ended.count > 0) {
        sorted->age = BP_LIST_LACKS_EVENTS;
    }
}

void bp_sorted_pairs_trim(bp_sorted_pairs *sorted) {
    bp_pair_list_free(&sorted->list);
    sorted->age = BP_LIST_STALE;
    sorted->reserved = 0;
}

bp_status BP_CALL bp_world_pairs(bp_world *world, bp_pair_span *out) {
    if (!world) return BP_ERR_ARGUMENT;
    if (!out) return bp_fail(&world->context, BP_ERR_ARGUMENT, "the output is NULL");
    if (world->sorted.age != BP_LIST_CURRENT) {
        const bool switched = bp_mode_enter();
        const bp_status status = world->sorted.age == BP_LIST_STALE ? list_afresh(world) : apply_events(world);
        bp_mode_leave(switched);
        if (status != BP_OK) return status;
        world->sorted.age = BP_LIST_CURRENT;
    }
    *out = bp_pair_list_span(&world->sorted.list);
    return BP_OK;
}
