#include "world/validate.h"

#include "world/state.h"

#ifdef BP_CHECKED

/* Of two boxes of the given size. */
static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

static bp_double_box box_in(const bp_slots *slots, void *boxes, uint32_t slot) {
    return bp_stored_box_in_double(bp_stored_box_at(boxes, slot, slots->holds_doubles), slots->holds_doubles);
}

/* A box as a tree would hold it. */
static bp_aabb entry_for(const bp_world *world, void *boxes, uint32_t slot) {
    if (!world->slots.holds_doubles) return ((const bp_aabb *)boxes)[slot];
    return bp_map_box(bp_index_mapping(&world->index), (const bp_double_box *)boxes + slot);
}

static uint32_t count_with(const bp_slots *slots, bp_state any_of) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < slots->count; slot++) count += (bp_states(slots)[slot] & any_of) != 0;
    return count;
}

static void validate_list(const bp_slots *slots, const uint32_t *list, uint32_t count, bp_state flag) {
    BP_ASSERT(count == count_with(slots, flag));
    for (uint32_t i = 0; i < count; i++) BP_ASSERT(list[i] < slots->count && (bp_states(slots)[list[i]] & flag));
}

static void validate_slot(const bp_world *world, uint32_t slot) {
    const bp_slots *slots = &world->slots;
    const bp_state state = bp_states(slots)[slot];
    const bool live = state & BP_LIVE;
    const bool existed = state & BP_EXISTED;
    BP_ASSERT(!(state & BP_MARKED));
    BP_ASSERT(live == (bp_live_ids(slots)[slot] != BP_UNUSED_ID));
    BP_ASSERT(!(state & BP_NEW_RULES) || slots->any_new_rules);
    BP_ASSERT(!(state & BP_REBORN) || (existed && (state & BP_NEW_RULES)));
    if (!live && !existed) return;

    const bp_double_box box = box_in(slots, bp_stored_boxes(slots, BP_NOW), slot);
    const bp_double_box old_box = box_in(slots, bp_stored_boxes(slots, BP_THEN), slot);
    BP_ASSERT(live == bp_double_box_is_valid(&box) && existed == bp_double_box_is_valid(&old_box));
    BP_ASSERT((state & BP_EDITED) ||
              (live && existed && same_bits(&box, &old_box, sizeof box) && !(state & BP_NEW_RULES)));
    BP_ASSERT(!slots->old_filters.data || (state & BP_NEW_RULES) ||
              bp_filters_equal((const bp_filter *)slots->old_filters.data + slot, &bp_filters(slots, BP_NOW)[slot]));
    if (!live) return;
    BP_ASSERT(bp_slots_find(slots, bp_ids(slots)[slot], BP_NO_SLOT) == slot);
    BP_ASSERT(slots->renamed || bp_ids(slots)[slot] == slot);
    const bp_double_box given = box_in(slots, bp_given_stored_boxes(slots), slot);
    BP_ASSERT(bp_double_box_contains(&box, &given));
    BP_ASSERT(!bp_slots_is_empty(slots, slot) || bp_filters(slots, BP_NOW)[slot].category == 0);
}

static void validate_membership(const bp_world *world, const bp_layer *layer, uint32_t slot) {
    const bp_slots *slots = &world->slots;
    const uint8_t note = ((const uint8_t *)layer->notes.data)[slot];
    if (note & BP_BOX_CHANGED) return;
    if (!bp_layer_holds(layer, bp_states(slots)[slot])) {
        BP_ASSERT(note == 0 && bp_tree_place(&layer->tree, slot) == BP_NOWHERE);
        return;
    }
    const bp_aabb entry = bp_tree_validate_entry(&layer->tree, slot, bp_filter_at(bp_filters(slots, BP_NOW), slot));
    const bp_aabb present = entry_for(world, bp_given_stored_boxes(slots), slot);
    if (note || same_bits(&entry, &present, sizeof entry)) return;
    const bp_aabb padded = entry_for(world, bp_stored_boxes(slots, BP_NOW), slot);
    BP_ASSERT(layer->needs_refit);
    BP_ASSERT(layer->awake ||
              (bp_slots_have_skin(slots) && bp_wide_contains(bp_wide_load(&padded), bp_wide_load(&entry))));
}

static void validate_layer(const bp_world *world, const bp_layer *layer) {
    const bp_slots *slots = &world->slots;
    bp_census census = {0};
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        if (bp_layer_holds(layer, bp_states(slots)[slot]))
            bp_census_join(&census, bp_index_category_of(&world->index, slot));
        if (layer->is_kept) validate_membership(world, layer, slot);
    }
    BP_ASSERT(memcmp(&census, &layer->census, sizeof census) == 0);
    BP_ASSERT(layer->is_kept || (layer->tree.box_count == 0 && layer->pending_count == 0));
    BP_ASSERT(!bp_atomic_load(&layer->is_current) ||
              (layer->is_kept && layer->pending_count == 0 && !layer->needs_refit));
    bp_tree_validate(&layer->tree);
}

void bp_world_validate(const bp_world *world) {
    const bp_slots *slots = &world->slots;
    BP_ASSERT(slots->count <= slots->capacity);
    BP_ASSERT(slots->live_count == count_with(slots, BP_LIVE));
    BP_ASSERT(slots->existed_count == count_with(slots, BP_EXISTED));
    BP_ASSERT(slots->free_count == slots->count - count_with(slots, BP_LIVE | BP_EXISTED));
    BP_ASSERT(slots->new_count == slots->count - slots->free_count - slots->existed_count);
    BP_ASSERT(bp_slots_have_skin(slots) == (world->padding.skin > 0));
    BP_ASSERT(!world->candidates.are_pairs || world->candidates.list.count <= world->pair_count);
    validate_list(slots, bp_edited(slots), slots->edited_count, BP_EDITED);
    validate_list(slots, bp_awake(slots), slots->awake_count, BP_AWAKE);
    for (uint32_t slot = 0; slot < slots->count; slot++) validate_slot(world, slot);
    for (int layer = 0; layer < BP_LAYERS; layer++) validate_layer(world, &world->index.layers[layer]);
}

#endif
