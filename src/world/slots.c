#include "world/slots.h"

enum { MIN_TABLE_SIZE = 64, FETCH_AHEAD = 32 };

static const bp_aabb no_box = {{NAN, NAN, NAN}, {NAN, NAN, NAN}};

/* ---- The table of ids ---- */

/* Where the id is, or the empty place where it would go. */
static size_t place_of(const bp_slots *slots, uint32_t id) {
    const uint32_t *table = slots->table.data;
    size_t place = bp_slots_home(slots, id);
    while (table[place] != BP_NO_SLOT && bp_live_ids(slots)[table[place]] != id)
        place = (place + 1) & slots->table_mask;
    return place;
}

uint32_t bp_slots_look_up(const bp_slots *slots, uint32_t id) {
    if (bp_slots_is_own_slot(slots, id)) return id;
    return slots->table_count > 0 ? ((const uint32_t *)slots->table.data)[place_of(slots, id)] : BP_NO_SLOT;
}

/* Later ids move up into the gap, so that no tombstones build up. */
static void drop_from_table(bp_slots *slots, uint32_t id) {
    uint32_t *table = slots->table.data;
    const size_t mask = slots->table_mask;
    size_t gap = place_of(slots, id);
    for (size_t place = (gap + 1) & mask; table[place] != BP_NO_SLOT; place = (place + 1) & mask) {
        const size_t home = bp_slots_home(slots, bp_live_ids(slots)[table[place]]);
        if (((place - home) & mask) < ((place - gap) & mask)) continue;
        table[gap] = table[place];
        gap = place;
    }
    table[gap] = BP_NO_SLOT;
    slots->table_count--;
}

static bool reserve_table(bp_slots *slots, size_t count) {
    if (count <= (slots->table_mask + 1) / 2) return true;
    /* Room for every live id, or a world whose ids are slowly renamed would keep growing it. */
    const size_t room = bp_max_size(count, slots->live_count);
    const size_t size = bp_max_size((size_t)2 << bp_bit_length(room - 1), MIN_TABLE_SIZE);
    uint32_t *table = bp_allocate(slots->heap, size, sizeof *table);
    if (!table) return false;
    bp_buffer_free(slots->heap, &slots->table);
    slots->table = (bp_buffer){table, size * sizeof *table};
    slots->table_mask = size - 1;
    for (size_t place = 0; place < size; place++) table[place] = BP_NO_SLOT;
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        const uint32_t id = bp_live_ids(slots)[slot];
        if (id != BP_NO_ID && id != slot) table[place_of(slots, id)] = slot;
    }
    return true;
}

/* ---- The arrays ---- */

typedef struct array {
    bp_buffer *buffer;
    size_t element_size;
} array;

enum { ARRAYS = 8 };

/* Filters come last. */
static void list_arrays(bp_slots *slots, array arrays[ARRAYS]) {
    const array all[ARRAYS] = {
        {&slots->states, sizeof(uint8_t)}, {&slots->live_ids, sizeof(uint32_t)}, {&slots->ids, sizeof(uint32_t)},
        {&slots->boxes, sizeof(bp_aabb)},  {&slots->old_boxes, sizeof(bp_aabb)}, {&slots->edited, sizeof(uint32_t)},
        {&slots->awake, sizeof(uint32_t)}, {&slots->filters, sizeof(bp_filter)},
    };
    memcpy(arrays, all, sizeof all);
}

void bp_slots_free(bp_slots *slots) {
    array arrays[ARRAYS];
    list_arrays(slots, arrays);
    for (int i = 0; i < ARRAYS; i++) bp_buffer_free(slots->heap, arrays[i].buffer);
    bp_buffer_free(slots->heap, &slots->table);
}

