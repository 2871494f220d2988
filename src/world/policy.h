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
    double skin_lives[BP_ROUTES]; /* for how many updates a hidden skin would last on each route, or 0 */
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

/* ---- The hidden skin ---- */

enum { BP_MOTION_SAMPLES = 48 };

/* Of all but the few fastest boxes that have moved. */
typedef struct bp_motion {
    double size;         /* of the smaller boxes */
    double speed;        /* in this update, relative to the common move */
    double common_speed; /* the length of that */
    double late_stray;   /* the same as speed, but since the last sample; infinite if there was none */
    uint32_t still_axes;
} bp_motion;

typedef struct bp_skin_record {
    bp_pause pause;    /* until the next sample */
    int64_t savings;   /* of the present list, against the plain step */
    uint32_t halvings; /* of the skin, after lists that were too long */
} bp_skin_record;

/* Whether to sample the motion in this update. If so, it sets the wait for the next sample. */
bool bp_skin_take_review(bp_skin_record *record, const bp_update_counts *counts);

typedef struct bp_skin_plan {
    double skin, life; /* both 0 if no list would pay */
    bool sorts;        /* the list by slack */
} bp_skin_plan;

bp_skin_plan bp_plan_skin(const bp_motion *motion, const bp_skin_record *record, const bp_update_counts *counts,
                          uint64_t group);

/* The most candidates, and the most visits of the loose boxes' probes, for so many boxes and true pairs. */
size_t bp_candidate_budget(uint64_t boxes, uint64_t pairs);
uint64_t bp_loose_probe_budget(uint64_t boxes, uint64_t pairs);

bool bp_too_many_are_loose(uint64_t loose, uint64_t group);

typedef struct bp_list_counts {
    uint32_t listed, anchored, loose; /* boxes */
    float usual_stray;                /* in skins */
    bool takes_loose;                 /* it is new, or has a tree for them already */
} bp_list_counts;

bool bp_list_is_spent(const bp_list_counts *counts);

typedef struct bp_skin_work {
    uint64_t boxes, pairs, loose, judged;
    size_t tested;
} bp_skin_work;

typedef enum bp_list_end { BP_LIST_SPENT, BP_LIST_TOO_LONG, BP_LIST_FAILED } bp_list_end;

/* These keep the record: of a sample that led to no list, and of a list's making, its updates and its end. */
void bp_skin_record_refusal(bp_skin_record *record);
void bp_skin_record_list(bp_skin_record *record, uint64_t boxes, uint64_t candidates);
void bp_skin_record_step(bp_skin_record *record, const bp_skin_work *work);
void bp_skin_record_end(bp_skin_record *record, bp_list_end end);

/* ---- Sleep ---- */

enum { BP_MOST_IDLE_UPDATES = 3 /* for which a box stays awake; row history/pause */ };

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

/* ---- Moves and layers ---- */

/* So few boxes go straight into a tree that queries are reading. */
static inline bool bp_moves_go_in_at_once(size_t count) {
    enum { MOST_AT_ONCE = 4 };
    return count <= MOST_AT_ONCE;
}

/* The fewest slots in a row that are moved as a run. Rows history/holes and history/resend. */
static inline size_t bp_least_run(void) {
    enum { LEAST_RUN = 32 };
    return BP_SHRINKABLE(LEAST_RUN, 5U);
}

/* Whether moving all of a tree's boxes together is quicker than moving so many one by one. */
bool bp_refit_beats_moves(uint64_t moves, uint64_t boxes);

/* Whether to stop noting edits for the moving tree. */
bool bp_tree_is_forsaken(uint32_t updates_without_a_query);

/* Whether a load's scratch memory is more than a repair needs. */
bool bp_scratch_is_oversized(size_t bytes);

/* ---- The mapping of a world of doubles ---- */

enum { BP_EDITS_PER_TRIAL = 64 };

typedef struct bp_mapping_record {
    uint64_t trials;          /* of edited boxes against the mapping, since the last sample */
    uint32_t boxes_at_sample; /* live ones */
    float usual_misfits;      /* their share in that sample: strays that no mapping would suit */
    float excess_misfits;     /* of the latest trials, beyond those */
} bp_mapping_record;

void bp_mapping_record_trial(bp_mapping_record *record, bool suits);
bool bp_mapping_sample_is_due(const bp_mapping_record *record, uint32_t boxes);
uint32_t bp_mapping_sample_size(uint32_t boxes);
bool bp_mapping_is_worth_adopting(uint32_t samples, uint32_t old_misfits, uint32_t new_misfits, bool has_fewer_pieces);

/* ---- Slots and exclusions ---- */

/* Whether a pass over all slots is quicker than following the list of edits. */
bool bp_pass_beats_list(uint32_t edits, uint32_t slots);

/* How many free slots the arrays must end in for those to be dropped; more than there are, if it is not worth looking.
 */
uint32_t bp_least_free_end(uint32_t slots, uint32_t edits);

bool bp_gaps_are_worth_closing(uint32_t live, uint32_t free, uint32_t reserved);

/* `renamed` boxes are not in the slot of their id, and `lately` have been added so since this last held. */
bool bp_own_slots_are_worth_restoring(uint32_t slots, uint64_t renamed, uint64_t lately);

/* How many buckets of the table of exclusions to clear of lapsed entries, before `added` entries join the `used`. */
size_t bp_buckets_to_clear(size_t buckets, size_t used, size_t added);

#endif
