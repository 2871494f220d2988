/* The two ways to find an update's events. Each appends them to the world's changes, unsorted. */
#ifndef BP_WORLD_ROUTES_H
#define BP_WORLD_ROUTES_H

#include "world/state.h"

/* The group is every box that is awake or edited. Events between it and the rest come from probes of the resting tree,
 * which give up above their budget. */
bp_status bp_route_few(bp_world *world, const bp_sleep *parts, const bp_update_counts *counts, bp_probe_report *probes);

/* The group is every box, and no tree is needed. */
bp_status bp_route_all(bp_world *world, const bp_update_counts *counts);

#endif
