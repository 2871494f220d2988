/* The group is every box that is awake or edited. Pairs within it come from a search, and those between it and the rest
 * from probes. */
#include "world/routes.h"

#include "world/counters.h"
#include "world/events.h"
#include "world/pairing.h"
#include "world/probing.h"
#include "world/sleep.h"
#include "world/snapshot.h"

enum { PAIRS_PER_SEARCHED_BOX = 8 /* so many known pairs take as long to look through as a box takes to search */ };

static bool is_static(const bp_filter *filter) { return filter->flags & BP_FILTER_STATIC; }

/* A static box pairs only with one that is not. So a district that is loaded or unloaded away from those needs no
 * search. Returns how many of the group are left. */
static uint32_t drop_distant_statics(const bp_world *world, bp_moment moment, uint32_t *group, uint32_t count) {
    const bp_filter *filters = bp_filters(&world->slots, moment);
    bp_wide_box others = bp_wide_load(&(bp_aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}});
    for (uint32_t i = 0; i < count; i++)
        if (!is_static(&filters[group[i]])) others = bp_wide_union(others, bp_pairing_box(world, group[i], moment));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = group[kept] = group[i];
        kept += !bp_wide_apart(others, bp_pairing_box(world, slot, moment));
    }
    return kept;
}

/* The boxes of the group that are there at that moment. `list` has room for the whole group. */
static bp_members list_group(const bp_world *world, bp_moment moment, bp_members resting_edits, uint32_t *list) {
    const bp_slots *slots = &world->slots;
    if (resting_edits.count == 0 && moment == BP_NOW && !slots->any_awake_removed)
        return (bp_members){bp_awake(slots), slots->awake_count};
    const bp_state present = bp_presence_at(moment);
    const uint32_t awake = bp_slots_pick(slots, bp_awake(slots), slots->awake_count, present, 0, list);
    const uint32_t resting = bp_slots_pick(slots, resting_edits.ids, resting_edits.count, present, 0, list + awake);
    const bp_filter *filters = bp_filters(slots, moment);
    const bool mostly_static = resting > awake && filters && is_static(&filters[list[awake + resting / 2]]);
    return (bp_members){list,
                        mostly_static ? drop_distant_statics(world, moment, list, awake + resting) : awake + resting};
}

static bool knows_pairs_of_group(const bp_world *world, bp_members resting_edits) {
    const bp_slots *slots = &world->slots;
    if (bp_knows_every_pair(world))
        return world->pair_count / PAIRS_PER_SEARCHED_BOX <= (size_t)slots->awake_count + resting_edits.count;
    for (uint32_t i = 0; i < resting_edits.count; i++)
        if (bp_states(slots)[resting_edits.ids[i]] & BP_EXISTED) return false;
    return !world->known.is_lost;
}

static void keep_pairs_of_group(const bp_slots *slots, bp_pair_list *list) {
    const bp_state *states = bp_states(slots);
    bp_pair *pairs = bp_pair_list_data(list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += ((states[pair.a] & (BP_AWAKE | BP_EDITED)) != 0) & ((states[pair.b] & (BP_AWAKE | BP_EDITED)) != 0);
    }
    list->count = kept;
}

static bp_status search_group(bp_world *world, bp_moment moment, bp_members resting_edits, uint32_t *list) {
    world->known.list.count = 0;
    return bp_search_members(world, moment, list_group(world, moment, resting_edits, list), &world->known.list);
}

static bp_status find_within_group(bp_world *world, bool is_known, bp_members resting_edits, uint32_t *list,
                                   bp_changes *changes) {
    bp_pair_list *pairs = &world->known.list;
    bp_status status = BP_OK;
    if (is_known)
        keep_pairs_of_group(&world->slots, pairs);
    else
        status = search_group(world, BP_THEN, resting_edits, list);
    if (status == BP_OK) status = bp_collect_events(world, pairs, BP_NOW, &changes->ended);
    if (status == BP_OK) status = search_group(world, BP_NOW, resting_edits, list);
    return status != BP_OK ? status : bp_collect_events(world, pairs, BP_THEN, &changes->begun);
}

bp_status bp_route_few(bp_world *world, uint64_t budget, bp_buffer *scratch, bp_changes *changes, bool *too_slow) {
    BP_COUNT(bp_world_counts.routes_few, 1);
    const bp_slots *slots = &world->slots;
    const size_t most_in_group = bp_min_size((size_t)slots->awake_count + slots->edited_count, slots->count);
    uint32_t *resting = bp_slot_list(world, scratch, slots->edited_count + most_in_group);
    if (!resting) return bp_fail_memory(&world->context);
    bp_members resting_edits = {resting,
                                bp_slots_pick(slots, bp_edited(slots), slots->edited_count, 0, BP_AWAKE, resting)};
    const bool is_known = knows_pairs_of_group(world, resting_edits);
    world->known.is_lost = true;
    resting_edits.count = bp_sleep_before_probing(world, resting, resting_edits.count);
    if (!bp_index_ready_resting(&world->index, BP_FOR_PROBES)) return bp_fail_memory(&world->context);

    const bp_status status = find_within_group(world, is_known, resting_edits, resting + resting_edits.count, changes);
    if (status != BP_OK) return status;
    bp_probe_list probes;
    if (!bp_calm_list_probes(world, resting_edits, &probes)) return bp_fail_memory(&world->context);
    return bp_probe_resting(world, &probes, budget, changes, too_slow);
}
