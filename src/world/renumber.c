#include "world/renumber.h"

#include "world/counters.h"
#include "world/snapshot.h"

bool bp_renumber(bp_world *world, bp_buffer *scratch) {
    bp_slots *slots = &world->slots;
    uint32_t *new_slots = bp_slot_list(world, scratch, slots->count);
    if (!new_slots) return false;
    for (uint32_t slot = 0, rank = 0; slot < slots->count; slot++)
        new_slots[slot] = bp_states(slots)[slot] & BP_LIVE ? rank++ : BP_NO_SLOT;
    bp_spare_table exclusions;
    if (!bp_rules_prepare_renumbering(&world->rules, slots, new_slots, &exclusions) ||
        !bp_slots_renumber(slots, new_slots))
        return false;
    BP_COUNT(bp_world_counts.renumberings, 1);
    bp_rules_finish_renumbering(&world->rules, slots, exclusions);
    bp_index_renumber(&world->index, new_slots);
    bp_pair *pairs = bp_pair_list_data(&world->known.list);
    for (size_t i = 0; !world->known.is_lost && i < world->known.list.count; i++)
        pairs[i] = (bp_pair){new_slots[pairs[i].a], new_slots[pairs[i].b]};
    return true;
}
