/* A world's life, its settings, and what its parts share. */
#include "sort/sort.h"
#include "world/state.h"

bp_status BP_CALL bp_world_create(const bp_config *config, bp_world **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_world *world = *out = bp_object_create(config, sizeof *world, &status);
    if (!world) return status;
    if (!bp_mutex_init(&world->moving.lock)) {
        bp_object_destroy(&world->context, sizeof *world);
        *out = NULL;
        return BP_ERR_MEMORY;
    }
    bp_search_init(&world->search, &world->context);
    bp_heap *heap = &world->context.heap;
    world->slots.heap = world->resting.heap = world->moving.tree.heap = heap;
    world->awake_pairs.heap = world->ended.heap = world->begun.heap = world->sorted_pairs.heap = heap;
    return BP_OK;
}

void BP_CALL bp_world_destroy(bp_world *world) {
    if (!world) return;
    bp_search_trim(&world->search);
    bp_slots_free(&world->slots);
    bp_rules_free(&world->rules, &world->context.heap);
    bp_tree_free(&world->resting);
    bp_world_free_moving_index(world);
    bp_world_free_probe_lists(world);
    bp_pair_list_free(&world->awake_pairs);
    bp_pair_list_free(&world->ended);
    bp_pair_list_free(&world->begun);
    bp_pair_list_free(&world->sorted_pairs);
    bp_buffer_free(&world->context.heap, &world->slot_list);
    bp_object_destroy(&world->context, sizeof *world);
}

bp_status BP_CALL bp_world_set_margin(bp_world *world, float margin) {
    return world ? bp_set_margin(&world->context, &world->margin, margin) : BP_ERR_ARGUMENT;
}

bp_status BP_CALL bp_world_cap_kernel(bp_world *world, int32_t kernel) {
    return world ? bp_search_cap_kernel(&world->search, kernel) : BP_ERR_ARGUMENT;
}

int32_t BP_CALL bp_world_kernel(const bp_world *world) { return world ? bp_search_kernel_id(&world->search) : 0; }
size_t BP_CALL bp_world_box_count(const bp_world *world) { return world ? world->slots.live_count : 0; }
size_t BP_CALL bp_world_pair_count(const bp_world *world) { return world ? world->pair_count : 0; }
bp_error BP_CALL bp_world_error(const bp_world *world) { return bp_context_error(world ? &world->context : NULL); }

size_t BP_CALL bp_world_memory(const bp_world *world) {
    return world ? bp_atomic_load(&world->context.heap.bytes_in_use) : 0;
}

bp_pair_span BP_CALL bp_world_ended(const bp_world *world) {
    return world ? bp_pair_list_span(&world->ended) : (bp_pair_span){NULL, 0};
}

bp_pair_span BP_CALL bp_world_begun(const bp_world *world) {
    return world ? bp_pair_list_span(&world->begun) : (bp_pair_span){NULL, 0};
}

bp_status BP_CALL bp_world_get(const bp_world *world, const uint32_t *ids, bp_aabb *boxes, bp_filter *filters,
                               size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    if (!bp_count_fits(count)) return BP_ERR_LIMIT;
    if (count > 0 && !ids) return BP_ERR_ARGUMENT;
    const bp_slots *slots = &world->slots;
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0; i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (slot == BP_NO_SLOT) return BP_ERR_ID;
    }
    for (size_t i = 0; i < count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (boxes) boxes[i] = bp_boxes(slots)[slot];
        if (filters) filters[i] = *bp_filter_at(bp_filters(slots), slot);
    }
    return BP_OK;
}

bp_status BP_CALL bp_world_ids(const bp_world *world, uint32_t *ids, size_t capacity, size_t *count) {
    if (!world || !count || (capacity > 0 && !ids)) return BP_ERR_ARGUMENT;
    const bp_slots *slots = &world->slots;
    *count = slots->live_count;
    if (*count > capacity) return BP_ERR_LIMIT;
    for (size_t slot = 0, listed = 0; listed < *count; slot++)
        if (bp_live_ids(slots)[slot] != BP_NO_ID) ids[listed++] = bp_live_ids(slots)[slot];
    bp_sort_ids(ids, *count);
    return BP_OK;
}

uint32_t *bp_world_slot_list(bp_world *world, bp_buffer *memory) {
    const bool has_room =
        bp_buffer_reserve_tightly(&world->context.heap, memory, world->slots.count, sizeof(uint32_t), 0);
    return has_room ? memory->data : NULL;
}

bool bp_world_build_tree(bp_world *world, bp_tree *tree, const bp_aabb *boxes, const uint32_t *slots, uint32_t count,
                         bp_buffer *scratch) {
    /* Boxes pass from one tree to the other in bulk, and the memory for them can follow. */
    bp_tree *other = tree == &world->resting ? &world->moving.tree : &world->resting;
    const bool other_is_unused = other == &world->resting ? other->box_count == 0 : !world->moving.can_be_patched;
    if (other_is_unused && other->nodes.bytes > tree->nodes.bytes && count > world->slots.live_count / 2) {
        bp_tree_clear(other);
        bp_buffer_swap(&tree->nodes, &other->nodes);
    }
    const bp_tree_input input = {boxes, bp_filters(&world->slots), world->slots.count};
    return bp_tree_build(tree, &input, slots, count, scratch);
}

typedef struct sieve {
    const bp_world *world;
    bp_moment moment;
} sieve;

static size_t drop_excluded(const void *user, bp_pair *pairs, size_t count) {
    const sieve *setting = user;
    return bp_rules_drop_excluded(&setting->world->rules, &setting->world->slots, setting->moment, pairs, count);
}

bp_status bp_world_search(bp_world *world, bp_moment moment, const bp_filter *filters, bp_members members,
                          bp_pair_list *out) {
    const bp_slots *slots = &world->slots;
    const bool then = moment == BP_THEN;
    const sieve setting = {world, moment};
    const bp_request request = {
        .source = {.first = {then ? bp_old_boxes(slots) : bp_boxes(slots), filters, slots->count},
                   .margin = then ? world->old_margin : world->margin,
                   .axes = BP_ALL_AXES},
        .members = members.count < slots->count ? members.ids : NULL,
        .member_count = members.count,
        .sweep_axis = BP_AXIS_AUTO,
        .sieve = world->rules.exclusions.used > 0 ? drop_excluded : NULL,
        .sieve_user = &setting,
        .out = out,
        .max_pairs = world->context.max_pairs,
    };
    return members.count < 2 ? BP_OK : bp_search_run(&world->search, &request);
}

bp_status bp_world_search_all(bp_world *world, bp_moment moment, const bp_filter *filters, bp_pair_list *out) {
    const bp_slots *slots = &world->slots;
    bp_members members = {NULL, moment == BP_NOW ? slots->live_count : slots->existed_count};
    if (members.count < slots->count) {
        uint32_t *list = bp_world_slot_list(world, &world->slot_list);
        if (!list) return bp_fail_memory(&world->context);
        bp_slots_list(slots, moment == BP_NOW ? BP_LIVE : BP_EXISTED, 0, list);
        members.ids = list;
    }
    return bp_world_search(world, moment, filters, members, out);
}
