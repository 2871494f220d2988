#include "world/rules.h"

enum { MIN_ENTRIES = 64 };

void bp_rules_free(bp_rules *rules, bp_heap *heap) {
    bp_buffer_free(heap, &rules->exclusions.entries);
    bp_buffer_free(heap, &rules->exclusions.spare_entries);
    bp_buffer_free(heap, &rules->exclusions.first_ticks);
    bp_buffer_free(heap, &rules->formers);
    bp_buffer_free(heap, &rules->former_places);
}

void bp_rules_commit(bp_rules *rules) {
    rules->exclusions.tick_of_update = rules->exclusions.tick;
    rules->former_count = 0;
    rules->changed = false;
}

static void note_new_rules(bp_rules *rules, bp_slots *slots, uint32_t slot) {
    bp_states(slots)[slot] |= BP_NEW_RULES;
    rules->changed = true;
}

/* ---- Filters ---- */

static const bp_former_filter *find_former(const bp_rules *rules, uint32_t slot) {
    if (slot >= rules->place_count) return NULL;
    const bp_former_filter *formers = rules->formers.data;
    const uint32_t place = ((const uint32_t *)rules->former_places.data)[slot];
    return place < rules->former_count && formers[place].slot == slot ? &formers[place] : NULL;
}

const bp_filter *bp_rules_former_filter(const bp_rules *rules, const bp_slots *slots, uint32_t slot) {
    const bp_former_filter *former = bp_states(slots)[slot] & BP_NEW_RULES ? find_former(rules, slot) : NULL;
    return former ? &former->filter : &bp_filters(slots)[slot];
}

bool bp_rules_reserve_filters(bp_rules *rules, bp_slots *slots, size_t count) {
    const size_t most_formers = rules->former_count + bp_min_size(count, slots->count - rules->former_count);
    if (!bp_slots_enable_filters(slots) ||
        !bp_buffer_reserve(slots->heap, &rules->formers, most_formers, sizeof(bp_former_filter), rules->former_count) ||
        !bp_buffer_reserve_tightly(slots->heap, &rules->former_places, slots->count, sizeof(uint32_t),
                                   rules->place_count))
        return false;
    for (; rules->place_count < slots->count; rules->place_count++)
        ((uint32_t *)rules->former_places.data)[rules->place_count] = 0;
    return true;
}

bool bp_rules_set_filter(bp_rules *rules, bp_slots *slots, uint32_t slot, const bp_filter *filter) {
    bp_filter *present = &bp_filters(slots)[slot];
    if (bp_filters_equal(present, filter)) return false;
    if ((bp_states(slots)[slot] & BP_EXISTED) && !find_former(rules, slot)) {
        ((uint32_t *)rules->former_places.data)[slot] = rules->former_count;
        ((bp_former_filter *)rules->formers.data)[rules->former_count++] = (bp_former_filter){*present, slot};
        note_new_rules(rules, slots, slot);
    }
    *present = *filter;
    bp_census_add(&slots->census, filter);
    return true;
}

void bp_rules_swap_filters(bp_rules *rules, bp_slots *slots) {
    bp_former_filter *formers = rules->formers.data;
    for (uint32_t i = 0; i < rules->former_count; i++) {
        const bp_filter held = formers[i].filter;
        formers[i].filter = bp_filters(slots)[formers[i].slot];
        bp_filters(slots)[formers[i].slot] = held;
    }
}

/* ---- Exclusions ---- */

typedef struct entry {
    bp_pair slots;
    uint64_t record; /* the tick of its last change << TICK_SHIFT | the flags; 0 in an empty place */
} entry;

enum { EXCLUDED = 1, EXCLUDED_BEFORE = 2 /* at the update before that change */, TICK_SHIFT = 2 };

static size_t home_of(size_t mask, bp_pair slots) { return (size_t)bp_mix(bp_pair_key(slots)) & mask; }

static entry *place_of(entry *entries, size_t mask, bp_pair slots) {
    size_t place = home_of(mask, slots);
    while (entries[place].record && bp_pair_key(entries[place].slots) != bp_pair_key(slots)) place = (place + 1) & mask;
    return &entries[place];
}

/* Both slots must be BP_EXCLUDING. */
static bool is_excluded(const bp_exclusions *table, const entry *found, bp_moment moment) {
    const uint64_t *first_ticks = table->first_ticks.data;
    const uint64_t tick = found->record >> TICK_SHIFT;
    if (!tick || tick < first_ticks[found->slots.a] || tick < first_ticks[found->slots.b]) return false;
    return found->record & (moment == BP_THEN && tick > table->tick_of_update ? EXCLUDED_BEFORE : EXCLUDED);
}

