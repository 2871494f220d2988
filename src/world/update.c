/* An update chooses a route, runs it and commits. Nothing that a caller can see changes before the commit. */
#include "base/float_mode.h"
#include "world/calm.h"
#include "world/choose_route.h"
#include "world/counters.h"
#include "world/pairing.h"
#include "world/renumber.h"
#include "world/routes.h"
#include "world/sleep.h"
#include "world/sorted_pairs.h"
#include "world/validate.h"

enum { SWEEPS_AFTER_SLOW_PROBES = 32, MOST_SLOTS_TO_VALIDATE = 512 };

static void forget_changes(bp_changes *changes) { changes->ended.count = changes->begun.count = 0; }

/* Clears route->is_few if it searched everything after all. */
static bp_status run_route(bp_world *world, bp_route *route) {
    bool too_slow = false;
    if (route->is_few) {
        const bp_status status = bp_route_few(world, route->budget, &world->scratch, &world->changes, &too_slow);
        if (status != BP_OK || !too_slow) return status;
        BP_COUNT(bp_world_counts.routes_abandoned, 1);
        forget_changes(&world->changes);
        route->is_few = false;
        world->slow_edits = world->slots.edited_count;
        world->sweeps_owed = BP_SHRINKABLE(SWEEPS_AFTER_SLOW_PROBES, 2U);
    }
    return bp_route_all(world, &world->scratch, &world->changes);
}

static bp_status find_changes(bp_world *world, bp_route *route) {
    bp_changes *changes = &world->changes;
    bp_pair_list *lists[] = {&world->known.list, &changes->ended, &changes->begun};
    const size_t bytes_before[] = {lists[0]->buffer.bytes, lists[1]->buffer.bytes, lists[2]->buffer.bytes};
    bp_status status = run_route(world, route);
    if (status != BP_OK) return status;
    if (world->pair_count - changes->ended.count + changes->begun.count > world->context.max_pairs)
        return bp_fail_pair_limit(&world->context);
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        if (!bp_pair_list_leave_room(lists[i], bytes_before[i])) return bp_fail_memory(&world->context);
    status = bp_search_sort(&world->search, &changes->ended, BP_UNKNOWN_LIMITS);
    return status != BP_OK ? status : bp_search_sort(&world->search, &changes->begun, BP_UNKNOWN_LIMITS);
}

/* A load takes far more memory than later updates need: every box is searched and built in, and every pair begins. */
static bool is_load(const bp_world *world) {
    return world->slots.live_count > world->most_boxes && world->slots.new_count >= world->slots.existed_count;
}

static void commit(bp_world *world) {
    world->just_loaded = is_load(world);
    world->most_boxes = bp_max_u32(world->most_boxes, world->slots.live_count);
    if (world->sweeps_owed > 0) world->sweeps_owed--;
    world->pair_count += world->changes.begun.count - world->changes.ended.count;
    world->known.is_lost = false;
    bp_slots_commit(&world->slots, &world->context);
    bp_rules_commit(&world->rules);
    bp_padding_commit(&world->padding);
    bp_index_commit(&world->index);
    bp_sorted_pairs_commit(&world->sorted, &world->changes, world->pair_count);
    if (world->just_loaded) {
        bp_index_end_load(&world->index);
        bp_search_trim(&world->search);
    }
    /* Without the memory for this, the world is only slower, and the next update tries again. */
    (void)bp_renumber_if_due(world, &world->scratch);
}

static BP_NOINLINE bp_status update(bp_world *world) {
    bp_sorted_pairs_forget_events(&world->sorted);
    forget_changes(&world->changes);
    if (world->slots.edited_count == 0 && !bp_margin_has_changed(&world->padding)) return BP_OK;
    if (world->just_loaded) bp_pair_list_free(&world->changes.begun);

    bp_route route;
    bp_status status = bp_choose_route(world, &route) ? find_changes(world, &route) : bp_fail_memory(&world->context);
    if (status == BP_OK) {
        if (!route.is_few) bp_calm_forget(&world->calm);
        bp_sleep_after_route(world, !route.is_few);
        bp_calm_finish_update(world, world->probers.judged);
        if (!bp_index_ready_resting(&world->index, BP_FOR_COMMIT)) status = bp_fail_memory(&world->context);
    }
    if (status == BP_OK) {
        commit(world);
    } else {
        forget_changes(&world->changes);
        bp_calm_forget(&world->calm);
    }
#ifdef BP_CHECKED
    if (world->slots.count <= MOST_SLOTS_TO_VALIDATE) bp_world_validate(world);
#endif
    return status;
}

bp_status BP_CALL bp_world_update(bp_world *world) {
    if (!world) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bp_status status = update(world);
    bp_mode_leave(switched);
    return status;
}
