/* An update chooses a route, runs it and commits. Nothing that a caller can see changes before the commit. */
#include "base/float_mode.h"
#include "world/counters.h"
#include "world/renumber.h"
#include "world/routes.h"
#include "world/sorted_pairs.h"
#include "world/validate.h"

enum { MOST_SLOTS_TO_VALIDATE = 512 };

static void forget_changes(bp_changes *changes) { changes->ended.count = changes->begun.count = 0; }

static uint32_t count_irregular_moves(const bp_slots *slots) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < slots->edited_count; i++) {
        const bp_state state = bp_states(slots)[bp_edited(slots)[i]];
        count += ((state & (BP_LIVE | BP_EXISTED)) == (BP_LIVE | BP_EXISTED)) & (bp_idle_updates(slots, state) > 0);
    }
    return count;
}

static bp_update_counts count_update(const bp_world *world) {
    const bp_slots *slots = &world->slots;
    const uint32_t boxes = bp_max_u32(slots->live_count, slots->existed_count);
    return (bp_update_counts){
        .boxes = boxes,
        .pairs = world->pair_count,
        .edits = slots->edited_count,
        .irregular_moves = bp_route_is_close(boxes, slots->edited_count) ? count_irregular_moves(slots) : 0,
        .adds_and_removes = (uint64_t)slots->new_count * 2 + slots->existed_count - slots->live_count,
        .margin_changed = bp_margin_has_changed(&world->padding),
        .knows_every_pair = bp_candidates_are_all_pairs(&world->candidates, world->pair_count),
        .zones_paused = bp_zones_are_paused(&world->zones),
        .penalty = world->penalty,
    };
}

/* Leaves the events unsorted. */
static bp_status run_route(bp_world *world, const bp_sleep *parts) {
    bp_update_counts counts = count_update(world);
    bp_hidden_skin_review(&world->hidden_skin, parts->contents, &world->candidates, &counts);
    bp_route route = bp_choose_route(&counts);
    bp_probe_report probes = {0, false};
    bp_status status = BP_OK;
    if (route == BP_ROUTE_FEW) status = bp_route_few(world, parts, &counts, &probes);
    if (probes.too_slow && status == BP_OK) {
        BP_COUNT(bp_world_counts.routes_abandoned, 1);
        forget_changes(&world->changes);
        bp_candidates_forget(&world->candidates);
        world->penalty = bp_penalty_for_slow_probes(world->slots.edited_count);
        route = BP_ROUTE_ALL;
    }
    if (route == BP_ROUTE_ALL) status = bp_route_all(world, &counts);
    if (status != BP_OK) return status;
    if (world->pair_count - world->changes.ended.count + world->changes.begun.count > world->context.max_pairs)
        return bp_fail_pair_limit(&world->context);
    bp_sleep_after_route(parts, &world->habits, route);
    bp_zones_finish_update(&world->zones, parts->contents, probes.judged);
    return BP_OK;
}

static bp_status find_changes(bp_world *world) {
    const bp_contents contents = bp_contents_of(world);
    bp_changes *changes = &world->changes;
    bp_pair_list *lists[] = {&world->candidates.list, &changes->ended, &changes->begun};
    const size_t bytes_before[] = {lists[0]->buffer.bytes, lists[1]->buffer.bytes, lists[2]->buffer.bytes};
    bp_status status = run_route(world, &(bp_sleep){&contents, &world->slots, &world->index, &world->zones});
    if (status != BP_OK) return status;
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        if (!bp_pair_list_leave_room(lists[i], bytes_before[i])) return bp_fail_memory(&world->context);
    status = bp_search_sort(&world->search, &changes->ended, BP_UNKNOWN_LIMITS);
    return status != BP_OK ? status : bp_search_sort(&world->search, &changes->begun, BP_UNKNOWN_LIMITS);
}

static void commit(bp_world *world) {
    const bp_slots *slots = &world->slots;
    world->just_loaded = bp_is_load(slots->live_count, slots->existed_count, slots->new_count, world->most_boxes);
    world->most_boxes = bp_max_u32(world->most_boxes, world->slots.live_count);
    world->penalty.updates_left -= world->penalty.updates_left > 0;
    world->pair_count += world->changes.begun.count - world->changes.ended.count;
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

    bp_status status = find_changes(world);
    if (status == BP_OK && !bp_index_ready_resting(&world->index, BP_FOR_COMMIT))
        status = bp_fail_memory(&world->context);
    if (status == BP_OK) {
        commit(world);
    } else {
        forget_changes(&world->changes);
        bp_candidates_forget(&world->candidates);
        bp_hidden_skin_forget(&world->hidden_skin);
        bp_zones_forget(&world->zones);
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
