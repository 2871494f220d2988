/* Adding, refiltering, removing and excluding. Each batch is checked whole before any of it takes effect. */
#include "world/edits.h"

static bp_status check_filter(bp_world *world, const bp_filter *filters, size_t index) {
    if (bp_filter_is_valid(bp_filter_at(filters, index))) return BP_OK;
    return bp_fail_at(&world->context, BP_ERR_ARGUMENT, BP_BAD_FILTER_MESSAGE, index);
}

static bool all_default(const bp_filter *filters, size_t count) {
    for (size_t i = 0; filters && i < count; i++)
        if (!bp_filters_equal(&filters[i], &bp_default_filter)) return false;
    return true;
}

static bp_status check_addition(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, const bp_filter *filters,
                                size_t index) {
    bp_context *context = &world->context;
    if (ids[index] == BP_NO_ID) return bp_fail_at(context, BP_ERR_ID, "the id UINT32_MAX is reserved", index);
    if (bp_slots_look_up(&world->slots, ids[index]) != BP_NO_SLOT)
        return bp_fail_at(context, BP_ERR_ID, "an id is live already, or is in the batch twice", index);
    if (!bp_box_is_valid(&boxes[index])) return bp_fail_at(context, BP_ERR_BOX, bp_box_fault(&boxes[index]), index);
    return check_filter(world, filters, index);
}

bp_status BP_CALL bp_world_add(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, const bp_filter *filters,
                               size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_status status = bp_check_batch(&world->context, count, ids && boxes);
    if (status != BP_OK || count == 0) return status;
    bp_world_keep_old_boxes(world);
    bp_slots *slots = &world->slots;
    if (!bp_slots_reserve(slots, ids, count) || (!all_default(filters, count) && !bp_slots_enable_filters(slots)))
        return bp_fail_memory(&world->context);

    /* Only adding reveals an id that is in the batch twice, so this batch is undone rather than checked first. */
    for (size_t i = 0; i < count; i++) {
        bp_slots_prefetch_ids(slots, ids + i, count - i);
        status = check_addition(world, ids, boxes, filters, i);
        if (status != BP_OK) {
            while (i-- > 0) bp_slots_remove(slots, bp_slots_look_up(slots, ids[i]));
            return status;
        }
        bp_world_note_for_queries(world, bp_slots_add(slots, ids[i], &boxes[i], bp_filter_at(filters, i)));
    }
    return BP_OK;
}

bp_status BP_CALL bp_world_set_filters(bp_world *world, const uint32_t *ids, const bp_filter *filters, size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_status status = bp_check_batch(&world->context, count, ids);
    bp_slots *slots = &world->slots;
    uint32_t slot = BP_NO_SLOT;
    size_t changes = 0;
    for (size_t i = 0; status == BP_OK && i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (slot == BP_NO_SLOT) return bp_fail_unknown_id(world, i);
        status = check_filter(world, filters, i);
        changes += !bp_filters_equal(bp_filter_at(filters, i), bp_filter_at(bp_filters(slots), slot));
    }
    if (status != BP_OK || changes == 0) return status;
    if (!bp_rules_reserve_filters(&world->rules, slots, changes)) return bp_fail_memory(&world->context);
    for (size_t i = 0; i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (bp_rules_set_filter(&world->rules, slots, slot, bp_filter_at(filters, i))) bp_world_note_edit(world, slot);
    }
    return BP_OK;
}

static void remove_slot(bp_world *world, uint32_t slot) {
    bp_world_keep_old_boxes(world);
    bp_slots_remove(&world->slots, slot);
    bp_world_note_for_queries(world, slot);
}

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
            bp_states(slots)[slot] |= BP_MARKED;
            marked++;
        }
    }
    for (size_t i = 0; i < marked; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        bp_states(slots)[slot] &= (uint8_t)~BP_MARKED;
        if (status == BP_OK) remove_slot(world, slot);
    }
    return status;
}

bp_status BP_CALL bp_world_clear(bp_world *world) {
    if (!world) return BP_ERR_ARGUMENT;
    /* Backward, so that the slots are handed out again in order. */
    for (uint32_t slot = world->slots.count; slot-- > 0;)
        if (bp_states(&world->slots)[slot] & BP_LIVE) remove_slot(world, slot);
    return BP_OK;
}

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
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = slots_of(world, pairs[i]);
        if (bp_rules_set_excluded(&world->rules, &world->slots, pair, excluded)) bp_world_note_edit(world, pair.a);
    }
    return BP_OK;
}

bp_status BP_CALL bp_world_exclude(bp_world *world, const bp_pair *pairs, size_t count) {
    return set_excluded(world, pairs, count, true);
}

bp_status BP_CALL bp_world_allow(bp_world *world, const bp_pair *pairs, size_t count) {
    return set_excluded(world, pairs, count, false);
}
