/* A tree of the live boxes that are awake, or of those that are not, and the edits that it has yet to take in.
 * Noting an edit never allocates. */
#ifndef BP_WORLD_LAYER_H
#define BP_WORLD_LAYER_H

#include "tree/mapping.h"
#include "tree/tree.h"
#include "world/census.h"
#include "world/slots.h"

/* What has happened to a slot. A box that has changed is taken out, and put in again if it belongs. */
enum { BP_BOX_MOVED = 1, BP_BOX_CHANGED = 2 };

typedef struct bp_layer {
    bp_atomic is_current;       /* a query has brought it up to date, and it has stayed so */
    uint64_t common_categories; /* while it is current */
    size_t edition;             /* while it is current: rises whenever a box in it may have changed */
    bp_buffer exact_bounds;     /* by node; see query/equal_boxes.h */
    bp_atomic exact_bounds_edition;
    bp_tree tree;
    const bp_mapping *mapping; /* of a world of doubles */
    bp_census census;          /* always up to date */

    bp_state awake;    /* BP_AWAKE or 0: what its boxes have */
    bool is_kept;      /* otherwise the tree is empty, nothing is noted, and the next use builds it */
    bool needs_refit;  /* so many boxes have moved that they are not listed */
    bp_buffer pending; /* slots, with room for all */
    bp_buffer notes;   /* for each slot, what has happened to it if it is pending, else 0 */
    uint32_t pending_count, capacity;
    uint32_t unused_updates; /* since a query read it */
} bp_layer;

static inline bool bp_layer_holds(const bp_layer *layer, bp_state state) {
    return (state & (BP_LIVE | BP_AWAKE)) == (BP_LIVE | layer->awake);
}

static inline void bp_layer_note(bp_layer *layer, uint32_t slot, uint8_t what) {
    if (!layer->is_kept) return;
    bp_atomic_store(&layer->is_current, false);
    BP_ASSERT(slot < layer->capacity);
    uint8_t *note = (uint8_t *)layer->notes.data + slot;
    if (!*note) ((uint32_t *)layer->pending.data)[layer->pending_count++] = slot;
    *note |= what;
}

static inline void bp_layer_note_all_moved(bp_layer *layer) {
    bp_atomic_store(&layer->is_current, false);
    layer->needs_refit = true;
}

/* Brings a box's image up to date, and returns it. */
BP_INLINE const bp_aabb *bp_layer_map(const bp_layer *layer, const bp_slots *slots, uint32_t slot) {
    bp_aabb *image = (bp_aabb *)slots->images.data + slot;
    *image = bp_map_box(layer->mapping, &bp_given_double_boxes(slots)[slot]);
    return image;
}

/* Moves a box in the tree at once, if queries are reading that between edits. Returns whether it did. */
BP_INLINE bool bp_layer_move_now(bp_layer *layer, const bp_slots *slots, uint32_t slot, const void *box, bool doubles) {
    if (!bp_atomic_load(&layer->is_current) || !bp_tree_try_move(&layer->tree, bp_tree_places(&layer->tree)[slot],
                                                                 doubles ? bp_layer_map(layer, slots, slot) : box))
        return false;
    layer->edition++;
    if (BP_UNLIKELY(bp_tree_wants_repair(&layer->tree))) bp_atomic_store(&layer->is_current, false);
    return true;
}

/* Makes room to note edits of every slot that there is room for. Failure changes nothing. */
bool bp_layer_reserve(bp_layer *layer, const bp_slots *slots);

/* Makes room in the tree too, for the boxes that the caller has reserved. */
bool bp_layer_reserve_tree(bp_layer *layer, const bp_slots *slots);

void bp_layer_give_up(bp_layer *layer);
void bp_layer_free(bp_layer *layer);

typedef enum bp_catching_up {
    BP_FOR_PROBES, /* the new boxes may stay out, and boxes that have moved within their skin may stay where they were
                    */
    BP_FOR_COMMIT, /* only the latter */
    BP_FOR_QUERIES
} bp_catching_up;

/* Without memory, the layer is given up and the result is false. */
bool bp_layer_catch_up(bp_layer *layer, const bp_slots *slots, bp_catching_up purpose, bp_buffer *scratch);

#endif
