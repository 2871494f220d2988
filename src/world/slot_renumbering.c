/* Giving every box another slot. */
#include "world/free_slots.h"
#include "world/slot_memory.h"

BP_INLINE void permute(const bp_slots *slots, char *data, size_t size, const uint32_t *new_slots, uint32_t new_count,
                       char *spare) {
    for (uint32_t slot = 0; slot < slots->count; slot++)
        if (new_slots[slot] != BP_NO_SLOT) memcpy(spare + new_slots[slot] * size, data + slot * size, size);
    memcpy(data, spare, new_count * size);
}

static void permute_arrays(bp_slots *slots, const uint32_t *new_slots, uint32_t new_count, void *spare) {
    for (int i = BP_SLOT_LISTS; i < BP_SLOT_ARRAYS; i++) {
        const bp_slot_array array = bp_slot_array_at(slots, i);
        if (!array.buffer->data || array.buffer == &slots->old_boxes) continue;
        if (array.element_size == sizeof(bp_aabb))
            permute(slots, array.buffer->data, sizeof(bp_aabb), new_slots, new_count, spare);
        else
            permute(slots, array.buffer->data, array.element_size, new_slots, new_count, spare);
    }
}

static void free_the_gaps(bp_slots *slots, const uint32_t *new_slots, uint32_t new_count, bool *is_taken) {
    memset(is_taken, 0, new_count * sizeof *is_taken);
    for (uint32_t slot = 0; slot < slots->count; slot++)
        if (new_slots[slot] != BP_NO_SLOT) is_taken[new_slots[slot]] = true;
    slots->free_count = 0;
    for (uint32_t slot = 0; slot < new_count; slot++) {
        if (is_taken[slot]) continue;
        ((bp_state *)slots->states.data)[slot] = 0;
        ((uint32_t *)slots->live_ids.data)[slot] = BP_UNUSED_ID;
        bp_release_slot(slots, slot);
    }
}

static bool renumber(bp_slots *slots, const uint32_t *new_slots, uint32_t new_count, void *spare) {
    size_t renamed = 0;
    for (uint32_t slot = 0; slot < slots->count; slot++)
        renamed += !bp_slot_is_free(slots, slot) && bp_live_ids(slots)[slot] != new_slots[slot];
    const size_t room = renamed > 0 ? bp_max_u32(slots->live_count, slots->reserved) : 0;
    if (!bp_id_table_reset(&slots->table, slots->heap, room)) return false;
    permute_arrays(slots, new_slots, new_count, spare);
    free_the_gaps(slots, new_slots, new_count, spare);
    uint32_t *awake = slots->awake.data;
    for (uint32_t i = 0; i < slots->awake_count; i++) awake[i] = new_slots[awake[i]];
    slots->count = new_count;
    slots->filter_edition++;
    slots->renamed = renamed > 0;
    bp_slots_fill_table(slots);
    return true;
}

bool bp_slots_renumber(bp_slots *slots, const uint32_t *new_slots, uint32_t new_count, const bp_context *context) {
    _Static_assert(sizeof(bp_filter) <= sizeof(bp_aabb), "a box is the largest element");
    BP_ASSERT(slots->edited_count == 0 && new_count <= slots->count);
    const size_t spare_count = bp_max_u32(new_count, 1);
    const size_t box_size = bp_stored_box_size(slots->holds_doubles);
    void *spare = bp_allocate(slots->heap, spare_count, box_size);
    const bool is_renumbered = spare && renumber(slots, new_slots, new_count, spare);
    bp_release(slots->heap, spare, spare_count, box_size);
    if (is_renumbered) bp_slots_copy_old_boxes(slots, context);
    return is_renumbered;
}
