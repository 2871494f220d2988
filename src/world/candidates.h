/* The list of pairs that an update tests, and the plain step, in which it holds no more than the true pairs. */
#ifndef BP_WORLD_CANDIDATES_H
#define BP_WORLD_CANDIDATES_H

#include "world/group.h"

typedef struct bp_candidates {
    bp_pair_list list; /* of slots */
    /* They are pairs of the last update, and among them are all those of two boxes that were awake after it. */
    bool are_pairs;
} bp_candidates;

static inline bool bp_candidates_are_all_pairs(const bp_candidates *candidates, size_t pair_count) {
    return candidates->are_pairs && candidates->list.count == pair_count;
}

static inline void bp_candidates_forget(bp_candidates *candidates) { candidates->are_pairs = false; }

/* Drops the pairs that have a box which is neither awake nor edited. */
void bp_candidates_drop_resting(bp_candidates *candidates, const bp_slots *slots);

void bp_candidates_renumber(bp_candidates *candidates, const uint32_t *new_slots);

/* Appends the events within a group to `changes`, and leaves its present pairs as the candidates. If they are not its
 * pairs of the last update to begin with, those are searched for. */
bp_status bp_step_plainly(const bp_contents *contents, bp_search *search, const bp_group *group,
                          bp_candidates *candidates, bp_changes *changes);

#endif
