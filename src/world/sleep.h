/* Which boxes are awake. That decides what an update costs, never what it finds. */
#ifndef BP_WORLD_SLEEP_H
#define BP_WORLD_SLEEP_H

#include "world/index.h"
#include "world/zones.h"

typedef struct bp_habits {
    uint32_t usual_new_count; /* of boxes in an update */
    bp_route last_route;
} bp_habits;

/* What has to know when a box wakes or settles. */
typedef struct bp_sleep {
    const bp_contents *contents;
    bp_slots *slots;
    bp_index *index;
    bp_zones *zones;
} bp_sleep;

/* Before the route for few edits: settles the boxes that have been idle, and wakes those that keep being edited.
 * Takes the edited slots that are not awake, and returns how many it has left in that list. */
uint32_t bp_sleep_before_probing(const bp_sleep *parts, uint32_t *resting_edits, uint32_t count);

void bp_sleep_after_route(const bp_sleep *parts, bp_habits *habits, bp_route route);

#endif
