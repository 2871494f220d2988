/* A world's life, its kernel, and what can be read of it. */
#include "sort/sort.h"
#include "world/probing.h"

#include <stdlib.h>

bp_status BP_CALL bp_world_create(const bp_config *config, bp_world **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_world *world = *out = bp_object_create(config, sizeof *world, &status);
    if (!world) return status;
    bp_heap *heap = world->slots.heap = &world->context.heap;
    if (!bp_index_init(&world->index, &world->slots)) {
        bp_object_destroy(&world->context, sizeof *world);
        *out = NULL;
        return BP_ERR_MEMORY;
    }
    bp_search_init(&world->search, &world->context);
    world->known.list.heap = world->changes.ended.heap = world->changes.begun.heap = world->sorted.list.heap = heap;
    return BP_OK;
}

void BP_CALL bp_world_destroy(bp_world *world) {
    if (!world) return;
    bp_heap *heap = &world->context.heap;
    bp_search_trim(&world->search);
    bp_index_destroy(&world->index);
    bp_slots_free(&world->slots);
    bp_rules_free(&world->rules, heap);
    bp_calm_free(&world->calm, heap);
    bp_probers_free(&world->probers, heap);
    bp_pair_list_free(&world->known.list);
    bp_pair_list_free(&world->changes.ended);
    bp_pair_list_free(&world->changes.begun);
    bp_pair_list_free(&world->sorted.list);
    bp_buffer_free(heap, &world->scratch);
    bp_object_destroy(&world->context, sizeof *world);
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
    return world ? bp_pair_list_span(&world->changes.ended) : (bp_pair_span){NULL, 0};
}

bp_pair_span BP_CALL bp_world_begun(const bp_world *world) {
    return world ? bp_pair_list_span(&world->changes.begun) : (bp_pair_span){NULL, 0};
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
        if (boxes) boxes[i] = bp_given_boxes(slots)[slot];
        if (filters) filters[i] = *bp_filter_at(bp_filters(slots, BP_NOW), slot);
    }
    return BP_OK;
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
    *count = bp_rules_list_exclusions(&world->rules, &world->slots, NULL);
    if (*count > capacity) return BP_ERR_LIMIT;
    if (*count == 0) return BP_OK;
    bp_rules_list_exclusions(&world->rules, &world->slots, pairs);
    bp_slots_name_pairs(&world->slots, pairs, *count, pairs);
    qsort(pairs, *count, sizeof *pairs, compare_pairs);
    return BP_OK;
}
