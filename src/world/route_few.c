/* The group is every box that is awake or edited. Pairs within it come from a search, and those between it and the rest
 * from probes. */
#include "world/routes.h"

#include "world/counters.h"
#include "world/events.h"
#include "world/probing.h"
#include "world/sleep.h"
#include "world/snapshot.h"

enum { PAIRS_PER_SEARCHED_BOX = 8 /* so many known pairs take as long to look through as a box takes to search */ };

/* The boxes of the group that are there at that moment. */
static bp_members list_group(const bp_slots *slots, bp_moment moment, uint32_t *list) {
    const bp_state present = bp_presence_at(moment);
    const uint32_t awake = bp_slots_pick(slots, bp_awake(slots), slots->awake_count, present, 0, list);
    const uint32_t others =
        bp_slots_pick(slots, bp_edited(slots), slots->edited_count, present, BP_AWAKE, list + awake);
    return (bp_members){list, awake + others};
}

static bool knows_pairs_of_group(const bp_world *world) {
    const bp_slots *slots = &world->slots;
    if (bp_knows_every_pair(world))
        return world->pair_count / PAIRS_PER_SEARCHED_BOX <= (size_t)slots->awake_count + slots->edited_count;
    bool any_was_resting = false;
    for (uint32_t i = 0; i < slots->edited_count && !any_was_resting; i++)
        any_was_resting = (bp_states(slots)[bp_edited(slots)[i]] & (BP_EXISTED | BP_AWAKE)) == BP_EXISTED;
    return !world->known.is_lost && !any_was_resting;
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

static bp_status search_group(bp_world *world, bp_moment moment, uint32_t *list) {
    world->known.list.count = 0;
    return bp_search_members(world, moment, list_group(&world->slots, moment, list), &world->known.list);
}

bp_status bp_route_few(bp_world *world, uint64_t budget, bp_buffer *scratch, bp_changes *changes, bool *too_slow) {
    BP_COUNT(bp_world_counts.routes_few, 1);
    const bp_slots *slots = &world->slots;
    bp_pair_list *pairs = &world->known.list;
    const bool is_known = knows_pairs_of_group(world);
    world->known.is_lost = true;
    bp_sleep_before_probing(world);
    uint32_t *list =
        bp_slot_list(world, scratch, bp_min_size((size_t)slots->awake_count + slots->edited_count, slots->count));
    if (!list || !bp_index_ready_resting(&world->index, BP_FOR_PROBES)) return bp_fail_memory(&world->context);

    bp_status status = BP_OK;
    if (is_known)
        keep_pairs_of_group(slots, pairs);
    else
        status = search_group(world, BP_THEN, list);
    if (status == BP_OK) status = bp_collect_events(world, pairs, BP_NOW, &changes->ended);
    if (status == BP_OK) status = search_group(world, BP_NOW, list);
    if (status == BP_OK) status = bp_collect_events(world, pairs, BP_THEN, &changes->begun);
    return status != BP_OK ? status : bp_probe_resting(world, budget, changes, too_slow);
}
