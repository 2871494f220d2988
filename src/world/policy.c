#include "world/policy.h"

#include <math.h>

/* Roughly in cycles. */
enum {
    COST_OF_SWEEPING = 70,        /* a box */
    COST_OF_A_PAIR = 30,          /* finding it, and testing it at both moments */
    COST_OF_GATHERING = 50,       /* a box that is swept with a few others, rather than with all */
    COST_OF_A_VISIT = 24,         /* of a probe to a node */
    COST_OF_MOVING_AT_REST = 250, /* in the tree, and a search of where it was */
    COST_OF_FOLLOWING = 12,       /* an anchored box */
    COST_OF_A_TEST = 8,           /* of a candidate */
    USUAL_VISITS = 10,            /* of one probe */
    COST_OF_A_PROBE = USUAL_VISITS * COST_OF_A_VISIT
};

static uint64_t cost_of_a_search(uint64_t boxes, uint64_t pairs) {
    return boxes * COST_OF_SWEEPING + pairs * COST_OF_A_PAIR;
}

/* ---- Pauses ---- */

void bp_pause_begin(bp_pause *pause) {
    enum { LEAST_PAUSE = 16, MOST_PAUSE = 1024 };
    pause->left = pause->length = bp_min_u32(bp_max_u32(2 * pause->length, LEAST_PAUSE), MOST_PAUSE);
}

/* ---- The route of an update ---- */

/* Row history/reject. */
bp_probe_penalty bp_penalty_for_slow_probes(uint32_t edits) {
    enum { UPDATES = 32, FEWER_TO_TRY_AGAIN = 4 };
    return (bp_probe_penalty){BP_SHRINKABLE(UPDATES, 2U), edits / FEWER_TO_TRY_AGAIN};
}

bool bp_route_is_close(uint64_t boxes, uint64_t edits) {
    enum { PLAINLY_FEW_DIVISOR = 32 };
    return edits > boxes / PLAINLY_FEW_DIVISOR && edits < boxes;
}

/* What an update costs with a list that lasts so long, where it would cost `plain` without. */
static uint64_t with_skin(uint64_t plain, double life) {
    enum { PLAIN_PER_SKINNED = 8, PLAIN_STEPS_PER_LIST = 4 };
    return life > 0 ? (uint64_t)((double)plain *
                                 fmin(1.0 / (double)PLAIN_PER_SKINNED + (double)PLAIN_STEPS_PER_LIST / life, 1))
                    : plain;
}

/* Both routes leave the resting tree up to date, so the choice is weighed afresh in each update. Rows calm/level and
 * moving/uniform. */
bp_route bp_choose_route(const bp_update_counts *counts) {
    enum { SPARED_IN_FOUR = 3 /* of the probes of boxes that keep moving, by their zones */ };
    const uint64_t boxes = counts->boxes;
    const uint64_t edits = counts->edits;
    if (counts->margin_changed || (counts->penalty.updates_left > 0 && edits >= counts->penalty.edits))
        return BP_ROUTE_ALL;
    if (!bp_route_is_close(boxes, edits)) return edits < boxes ? BP_ROUTE_FEW : BP_ROUTE_ALL;

    const uint64_t one_search = cost_of_a_search(boxes, counts->pairs);
    const uint64_t unusual = counts->irregular_moves + counts->adds_and_removes;
    /* Searching the old boxes too is paid once if the edits go on like this, and in full if they do not. */
    const uint64_t all = counts->skin_lives[BP_ROUTE_ALL] > 0
                             ? with_skin(one_search, counts->skin_lives[BP_ROUTE_ALL])
                             : one_search + (counts->knows_every_pair ? 0 : one_search / edits * unusual);
    const uint64_t spared = counts->zones_paused ? 0 : (edits - unusual) * SPARED_IN_FOUR / 4;
    const uint64_t few = with_skin((one_search / boxes + COST_OF_GATHERING) * edits, counts->skin_lives[BP_ROUTE_FEW]) +
                         counts->irregular_moves * COST_OF_MOVING_AT_REST + (edits - spared) * COST_OF_A_PROBE;
    return few < all ? BP_ROUTE_FEW : BP_ROUTE_ALL;
}

