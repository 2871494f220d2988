#include "world/index.h"

static bp_index *as_mutable(const bp_index *index) { return (bp_index *)index; }

bool bp_index_init(bp_index *index, const bp_slots *slots) {
    index->slots = slots;
    index->layers[BP_RESTING].tree.heap = index->layers[BP_MOVING].tree.heap = slots->heap;
    index->layers[BP_MOVING].awake = BP_AWAKE;
    index->remapper.fit.mapping = BP_IDENTITY_MAPPING;
    index->layers[BP_RESTING].mapping = index->layers[BP_MOVING].mapping = bp_index_mapping(index);
    return bp_mutex_init(&index->lock);
}

void bp_index_release(bp_index *index) {
    bp_heap *heap = index->slots->heap;
    while (index->spare_blocks) {
        bp_spare_block *block = index->spare_blocks;
        index->spare_blocks = block->next;
        bp_buffer_free(heap, &block->buffer);
        bp_release(heap, block, 1, sizeof *block);
    }
    for (int layer = 0; layer < BP_LAYERS; layer++) bp_layer_free(&index->layers[layer]);
    bp_buffer_free(heap, &index->scratch);
}

void bp_index_destroy(bp_index *index) {
    bp_index_release(index);
    bp_buffer_free(index->slots->heap, &index->remapper.axes);
    bp_mutex_destroy(&index->lock);
}

bool bp_index_rebuild(bp_index *index) {
    const bool built = bp_layer_catch_up(&index->layers[BP_RESTING], index->slots, BP_FOR_COMMIT, &index->scratch);
    bp_buffer_free(index->slots->heap, &index->scratch);
    return built;
}

void bp_index_review_mapping(bp_index *index, const bp_box_rows *rows) {
    if (!bp_remapper_review(&index->remapper, index->slots, rows)) return;
    for (int layer = 0; layer < BP_LAYERS; layer++) bp_layer_give_up(&index->layers[layer]);
}

bool bp_index_follow_slots(bp_index *index) {
    for (bp_layer *layer = index->layers; layer < index->layers + BP_LAYERS; layer++)
        if (layer->is_kept && !bp_layer_reserve(layer, index->slots)) return false;
    return true;
}

bool bp_index_reserve(bp_index *index) {
    bp_layer *moving = &index->layers[BP_MOVING];
    return bp_layer_reserve_tree(&index->layers[BP_RESTING], index->slots) &&
           (!moving->is_kept || bp_layer_reserve_tree(moving, index->slots));
}

/* ---- Updates ---- */

bool bp_index_ready_resting(bp_index *index, bp_catching_up purpose) {
    return bp_layer_catch_up(&index->layers[BP_RESTING], index->slots, purpose, &index->scratch);
}

void bp_index_commit(bp_index *index) {
    bp_layer *moving = &index->layers[BP_MOVING];
    if (moving->is_kept && bp_tree_is_forsaken(++moving->unused_updates)) bp_layer_give_up(moving);
    /* Until a query comes, moves are cheaper to take in together. */
    for (int layer = 0; layer < BP_LAYERS; layer++) bp_atomic_store(&index->layers[layer].is_current, false);
}

bool bp_index_prepare_renumbering(bp_index *index, uint32_t slot_count) {
    bp_layer_give_up(&index->layers[BP_MOVING]);
    bp_tree *resting = &index->layers[BP_RESTING].tree;
    return resting->box_count == 0 || bp_tree_cover_slots(resting, slot_count);
}

void bp_index_renumber(bp_index *index, const uint32_t *new_slots) {
    BP_ASSERT(index->layers[BP_RESTING].pending_count == 0);
    for (int layer = 0; layer < BP_LAYERS; layer++)
        bp_tree_renumber(&index->layers[layer].tree, new_slots, index->slots->count);
}

void bp_index_end_load(bp_index *index) {
    if (bp_scratch_is_oversized(index->scratch.bytes)) bp_buffer_free(index->slots->heap, &index->scratch);
}

/* ---- Queries ---- */

bool bp_index_make_current(const bp_index *index, const bp_layer *layer) {
    bp_index *owner = as_mutable(index);
    bp_layer *own = &owner->layers[layer - index->layers];
    BP_ASSERT(layer->census.count > 0);
    bp_mutex_lock(&owner->lock);
    bool is_current = bp_atomic_load(&own->is_current);
    if (!is_current && bp_layer_catch_up(own, index->slots, BP_FOR_QUERIES, &owner->scratch)) {
        own->common_categories = bp_census_common(&own->census);
        own->unused_updates = 0;
        own->edition++;
        is_current = true;
        bp_atomic_store(&own->is_current, true);
    }
    bp_mutex_unlock(&owner->lock);
    return is_current;
}

bp_spare_block *bp_index_borrow(const bp_index *index, bp_spare_block *block, size_t count, size_t element_size,
                                size_t kept) {
    bp_index *owner = as_mutable(index);
    if (!block) {
        bp_mutex_lock(&owner->lock);
        block = owner->spare_blocks;
        if (block) owner->spare_blocks = block->next;
        bp_mutex_unlock(&owner->lock);
    }
    if (!block) {
        block = bp_allocate(index->slots->heap, 1, sizeof *block);
        if (!block) return NULL;
        *block = (bp_spare_block){0};
    }
    if (bp_buffer_reserve(index->slots->heap, &block->buffer, count, element_size, kept)) return block;
    bp_index_give_back(index, block);
    return NULL;
}

void bp_index_give_back(const bp_index *index, bp_spare_block *block) {
    bp_index *owner = as_mutable(index);
    bp_mutex_lock(&owner->lock);
    block->next = owner->spare_blocks;
    owner->spare_blocks = block;
    bp_mutex_unlock(&owner->lock);
}
