#include "world/renumber.h"

#include "world/calm.h"
#include "world/counters.h"
#include "world/snapshot.h"

enum {
    FREE_PER_LIVE = 3,
    RESERVED_DIVISOR = 64, /* the table of ids is as large as what is reserved, and has to be emptied */
    RENAMED_DIVISOR = 8
};

#define LEAST_WORTH_IT BP_SHRINKABLE(64U, 0U)

static bool renumber(bp_world *world, const uint32_t *new_slots, uint32_t new_count) {
    bp_slots *slots = &world->slots;
    bp_spare_table exclusions;
    if (!bp_index_prepare_renumbering(&world->index, new_count) ||
        !bp_rules_prepare_renumbering(&world->rules, slots, new_slots, &exclusions) ||
        !bp_slots_renumber(slots, new_slots, new_count, &world->context))
        return false;
    BP_COUNT(bp_world_counts.renumberings, 1);
    bp_rules_finish_renumbering(&world->rules, slots, exclusions);
    bp_calm_forget(&world->calm);
    bp_index_renumber(&world->index, new_slots);
    bp_pair *pairs = bp_pair_list_data(&world->known.list);
    for (size_t i = 0; !world->known.is_lost && i < world->known.list.count; i++)
        pairs[i] = bp_ordered_pair(new_slots[pairs[i].a], new_slots[pairs[i].b]);
    return true;
}

bool bp_close_gaps(bp_world *world, bp_buffer *scratch) {
    const bp_slots *slots = &world->slots;
    uint32_t *new_slots = bp_slot_list(world, scratch, slots->count);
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
    uint32_t *new_slots = bp_slot_list(world, scratch, slots->count);
    return new_slots &&
           renumber(world, memcpy(new_slots, bp_live_ids(slots), slots->count * sizeof *new_slots), id_limit);
}

bool bp_renumber_if_due(bp_world *world, bp_buffer *scratch) {
    const bp_slots *slots = &world->slots;
    if (slots->free_count >
        (uint64_t)slots->live_count * FREE_PER_LIVE + slots->reserved / RESERVED_DIVISOR + LEAST_WORTH_IT)
        return bp_close_gaps(world, scratch);
    const uint32_t many = slots->count / RENAMED_DIVISOR;
    if (slots->table.count <= many || slots->renamings - world->renamings_seen <= many) return true;
    world->renamings_seen = slots->renamings;
    return restore_own_slots(world, scratch);
}