uint64_t bp_probe_budget(uint64_t boxes, uint64_t pairs, uint64_t edits) {
    enum { LEAST_BUDGET = 512 };
    return 2 * cost_of_a_search(boxes, pairs) / COST_OF_A_VISIT + edits * USUAL_VISITS + LEAST_BUDGET;
}

bool bp_picking_beats_searching(uint64_t pairs, uint64_t group) {
    enum { PAIRS_PER_SEARCHED_BOX = 8 };
    return pairs / PAIRS_PER_SEARCHED_BOX <= group;
}

bool bp_is_load(uint32_t live, uint32_t existed, uint32_t added, uint32_t most_ever) {
    return live > most_ever && added >= existed;
}

/* ---- The hidden skin: rows calm/tremble, moving/mesh and jobs/views-100 ---- */

enum {
    LEAST_LIFE = 6,    /* in updates, of a list that is worth making */
    LOOSE_DIVISOR = 32 /* this part of a group may be loose */
};

bool bp_skin_take_review(bp_skin_record *record, const bp_update_counts *counts) {
    enum {
        LEAST_MOVES = 128,
        MOVES_PER_REVIEW = 16384 /* so that sampling costs a small world as little as a large one */
    };
    const uint64_t moves = counts->edits - counts->adds_and_removes;
    if (record->pause.left > 0 || counts->margin_changed || moves < BP_SHRINKABLE(LEAST_MOVES, 4U)) return false;
    record->pause.left = BP_SHRINKABLE(LEAST_LIFE + (uint32_t)(MOVES_PER_REVIEW / moves), 1U);
    return true;
}

/* A list lasts if the boxes are slow, or have lately stayed in place however fast they sway. */
bp_skin_plan bp_plan_skin(const bp_motion *motion, const bp_skin_record *record, const bp_update_counts *counts,
                          uint64_t group) {
    enum {
        SIZE_PER_SKIN = 4, /* at least: a wider skin lists too many near misses */
        HORIZON = 64,      /* updates: a longer life saves no more */
        LIFE_TO_SORT = 16
    };
    const bool some_are_still = counts->edits < group && bp_too_many_are_loose(group - counts->edits, group);
    const double speed = motion->speed + (some_are_still ? motion->common_speed : 0);
    const double widest = motion->size / (double)SIZE_PER_SKIN;
    const double skin =
        ldexp(fmin(widest, fmax(speed * (double)HORIZON, widest / (double)HORIZON)), -(int)record->halvings);
    double life = skin / fmax(speed, skin / (double)HORIZON);
    if (speed < skin && motion->late_stray + (speed - motion->speed) * (double)LEAST_LIFE < skin)
        life = fmax(life, (double)LEAST_LIFE);
    /* New boxes stay loose. */
    const double churn = (double)counts->adds_and_removes / 2 * (double)LOOSE_DIVISOR;
    if (churn * life > (double)group) life = (double)group / churn;
    if (!(life >= (double)BP_SHRINKABLE(LEAST_LIFE, 1))) return (bp_skin_plan){0, 0, false};
    return (bp_skin_plan){skin, life, life >= (double)BP_SHRINKABLE(LIFE_TO_SORT, 3)};
}

/* Testing so many costs about as much as the plain step. */
size_t bp_candidate_budget(uint64_t boxes, uint64_t pairs) {
    const uint64_t budget = cost_of_a_search(boxes, pairs) / COST_OF_A_TEST;
    return budget < SIZE_MAX ? (size_t)budget : SIZE_MAX;
}

uint64_t bp_loose_probe_budget(uint64_t boxes, uint64_t pairs) {
    return cost_of_a_search(boxes, pairs) / COST_OF_A_VISIT;
}

/* Row calm/pelted. */
bool bp_too_many_are_loose(uint64_t loose, uint64_t group) { return loose > group / BP_SHRINKABLE(LOOSE_DIVISOR, 3U); }

/* Once most boxes are near the end of their skin, the first loose ones are not worth a tree. Row calm/creep. */
bool bp_list_is_spent(const bp_list_counts *counts) {
    const float near_the_end = 0.75F;
    if (isinf(counts->usual_stray) || counts->anchored <= counts->listed / 2) return true;
    return bp_too_many_are_loose(counts->loose, (uint64_t)counts->anchored + counts->loose) ||
           (counts->loose > 0 && !counts->takes_loose && counts->usual_stray > near_the_end);
}

