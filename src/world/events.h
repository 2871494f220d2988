#ifndef BP_WORLD_EVENTS_H
#define BP_WORLD_EVENTS_H

#include "world/state.h"

/* Appends to `events`, as ids, those of the pairs of slots that are no pair at the given moment. Each must be a pair at
 * the other moment. Reorders them. */
bp_status bp_collect_events(bp_world *world, bp_pair_list *pairs, bp_moment moment, bp_pair_list *events);

#endif
