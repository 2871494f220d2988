#include "world/layer.h"

#include "world/counters.h"

enum { FETCH_AHEAD = 16 };

bool bp_layer_reserve(bp_layer *layer, const bp_slots *slots) {
    if (slots->capacity <= layer->capacity) return true;
    if (!bp_buffer_reserve_tightly(slots->heap, &layer->pending, slots->capacity, sizeof(uint32_t),
                                   layer->pending_count) ||
        !bp_buffer_reserve_tightly(slots->heap, &layer->notes, slots->capacity, 1, layer->capacity))
        return false;
    memset((uint8_t *)layer->notes.data + layer->capacity, 0, slots->capacity - layer->capacity);
    layer->capacity = slots->capacity;
    return true;
}

bool bp_layer_reserve_tree(bp_layer *layer, const bp_slots *slots) {
    return bp_layer_reserve(layer, slots) &&
           (slots->reserved == 0 || bp_tree_reserve(&layer->tree, slots->reserved, slots->reserved));
}

static void forget_pending(bp_layer *layer) {
    const uint32_t *pending = layer->pending.data;
    for (uint32_t i = 0; i < layer->pending_count; i++) ((uint8_t *)layer->notes.data)[pending[i]] = 0;
    layer->pending_count = 0;
}

void bp_layer_give_up(bp_layer *layer) {
    bp_atomic_store(&layer->is_current, false);
    if (!layer->is_kept) return;
    forget_pending(layer);
    bp_tree_clear(&layer->tree);
    layer->is_kept = false;
}

void bp_layer_free(bp_layer *layer) {
    bp_atomic_store(&layer->is_current, false);
    bp_buffer_free(layer->tree.heap, &layer->pending);
    bp_buffer_free(layer->tree.heap, &layer->notes);
    bp_buffer_free(layer->tree.heap, &layer->exact_bounds);
    bp_tree_free(&layer->tree);
    layer->pending_count = layer->capacity = 0;
    layer->is_kept = false;
}

/* ---- Catching up ---- */

static void map_boxes(const bp_layer *layer, const bp_slots *slots, const uint32_t *list, uint32_t count) {
    if (!slots->holds_doubles) return;
    for (uint32_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count) {
            bp_prefetch_double_box(&bp_given_double_boxes(slots)[list[i + FETCH_AHEAD]]);
            bp_prefetch_box(&bp_tree_boxes(slots)[list[i + FETCH_AHEAD]]);
        }
        bp_layer_map(layer, slots, list[i]);
    }
}

static void map_all_boxes(const bp_layer *layer, const bp_slots *slots) {
    if (layer->awake) {
        map_boxes(layer, slots, bp_awake(slots), slots->awake_count);
        return;
    }
    for (uint32_t slot = 0; slots->holds_doubles && slot < slots->count; slot++)
        if (bp_layer_holds(layer, bp_states(slots)[slot])) bp_layer_map(layer, slots, slot);
}

static bool build(bp_layer *layer, const bp_slots *slots, const bp_tree_input *input, bp_buffer *scratch) {
    if (!bp_layer_reserve_tree(layer, slots)) return false;
    uint32_t *list = layer->pending.data;
    const uint32_t count = layer->awake ? bp_slots_pick(slots, bp_awake(slots), slots->awake_count, BP_LIVE, 0, list)
                                        : bp_slots_list(slots, BP_LIVE, BP_AWAKE, list);
    map_boxes(layer, slots, list, count);
    layer->is_kept = true;
    layer->needs_refit = false;
    return bp_tree_rebuild(&layer->tree, input, list, count, scratch);
}

/* The slots that are to be put in stay in the pending list. */
typedef struct sorted_edits {
    uint32_t *leaving, *moving;
    uint32_t leaving_count, moving_count, joining_count;
} sorted_edits;

/* `lists` has room for each pending slot: those that leave fill it from the front, and those that move from the back.
 */
