/* Which boxes are awake. That decides what an update costs, never what it finds. */
#ifndef BP_WORLD_SLEEP_H
#define BP_WORLD_SLEEP_H

#include "world/state.h"

/* Before the route for few edits: settles the boxes that have been idle, and wakes those that keep being edited. */
void bp_sleep_before_probing(bp_world *world);

/* After either route. */
void bp_sleep_after_route(bp_world *world, bool swept_all);

#endif
