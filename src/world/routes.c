#include "world/routes.h"

#include "world/counters.h"

static bp_status step_group(bp_world *world, const bp_update_counts *counts, bp_group group) {
    const bp_contents contents = bp_contents_of(world);
    const bp_group_step step = {.contents = &contents,
                                .search = &world->search,
                                .counts = counts,
                                .route = group.is_all ? BP_ROUTE_ALL : BP_ROUTE_FEW,
                                .group = group,
                                .candidates = &world->candidates,
                                .probers = &world->probers,
                                .mapping = bp_index_mapping(&world->index),
                                .mapping_edition = bp_index_mapping_edition(&world->index),
                                .changes = &world->changes};
    return bp_step_group(&world->hidden_skin, &step);
}

bp_status bp_route_all(bp_world *world, const bp_update_counts *counts) {
    BP_COUNT(bp_world_counts.routes_all, 1);
    bp_zones_forget(&world->zones);
    /* Pairs at rest are kept nowhere, so they may have to be found again. */
    if (!bp_candidates_are_all_pairs(&world->candidates, world->pair_count)) bp_candidates_forget(&world->candidates);
    bp_group all;
    if (!bp_group_of_all(&world->slots, &world->scratch, &all)) return bp_fail_memory(&world->context);
    return step_group(world, counts, all);
}

/* Whether the group's pairs of the last update are best picked from the candidates. */
static bool has_pairs_of_group(const bp_world *world, bp_members resting_edits) {
    const bp_slots *slots = &world->slots;
    if (bp_candidates_are_all_pairs(&world->candidates, world->pair_count))
        return bp_picking_beats_searching(world->pair_count, (uint64_t)slots->awake_count + resting_edits.count);
    for (uint32_t i = 0; i < resting_edits.count; i++)
        if (bp_states(slots)[resting_edits.ids[i]] & BP_EXISTED) return false;
    return world->candidates.are_pairs;
}

static bp_status probe_resting(bp_world *world, const bp_contents *contents, bp_members resting_edits, uint64_t budget,
                               bp_probe_report *report) {
    bp_probe_request request = {
        .tree = &world->index.layers[BP_RESTING].tree, .mapping = bp_index_mapping(&world->index), .budget = budget};
    if (request.tree->box_count == 0) {
        bp_zones_forget(&world->zones);
        return BP_OK;
    }
    if (!bp_zones_list_probes(&world->zones, contents, &world->search, request.mapping, resting_edits, &request.list))
        return bp_fail_memory(&world->context);
    return bp_probe(contents, &world->search, &world->probers, &request, &world->changes, report);
}

bp_status bp_route_few(bp_world *world, const bp_sleep *parts, const bp_update_counts *counts,
                       bp_probe_report *probes) {
    BP_COUNT(bp_world_counts.routes_few, 1);
    const bp_slots *slots = &world->slots;
    const size_t most_in_group = bp_min_size((size_t)slots->awake_count + slots->edited_count, slots->count);
    uint32_t *resting = bp_slot_list(slots->heap, &world->scratch, slots->edited_count + most_in_group);
    if (!resting) return bp_fail_memory(&world->context);
    bp_members resting_edits = {resting,
                                bp_slots_pick(slots, bp_edited(slots), slots->edited_count, 0, BP_AWAKE, resting)};
    if (!has_pairs_of_group(world, resting_edits)) bp_candidates_forget(&world->candidates);
    resting_edits.count = bp_sleep_before_probing(parts, resting, resting_edits.count);
    if (!bp_index_ready_resting(&world->index, BP_FOR_PROBES)) return bp_fail_memory(&world->context);

    if (world->candidates.are_pairs) bp_candidates_drop_resting(&world->candidates, slots);
    const bp_group group = {false, {bp_awake(slots), slots->awake_count}, resting_edits, resting + resting_edits.count};
    const bp_status status = step_group(world, counts, group);
    const uint64_t budget = bp_probe_budget(counts->boxes, counts->pairs, counts->edits);
    return status != BP_OK ? status : probe_resting(world, parts->contents, resting_edits, budget, probes);
}
