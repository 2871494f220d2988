/* Boxes going into the resting tree, and leaving it. */
#include "world/state.h"

enum {
    INSERT_COST = 6,       /* of putting a box into the tree, against building it in with all the others */
    EVICTION_DIVISOR = 32, /* no more than this part of the tree leaves it in one update for being awake */
    LEAST_EVICTIONS = 64
};

static bool rebuild(bp_world *world) {
    bp_slots *slots = &world->slots;
    uint32_t *list = bp_awake(slots) + slots->awake_count; /* it has room for the others too */
    bp_world_outdate_queries(world);
    const uint32_t count = bp_slots_list(slots, BP_EXISTED, BP_AWAKE, list);
    return bp_world_build_tree(world, &world->resting, bp_old_boxes(slots), list, count,
                               bp_search_idle_memory(&world->search));
}

static bool put_each(bp_world *world, const uint32_t *settling, uint32_t count) {
    const bp_tree_input input = bp_world_tree_input(world);
    for (uint32_t i = 0; i < count; i++) {
        bp_tree_prefetch(&world->resting, &input, settling + i, count - i);
        if (!bp_tree_put(&world->resting, &input, settling[i])) return false;
        bp_world_note_for_queries(world, settling[i]);
    }
    return true;
}

/* Without a whole tree, nothing can be at rest. Returns false, for the caller to pass on. */
static bool give_up_tree(bp_world *world) {
    bp_slots *slots = &world->slots;
    bp_tree_clear(&world->resting);
    bp_world_outdate_queries(world);
    slots->awake_count = bp_slots_list(slots, BP_EXISTED, 0, bp_awake(slots));
    for (uint32_t i = 0; i < slots->awake_count; i++) bp_states(slots)[bp_awake(slots)[i]] |= BP_AWAKE;
    return false;
}

bool bp_world_settle(bp_world *world) {
    bp_slots *slots = &world->slots;
    uint8_t *states = bp_states(slots);
    uint32_t *awake = bp_awake(slots);
    const uint32_t staying = bp_slots_move_to_front(slots, awake, slots->awake_count, BP_EDITED);
    const uint32_t *settling = awake + staying;
    const uint32_t count = slots->awake_count - staying;
    for (uint32_t i = 0; i < count; i++) states[settling[i]] &= (uint8_t) ~(BP_AWAKE | BP_STIRRED);
    slots->awake_count = staying;
    const bool in_bulk = (uint64_t)count * INSERT_COST > (uint64_t)count + world->resting.box_count;
    /* The tree stands for the last update, so it takes the filters of then. */
    bp_rules_swap_filters(&world->rules, slots);
    const bool settled = in_bulk ? rebuild(world) : put_each(world, settling, count);
    bp_rules_swap_filters(&world->rules, slots);
    return settled || give_up_tree(world);
}

bool bp_world_build_resting_ahead(bp_world *world) {
    const bp_slots *slots = &world->slots;
    uint32_t *list = bp_awake(slots); /* which the commit empties, and a failure makes anew */
    const uint32_t count = bp_slots_list(slots, BP_LIVE, 0, list);
    bp_world_outdate_queries(world);
    return bp_world_build_tree(world, &world->resting, bp_boxes(slots), list, count,
                               bp_search_idle_memory(&world->search)) ||
           give_up_tree(world);
}

void bp_world_evict(bp_world *world) {
    const bp_slots *slots = &world->slots;
    const uint32_t *edited = bp_edited(slots);
    bp_tree *tree = &world->resting;
    const uint32_t awake_in_tree = tree->box_count - (slots->existed_count - slots->awake_count);
    uint32_t allowance = bp_min_u32(awake_in_tree, LEAST_EVICTIONS + tree->box_count / EVICTION_DIVISOR);
    const bool any_removed = bp_slots_any_removed(slots);
    const bp_tree_input input = bp_world_tree_input(world);
    for (uint32_t i = 0; i < slots->edited_count && (any_removed || allowance > 0); i++) {
        const uint8_t state = bp_states(slots)[edited[i]];
        if ((state & BP_LIVE) && !(allowance > 0 && (state & BP_AWAKE))) continue;
        bp_tree_prefetch(tree, &input, edited + i, slots->edited_count - i);
        allowance -= (state & BP_LIVE) && bp_tree_place(tree, edited[i]) != BP_NOWHERE;
        bp_tree_remove(tree, edited[i]);
    }
}
