#include "world/routes.h"

#include "world/counters.h"
#include "world/events.h"
#include "world/snapshot.h"

static bp_status search_moment(bp_world *world, bp_moment moment, bp_buffer *scratch) {
    world->known.is_lost = true;
    world->known.list.count = 0;
    return bp_search_everything(world, moment, scratch, &world->known.list);
}

bp_status bp_route_all(bp_world *world, bp_buffer *scratch, bp_changes *changes) {
    BP_COUNT(bp_world_counts.routes_all, 1);
    bp_pair_list *pairs = &world->known.list;
    /* Pairs at rest are kept nowhere, so they may have to be found again. */
    bp_status status = bp_knows_every_pair(world) ? BP_OK : search_moment(world, BP_THEN, scratch);
    if (status == BP_OK) status = bp_collect_events(world, pairs, BP_NOW, &changes->ended);
    if (status == BP_OK) status = search_moment(world, BP_NOW, scratch);
    return status != BP_OK ? status : bp_collect_events(world, pairs, BP_THEN, &changes->begun);
}
