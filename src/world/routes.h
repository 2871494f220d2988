/* The two ways to find an update's events. Each fills `changes`, unsorted, and leaves the new known pairs. */
#ifndef BP_WORLD_ROUTES_H
#define BP_WORLD_ROUTES_H

#include "world/state.h"

/* route_few.c: searches the boxes that are awake or edited, and probes the resting tree with the edited ones. Sets
 * *too_slow, with BP_OK, if probing went over the budget. */
bp_status bp_route_few(bp_world *world, uint64_t budget, bp_buffer *scratch, bp_changes *changes, bool *too_slow);

/* route_all.c: searches every box, and needs no tree. */
bp_status bp_route_all(bp_world *world, bp_buffer *scratch, bp_changes *changes);

#endif
