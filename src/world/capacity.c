/* Making room ahead, and giving it back. */
#include "base/float_mode.h"
#include "base/heap_trial.h"
#include "world/renumber.h"
#include "world/sorted_pairs.h"

static bool reserve_parts(bp_world *world, size_t boxes, size_t pairs) {
    bp_pair_list *known = &world->candidates.list;
    return bp_slots_reserve(&world->slots, boxes) && bp_index_reserve(&world->index) &&
           bp_buffer_reserve_tightly(&world->context.heap, &known->buffer, pairs, sizeof(bp_pair), known->count);
}

/* Reserving only copies blocks into larger ones, so the world from before it is whole once the blocks are back. */
static bool reserve_all_or_nothing(bp_world *world, size_t boxes, size_t pairs) {
    bp_world before;
    memcpy(&before, world, sizeof before);
    bp_heap_trial trial;
    bp_heap_trial_begin(&trial, &world->context.heap);
    const bool is_reserved = reserve_parts(world, boxes, pairs);
    if (!is_reserved) memcpy(world, &before, sizeof before);
    bp_heap_trial_end(&trial, is_reserved);
    return is_reserved;
}

bp_status BP_CALL bp_world_reserve(bp_world *world, size_t boxes, size_t pairs) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_context *context = &world->context;
    const bp_status status = bp_check_batch(context, boxes, true);
    if (status != BP_OK) return status;
    if (pairs > context->max_pairs) return bp_fail_pair_limit(context);
    const uint32_t reserved_before = world->slots.reserved;
    if (!reserve_all_or_nothing(world, boxes, pairs)) return bp_fail_memory(context);
    if (world->slots.reserved > reserved_before) {
        bp_slots_touch(&world->slots);
        bp_buffer_touch(&world->index.layers[BP_RESTING].tree.nodes);
    }
    /* The sorted list may be in the caller's hands, so it grows when it is next made. */
    world->sorted.reserved = bp_max_size(world->sorted.reserved, pairs);
    return BP_OK;
}

static bool trim_list(bp_pair_list *list) {
    return bp_buffer_shrink(list->heap, &list->buffer, list->count, sizeof(bp_pair));
}

static BP_NOINLINE bool trim(bp_world *world) {
    bp_heap *heap = &world->context.heap;
    bp_slots *slots = &world->slots;
    bp_search_trim(&world->search);
    bp_hidden_skin_free(&world->hidden_skin, heap);
    bp_zones_free(&world->zones, heap);
    bp_probers_free(&world->probers, heap);
    bp_sorted_pairs_trim(&world->sorted);
    bp_index_release(&world->index);
    const bool is_dense = slots->edited_count > 0 || slots->free_count == 0 || bp_close_gaps(world, &world->scratch);
    bp_buffer_free(heap, &world->scratch);
    if (!world->candidates.are_pairs || slots->awake_count == 0) {
        bp_pair_list_free(&world->candidates.list);
        bp_candidates_forget(&world->candidates);
    }
    return is_dense && bp_slots_trim(slots) && bp_rules_trim(&world->rules, slots) &&
           trim_list(&world->candidates.list) && trim_list(&world->changes.begun) && trim_list(&world->changes.ended) &&
           bp_index_rebuild(&world->index);
}

bp_status BP_CALL bp_world_trim(bp_world *world) {
    if (!world) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bool trimmed = trim(world);
    bp_mode_leave(switched);
    return trimmed ? BP_OK : bp_fail_memory(&world->context);
}
