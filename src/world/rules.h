/* Who may pair with whom, now and at the last update: filters, and the table of exclusions. */
#ifndef BP_WORLD_RULES_H
#define BP_WORLD_RULES_H

#include "world/slots.h"

/* A hash table. An entry lapses once its exclusion is lifted at both moments, or one of its slots goes to a new box, so
 * removing a box need not look for its entries. Each new entry pays for clearing a few buckets of the lapsed ones.
 * All zeros is an empty one. */
typedef struct bp_rules {
    bp_buffer entries, spare_entries;
    size_t mask, used, cursor;
    bp_buffer first_ticks; /* for each BP_EXCLUDING slot: entries from before then were another box's */
    uint64_t tick, tick_of_update;
} bp_rules;

void bp_rules_free(bp_rules *rules, bp_heap *heap);
bool bp_rules_trim(bp_rules *rules, const bp_slots *slots);
static inline void bp_rules_commit(bp_rules *rules) { rules->tick_of_update = rules->tick; }

/* An exclusion needs room first; lifting one does not. */
bool bp_rules_reserve_exclusions(bp_rules *rules, const bp_slots *slots, size_t count);
void bp_rules_set_excluded(bp_rules *rules, bp_slots *slots, bp_pair pair, bool excluded);

/* One goes before bp_slots_renumber and changes nothing; the other after it. */
typedef struct bp_spare_table {
    size_t size, used;
} bp_spare_table;
bool bp_rules_prepare_renumbering(bp_rules *rules, const bp_slots *slots, const uint32_t *new_slots,
                                  bp_spare_table *spare);
void bp_rules_finish_renumbering(bp_rules *rules, const bp_slots *slots, bp_spare_table spare);

/* The pairs that are excluded at a moment, of boxes that are there then, in any order. `out` may be NULL, to count
 * them. */
size_t bp_rules_list_exclusions(const bp_rules *rules, const bp_slots *slots, bp_moment moment, bp_pair *out);

bool bp_rules_look_up_exclusion(const bp_rules *rules, uint32_t a, uint32_t b, bp_moment moment);

/* Moves the pairs that are not excluded to the front, and returns their number. There must be some exclusion. */
size_t bp_rules_drop_excluded(const bp_rules *rules, const bp_slots *slots, bp_moment moment, bp_pair *pairs,
                              size_t count);

static inline bool bp_rules_is_excluded(const bp_rules *rules, const bp_slots *slots, bp_pair pair, bp_moment moment) {
    return rules->used > 0 && (bp_states(slots)[pair.a] & bp_states(slots)[pair.b] & BP_EXCLUDING) &&
           bp_rules_look_up_exclusion(rules, pair.a, pair.b, moment);
}

static inline bool bp_rules_may_pair(const bp_rules *rules, const bp_slots *slots, bp_pair pair, bp_moment moment) {
    const bp_filter *filters = bp_filters(slots, moment);
    return !bp_rules_is_excluded(rules, slots, pair, moment) &&
           (!filters || bp_filters_accept(&filters[pair.a], &filters[pair.b]));
}

#endif