static bool reserve_arrays(bp_slots *slots, size_t count) {
    if (count <= slots->capacity) return true;
    array arrays[ARRAYS];
    list_arrays(slots, arrays);
    size_t capacity = BP_NO_SLOT;
    for (int i = 0; i < (slots->filters.data ? ARRAYS : ARRAYS - 1); i++) {
        if (!bp_buffer_reserve_tightly(slots->heap, arrays[i].buffer, count, arrays[i].element_size, slots->count))
            return false;
        capacity = bp_min_size(capacity, arrays[i].buffer->bytes / arrays[i].element_size);
    }
    slots->capacity = (uint32_t)capacity;
    return true;
}

/* How many of the ids may come to differ from their slots. */
static size_t most_renamed(const bp_slots *slots, const uint32_t *ids, size_t count) {
    if (slots->free_count > 0) return count;
    size_t renamed = 0;
    for (size_t i = 0; i < count; i++) renamed += ids[i] != slots->count + i;
    return renamed;
}

bool bp_slots_reserve(bp_slots *slots, const uint32_t *ids, size_t count) {
    const size_t fresh = count - bp_min_size(count, slots->free_count);
    return fresh <= BP_NO_SLOT - slots->count && reserve_arrays(slots, slots->count + fresh) &&
           reserve_table(slots, slots->table_count + most_renamed(slots, ids, count));
}

bool bp_slots_enable_filters(bp_slots *slots) {
    if (slots->filters.data) return true;
    bp_filter *filters = bp_allocate(slots->heap, slots->capacity, sizeof *filters);
    if (!filters) return false;
    slots->filters = (bp_buffer){filters, slots->capacity * sizeof *filters};
    for (uint32_t slot = 0; slot < slots->count; slot++) filters[slot] = bp_default_filter;
    return true;
}

/* ---- Life and death ---- */

uint32_t bp_slots_add(bp_slots *slots, uint32_t id, const bp_aabb *box, const bp_filter *filter) {
    uint32_t slot = slots->first_free;
    if (slots->free_count > 0) {
        slots->free_count--;
        slots->first_free = bp_ids(slots)[slot];
    } else {
        slot = slots->count++;
        bp_states(slots)[slot] = 0;
        bp_old_boxes(slots)[slot] = no_box;
    }
    if (id != slot) {
        ((uint32_t *)slots->table.data)[place_of(slots, id)] = slot;
        slots->table_count++;
        slots->renamed = true;
    }
    slots->live_count++;
    bp_live_ids(slots)[slot] = bp_ids(slots)[slot] = id;
    bp_boxes(slots)[slot] = *box;
    if (bp_filters(slots)) bp_filters(slots)[slot] = *filter;
    bp_census_add(&slots->census, filter);
    bp_states(slots)[slot] |= BP_LIVE;
    bp_slots_mark_edited(slots, slot);
    return slot;
}

static void release_slot(bp_slots *slots, uint32_t slot) {
    bp_ids(slots)[slot] = slots->first_free;
    slots->first_free = slot;
    slots->free_count++;
}

void bp_slots_remove(bp_slots *slots, uint32_t slot) {
    if (bp_live_ids(slots)[slot] != slot) drop_from_table(slots, bp_live_ids(slots)[slot]);
    slots->live_count--;
    bp_live_ids(slots)[slot] = BP_NO_ID;
    bp_boxes(slots)[slot] = no_box;
    bp_slots_mark_edited(slots, slot);
    uint8_t *state = &bp_states(slots)[slot];
    *state &= (uint8_t)~BP_LIVE;
    if (*state & BP_EXISTED) return;
    /* No update has seen the box, so the slot is free at once. It stays in the edited list. */
    *state = BP_EDITED;
    release_slot(slots, slot);
}

static bool all_match(const uint8_t *states, uint32_t wanted, uint32_t unwanted) {
    const uint64_t every_byte = 0x0101010101010101U;
    uint64_t eight;
    memcpy(&eight, states, sizeof eight);
    return (eight & (wanted | unwanted) * every_byte) == wanted * every_byte;
}

