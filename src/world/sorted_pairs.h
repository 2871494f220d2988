#ifndef BP_WORLD_SORTED_PAIRS_H
#define BP_WORLD_SORTED_PAIRS_H

#include "world/state.h"

/* Call before the events are overwritten. */
void bp_sorted_pairs_forget_events(bp_sorted_pairs *sorted);
void bp_sorted_pairs_commit(bp_sorted_pairs *sorted, const bp_changes *changes, size_t pair_count);
void bp_sorted_pairs_trim(bp_sorted_pairs *sorted);

#endif
