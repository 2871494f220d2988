/* An update takes one of two routes. With few edits, it sweeps the edited boxes and probes the resting tree with them.
 * With many, it sweeps everything, and needs no tree. Nothing that a caller can see changes before the commit. */
#include "base/tasks.h"
#include "world/state.h"

enum {
    /* Per box, roughly in cycles. */
    COST_OF_SWEEPING = 120,
    COST_OF_PROBING = 320,
    COST_OF_WAKING = 500, /* on top of that: leaving the tree and coming back */

    SWEEPS_AFTER_SLOW_TREE = 32,
    BOXES_PER_TASK = 8192
};

static bool few_are_edited(const bp_world *world) {
    const bp_slots *slots = &world->slots;
    const uint64_t sweeping_all = (uint64_t)slots->live_count * COST_OF_SWEEPING;
    uint64_t cost = (uint64_t)slots->edited_count * COST_OF_PROBING;
    for (uint32_t i = 0; i < slots->edited_count && cost < sweeping_all; i++)
        cost += bp_states(slots)[bp_edited(slots)[i]] & BP_STIRRED ? 0 : COST_OF_WAKING;
    return cost < sweeping_all;
}

static bp_status collect(bp_world *world, bp_moment moment, bp_pair_list *events) {
    return bp_world_collect_events(world, &world->awake_pairs, moment, events) ? BP_OK
                                                                               : bp_fail_memory(&world->context);
}

static bp_status search_edited(bp_world *world, bool *too_slow) {
    bp_slots *slots = &world->slots;
    const bp_status status = collect(world, BP_NOW, &world->ended);
    if (status != BP_OK) return status;
    world->awake_pairs_lost = true;
    world->awake_pairs.count = 0;
    if (!bp_world_settle(world)) return bp_fail_memory(&world->context);

    uint32_t *edited = bp_edited(slots);
    const uint32_t live = bp_slots_move_to_front(slots, edited, slots->edited_count, BP_LIVE);
    const bp_status swept = bp_world_search(world, BP_NOW, edited, live, &world->awake_pairs);
    return swept != BP_OK ? swept : bp_world_probe_resting(world, too_slow);
}

/* Searches the slots that have `wanted` and lack `unwanted`, into awake_pairs. */
static bp_status search_where(bp_world *world, bp_moment moment, uint32_t wanted, uint32_t unwanted) {
    const bp_slots *slots = &world->slots;
    world->awake_pairs_lost = true;
    world->awake_pairs.count = 0;
    if (moment == BP_NOW && slots->live_count == slots->count)
        return bp_world_search(world, moment, NULL, slots->count, &world->awake_pairs);
    uint32_t *list = bp_world_slot_list(world);
    if (!list) return bp_fail_memory(&world->context);
    return bp_world_search(world, moment, list, bp_slots_list(slots, wanted, unwanted, list), &world->awake_pairs);
}

static bp_status search_everything(bp_world *world) {
    const bool lost = world->awake_pairs_lost;
    const bool all_known = !lost && world->awake_pairs.count == world->pair_count;
    world->ended.count = 0;
    bp_status status = lost ? BP_OK : collect(world, BP_NOW, &world->ended);
    if (status == BP_OK && !all_known) {
        /* Pairs at rest are kept nowhere, so they have to be found again. */
        status = search_where(world, BP_THEN, BP_EXISTED, lost ? 0 : BP_AWAKE);
        if (status == BP_OK) status = collect(world, BP_NOW, &world->ended);
    }
    return status != BP_OK ? status : search_where(world, BP_NOW, BP_LIVE, 0);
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
    if (status == BP_OK) status = bp_search_sort(&world->search, &world->ended);
    if (status == BP_OK && *few) drop_repeats(&world->ended);
    if (status == BP_OK) status = collect(world, BP_THEN, &world->begun);
    if (status != BP_OK) return status;
    if (world->pair_count - world->ended.count + world->begun.count > world->context.max_pairs)
        return bp_fail_pair_limit(&world->context);
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        if (!bp_pair_list_leave_room(lists[i], bytes_before[i])) return bp_fail_memory(&world->context);
    return bp_search_sort(&world->search, &world->begun);
}

typedef struct copying {
    const bp_slots *slots;
    uint32_t tasks;
} copying;

static void BP_CALL copy_boxes_task(void *context, uint32_t task) {
    const copying *job = context;
    const bp_range share = bp_task_range(job->slots->count, job->tasks, task);
    if (share.begin == share.end) return;
    memcpy(bp_old_boxes(job->slots) + share.begin, bp_boxes(job->slots) + share.begin,
           (share.end - share.begin) * sizeof(bp_aabb));
}

static void wake_everything(bp_world *world) {
    if (world->resting.box_count > 0) bp_world_outdate_queries(world);
    bp_tree_clear(&world->resting);
    copying job = {&world->slots, bp_task_count(&world->context, world->slots.count, BOXES_PER_TASK)};
    bp_run_tasks(&world->context, copy_boxes_task, &job, job.tasks);
    if (world->sweeps_owed > 0) world->sweeps_owed--;
}

/* Boxes that are gone, or are edited for the second update running, give up their places in the tree. */
static void evict_from_tree(bp_world *world) {
    const bp_slots *slots = &world->slots;
    const uint32_t *edited = bp_edited(slots);
    const bool any_awake_in_tree = (uint64_t)world->resting.box_count + slots->awake_count > slots->existed_count;
    const bp_tree_input input = bp_world_tree_input(world);
    for (uint32_t i = 0; i < slots->edited_count; i++) {
        const uint8_t state = bp_states(slots)[edited[i]];
        if ((state & BP_LIVE) && !(any_awake_in_tree && (state & BP_AWAKE))) continue;
        bp_tree_prefetch(&world->resting, &input, edited + i, slots->edited_count - i);
        bp_tree_remove(&world->resting, edited[i]);
    }
}

static void commit(bp_world *world, bool few) {
    if (few)
        evict_from_tree(world);
    else
        wake_everything(world);
    bp_slots_commit(&world->slots, !few);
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

    /* Every pair begins in the first update. What that takes is far more than later ones need, so it is not kept. */
    if (world->updates == 1) bp_pair_list_free(&world->begun);
    bool few = same_margin && !world->awake_pairs_lost && world->sweeps_owed == 0 && few_are_edited(world);
    const bp_status status = find_events(world, &few);
    if (status != BP_OK) {
        world->ended.count = world->begun.count = 0;
        return status;
    }
    commit(world, few);
    if (world->updates == 0) bp_buffer_free(&world->context.heap, &world->search.sort_scratch);
    if (world->updates < 2) world->updates++;
    return BP_OK;
}
