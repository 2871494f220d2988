/* An empty box is stored as any valid one under a filter that meets nothing, so updates and queries need not know of
 * it. The filter that it was given waits in the slots until it is a box again. */
#ifndef BP_WORLD_EMPTIES_H
#define BP_WORLD_EMPTIES_H

#include "world/index.h"

static const bp_filter bp_filter_of_nothing = {0, 0, 0, 0, 0};

/* The filter of a live box as the caller gave it. */
static inline bp_filter bp_given_filter(const bp_slots *slots, uint32_t slot) {
    if (!bp_slots_is_empty(slots, slot)) return *bp_filter_at(bp_filters(slots, BP_NOW), slot);
    bp_filter given = ((const bp_filter *)slots->given_filters.data)[slot];
    given.flags &= (uint16_t)~BP_FILTER_OF_EMPTY;
    return given;
}

/* Replaces the filter that a live box pairs by. There must be room, as for bp_slots_set_filter. */
static inline void bp_refilter(bp_slots *slots, bp_index *index, uint32_t slot, const bp_filter *filter) {
    if (bp_filters_equal(filter, bp_filter_at(bp_filters(slots, BP_NOW), slot))) return;
    bp_index_withdraw(index, slot);
    bp_slots_set_filter(slots, slot, filter);
    bp_index_enter(index, slot);
}

/* Empties must be enabled to make one. */
static inline void bp_set_emptiness(bp_slots *slots, bp_index *index, uint32_t slot, bool is_empty) {
    if (bp_slots_is_empty(slots, slot) == is_empty) return;
    const bp_filter given = bp_given_filter(slots, slot);
    bp_slots_set_empty(slots, slot, is_empty ? &given : NULL);
    bp_refilter(slots, index, slot, is_empty ? &bp_filter_of_nothing : &given);
}

#endif
