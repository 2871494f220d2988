/* Who may pair with whom, now and at the last update: exclusions, and the filters that have been replaced since. */
#ifndef BP_WORLD_RULES_H
#define BP_WORLD_RULES_H

#include "world/slots.h"

typedef enum bp_moment { BP_THEN, BP_NOW } bp_moment;

/* A hash table from which nothing is ever deleted. An entry lapses when one of its slots goes to a new box, and lapsed
 * entries are left behind when the table fills up and is copied. */
typedef struct bp_exclusions {
    bp_buffer entries, spare_entries;
    size_t mask, used;
    bp_buffer first_ticks; /* for each BP_EXCLUDING slot: entries from before then were another box's */
    uint64_t tick, tick_of_update;
} bp_exclusions;

typedef struct bp_former_filter {
    bp_filter filter;
    uint32_t slot;
} bp_former_filter;

/* All zeros is an empty one. */
typedef struct bp_rules {
    bp_exclusions exclusions;
    bp_buffer formers;
    uint32_t former_count;
    bp_buffer former_places; /* for each slot, its index in formers if it has one there, else anything */
    uint32_t place_count;
    bool changed; /* some slot has BP_NEW_RULES */
} bp_rules;

void bp_rules_free(bp_rules *rules, bp_heap *heap);
void bp_rules_commit(bp_rules *rules);

/* Each change needs room first, except for lifting an exclusion. Each returns whether it changed anything. */
bool bp_rules_reserve_filters(bp_rules *rules, bp_slots *slots, size_t count);
bool bp_rules_set_filter(bp_rules *rules, bp_slots *slots, uint32_t slot, const bp_filter *filter);
bool bp_rules_reserve_exclusions(bp_rules *rules, const bp_slots *slots, size_t count);
bool bp_rules_set_excluded(bp_rules *rules, bp_slots *slots, bp_pair pair, bool excluded);

/* Exchanges the slots' filters with those that they replaced. */
void bp_rules_swap_filters(bp_rules *rules, bp_slots *slots);

const bp_filter *bp_rules_former_filter(const bp_rules *rules, const bp_slots *slots, uint32_t slot);
bool bp_rules_look_up_exclusion(const bp_rules *rules, uint32_t a, uint32_t b, bp_moment moment);

/* Moves the pairs that are not excluded to the front, and returns their number. There must be some exclusion. */
size_t bp_rules_drop_excluded(const bp_rules *rules, const bp_slots *slots, bp_moment moment, bp_pair *pairs,
                              size_t count);

static inline const bp_filter *bp_rules_filter(const bp_rules *rules, const bp_slots *slots, uint32_t slot,
                                               bp_moment moment) {
    if (moment == BP_THEN && rules->former_count > 0) return bp_rules_former_filter(rules, slots, slot);
    return bp_filter_at(bp_filters(slots), slot);
}

static inline bool bp_rules_is_excluded(const bp_rules *rules, const bp_slots *slots, bp_pair pair, bp_moment moment) {
    return rules->exclusions.used > 0 && (bp_states(slots)[pair.a] & bp_states(slots)[pair.b] & BP_EXCLUDING) &&
           bp_rules_look_up_exclusion(rules, pair.a, pair.b, moment);
}

static inline bool bp_rules_may_pair(const bp_rules *rules, const bp_slots *slots, bp_pair pair, bp_moment moment) {
    if (bp_rules_is_excluded(rules, slots, pair, moment)) return false;
    return !bp_filters(slots) || bp_filters_accept(bp_rules_filter(rules, slots, pair.a, moment),
                                                   bp_rules_filter(rules, slots, pair.b, moment));
}

#endif
