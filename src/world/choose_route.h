/* Weighing the two routes of an update. */
#ifndef BP_WORLD_CHOOSE_ROUTE_H
#define BP_WORLD_CHOOSE_ROUTE_H

#include "world/state.h"

typedef struct bp_route {
    bool is_few;
    uint64_t budget; /* the visits to nodes that would cost as much as searching everything */
} bp_route;

/* Returns false without memory. */
bool bp_choose_route(bp_world *world, bp_route *route);

#endif
