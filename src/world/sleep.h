/* Which boxes are awake. That decides what an update costs, never what it finds. */
#ifndef BP_WORLD_SLEEP_H
#define BP_WORLD_SLEEP_H

#include "world/state.h"

/* Before the route for few edits: settles the boxes that have been idle, and wakes those that keep being edited.
 * Takes the edited slots that are not awake, and returns how many it has left in that list. */
uint32_t bp_sleep_before_probing(bp_world *world, uint32_t *resting_edits, uint32_t count);

/* After either route. */
void bp_sleep_after_route(bp_world *world, bool swept_all);

#endif
