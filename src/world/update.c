/* An update takes one of two routes. With few edits, it sweeps the edited boxes and probes the resting tree with them.
 * With many, it sweeps everything, and needs no tree. Nothing that a caller can see changes before the commit. */
#include "world/state.h"

enum {
    /* Per box, roughly in cycles. */
    COST_OF_SWEEPING = 80,
    COST_OF_PROBING = 400,
    COST_OF_WAKING = 800,   /* on top of that: leaving the tree and coming back */
    COST_OF_SWITCHING = 16, /* a share of what a change of route takes, so that it does not change back and forth */

    SWEEPS_AFTER_SLOW_TREE = 32
};

static bool few_are_edited(const bp_world *world) {
    const bp_slots *slots = &world->slots;
    const bool has_tree = world->resting.box_count > 0;
    const uint64_t per_box = has_tree ? COST_OF_SWEEPING + COST_OF_SWITCHING : COST_OF_SWEEPING - COST_OF_SWITCHING;
    const uint64_t sweeping_all = slots->live_count * per_box;
    uint64_t cost = (uint64_t)slots->edited_count * COST_OF_PROBING;
    for (uint32_t i = 0; i < slots->edited_count && cost < sweeping_all; i++)
        cost += bp_states(slots)[bp_edited(slots)[i]] & BP_STIRRED ? 0 : COST_OF_WAKING;
    return cost < sweeping_all;
}

/* A load is slow anyway, so it also builds the tree that would otherwise hold up the next update. */
static bool is_load(const bp_slots *slots) {
    return slots->live_count > slots->most_existed && slots->live_count / 2 >= slots->existed_count;
}

/* The others cannot end unless a probe says so. */
static void keep_pairs_of_edited(bp_world *world) {
    const uint8_t *states = bp_states(&world->slots);
    bp_pair *pairs = bp_pair_list_data(&world->awake_pairs);
    const size_t count = world->slots.awake_count > 0 ? world->awake_pairs.count : 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += (states[pair.a] & states[pair.b] & BP_EDITED) != 0;
    }
    world->awake_pairs.count = kept;
}

static bp_status search_edited(bp_world *world, bool *too_slow) {
    bp_slots *slots = &world->slots;
    world->awake_pairs_lost = true;
    if (!bp_world_settle(world)) return bp_fail_memory(&world->context);
    keep_pairs_of_edited(world);
    bp_status status = bp_world_collect_events(world, BP_NOW, &world->ended);
    world->awake_pairs.count = 0;

    uint32_t *edited = bp_edited(slots);
    const uint32_t live = bp_slots_move_to_front(slots, edited, slots->edited_count, BP_LIVE);
    if (status == BP_OK)
        status = bp_world_search(world, BP_NOW, bp_filters(slots), (bp_members){edited, live}, &world->awake_pairs);
    if (status == BP_OK) status = bp_world_collect_events(world, BP_THEN, &world->begun);
    return status != BP_OK ? status : bp_world_probe_resting(world, too_slow);
}

/* Searches every box of one moment, into awake_pairs. */
static bp_status search_moment(bp_world *world, bp_moment moment) {
    world->awake_pairs_lost = true;
    world->awake_pairs.count = 0;
    if (moment == BP_THEN) bp_rules_swap_filters(&world->rules, &world->slots);
    const bp_status status = bp_world_search_all(world, moment, bp_filters(&world->slots), &world->awake_pairs);
    if (moment == BP_THEN) bp_rules_swap_filters(&world->rules, &world->slots);
    return status;
}

static bp_status search_everything(bp_world *world) {
    world->ended.count = world->begun.count = 0;
    /* Pairs at rest are kept nowhere, so they may have to be found again. */
    const bool all_known = !world->awake_pairs_lost && world->awake_pairs.count == world->pair_count;
    bp_status status = all_known ? BP_OK : search_moment(world, BP_THEN);
    if (status == BP_OK) status = bp_world_collect_events(world, BP_NOW, &world->ended);
    if (status == BP_OK) status = search_moment(world, BP_NOW);
    return status != BP_OK ? status : bp_world_collect_events(world, BP_THEN, &world->begun);
}