void bp_skin_record_refusal(bp_skin_record *record) { record->halvings -= record->halvings > 0; }

/* The plain step that follows a list has to search the old boxes too, which is counted here. */
void bp_skin_record_list(bp_skin_record *record, uint64_t boxes, uint64_t candidates) {
    record->savings = -(int64_t)(cost_of_a_search(boxes, candidates) * 3 / 2);
}

void bp_skin_record_step(bp_skin_record *record, const bp_skin_work *work) {
    const uint64_t cost = work->boxes * COST_OF_FOLLOWING + (uint64_t)work->tested * COST_OF_A_TEST +
                          work->loose * 2 * COST_OF_A_PROBE + work->judged * COST_OF_A_VISIT;
    if (record->savings < INT64_MAX / 2)
        record->savings += (int64_t)cost_of_a_search(work->boxes, work->pairs) - (int64_t)cost;
}

void bp_skin_record_end(bp_skin_record *record, bp_list_end end) {
    enum { MOST_HALVINGS = 16 };
    if (end == BP_LIST_TOO_LONG) record->halvings = bp_min_u32(record->halvings + 2, MOST_HALVINGS);
    if (end == BP_LIST_SPENT && record->savings > 0)
        record->pause = (bp_pause){0, 0};
    else
        bp_pause_begin(&record->pause);
    record->pause.left = BP_SHRINKABLE(record->pause.left, 0U);
}

/* ---- Sleep ---- */

/* Row history/lull. */
bool bp_is_lull(uint32_t awake, uint32_t edits) {
    enum { AWAKE_PER_EDIT = 8 };
    return awake / AWAKE_PER_EDIT > edits;
}

/* Row history/spawn. */
bool bp_weigh_new_boxes(uint32_t *usual, uint32_t added) {
    enum { TIMES_THE_USUAL = 4, LEAST_BURST = 32 };
    const uint64_t most = (uint64_t)*usual * TIMES_THE_USUAL + BP_SHRINKABLE(LEAST_BURST, 4U);
    *usual = (uint32_t)((*usual + (added < most ? added : most)) / 2);
    return added > most;
}

/* A caller who marks most new boxes as static has told us that the others move. Row history/level. */
bool bp_burst_has_movers(uint32_t added, uint32_t not_static) { return not_static < added / 2; }

/* ---- Zones ---- */

/* Row history/slow. */
void bp_weigh_zones(bp_zone_record *record, const bp_zone_counts *counts) {
    enum {
        COST_OF_A_LONG_PROBE = COST_OF_A_PROBE * 3 / 2,
        COST_OF_NARROWING = COST_OF_A_PROBE / 2, /* a zone, by one resting box */
        MOST_JUDGED_PER_PROBE = 6,               /* among more resting faces than this, a zone is too narrow to last */
        MOST_FAILURES = 3 /* more updates in which zones cost more than plain probes, than in which they cost less */
    };
    const uint64_t probes = counts->remade + counts->other_probes;
    const uint64_t judged_for_zones = probes > 0 ? counts->judged * counts->remade / probes : 0;
    const uint64_t cost = counts->remade * COST_OF_A_LONG_PROBE + judged_for_zones * COST_OF_NARROWING;
    if (counts->could_spare > 0) {
        const bool paid = cost <= counts->could_spare * COST_OF_A_PROBE;
        record->failures = paid ? record->failures - (record->failures > 0) : record->failures + 1;
        record->pause.length -= paid && record->pause.length > 0;
    }
    if (record->failures < MOST_FAILURES &&
        counts->judged <= (counts->zones + counts->other_probes) * MOST_JUDGED_PER_PROBE)
        return;
    record->failures = 0;
    bp_pause_begin(&record->pause);
}

/* ---- Moves and layers ---- */

bool bp_refit_beats_moves(uint64_t moves, uint64_t boxes) {
    enum { REFIT_DIVISOR = 3 };
    return moves > boxes / REFIT_DIVISOR;
}

