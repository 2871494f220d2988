/* Adding, refiltering, removing and excluding. Each batch is checked whole before any of it takes effect. */
#include "base/float_mode.h"
#include "world/failures.h"
#include "world/padding.h"

static bp_status check_filter(bp_world *world, const bp_filter *filters, size_t index) {
    if (bp_filter_is_valid(bp_filter_at(filters, index))) return BP_OK;
    return bp_fail_at(&world->context, BP_ERR_ARGUMENT, BP_BAD_FILTER_MESSAGE, index);
}

static bool differs_from_slot(const bp_slots *slots, uint32_t slot, const bp_filter *filter) {
    return !bp_filters_equal(filter, bp_filter_at(bp_filters(slots, BP_NOW), slot));
}

static void remove_slot(bp_world *world, uint32_t slot) {
    bp_slots_keep_old_boxes(&world->slots, &world->context);
    bp_index_withdraw(&world->index, slot);
    bp_slots_remove(&world->slots, slot);
}

/* ---- Adding ---- */

static bool reserve_filters(bp_slots *slots, const uint32_t *ids, const bp_filter *filters, size_t count) {
    for (size_t i = 0; filters && !slots->filters.data && i < count; i++)
        if (!bp_filters_equal(&filters[i], &bp_default_filter) && !bp_slots_enable_filters(slots)) return false;
    for (size_t i = 0; slots->filters.data && !slots->old_filters.data && bp_slots_any_removed(slots) && i < count; i++)
        if (bp_slots_would_revive(slots, ids[i]) && differs_from_slot(slots, ids[i], bp_filter_at(filters, i)))
            return bp_slots_enable_old_filters(slots);
    return true;
}

static bp_status check_addition(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, const bp_filter *filters,
                                size_t index) {
    bp_context *context = &world->context;
    if (ids[index] == BP_UNUSED_ID) return bp_fail_at(context, BP_ERR_ID, "the id UINT32_MAX is reserved", index);
    if (bp_slots_find(&world->slots, ids[index], BP_NO_SLOT) != BP_NO_SLOT)
        return bp_fail_at(context, BP_ERR_ID, "an id is live already, or is in the batch twice", index);
    if (!bp_wide_is_valid(bp_wide_load(&boxes[index]))) return bp_fail_box(world, boxes, index);
    return check_filter(world, filters, index);
}

static void add_slot(bp_world *world, uint32_t id, const bp_aabb *box, const bp_filter *filter) {
    const uint32_t slot = bp_slots_add(&world->slots, id, box, filter);
    if (bp_slots_have_skin(&world->slots)) {
        const bp_aabb padded = bp_padded(&world->padding, box);
        bp_slots_set_box(&world->slots, slot, &padded);
    }
    bp_index_enter(&world->index, slot);
}

static BP_NOINLINE bp_status add_boxes(bp_world *world, const uint32_t *ids, const bp_aabb *boxes,
                                       const bp_filter *filters, size_t count) {
    bp_slots *slots = &world->slots;
    bp_slots_keep_old_boxes(slots, &world->context);
    if (!bp_slots_reserve_ids(slots, ids, count) || !reserve_filters(slots, ids, filters, count) ||
        !bp_index_follow_slots(&world->index))
        return bp_fail_memory(&world->context);

    /* Only adding reveals an id that is in the batch twice, so this batch is undone rather than checked first. */
    for (size_t i = 0; i < count; i++) {
        bp_slots_prefetch_ids(slots, ids + i, count - i);
        const bp_status status = check_addition(world, ids, boxes, filters, i);
        if (status != BP_OK) {
            while (i-- > 0) remove_slot(world, bp_slots_find(slots, ids[i], BP_NO_SLOT));
            return status;
        }
        add_slot(world, ids[i], &boxes[i], bp_filter_at(filters, i));
    }
    return BP_OK;
}

bp_status BP_CALL bp_world_add(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, const bp_filter *filters,
                               size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_status status = bp_check_batch(&world->context, count, ids && boxes);
    if (status != BP_OK || count == 0) return status;
    const bool switched = bp_mode_enter();
    status = add_boxes(world, ids, boxes, filters, count);
    bp_mode_leave(switched);
    return status;
}

/* ---- Refiltering ---- */

