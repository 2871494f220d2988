/* The inside of a world. docs/architecture.md tells how an update uses it. */
#ifndef BP_WORLD_STATE_H
#define BP_WORLD_STATE_H

#include "base/thread.h"
#include "sweep/search.h"
#include "tree/tree.h"
#include "world/rules.h"

#include <bp/world.h>

/* A tree of the boxes that the resting tree does not answer for: the live ones that are edited or awake. Only queries
 * build and patch it, under the lock; edits just note what has changed, and only while there is a tree to patch. */
typedef struct bp_moving_index {
    bp_mutex lock;
    bp_atomic is_current;
    bool can_be_patched;
    bool scratch_is_taken; /* by bp_world_pairs, which may run beside queries */
    bp_tree tree;
    bp_buffer pending; /* slots, possibly repeated */
    uint32_t pending_count, pending_limit;
    struct bp_spare_block *spare_blocks; /* for queries that outgrow the stack */
} bp_moving_index;

typedef enum bp_list_age { BP_LIST_CURRENT, BP_LIST_LACKS_EVENTS, BP_LIST_STALE } bp_list_age;

struct bp_world {
    bp_context context;
    bp_search search;
    bp_slots slots;
    bp_rules rules;
    float margin, old_margin;

    /* Holds every box that existed and is not awake, as it was at the last update. A box that has woken may keep its
     * entry for a while, so that it can go back to rest cheaply. Whoever finds an awake slot there skips it. */
    bp_tree resting;
    bp_moving_index moving;

    bp_pair_list awake_pairs; /* pairs of slots at the last update, among them all those of two awake boxes */
    bool awake_pairs_lost;    /* to a failed update */
    uint32_t sweeps_owed;     /* updates that search everything because the tree proved too slow */
    bool just_loaded;         /* most boxes were new in the last update */

    size_t pair_count;
    bp_pair_list ended, begun;
    bp_pair_list sorted_pairs;
    bp_list_age sorted_pairs_age;

    bp_buffer slot_list; /* scratch */
    bp_buffer probe_lists;
    uint32_t probe_list_count;
};

static inline void bp_world_outdate_queries(bp_world *world) {
    world->moving.can_be_patched = false;
    bp_atomic_store(&world->moving.is_current, false);
}

/* Tells the queries that a slot has changed, woken or gone to rest. */
static inline void bp_world_note_for_queries(bp_world *world, uint32_t slot) {
    bp_moving_index *moving = &world->moving;
    if (!moving->can_be_patched) return;
    bp_atomic_store(&moving->is_current, false);
    if (moving->pending_count == moving->pending_limit)
        moving->can_be_patched = false;
    else
        ((uint32_t *)moving->pending.data)[moving->pending_count++] = slot;
}

static inline bp_tree_input bp_world_tree_input(const bp_world *world) {
    return (bp_tree_input){bp_boxes(&world->slots), bp_filters(&world->slots), world->slots.count};
}

/* world.c: makes room in `memory` for a list of every slot. Returns NULL on failure. */
uint32_t *bp_world_slot_list(bp_world *world, bp_buffer *memory);

/* world.c: bulk-builds one of the world's two trees. */
bool bp_world_build_tree(bp_world *world, bp_tree *tree, const bp_aabb *boxes, const uint32_t *slots, uint32_t count,
                         bp_buffer *scratch);

/* world.c: appends the pairs of slots among the members at either moment, whose filters are given. */
bp_status bp_world_search(bp_world *world, bp_moment moment, const bp_filter *filters, bp_members members,
                          bp_pair_list *out);

/* world.c: the same for every box of that moment. */
bp_status bp_world_search_all(bp_world *world, bp_moment moment, const bp_filter *filters, bp_pair_list *out);

/* events.c: appends to `events`, as ids, the awake_pairs that are no pair at the given moment. Each must be a pair at
 * the other moment. Reorders them. */
bp_status bp_world_collect_events(bp_world *world, bp_moment moment, bp_pair_list *events);

/* resting.c: puts the awake boxes that were not edited again into the resting tree. */
bool bp_world_settle(bp_world *world);

/* resting.c: makes the resting tree hold every live box as it is now, ahead of the commit. */
bool bp_world_build_resting_ahead(bp_world *world);

/* resting.c: takes removed boxes out of the tree, and some of those that are edited for the second update running. */
void bp_world_evict(bp_world *world);

/* probing.c: appends the events between edited boxes and those in the resting tree; an ended one possibly twice, and no
 * begun one if both are edited. Sets *too_slow, with BP_OK, if it gave up. */
bp_status bp_world_probe_resting(bp_world *world, bool *too_slow);
void bp_world_free_probe_lists(bp_world *world);

/* view.c */
void bp_world_free_moving_index(bp_world *world);

#endif