static sorted_edits sort_pending(bp_layer *layer, const bp_slots *slots, uint32_t *lists) {
    uint32_t *pending = layer->pending.data;
    uint8_t *notes = layer->notes.data;
    const uint32_t count = layer->pending_count;
    sorted_edits edits = {.leaving = lists};
    BP_COUNT(bp_world_counts.slots_scanned, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = pending[i];
        if (notes[slot] == BP_BOX_MOVED) {
            lists[count - ++edits.moving_count] = slot;
        } else {
            if (bp_tree_place(&layer->tree, slot) != BP_NOWHERE) lists[edits.leaving_count++] = slot;
            if (slot < slots->count && bp_layer_holds(layer, bp_states(slots)[slot]))
                pending[edits.joining_count++] = slot;
        }
        notes[slot] = 0;
    }
    edits.moving = lists + count - edits.moving_count;
    layer->pending_count = 0;
    return edits;
}

/* Leaves the new boxes pending at the front of the list, and returns their number. */
static uint32_t hold_back_new(bp_layer *layer, const bp_slots *slots, uint32_t joining_count) {
    uint32_t *joining = layer->pending.data;
    for (uint32_t i = 0; i < joining_count; i++) {
        const uint32_t slot = joining[i];
        if (bp_states(slots)[slot] & BP_EXISTED) continue;
        joining[i] = joining[layer->pending_count];
        joining[layer->pending_count++] = slot;
        ((uint8_t *)layer->notes.data)[slot] = BP_BOX_CHANGED;
    }
    return layer->pending_count;
}

static bool patch(bp_layer *layer, const bp_slots *slots, const bp_tree_input *input, bp_catching_up purpose,
                  bp_buffer *scratch) {
    bp_tree *tree = &layer->tree;
    if (!bp_buffer_reserve(slots->heap, scratch, layer->pending_count + 1U, sizeof(uint32_t), 0)) return false;
    sorted_edits edits = sort_pending(layer, slots, scratch->data);
    uint32_t *joining = layer->pending.data;
    bp_tree_remove(tree, input, edits.leaving, edits.leaving_count);
    map_boxes(layer, slots, joining, edits.joining_count);

    bool in_shape = true;
    if (bp_refit_beats_moves(edits.moving_count, tree->box_count) ||
        (layer->needs_refit && purpose == BP_FOR_QUERIES)) {
        map_all_boxes(layer, slots);
        in_shape = bp_tree_refit(tree, input);
        layer->needs_refit = false;
    } else {
        map_boxes(layer, slots, edits.moving, edits.moving_count);
        const uint32_t strays = bp_tree_move(tree, input, edits.moving, edits.moving_count);
        memcpy(joining + edits.joining_count, edits.moving, strays * sizeof *joining);
        edits.joining_count += strays;
        bp_tree_remove(tree, input, edits.moving, strays);
    }
    const uint32_t held = purpose == BP_FOR_PROBES ? hold_back_new(layer, slots, edits.joining_count) : 0;
    return (in_shape ? bp_tree_add : bp_tree_rebuild)(tree, input, joining + held, edits.joining_count - held, scratch);
}

static bool catch_up(bp_layer *layer, const bp_slots *slots, bp_catching_up purpose, bp_buffer *scratch) {
    const bp_tree_input input = {bp_tree_boxes(slots), bp_filters(slots, BP_NOW), slots->count};
    if (!layer->is_kept) return build(layer, slots, &input, scratch);
    const bool is_behind = layer->pending_count > 0 || (layer->needs_refit && purpose == BP_FOR_QUERIES);
    if (is_behind && !patch(layer, slots, &input, purpose, scratch)) return false;
    return purpose == BP_FOR_PROBES || bp_tree_repair(&layer->tree, &input, scratch);
}

bool bp_layer_catch_up(bp_layer *layer, const bp_slots *slots, bp_catching_up purpose, bp_buffer *scratch) {
    if (layer->census.count == 0) {
        bp_layer_give_up(layer);
        return true;
    }
    if (catch_up(layer, slots, purpose, scratch)) return true;
    bp_tree_drop(&layer->tree);
    bp_layer_give_up(layer);
    return false;
}