bp_status BP_CALL bp_world_set_filters(bp_world *world, const uint32_t *ids, const bp_filter *filters, size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_status status = bp_check_batch(&world->context, count, ids);
    bp_slots *slots = &world->slots;
    uint32_t slot = BP_NO_SLOT;
    bp_state changing = 0; /* the states of the slots that change */
    for (size_t i = 0; status == BP_OK && i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (slot == BP_NO_SLOT) return bp_fail_unknown_id(world, i);
        status = check_filter(world, filters, i);
        if (differs_from_slot(slots, slot, bp_filter_at(filters, i))) changing |= bp_states(slots)[slot];
    }
    if (status != BP_OK || !changing) return status;
    if (!(changing & BP_EXISTED ? bp_slots_enable_old_filters(slots) : bp_slots_enable_filters(slots)))
        return bp_fail_memory(&world->context);
    for (size_t i = 0; i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (!differs_from_slot(slots, slot, bp_filter_at(filters, i))) continue;
        bp_index_withdraw(&world->index, slot);
        bp_slots_set_filter(slots, slot, bp_filter_at(filters, i));
        bp_index_enter(&world->index, slot);
    }
    return BP_OK;
}

/* ---- Removing ---- */

bp_status BP_CALL bp_world_remove(bp_world *world, const uint32_t *ids, size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_status status = bp_check_batch(&world->context, count, ids);
    bp_slots *slots = &world->slots;
    uint32_t slot = BP_NO_SLOT;
    size_t marked = 0;
    while (status == BP_OK && marked < count) {
        bp_slots_prefetch_ids(slots, ids + marked, count - marked);
        slot = bp_slots_find(slots, ids[marked], slot);
        if (slot == BP_NO_SLOT) {
            status = bp_fail_unknown_id(world, marked);
        } else if (bp_states(slots)[slot] & BP_MARKED) {
            status = bp_fail_at(&world->context, BP_ERR_ID, "an id is in the batch twice", marked);
        } else {
            bp_slots_set_flag(slots, slot, BP_MARKED, true);
            marked++;
        }
    }
    for (size_t i = 0; i < marked; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        bp_slots_set_flag(slots, slot, BP_MARKED, false);
        if (status == BP_OK) remove_slot(world, slot);
    }
    return status;
}

bp_status BP_CALL bp_world_clear(bp_world *world) {
    if (!world) return BP_ERR_ARGUMENT;
    for (int layer = 0; layer < BP_LAYERS; layer++) bp_layer_give_up(&world->index.layers[layer]);
    for (uint32_t slot = 0; slot < world->slots.count; slot++)
        if (bp_states(&world->slots)[slot] & BP_LIVE) remove_slot(world, slot);
    return BP_OK;
}

/* ---- Excluding ---- */

static bp_pair slots_of(const bp_world *world, bp_pair ids) {
    return (bp_pair){bp_slots_find(&world->slots, ids.a, BP_NO_SLOT), bp_slots_find(&world->slots, ids.b, BP_NO_SLOT)};
}

static bp_status set_excluded(bp_world *world, const bp_pair *pairs, size_t count, bool excluded) {
    if (!world) return BP_ERR_ARGUMENT;
    const bp_status status = bp_check_batch(&world->context, count, pairs);
    if (status != BP_OK) return status;
    size_t changes = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = slots_of(world, pairs[i]);
        if (pair.a == BP_NO_SLOT || pair.b == BP_NO_SLOT) return bp_fail_unknown_id(world, i);
        if (pair.a == pair.b) return bp_fail_at(&world->context, BP_ERR_ARGUMENT, "a pair has the same id twice", i);
        changes += bp_rules_is_excluded(&world->rules, &world->slots, pair, BP_NOW) != excluded;
    }
    if (changes == 0) return BP_OK;
    if (excluded && !bp_rules_reserve_exclusions(&world->rules, &world->slots, changes))
        return bp_fail_memory(&world->context);
    for (size_t i = 0; i < count; i++)
        bp_rules_set_excluded(&world->rules, &world->slots, slots_of(world, pairs[i]), excluded);
    return BP_OK;
}

bp_status BP_CALL bp_world_exclude(bp_world *world, const bp_pair *pairs, size_t count) {
    return set_excluded(world, pairs, count, true);
}

bp_status BP_CALL bp_world_allow(bp_world *world, const bp_pair *pairs, size_t count) {
    return set_excluded(world, pairs, count, false);
}
