/* A box that is edited now and then stays in the resting tree and is moved there. One that is edited in two updates
 * running wakes, and settles again after a few without an edit. So a pause does not send a box back and forth. */
#include "world/sleep.h"

#include "world/counters.h"

static void wake(const bp_sleep *parts, uint32_t slot) {
    BP_COUNT(bp_world_counts.boxes_woken, 1);
    bp_index_withdraw(parts->index, slot);
    bp_slots_wake(parts->slots, slot);
    bp_index_enter(parts->index, slot);
}

static void settle(const bp_sleep *parts, uint32_t slot) {
    BP_COUNT(bp_world_counts.boxes_settled, 1);
    bp_index_withdraw(parts->index, slot);
    bp_slots_settle(parts->slots, slot);
    bp_zones_note_arrivals(parts->zones, parts->contents, &slot, 1);
    bp_index_enter(parts->index, slot);
}

static void settle_idle(const bp_sleep *parts) {
    bp_slots *slots = parts->slots;
    const uint32_t patience = bp_is_lull(slots->awake_count, slots->edited_count) ? 0 : BP_MOST_IDLE_UPDATES;
    bool any = false;
    for (uint32_t i = 0; i < slots->awake_count; i++) {
        const bp_state state = bp_states(slots)[bp_awake(slots)[i]];
        if ((state & BP_EDITED) || bp_idle_updates(slots, state) < patience) continue;
        settle(parts, bp_awake(slots)[i]);
        any = true;
    }
    if (any) bp_slots_tidy_awake_list(slots);
}

static bool wake_if_due(const bp_sleep *parts, uint32_t slot, bool only_regulars) {
    const bp_state state = bp_states(parts->slots)[slot];
    const bool is_due = (state & (BP_LIVE | BP_EXISTED | BP_AWAKE)) == (BP_LIVE | BP_EXISTED) &&
                        (!only_regulars || bp_idle_updates(parts->slots, state) == 0);
    if (is_due) wake(parts, slot);
    return is_due;
}

static void wake_edited(const bp_sleep *parts, bool only_regulars) {
    const bp_slots *slots = parts->slots;
    if (parts->index->layers[BP_RESTING].census.count == 0) return;
    if (bp_slots_next(slots, 0, slots->count, BP_EDITED, BP_AWAKE) == slots->count) return;
    const bp_state *states = bp_states(slots);
    const uint32_t *edited = bp_edited(slots);
    for (uint32_t i = 0, count = slots->edited_count; i < count; i++)
        if (BP_UNLIKELY(!(states[edited[i]] & BP_AWAKE))) wake_if_due(parts, edited[i], only_regulars);
}

static uint32_t count_new_awake(const bp_slots *slots) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < slots->awake_count; i++)
        count += (bp_states(slots)[bp_awake(slots)[i]] & (BP_LIVE | BP_EXISTED)) == BP_LIVE;
    return count;
}

static void settle_new(const bp_sleep *parts) {
    bp_slots *slots = parts->slots;
    for (uint32_t i = 0; i < slots->awake_count; i++)
        if ((bp_states(slots)[bp_awake(slots)[i]] & (BP_LIVE | BP_EXISTED)) == BP_LIVE)
            settle(parts, bp_awake(slots)[i]);
    bp_slots_tidy_awake_list(slots);
}

uint32_t bp_sleep_before_probing(const bp_sleep *parts, uint32_t *resting_edits, uint32_t count) {
    if (parts->slots->edited_count - count < parts->slots->awake_count) settle_idle(parts);
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!wake_if_due(parts, resting_edits[i], true)) resting_edits[left++] = resting_edits[i];
    return left;
}

void bp_sleep_after_route(const bp_sleep *parts, bp_habits *habits, bp_route route) {
    /* While every update searches everything, keeping an edited box in the tree is work for nothing. */
    if (route == BP_ROUTE_ALL) wake_edited(parts, habits->last_route != BP_ROUTE_ALL);
    habits->last_route = route;
    const uint32_t added = parts->slots->new_count;
    if (bp_weigh_new_boxes(&habits->usual_new_count, added) &&
        !bp_burst_has_movers(added, count_new_awake(parts->slots)))
        settle_new(parts);
}
