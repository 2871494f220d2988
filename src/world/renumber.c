#include "world/renumber.h"

#include "world/counters.h"

static bool renumber(bp_world *world, const uint32_t *new_slots, uint32_t new_count) {
    bp_slots *slots = &world->slots;
    bp_spare_table exclusions;
    if (!bp_index_prepare_renumbering(&world->index, new_count) ||
        !bp_rules_prepare_renumbering(&world->rules, slots, new_slots, &exclusions) ||
        !bp_slots_renumber(slots, new_slots, new_count, &world->context))
        return false;
    BP_COUNT(bp_world_counts.renumberings, 1);
    bp_rules_finish_renumbering(&world->rules, slots, exclusions);
    bp_hidden_skin_forget(&world->hidden_skin);
    bp_zones_forget(&world->zones);
    bp_index_renumber(&world->index, new_slots);
    bp_candidates_renumber(&world->candidates, new_slots);
    return true;
}

bool bp_close_gaps(bp_world *world, bp_buffer *scratch) {
    const bp_slots *slots = &world->slots;
    uint32_t *new_slots = bp_slot_list(slots->heap, scratch, slots->count);
    if (!new_slots) return false;
    for (uint32_t slot = 0, rank = 0; slot < slots->count; slot++)
        new_slots[slot] = bp_states(slots)[slot] & BP_LIVE ? rank++ : BP_NO_SLOT;
    return renumber(world, new_slots, slots->live_count);
}

static bool restore_own_slots(bp_world *world, bp_buffer *scratch) {
    _Static_assert(BP_UNUSED_ID == BP_NO_SLOT,
                   "the live ids serve as the new slots"); /* NOLINT(misc-redundant-expression) */
    const bp_slots *slots = &world->slots;
    uint32_t id_limit = 0;
    for (uint32_t slot = 0; slot < slots->count && id_limit <= slots->count; slot++)
        id_limit = bp_max_u32(id_limit, bp_live_ids(slots)[slot] + 1);
    if (id_limit > slots->count) return true;
    uint32_t *new_slots = bp_slot_list(slots->heap, scratch, slots->count);
    return new_slots &&
           renumber(world, memcpy(new_slots, bp_live_ids(slots), slots->count * sizeof *new_slots), id_limit);
}

bool bp_renumber_if_due(bp_world *world, bp_buffer *scratch) {
    const bp_slots *slots = &world->slots;
    if (bp_gaps_are_worth_closing(slots->live_count, slots->free_count, slots->reserved))
        return bp_close_gaps(world, scratch);
    if (!bp_own_slots_are_worth_restoring(slots->count, slots->table.count, slots->renamings - world->renamings_seen))
        return true;
    world->renamings_seen = slots->renamings;
    return restore_own_slots(world, scratch);
}
