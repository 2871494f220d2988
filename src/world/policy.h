/* The choices and thresholds of a world, as functions of counts. They steer costs, never results. Each comment names
 * the row of bench/ that needs the choice. */
#ifndef BP_WORLD_POLICY_H
#define BP_WORLD_POLICY_H

#include "base/check.h"
#include "base/numbers.h"

/* ---- Pauses ---- */

/* Keeps a method that did not pay out of use, for twice as many updates after each further failure. */
typedef struct bp_pause {
    uint32_t left, length;
} bp_pause;

void bp_pause_begin(bp_pause *pause);
static inline void bp_pause_count_update(bp_pause *pause) { pause->left -= pause->left > 0; }

/* ---- The route of an update ---- */

typedef enum bp_route { BP_ROUTE_FEW, BP_ROUTE_ALL, BP_ROUTES } bp_route;

/* Remembers that probing went over its budget. */
typedef struct bp_probe_penalty {
    uint32_t updates_left, edits;
} bp_probe_penalty;

bp_probe_penalty bp_penalty_for_slow_probes(uint32_t edits);

typedef struct bp_update_counts {
    uint64_t boxes, pairs, edits;
    uint64_t
        irregular_moves; /* of boxes that the last update did not find edited; needed only if the choice is close */
    uint64_t adds_and_removes;
    bool margin_changed, knows_every_pair, zones_paused;
    bp_probe_penalty penalty;
} bp_update_counts;

bool bp_route_is_close(uint64_t boxes, uint64_t edits);
bp_route bp_choose_route(const bp_update_counts *counts);

/* The visits to nodes that cost about as much as searching every box at both moments. */
uint64_t bp_probe_budget(uint64_t boxes, uint64_t pairs, uint64_t edits);

/* What each event adds to that, since the other route would have to find the pair too. */
enum { BP_VISITS_PER_EVENT = 4 };

/* Whether picking a group's pairs from all pairs is quicker than searching the group. */
bool bp_picking_beats_searching(uint64_t pairs, uint64_t group);

/* A load takes far more memory than later updates need: every box is searched and built in, and every pair begins. */
bool bp_is_load(uint32_t live, uint32_t existed, uint32_t added, uint32_t most_ever);

/* ---- Sleep ---- */

/* Whether the awake boxes that are not edited settle at once, rather than after a few updates. */
bool bp_is_lull(uint32_t awake, uint32_t edits);

/* Whether so many new boxes are a burst, which is expected to rest. Brings the usual number up to date. */
bool bp_weigh_new_boxes(uint32_t *usual, uint32_t added);

/* Whether those of a burst that are not static are expected to move after all. */
bool bp_burst_has_movers(uint32_t added, uint32_t not_static);

/* ---- Zones ---- */

/* How many steps ahead and back a zone reaches at most. It differs, so that zones made together do not end together. */
static inline float bp_zone_steps_ahead(uint32_t slot) {
    enum { LEAST_STEPS = 10, STEP_CHOICES = 16 };
    return (float)(LEAST_STEPS + slot % STEP_CHOICES);
}
enum { BP_ZONE_STEPS_BACK = 2 };

typedef struct bp_zone_counts {
    uint64_t zones, remade, other_probes;
    uint64_t could_spare; /* edited boxes that were awake, unless their zones had yet to be made */
    uint64_t judged;      /* resting boxes that the probes met */
} bp_zone_counts;

typedef struct bp_zone_record {
    uint32_t failures;
    bp_pause pause;
} bp_zone_record;

/* Enters an update in the record, which may begin a pause. */
void bp_weigh_zones(bp_zone_record *record, const bp_zone_counts *counts);

/* ---- Slots and exclusions ---- */

bool bp_gaps_are_worth_closing(uint32_t live, uint32_t free, uint32_t reserved);

/* `renamed` boxes are not in the slot of their id, and `lately` have been added so since this last held. */
bool bp_own_slots_are_worth_restoring(uint32_t slots, uint64_t renamed, uint64_t lately);

/* How many buckets of the table of exclusions to clear of lapsed entries, before `added` entries join the `used`. */
size_t bp_buckets_to_clear(size_t buckets, size_t used, size_t added);

#endif
