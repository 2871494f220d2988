/* A box that is edited now and then stays in the resting tree and is moved there. One that is edited in two updates
 * running wakes, and settles again after a few without an edit. So a pause does not send a box back and forth. */
#include "world/sleep.h"

#include "world/calm.h"
#include "world/counters.h"

enum {
    LULL_RATIO = 8, /* with so many times more boxes awake than edited, none waits to settle */
    BURST_RATIO = 4 /* so many times more new boxes than usual are a load, which is expected to rest */
};

#define LEAST_BURST BP_SHRINKABLE(32U, 4U)

static void wake(bp_world *world, uint32_t slot) {
    BP_COUNT(bp_world_counts.boxes_woken, 1);
    bp_index_withdraw(&world->index, slot);
    bp_slots_wake(&world->slots, slot);
    bp_index_enter(&world->index, slot);
}

static void settle(bp_world *world, uint32_t slot) {
    BP_COUNT(bp_world_counts.boxes_settled, 1);
    bp_index_withdraw(&world->index, slot);
    bp_slots_settle(&world->slots, slot);
    bp_calm_note_arrival(world, slot);
    bp_index_enter(&world->index, slot);
}

static void settle_idle(bp_world *world) {
    bp_slots *slots = &world->slots;
    const uint32_t patience = slots->awake_count / LULL_RATIO > slots->edited_count ? 0 : BP_MOST_IDLE_UPDATES;
    bool any = false;
    for (uint32_t i = 0; i < slots->awake_count; i++) {
        const bp_state state = bp_states(slots)[bp_awake(slots)[i]];
        if ((state & BP_EDITED) || bp_idle_updates(slots, state) < patience) continue;
        settle(world, bp_awake(slots)[i]);
        any = true;
    }
    if (any) bp_slots_tidy_awake_list(slots);
}

static bool wake_if_due(bp_world *world, uint32_t slot, bool only_regulars) {
    const bp_state state = bp_states(&world->slots)[slot];
    const bool is_due = (state & (BP_LIVE | BP_EXISTED | BP_AWAKE)) == (BP_LIVE | BP_EXISTED) &&
                        (!only_regulars || bp_idle_updates(&world->slots, state) == 0);
    if (is_due) wake(world, slot);
    return is_due;
}

static void wake_edited(bp_world *world, bool only_regulars) {
    const bp_slots *slots = &world->slots;
    if (world->index.layers[BP_RESTING].census.count == 0) return;
    if (bp_slots_next(slots, 0, slots->count, BP_EDITED, BP_AWAKE) == slots->count) return;
    const bp_state *states = bp_states(slots);
    const uint32_t *edited = bp_edited(slots);
    for (uint32_t i = 0, count = slots->edited_count; i < count; i++)
        if (BP_UNLIKELY(!(states[edited[i]] & BP_AWAKE))) wake_if_due(world, edited[i], only_regulars);
}

/* A caller who marks most new boxes as static has told us that the others move. */
static bool is_mostly_static(const bp_slots *slots) {
    uint32_t movable = 0;
    for (uint32_t i = 0; i < slots->awake_count; i++)
        movable += (bp_states(slots)[bp_awake(slots)[i]] & (BP_LIVE | BP_EXISTED)) == BP_LIVE;
    return movable < slots->new_count / 2;
}

static void settle_new(bp_world *world) {
    bp_slots *slots = &world->slots;
    for (uint32_t i = 0; i < slots->awake_count; i++)
        if ((bp_states(slots)[bp_awake(slots)[i]] & (BP_LIVE | BP_EXISTED)) == BP_LIVE)
            settle(world, bp_awake(slots)[i]);
    bp_slots_tidy_awake_list(slots);
}

uint32_t bp_sleep_before_probing(bp_world *world, uint32_t *resting_edits, uint32_t count) {
    if (world->slots.edited_count - count < world->slots.awake_count) settle_idle(world);
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!wake_if_due(world, resting_edits[i], true)) resting_edits[left++] = resting_edits[i];
    return left;
}

void bp_sleep_after_route(bp_world *world, bool swept_all) {
    bp_habits *habits = &world->habits;
    /* While every update searches everything, keeping an edited box in the tree is work for nothing. */
    if (swept_all) wake_edited(world, !habits->swept_all);
    habits->swept_all = swept_all;

    const uint64_t usual_most = (uint64_t)habits->usual_new_count * BURST_RATIO + LEAST_BURST;
    const uint32_t new_count = world->slots.new_count;
    if (new_count > usual_most && !is_mostly_static(&world->slots)) settle_new(world);
    habits->usual_new_count =
        (uint32_t)((habits->usual_new_count + (new_count < usual_most ? new_count : usual_most)) / 2);
}