bool bp_tree_is_forsaken(uint32_t updates_without_a_query) {
    enum { MOST_UNUSED_UPDATES = 16 };
    return updates_without_a_query > MOST_UNUSED_UPDATES;
}

bool bp_scratch_is_oversized(size_t bytes) {
    enum { MOST_KEPT_BYTES = 128 << 10 };
    return bytes > MOST_KEPT_BYTES;
}

/* ---- The mapping of a world of doubles ---- */

enum { LEAST_MAPPING_SAMPLES = 64 };

void bp_mapping_record_trial(bp_mapping_record *record, bool suits) {
    record->trials++;
    record->excess_misfits =
        bp_max_float(record->excess_misfits + (suits ? 0.0F : 1.0F) - 2 * record->usual_misfits, 0);
}

/* Also after a trial for each box, to notice boxes that have drawn closer together. */
bool bp_mapping_sample_is_due(const bp_mapping_record *record, uint32_t boxes) {
    enum { MISFIT_DIVISOR = 64 /* this part of the boxes may fit badly */ };
    const float misfits = (record->excess_misfits - 1) * (float)BP_EDITS_PER_TRIAL;
    return boxes / 2 >= record->boxes_at_sample || misfits * (float)MISFIT_DIVISOR > (float)boxes ||
           record->trials > (uint64_t)boxes + LEAST_MAPPING_SAMPLES;
}

/* So a sample costs a small part of adding the boxes. */
uint32_t bp_mapping_sample_size(uint32_t boxes) {
    enum { BOXES_PER_SAMPLE = 8 };
    return boxes / BOXES_PER_SAMPLE + LEAST_MAPPING_SAMPLES;
}

/* A new mapping costs a rebuild of the trees, so it has to be clearly better, or as good and simpler. */
bool bp_mapping_is_worth_adopting(uint32_t samples, uint32_t old_misfits, uint32_t new_misfits, bool has_fewer_pieces) {
    enum { GAIN_DIVISOR = 4, SAMPLES_PER_CHANCE_MISFIT = 256 };
    return (has_fewer_pieces && new_misfits == 0) ||
           old_misfits > new_misfits + new_misfits / GAIN_DIVISOR + samples / SAMPLES_PER_CHANCE_MISFIT;
}

/* ---- Slots and exclusions ---- */

bool bp_pass_beats_list(uint32_t edits, uint32_t slots) { return edits > slots / 2; }

/* A few stay, since their ids may come back to them. Row history/cuttop. */
uint32_t bp_least_free_end(uint32_t slots, uint32_t edits) {
    enum { FREE_END_DIVISOR = 3, SLOTS_SCANNED_PER_EDIT = 16 };
    const uint32_t least = slots / FREE_END_DIVISOR;
    return edits < least / SLOTS_SCANNED_PER_EDIT ? UINT32_MAX : least + 1;
}

/* Row history/thin. */
bool bp_gaps_are_worth_closing(uint32_t live, uint32_t free, uint32_t reserved) {
    enum {
        FREE_PER_LIVE = 3,
        RESERVED_DIVISOR = 64, /* the table of ids is as large as what is reserved, and has to be emptied */
        LEAST_FREE = 64
    };
    return free > (uint64_t)live * FREE_PER_LIVE + reserved / RESERVED_DIVISOR + BP_SHRINKABLE(LEAST_FREE, 0U);
}

/* Row history/shuffled. */
bool bp_own_slots_are_worth_restoring(uint32_t slots, uint64_t renamed, uint64_t lately) {
    enum { RENAMED_DIVISOR = 8 };
    return renamed > slots / RENAMED_DIVISOR && lately > slots / RENAMED_DIVISOR;
}

/* At this pace, lapsed entries fill an eighth of the table at most. So one whose live entries fill half is never
 * copied. */
size_t bp_buckets_to_clear(size_t buckets, size_t used, size_t added) {
    enum { BUCKETS_PER_ENTRY = 8 };
    if (added < buckets / 2 && used <= buckets / 2 - added) return 0;
    return added < buckets / BUCKETS_PER_ENTRY ? added * BUCKETS_PER_ENTRY : buckets;
}
