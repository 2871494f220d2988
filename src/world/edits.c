/* Adding, refiltering, removing and excluding. Each batch is checked whole before any of it takes effect. */
#include "base/float_mode.h"
#include "world/empties.h"
#include "world/failures.h"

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

static bp_status check_addition(bp_world *world, uint32_t id, const bp_box_rows *rows, size_t index, bool is_valid) {
    bp_context *context = &world->context;
    if (id == BP_UNUSED_ID) return bp_fail_at(context, BP_ERR_ID, "the id UINT32_MAX is reserved", index);
    if (bp_slots_find(&world->slots, id, BP_NO_SLOT) != BP_NO_SLOT)
        return bp_fail_at(context, BP_ERR_ID, "an id is live already, or is in the batch twice", index);
    if (!is_valid && !rows->may_be_empty) return bp_fail_row(context, rows, index);
    return check_filter(world, rows->filters, index);
}

static uint32_t add_slot(bp_world *world, uint32_t id, const void *box, const bp_filter *filter) {
    const uint32_t slot = bp_slots_add(&world->slots, id, box, filter);
    if (bp_slots_have_skin(&world->slots)) {
        bp_stored_box padded;
        bp_pad(&world->padding, box, world->slots.holds_doubles, &padded);
        bp_slots_set_box(&world->slots, slot, &padded, world->slots.holds_doubles);
    }
    bp_index_enter(&world->index, slot);
    return slot;
}

static size_t first_row_where(const bp_box_rows *rows, bool is_valid, bool doubles) {
    size_t row = 0;
    while (row < rows->count && bp_row_is_valid(rows, row, doubles) != is_valid) row++;
    return row;
}

/* An empty box is put where a neighbour in the batch is, so that it does not stretch the trees. */
static void add_empty(bp_world *world, uint32_t id, const bp_box_rows *rows, size_t row, size_t valid_row) {
    bp_stored_box spare = {.doubles = {{0}, {0}}};
    const void *box =
        valid_row < rows->count ? bp_row_as_stored(rows, valid_row, world->slots.holds_doubles, &spare) : &spare;
    bp_slots_set_empty(&world->slots, add_slot(world, id, box, &bp_filter_of_nothing),
                       bp_filter_at(rows->filters, row));
}

static BP_NOINLINE bp_status add_rows(bp_world *world, const uint32_t *ids, const bp_box_rows *rows) {
    bp_slots *slots = &world->slots;
    const bool doubles = slots->holds_doubles;
    const size_t count = rows->count;
    const bool any_empty = rows->may_be_empty && first_row_where(rows, false, doubles) < count;
    bp_slots_keep_old_boxes(slots, &world->context);
    if (!bp_slots_reserve_ids(slots, ids, count) || !reserve_filters(slots, ids, rows->filters, count) ||
        (any_empty && !bp_slots_enable_empties(slots)) || !bp_index_follow_slots(&world->index))
        return bp_fail_memory(&world->context);

    /* Only adding reveals an id that is in the batch twice, so this batch is undone rather than checked first. */
    size_t valid_row = any_empty ? first_row_where(rows, true, doubles) : 0;
    for (size_t i = 0; i < count; i++) {
        bp_slots_prefetch_ids(slots, ids + i, count - i);
        const bool is_valid = bp_row_is_valid(rows, i, doubles);
        const bp_status status = check_addition(world, ids[i], rows, i, is_valid);
        if (status != BP_OK) {
            while (i-- > 0) remove_slot(world, bp_slots_find(slots, ids[i], BP_NO_SLOT));
            return status;
        }
        bp_stored_box spare;
        if (is_valid) {
            add_slot(world, ids[i], bp_row_as_stored(rows, i, doubles, &spare), bp_filter_at(rows->filters, i));
            valid_row = i;
        } else {
            add_empty(world, ids[i], rows, i, valid_row);
        }
    }
    if (doubles) bp_index_heed_rows(&world->index, rows);
    return BP_OK;
}

static bp_status add_in_default_mode(bp_world *world, const uint32_t *ids, const bp_box_rows *rows) {
    if (rows->count == 0) return BP_OK;
    const bool switched = bp_mode_enter();
    const bp_status status = add_rows(world, ids, rows);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_add(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, const bp_filter *filters,
                               size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_box_rows rows;
    const bp_status status = bp_box_rows_of_aabbs(&world->context, &world->slots, ids, boxes, count, &rows);
    rows.filters = filters;
    return status != BP_OK ? status : add_in_default_mode(world, ids, &rows);
}

bp_status BP_CALL bp_world_add_boxes(bp_world *world, const uint32_t *ids, const bp_box_array *boxes) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_box_rows rows;
    const bp_status status = bp_box_rows_of_array(&world->context, &world->slots, ids, boxes, &rows);
    return status != BP_OK ? status : add_in_default_mode(world, ids, &rows);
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
        if (bp_slots_is_empty(slots, slot) || differs_from_slot(slots, slot, bp_filter_at(filters, i)))
            changing |= bp_states(slots)[slot];
    }
    if (status != BP_OK || !changing) return status;
    if (!(changing & BP_EXISTED ? bp_slots_enable_old_filters(slots) : bp_slots_enable_filters(slots)))
        return bp_fail_memory(&world->context);
    for (size_t i = 0; i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (bp_slots_is_empty(slots, slot))
            bp_slots_set_empty(slots, slot, bp_filter_at(filters, i));
        else
            bp_refilter(slots, &world->index, slot, bp_filter_at(filters, i));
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
