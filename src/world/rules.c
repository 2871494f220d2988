#include "world/rules.h"

#include "world/counters.h"
#include "world/policy.h"

enum { MIN_ENTRIES = 64 };

void bp_rules_free(bp_rules *rules, bp_heap *heap) {
    bp_buffer_free(heap, &rules->entries);
    bp_buffer_free(heap, &rules->spare_entries);
    bp_buffer_free(heap, &rules->first_ticks);
}

typedef struct exclusion {
    bp_pair slots;
    uint64_t record; /* the tick of its last change << TICK_SHIFT | the flags; 0 in an empty bucket */
} exclusion;

enum { EXCLUDED = 1, EXCLUDED_BEFORE = 2 /* at the update before that change */, TICK_SHIFT = 2 };

static size_t home_of(size_t mask, bp_pair slots) { return (size_t)bp_mix(bp_pair_key(slots)) & mask; }

static exclusion *bucket_of(exclusion *entries, size_t mask, bp_pair slots) {
    size_t bucket = home_of(mask, slots);
    while (entries[bucket].record && bp_pair_key(entries[bucket].slots) != bp_pair_key(slots))
        bucket = (bucket + 1) & mask;
    return &entries[bucket];
}

/* Both slots must be BP_EXCLUDING. */
static bool is_excluded(const bp_rules *rules, const exclusion *found, bp_moment moment) {
    const uint64_t *first_ticks = rules->first_ticks.data;
    const uint64_t tick = found->record >> TICK_SHIFT;
    if (!tick || tick < first_ticks[found->slots.a] || tick < first_ticks[found->slots.b]) return false;
    return found->record & (moment == BP_THEN && tick > rules->tick_of_update ? EXCLUDED_BEFORE : EXCLUDED);
}

bool bp_rules_look_up_exclusion(const bp_rules *rules, uint32_t a, uint32_t b, bp_moment moment) {
    return is_excluded(rules, bucket_of(rules->entries.data, rules->mask, bp_ordered_pair(a, b)), moment);
}

size_t bp_rules_drop_excluded(const bp_rules *rules, const bp_slots *slots, bp_moment moment, bp_pair *pairs,
                              size_t count) {
    const exclusion *entries = rules->entries.data;
    const bp_state *states = bp_states(slots);
    /* The pairs that need a look-up go to the back. */
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[i];
        pairs[i] = pairs[kept];
        pairs[kept] = pair;
        kept += !(states[pair.a] & states[pair.b] & BP_EXCLUDING);
    }
    for (size_t i = kept; i < count; i++) bp_prefetch(&entries[home_of(rules->mask, pairs[i])]);
    for (size_t i = kept; i < count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        kept += !bp_rules_look_up_exclusion(rules, pair.a, pair.b, moment);
    }
    return kept;
}

static bool still_matters(const bp_rules *rules, const bp_slots *slots, const exclusion *old) {
    return old->record && old->slots.b < slots->count &&
           (bp_states(slots)[old->slots.a] & bp_states(slots)[old->slots.b] & BP_EXCLUDING) &&
           (is_excluded(rules, old, BP_NOW) || is_excluded(rules, old, BP_THEN));
}

static size_t bucket_count(const bp_rules *rules) { return rules->entries.data ? rules->mask + 1 : 0; }

/* At most half full, so that a quarter can fill before the next copy. 0 if that is too many. */
static size_t buckets_for(const bp_rules *rules, const bp_slots *slots, size_t extra) {
    const exclusion *old = rules->entries.data;
    size_t kept = 0;
    for (size_t i = 0; i < bucket_count(rules); i++) kept += still_matters(rules, slots, &old[i]);
    if (extra > SIZE_MAX / 8 - kept) return 0;
    return kept + extra <= MIN_ENTRIES / 2 ? MIN_ENTRIES : (size_t)2 << bp_bit_length(kept + extra - 1);
}

static bool reserve_spare(bp_rules *rules, const bp_slots *slots, size_t size) {
    return size > 0 && bp_buffer_reserve_tightly(slots->heap, &rules->spare_entries, size, sizeof(exclusion), 0);
}

/* Fills the spare table with the entries that still matter, and returns their number. new_slots may be NULL. */
static size_t fill_spare(const bp_rules *rules, const bp_slots *slots, size_t size, const uint32_t *new_slots) {
    const exclusion *old = rules->entries.data;
    exclusion *entries = memset(rules->spare_entries.data, 0, size * sizeof *entries);
    size_t kept = 0;
    BP_COUNT(bp_world_counts.buckets_scanned, bucket_count(rules));
    for (size_t i = 0; i < bucket_count(rules); i++) {
        if (!still_matters(rules, slots, &old[i])) continue;
        const bp_pair pair =
            new_slots ? bp_ordered_pair(new_slots[old[i].slots.a], new_slots[old[i].slots.b]) : old[i].slots;
        *bucket_of(entries, size - 1, pair) = (exclusion){pair, old[i].record};
        kept++;
    }
    return kept;
}

static void adopt_spare(bp_rules *rules, bp_heap *heap, bp_spare_table spare) {
    bp_buffer_swap(&rules->entries, &rules->spare_entries);
    bp_buffer_free(heap, &rules->spare_entries);
    rules->mask = spare.size - 1;
    rules->used = spare.used;
}