static void drop_repeats(bp_pair_list *sorted) {
    bp_pair *pairs = bp_pair_list_data(sorted);
    size_t kept = sorted->count > 0;
    for (size_t i = 1; i < sorted->count; i++) {
        const bool is_new = bp_pair_key(pairs[i]) != bp_pair_key(pairs[i - 1]);
        pairs[kept] = pairs[i];
        kept += is_new;
    }
    sorted->count = kept;
}

/* Fills the event lists and awake_pairs. Clears *few if it searched everything after all. */
static bp_status find_events(bp_world *world, bool *few) {
    bp_pair_list *lists[] = {&world->awake_pairs, &world->ended, &world->begun};
    const size_t bytes_before[] = {lists[0]->buffer.bytes, lists[1]->buffer.bytes, lists[2]->buffer.bytes};
    bool too_slow = false;
    bp_status status = *few ? search_edited(world, &too_slow) : BP_OK;
    if (too_slow) {
        *few = false;
        world->sweeps_owed = SWEEPS_AFTER_SLOW_TREE;
    }
    if (status == BP_OK && !*few) status = search_everything(world);
    if (status == BP_OK) status = bp_search_sort(&world->search, &world->ended, BP_UNKNOWN_LIMITS);
    if (status == BP_OK && *few) drop_repeats(&world->ended);
    if (status != BP_OK) return status;
    if (world->pair_count - world->ended.count + world->begun.count > world->context.max_pairs)
        return bp_fail_pair_limit(&world->context);
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        if (!bp_pair_list_leave_room(lists[i], bytes_before[i])) return bp_fail_memory(&world->context);
    return bp_search_sort(&world->search, &world->begun, BP_UNKNOWN_LIMITS);
}

static bp_status finish_load(bp_world *world) {
    bp_buffer_free(&world->context.heap, &world->search.sort_scratch);
    return bp_world_build_resting_ahead(world) ? BP_OK : bp_fail_memory(&world->context);
}

/* A load takes far more memory than later updates need: every box is searched, and every pair begins. */
static void trim_after_load(bp_world *world, bool few) {
    bp_pair_list_free(&world->begun);
    if (few) bp_search_trim(&world->search);
}

static void empty_tree(bp_world *world) {
    if (world->resting.box_count > 0) bp_world_outdate_queries(world);
    bp_tree_clear(&world->resting);
    if (world->just_loaded) bp_tree_free(&world->resting); /* the guess that its boxes would rest was wrong */
}

static void commit(bp_world *world, bp_awake_after awake) {
    if (awake == BP_WAKE_EDITED) bp_world_evict(world);
    if (awake == BP_WAKE_ALL) empty_tree(world);
    if (awake != BP_WAKE_EDITED && world->sweeps_owed > 0) world->sweeps_owed--;
    bp_slots_commit(&world->slots, awake);
    bp_rules_commit(&world->rules);
    world->old_margin = world->margin;
    world->awake_pairs_lost = false;
    world->pair_count += world->begun.count - world->ended.count;
    if (world->pair_count == world->begun.count) {
        /* Nothing of the previous list remains, whether or not it was ever made. */
        world->sorted_pairs.count = 0;
        world->sorted_pairs_age = BP_LIST_LACKS_EVENTS;
    } else if (world->sorted_pairs_age == BP_LIST_CURRENT && world->begun.count + world->ended.count > 0) {
        world->sorted_pairs_age = BP_LIST_LACKS_EVENTS;
    }
}

bp_status BP_CALL bp_world_update(bp_world *world) {
    if (!world) return BP_ERR_ARGUMENT;
    if (world->sorted_pairs_age == BP_LIST_LACKS_EVENTS) world->sorted_pairs_age = BP_LIST_STALE;
    world->ended.count = world->begun.count = 0;
    const bool same_margin = world->margin == world->old_margin;
    if (world->slots.edited_count == 0 && same_margin) return BP_OK;

    const bool loading = is_load(&world->slots);
    bool few = same_margin && !world->awake_pairs_lost && world->sweeps_owed == 0 && few_are_edited(world);
    if (world->just_loaded) trim_after_load(world, few);
    bp_status status = find_events(world, &few);
    if (status == BP_OK && loading) status = finish_load(world);
    if (status != BP_OK) {
        world->ended.count = world->begun.count = 0;
        return status;
    }
    commit(world, loading ? BP_WAKE_NONE : few ? BP_WAKE_EDITED : BP_WAKE_ALL);
    world->just_loaded = loading;
    return BP_OK;
}