uint32_t bp_slots_list_range(const bp_slots *slots, uint32_t first, uint32_t end, uint32_t wanted, uint32_t unwanted,
                             uint32_t *out) {
    const uint8_t *states = bp_states(slots);
    uint32_t leading = 0;
    while (end - first - leading >= sizeof(uint64_t) && all_match(states + first + leading, wanted, unwanted))
        leading += (uint32_t)sizeof(uint64_t);
    for (uint32_t i = 0; i < leading; i++) out[i] = first + i;
    /* Each slot is written before it is judged, so end on one that has a place. */
    while (end > first + leading && (states[end - 1] & (wanted | unwanted)) != wanted) end--;
    size_t count = leading;
    for (uint32_t slot = first + leading; slot < end; slot++) {
        out[count] = slot;
        count += (states[slot] & (wanted | unwanted)) == wanted;
    }
    return (uint32_t)count;
}

uint32_t bp_slots_move_to_front(const bp_slots *slots, uint32_t *list, uint32_t count, uint32_t bit) {
    const uint8_t *states = bp_states(slots);
    uint32_t front = 0;
    while (front < count && (states[list[front]] & bit)) front++;
    for (uint32_t i = front; i < count; i++) {
        const uint32_t slot = list[i];
        list[i] = list[front];
        list[front] = slot;
        front += (states[slot] & bit) != 0;
    }
    return front;
}

void bp_slots_name_pairs(const bp_slots *slots, const bp_pair *pairs, size_t count, bp_pair *out) {
    const uint32_t *ids = bp_ids(slots);
    if (slots->renamed)
        for (size_t i = 0; i < count; i++) out[i] = bp_ordered_pair(ids[pairs[i].a], ids[pairs[i].b]);
    else
        for (size_t i = 0; i < count; i++) out[i] = bp_ordered_pair(pairs[i].a, pairs[i].b);
}

static inline uint8_t committed(uint8_t state) {
    const uint8_t kept = state & BP_EXCLUDING;
    const uint8_t stirred = state & BP_EDITED ? BP_STIRRED : 0;
    return state & BP_LIVE ? (uint8_t)(kept | stirred | BP_LIVE | BP_EXISTED | BP_AWAKE) : 0;
}

static void commit_all(bp_slots *slots, bool awake) {
    uint8_t *states = bp_states(slots);
    const uint32_t count = slots->count;
    const uint8_t kept = awake ? UINT8_MAX : (uint8_t)~BP_AWAKE;
    for (uint32_t slot = 0; slot < count; slot++) states[slot] = committed(states[slot]) & kept;
    const bool list_stands = awake && slots->awake_count == count && slots->live_count == count;
    if (!list_stands) slots->awake_count = awake ? bp_slots_list(slots, BP_LIVE, 0, bp_awake(slots)) : 0;
    slots->old_boxes_implied = true;
}

static void commit_edited(bp_slots *slots) {
    uint8_t *states = bp_states(slots);
    slots->awake_count = 0;
    for (uint32_t i = 0; i < slots->edited_count; i++) {
        if (i + FETCH_AHEAD < slots->edited_count) bp_slots_prefetch(slots, bp_edited(slots)[i + FETCH_AHEAD]);
        const uint32_t slot = bp_edited(slots)[i];
        bp_old_boxes(slots)[slot] = bp_boxes(slots)[slot];
        states[slot] = committed(states[slot]);
        if (states[slot]) bp_awake(slots)[slots->awake_count++] = slot;
    }
}

void bp_slots_commit(bp_slots *slots, bp_awake_after awake) {
    const bool any_removed = bp_slots_any_removed(slots);
    for (uint32_t i = 0; any_removed && i < slots->edited_count; i++) {
        const uint32_t slot = bp_edited(slots)[i];
        if ((bp_states(slots)[slot] & (BP_LIVE | BP_EXISTED)) == BP_EXISTED) release_slot(slots, slot);
    }
    if (awake == BP_WAKE_EDITED)
        commit_edited(slots);
    else
        commit_all(slots, awake == BP_WAKE_ALL);
    slots->edited_count = 0;
    slots->existed_count = slots->live_count;
    slots->most_existed = bp_max_u32(slots->most_existed, slots->live_count);
}
