/* A world's two layers, which together hold every live box once. Updates keep the resting one up to date, since they
 * probe it. The moving one costs nothing until a query can see a box in it. */
#ifndef BP_WORLD_INDEX_H
#define BP_WORLD_INDEX_H

#include "base/thread.h"
#include "world/layer.h"
#include "world/remap.h"

enum { BP_RESTING, BP_MOVING, BP_LAYERS };

/* A block for a query that outgrows the stack. The index keeps it for the next such query. */
typedef struct bp_spare_block {
    struct bp_spare_block *next;
    bp_buffer buffer;
} bp_spare_block;

/* Queries take the world as const. This is the one part that they change, and the lock guards it. */
typedef struct bp_index {
    bp_layer layers[BP_LAYERS];
    const bp_slots *slots;
    bp_remapper remapper; /* only edits change it */
    bp_mutex lock;
    bp_buffer scratch;
    bp_spare_block *spare_blocks;
} bp_index;

bool bp_index_init(bp_index *index, const bp_slots *slots);
void bp_index_destroy(bp_index *index);

/* From a world's doubles to the floats of both trees. It changes only in an edit, which then gives up the trees. */
static inline const bp_mapping *bp_index_mapping(const bp_index *index) { return &index->remapper.fit.mapping; }
static inline uint32_t bp_index_mapping_edition(const bp_index *index) { return index->remapper.edition; }

/* ---- For edits ---- */

void bp_index_review_mapping(bp_index *index, const bp_box_rows *rows);

/* Call after adding or moving boxes in a world of doubles. */
BP_INLINE void bp_index_heed_rows(bp_index *index, const bp_box_rows *rows) {
    if (rows->count <= index->remapper.until_trial)
        index->remapper.until_trial -= rows->count;
    else
        bp_index_review_mapping(index, rows);
}

static inline bp_layer *bp_index_layer_of(bp_index *index, uint32_t slot) {
    return &index->layers[bp_states(index->slots)[slot] & BP_AWAKE ? BP_MOVING : BP_RESTING];
}

static inline uint64_t bp_index_category_of(const bp_index *index, uint32_t slot) {
    return bp_filter_at(bp_filters(index->slots, BP_NOW), slot)->category;
}

/* Call the first before a live box is removed, refiltered, woken or settled, and the second after it is added,
 * refiltered, woken or settled. */
static inline void bp_index_withdraw(bp_index *index, uint32_t slot) {
    bp_layer *layer = bp_index_layer_of(index, slot);
    bp_census_leave(&layer->census, bp_index_category_of(index, slot));
    bp_layer_note(layer, slot, BP_BOX_CHANGED);
}

static inline void bp_index_enter(bp_index *index, uint32_t slot) {
    bp_layer *layer = bp_index_layer_of(index, slot);
    bp_census_join(&layer->census, bp_index_category_of(index, slot));
    bp_layer_note(layer, slot, BP_BOX_CHANGED);
}

/* Call when the slots have made room for more. */
bool bp_index_follow_slots(bp_index *index);

/* Makes room for the boxes that the caller has reserved. */
bool bp_index_reserve(bp_index *index);

/* Gives back all memory. The layers are built by their next use, or the resting one by bp_index_rebuild. */
void bp_index_release(bp_index *index);
bool bp_index_rebuild(bp_index *index);

/* ---- For updates ---- */

bool bp_index_ready_resting(bp_index *index, bp_catching_up purpose);
void bp_index_commit(bp_index *index);

/* Gives back the scratch memory of a large build. */
void bp_index_end_load(bp_index *index);

/* Before and after bp_slots_renumber. */
bool bp_index_prepare_renumbering(bp_index *index, uint32_t slot_count);
void bp_index_renumber(bp_index *index, const uint32_t *new_slots);

/* ---- For queries. These are thread-safe. ---- */

bool bp_index_make_current(const bp_index *index, const bp_layer *layer);

/* Brings a layer that has boxes up to date, if need be. Returns false without memory. */
BP_INLINE bool bp_index_open(const bp_index *index, const bp_layer *layer) {
    return bp_atomic_load(&layer->is_current) || bp_index_make_current(index, layer);
}

/* Returns `block`, or any spare one if it is NULL, grown as bp_buffer_reserve does; or NULL, having taken it back. */
bp_spare_block *bp_index_borrow(const bp_index *index, bp_spare_block *block, size_t count, size_t element_size,
                                size_t kept);
void bp_index_give_back(const bp_index *index, bp_spare_block *block);

#endif