static bool copy_table(bp_rules *rules, const bp_slots *slots, size_t size) {
    if (!reserve_spare(rules, slots, size)) return false;
    adopt_spare(rules, slots->heap, (bp_spare_table){size, fill_spare(rules, slots, size, NULL)});
    return true;
}

static bool reserve_ticks(bp_rules *rules, const bp_slots *slots) {
    const size_t kept_ticks = rules->first_ticks.bytes / sizeof(uint64_t);
    const size_t ticks = bp_max_u32(slots->count, slots->reserved);
    return bp_buffer_reserve_tightly(slots->heap, &rules->first_ticks, ticks, sizeof(uint64_t), kept_ticks);
}

/* Later entries of its run move up, so that each can still be found from its home. */
static void delete_entry(bp_rules *rules, size_t hole) {
    exclusion *entries = rules->entries.data;
    const size_t mask = rules->mask;
    for (size_t next = (hole + 1) & mask; entries[next].record; next = (next + 1) & mask) {
        if (((next - home_of(mask, entries[next].slots)) & mask) < ((next - hole) & mask)) continue;
        entries[hole] = entries[next];
        hole = next;
    }
    entries[hole].record = 0;
    rules->used--;
}

/* Goes on round the table from where it last stopped. */
static void clear_lapsed(bp_rules *rules, const bp_slots *slots, size_t buckets) {
    BP_COUNT(bp_world_counts.buckets_scanned, buckets);
    const exclusion *entries = rules->entries.data;
    for (; buckets > 0; buckets--) {
        const size_t bucket = rules->cursor++ & rules->mask;
        while (entries[bucket].record && !still_matters(rules, slots, &entries[bucket])) delete_entry(rules, bucket);
    }
}

bool bp_rules_reserve_exclusions(bp_rules *rules, const bp_slots *slots, size_t count) {
    if (!reserve_ticks(rules, slots)) return false;
    clear_lapsed(rules, slots, bp_buckets_to_clear(bucket_count(rules), rules->used, count));
    if (count <= rules->mask / 4 * 3 - rules->used) return true;
    const size_t size = buckets_for(rules, slots, count);
    return size > 0 && copy_table(rules, slots, bp_max_size(size, bucket_count(rules)));
}

bool bp_rules_trim(bp_rules *rules, const bp_slots *slots) {
    bp_buffer_free(slots->heap, &rules->spare_entries);
    if (!rules->entries.data) return true;
    const bool copied = copy_table(rules, slots, buckets_for(rules, slots, 0));
    const size_t ticks = bp_min_size(bp_max_u32(slots->count, 1), rules->first_ticks.bytes / sizeof(uint64_t));
    return copied && bp_buffer_shrink(slots->heap, &rules->first_ticks, ticks, sizeof(uint64_t));
}

bool bp_rules_prepare_renumbering(bp_rules *rules, const bp_slots *slots, const uint32_t *new_slots,
                                  bp_spare_table *spare) {
    *spare = (bp_spare_table){rules->entries.data ? buckets_for(rules, slots, 0) : 0, 0};
    if (spare->size == 0) return true;
    if (!reserve_ticks(rules, slots) || !reserve_spare(rules, slots, spare->size)) return false;
    spare->used = fill_spare(rules, slots, spare->size, new_slots);
    return true;
}

/* Only entries that hold were copied, so none needs to be told from an earlier box's. */
void bp_rules_finish_renumbering(bp_rules *rules, const bp_slots *slots, bp_spare_table spare) {
    if (spare.size == 0) return;
    adopt_spare(rules, slots->heap, spare);
    memset(rules->first_ticks.data, 0, slots->count * sizeof(uint64_t));
}

size_t bp_rules_list_exclusions(const bp_rules *rules, const bp_slots *slots, bp_moment moment, bp_pair *out) {
    const exclusion *entries = rules->entries.data;
    size_t count = 0;
    for (const exclusion *entry = entries; entries && entry < entries + bucket_count(rules); entry++) {
        if (!still_matters(rules, slots, entry) || !is_excluded(rules, entry, moment) ||
            !(bp_states(slots)[entry->slots.a] & bp_states(slots)[entry->slots.b] &
              (moment == BP_NOW ? BP_LIVE : BP_EXISTED)))
            continue;
        if (out) out[count] = entry->slots;
        count++;
    }
    return count;
}

static void begin_excluding(bp_rules *rules, bp_slots *slots, uint32_t slot) {
    if (!(bp_states(slots)[slot] & BP_EXCLUDING)) ((uint64_t *)rules->first_ticks.data)[slot] = rules->tick;
    bp_slots_set_flag(slots, slot, BP_EXCLUDING, true);
}

void bp_rules_set_excluded(bp_rules *rules, bp_slots *slots, bp_pair pair, bool excluded) {
    if (bp_rules_is_excluded(rules, slots, pair, BP_NOW) == excluded) return;
    const bool before = bp_rules_is_excluded(rules, slots, pair, BP_THEN);
    rules->tick++;
    begin_excluding(rules, slots, pair.a);
    begin_excluding(rules, slots, pair.b);
    const bp_pair ordered = bp_ordered_pair(pair.a, pair.b);
    exclusion *bucket = bucket_of(rules->entries.data, rules->mask, ordered);
    rules->used += !bucket->record;
    const uint64_t flags = (before ? EXCLUDED_BEFORE : 0U) | (excluded ? EXCLUDED : 0U);
    *bucket = (exclusion){ordered, rules->tick << TICK_SHIFT | flags};
    bp_slots_mark_new_rules(slots, pair.a);
}
