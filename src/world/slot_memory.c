/* The slots' arrays: growing, shrinking, and those that exist only on demand. */
#include "world/slot_memory.h"

#include "world/counters.h"

bp_slot_array bp_slot_array_at(bp_slots *slots, int index) {
    const size_t box_size = bp_stored_box_size(slots->holds_doubles);
    const bp_slot_array all[BP_SLOT_ARRAYS] = {
        {&slots->edited, sizeof(uint32_t), true},
        {&slots->awake, sizeof(uint32_t), true},
        {&slots->states, sizeof(bp_state), true},
        {&slots->live_ids, sizeof(uint32_t), true},
        {&slots->ids, sizeof(uint32_t), true},
        {&slots->boxes, box_size, true},
        {&slots->old_boxes, box_size, true},
        {&slots->images, sizeof(bp_aabb), slots->holds_doubles},
        {&slots->given_boxes, box_size, false},
        {&slots->filters, sizeof(bp_filter), false},
        {&slots->old_filters, sizeof(bp_filter), false},
        {&slots->given_filters, sizeof(bp_filter), false},
    };
    return all[index];
}

void bp_slots_free(bp_slots *slots) {
    for (int i = 0; i < BP_SLOT_ARRAYS; i++) bp_buffer_free(slots->heap, bp_slot_array_at(slots, i).buffer);
    bp_buffer_free(slots->heap, &slots->table.buckets);
}

static bool reserve_arrays(bp_slots *slots, size_t count) {
    if (count <= slots->capacity) return true;
    BP_COUNT(bp_world_counts.slots_copied, slots->count);
    size_t capacity = BP_NO_SLOT;
    for (int i = 0; i < BP_SLOT_ARRAYS; i++) {
        const bp_slot_array array = bp_slot_array_at(slots, i);
        if (!array.is_needed && !array.buffer->data) continue;
        if (!bp_buffer_reserve_tightly(slots->heap, array.buffer, count, array.element_size, slots->count))
            return false;
        capacity = bp_min_size(capacity, array.buffer->bytes / array.element_size);
    }
    slots->capacity = (uint32_t)capacity;
    return true;
}

void bp_slots_fill_table(bp_slots *slots) {
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        const uint32_t id = bp_live_ids(slots)[slot];
        if (id != BP_UNUSED_ID && id != slot) bp_id_table_insert(&slots->table, bp_live_ids(slots), slot);
    }
}

static bool reserve_table(bp_slots *slots, size_t count) {
    if (count <= bp_id_table_room(&slots->table)) return true;
    /* Room for every box, or a world whose ids are slowly renamed would keep growing it. */
    const size_t room = bp_max_size(count, bp_max_u32(slots->live_count, slots->reserved));
    if (!bp_id_table_reset(&slots->table, slots->heap, room)) return false;
    BP_COUNT(bp_world_counts.slots_copied, slots->count);
    bp_slots_fill_table(slots);
    return true;
}

bool bp_slots_reserve(bp_slots *slots, size_t boxes) {
    if (!reserve_arrays(slots, boxes) || (slots->table.count > 0 && !reserve_table(slots, boxes))) return false;
    slots->reserved = bp_max_u32(slots->reserved, (uint32_t)boxes);
    return true;
}

void bp_slots_touch(bp_slots *slots) {
    for (int i = 0; i < BP_SLOT_ARRAYS; i++) bp_buffer_touch(bp_slot_array_at(slots, i).buffer);
}

bool bp_slots_reserve_ids(bp_slots *slots, const uint32_t *ids, size_t count) {
    size_t unrevived = count;
    for (size_t i = 0; bp_slots_any_removed(slots) && i < count; i++) unrevived -= bp_slots_would_revive(slots, ids[i]);
    const size_t fresh = unrevived - bp_min_size(unrevived, slots->free_count);

    /* Until one id misses its own slot, it is known where each goes. */
    size_t renamed = unrevived;
    for (size_t i = 0, taken = 0, end = slots->count; i < count && renamed > 0; i++) {
        if (bp_slots_would_revive(slots, ids[i])) continue;
        if (ids[i] < slots->count && !(bp_states(slots)[ids[i]] & (BP_LIVE | BP_EXISTED)))
            taken++;
        else if (ids[i] == end && taken >= slots->free_count)
            end++;
        else
            break;
        renamed--;
    }
    return fresh <= BP_NO_SLOT - slots->count && reserve_arrays(slots, slots->count + fresh) &&
           reserve_table(slots, slots->table.count + renamed);
}

/* Allocates an optional array as a copy of another, if there is one. */
static bool enable_array(bp_slots *slots, bp_buffer *array, const void *original, size_t element_size) {
    const size_t capacity = bp_max_u32(slots->capacity, 1);
    void *data = bp_allocate(slots->heap, capacity, element_size);
    if (!data) return false;
    *array = (bp_buffer){data, capacity * element_size};
    if (original) memcpy(data, original, slots->count * element_size);
    return true;
}

bool bp_slots_enable_filters(bp_slots *slots) {
    if (slots->filters.data) return true;
    if (!enable_array(slots, &slots->filters, NULL, sizeof(bp_filter))) return false;
    for (uint32_t slot = 0; slot < slots->count; slot++) ((bp_filter *)slots->filters.data)[slot] = bp_default_filter;
    return true;
}

bool bp_slots_enable_old_filters(bp_slots *slots) {
    return slots->old_filters.data ||
           (bp_slots_enable_filters(slots) &&
            enable_array(slots, &slots->old_filters, slots->filters.data, sizeof(bp_filter)));
}

/* With the old filters, so that a box can always stop being empty. */
bool bp_slots_enable_empties(bp_slots *slots) {
    if (slots->given_filters.data) return true;
    return bp_slots_enable_old_filters(slots) &&
           enable_array(slots, &slots->given_filters, slots->filters.data, sizeof(bp_filter));
}

bool bp_slots_enable_skin(bp_slots *slots) {
    return bp_slots_have_skin(slots) ||
           enable_array(slots, &slots->given_boxes, slots->boxes.data, bp_stored_box_size(slots->holds_doubles));
}

void bp_slots_disable_skin(bp_slots *slots) { bp_buffer_free(slots->heap, &slots->given_boxes); }

bool bp_slots_trim(bp_slots *slots) {
    slots->reserved = 0;
    if (slots->empty_count == 0) bp_buffer_free(slots->heap, &slots->given_filters);
    if (slots->empty_count == 0 && !slots->any_new_rules) bp_buffer_free(slots->heap, &slots->old_filters);
    slots->capacity = bp_min_u32(slots->capacity, bp_max_u32(slots->count, 1));
    for (int i = 0; i < BP_SLOT_ARRAYS; i++) {
        const bp_slot_array array = bp_slot_array_at(slots, i);
        if (!bp_buffer_shrink(slots->heap, array.buffer, bp_max_u32(slots->count, 1), array.element_size)) return false;
    }
    bp_id_table table = {0};
    if (!bp_id_table_reset(&table, slots->heap, slots->table.count)) return false;
    bp_buffer_free(slots->heap, &slots->table.buckets);
    slots->table = table;
    bp_slots_fill_table(slots);
    return true;
}
