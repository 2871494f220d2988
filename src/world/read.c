/* Reading a world's boxes, ids and exclusions. */
#include "base/float_mode.h"
#include "sort/sort.h"
#include "world/empties.h"
#include "world/state.h"

#include <stdlib.h>

static void write_doubles(const bp_slots *slots, uint32_t slot, double *row) {
    const bool doubles = slots->holds_doubles;
    const bp_double_box box =
        bp_stored_box_in_double(bp_stored_box_at(bp_given_stored_boxes(slots), slot, doubles), doubles);
    const bool is_empty = bp_slots_is_empty(slots, slot);
    for (uint32_t axis = 0; axis < slots->dimensions; axis++) {
        row[axis] = is_empty ? NAN : box.min[axis];
        row[slots->dimensions + axis] = is_empty ? NAN : box.max[axis];
    }
}

/* Any of the outputs may be NULL. */
static BP_NOINLINE bp_status get(const bp_slots *slots, const uint32_t *ids, size_t count, bp_aabb *floats,
                                 double *doubles, bp_filter *filters) {
    if (!bp_count_fits(count)) return BP_ERR_LIMIT;
    if (count > 0 && !ids) return BP_ERR_ARGUMENT;
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0; i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (slot == BP_NO_SLOT) return BP_ERR_ID;
    }
    static const bp_aabb empty = {{NAN, NAN, NAN}, {NAN, NAN, NAN}};
    for (size_t i = 0; i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (floats) floats[i] = bp_slots_is_empty(slots, slot) ? empty : bp_given_boxes(slots)[slot];
        if (doubles) write_doubles(slots, slot, doubles + i * 2 * slots->dimensions);
        if (filters) filters[i] = bp_given_filter(slots, slot);
    }
    return BP_OK;
}

bp_status BP_CALL bp_world_get(const bp_world *world, const uint32_t *ids, bp_aabb *boxes, bp_filter *filters,
                               size_t count) {
    if (!world || (boxes && world->slots.holds_doubles)) return BP_ERR_ARGUMENT;
    return get(&world->slots, ids, count, boxes, NULL, filters);
}

bp_status BP_CALL bp_world_get_boxes(const bp_world *world, const uint32_t *ids, double *boxes, bp_filter *filters,
                                     size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bp_status status = get(&world->slots, ids, count, NULL, boxes, filters);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_ids(const bp_world *world, uint32_t *ids, size_t capacity, size_t *count) {
    if (!world || !count || (capacity > 0 && !ids)) return BP_ERR_ARGUMENT;
    const bp_slots *slots = &world->slots;
    *count = slots->live_count;
    if (*count > capacity) return BP_ERR_LIMIT;
    for (size_t slot = 0, listed = 0; listed < *count; slot++)
        if (bp_live_ids(slots)[slot] != BP_UNUSED_ID) ids[listed++] = bp_live_ids(slots)[slot];
    bp_sort_ids(ids, *count);
    return BP_OK;
}

static int compare_pairs(const void *a, const void *b) {
    const uint64_t first = bp_pair_key(*(const bp_pair *)a);
    const uint64_t second = bp_pair_key(*(const bp_pair *)b);
    return (first > second) - (first < second);
}

bp_status BP_CALL bp_world_exclusions(const bp_world *world, bp_pair *pairs, size_t capacity, size_t *count) {
    if (!world || !count || (capacity > 0 && !pairs)) return BP_ERR_ARGUMENT;
    *count = bp_rules_list_exclusions(&world->rules, &world->slots, BP_NOW, NULL);
    if (*count > capacity) return BP_ERR_LIMIT;
    if (*count == 0) return BP_OK;
    bp_rules_list_exclusions(&world->rules, &world->slots, BP_NOW, pairs);
    bp_slots_name_pairs(&world->slots, pairs, *count, pairs);
    qsort(pairs, *count, sizeof *pairs, compare_pairs);
    return BP_OK;
}