bool bp_rules_look_up_exclusion(const bp_rules *rules, uint32_t a, uint32_t b, bp_moment moment) {
    const bp_exclusions *table = &rules->exclusions;
    return is_excluded(table, place_of(table->entries.data, table->mask, bp_ordered_pair(a, b)), moment);
}

size_t bp_rules_drop_excluded(const bp_rules *rules, const bp_slots *slots, bp_moment moment, bp_pair *pairs,
                              size_t count) {
    const entry *entries = rules->exclusions.entries.data;
    const uint8_t *states = bp_states(slots);
    /* The pairs that need a look-up go to the back. */
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[i];
        pairs[i] = pairs[kept];
        pairs[kept] = pair;
        kept += !(states[pair.a] & states[pair.b] & BP_EXCLUDING);
    }
    for (size_t i = kept; i < count; i++) bp_prefetch(&entries[home_of(rules->exclusions.mask, pairs[i])]);
    for (size_t i = kept; i < count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += !bp_rules_look_up_exclusion(rules, pair.a, pair.b, moment);
    }
    return kept;
}

static bool still_matters(const bp_exclusions *table, const bp_slots *slots, const entry *old) {
    return old->record && (bp_states(slots)[old->slots.a] & bp_states(slots)[old->slots.b] & BP_EXCLUDING) &&
           (is_excluded(table, old, BP_NOW) || is_excluded(table, old, BP_THEN));
}

static bool copy_table(bp_exclusions *table, const bp_slots *slots, size_t extra) {
    const entry *old = table->entries.data;
    const size_t old_size = old ? table->mask + 1 : 0;
    size_t kept = 0;
    for (size_t i = 0; i < old_size; i++) kept += still_matters(table, slots, &old[i]);
    if (extra > SIZE_MAX / 8 - kept) return false;
    /* At most half full, so that a quarter can fill before the next copy. */
    const size_t size = bp_max_size((size_t)2 << bp_bit_length(kept + extra - 1), bp_max_size(old_size, MIN_ENTRIES));
    if (!bp_buffer_reserve_tightly(slots->heap, &table->spare_entries, size, sizeof(entry), 0)) return false;
    entry *entries = memset(table->spare_entries.data, 0, size * sizeof(entry));
    for (size_t i = 0; i < old_size; i++)
        if (still_matters(table, slots, &old[i])) *place_of(entries, size - 1, old[i].slots) = old[i];
    bp_buffer_swap(&table->entries, &table->spare_entries);
    if (size > old_size) bp_buffer_free(slots->heap, &table->spare_entries);
    table->mask = size - 1;
    table->used = kept;
    return true;
}

bool bp_rules_reserve_exclusions(bp_rules *rules, const bp_slots *slots, size_t count) {
    bp_exclusions *table = &rules->exclusions;
    const size_t kept_ticks = table->first_ticks.bytes / sizeof(uint64_t);
    return bp_buffer_reserve_tightly(slots->heap, &table->first_ticks, slots->count, sizeof(uint64_t), kept_ticks) &&
           (count <= table->mask / 4 * 3 - table->used || copy_table(table, slots, count));
}

static void begin_excluding(bp_exclusions *table, bp_slots *slots, uint32_t slot) {
    if (!(bp_states(slots)[slot] & BP_EXCLUDING)) ((uint64_t *)table->first_ticks.data)[slot] = table->tick;
    bp_states(slots)[slot] |= BP_EXCLUDING;
}

bool bp_rules_set_excluded(bp_rules *rules, bp_slots *slots, bp_pair pair, bool excluded) {
    if (bp_rules_is_excluded(rules, slots, pair, BP_NOW) == excluded) return false;
    bp_exclusions *table = &rules->exclusions;
    const bool before = bp_rules_is_excluded(rules, slots, pair, BP_THEN);
    table->tick++;
    begin_excluding(table, slots, pair.a);
    begin_excluding(table, slots, pair.b);
    const bp_pair ordered = bp_ordered_pair(pair.a, pair.b);
    entry *place = place_of(table->entries.data, table->mask, ordered);
    table->used += !place->record;
    *place = (entry){ordered, table->tick << TICK_SHIFT | (before ? EXCLUDED_BEFORE : 0U) | (excluded ? EXCLUDED : 0U)};
    note_new_rules(rules, slots, pair.a);
    return true;
}
