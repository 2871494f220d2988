/* The inside of a world. Each part has one module that writes it; docs/architecture.md tells how they work together. */
#ifndef BP_WORLD_STATE_H
#define BP_WORLD_STATE_H

#include "kernels/kernel.h"
#include "sweep/search.h"
#include "world/index.h"
#include "world/padding.h"
#include "world/rules.h"

#include <bp/world.h>

/* Pairs of slots at the last update, among them all those of two boxes that were awake after it. The routes fill it. */
typedef struct bp_known_pairs {
    bp_pair_list list;
    bool is_lost; /* to a failed update */
} bp_known_pairs;

/* sleep.c */
typedef struct bp_habits {
    uint32_t usual_new_count; /* of boxes in an update */
    bool swept_all;           /* the last update searched every box */
} bp_habits;

/* calm.c */
typedef struct bp_calm {
    bp_buffer zones; /* one for each box of the awake list, as that was when they were last used */
    uint32_t zone_count;
    bp_box_table arrivals; /* in the resting tree since then, as they pair */
    bp_aabb overflow;      /* around the last of those, and any that did not fit */
    bp_buffer lists;       /* of the latest bp_probe_list */
    uint32_t zoned, resting_edits;
    uint32_t could_spare;                      /* edited boxes that were awake, unless their zones had yet to be made */
    uint32_t failures, pause_left, next_pause; /* in updates */
} bp_calm;

typedef enum bp_list_age { BP_LIST_CURRENT, BP_LIST_LACKS_EVENTS, BP_LIST_STALE } bp_list_age;

/* sorted_pairs.c */
typedef struct bp_sorted_pairs {
    bp_pair_list list;
    bp_list_age age;
    size_t reserved;
} bp_sorted_pairs;

/* probing.c: the memory of each task */
typedef struct bp_probers {
    bp_buffer tasks;
    uint32_t count;
    uint64_t judged; /* boxes, in the latest update */
} bp_probers;

/* What an update has found, as ids. */
typedef struct bp_changes {
    bp_pair_list ended, begun;
} bp_changes;

struct bp_world {
    bp_context context;
    bp_search search;
    bp_slots slots;
    bp_index index;
    bp_rules rules;
    bp_padding padding;
    bp_known_pairs known;
    bp_habits habits;
    bp_calm calm;
    bp_probers probers;
    bp_sorted_pairs sorted;

    uint64_t renamings_seen; /* renumber.c */

    /* update.c */
    bp_changes changes;
    size_t pair_count;
    uint32_t most_boxes;  /* that an update has seen */
    uint32_t sweeps_owed; /* updates that search everything because probing proved too slow */
    uint32_t slow_edits;  /* how many edits it was too slow for */
    bool just_loaded;
    bp_buffer scratch; /* lent to whichever step needs a list of slots */
};

#endif
