/* A world's life, its kernel, and its counts. */
#include "base/float_mode.h"
#include "world/state.h"

bp_status BP_CALL bp_world_create(const bp_config *config, bp_world **out) {
    return bp_world_create_typed(config, BP_FLOAT, BP_AXES, out);
}

bp_status BP_CALL bp_world_create_typed(const bp_config *config, uint32_t type, uint32_t dimensions, bp_world **out) {
    if (!out) return BP_ERR_ARGUMENT;
    *out = NULL;
    if ((type != BP_FLOAT && type != BP_DOUBLE) || (dimensions != 2 && dimensions != 3)) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_world *world = *out = bp_object_create(config, sizeof *world, &status);
    if (!world) return status;
    bp_heap *heap = world->slots.heap = &world->context.heap;
    world->slots.holds_doubles = type == BP_DOUBLE;
    world->slots.dimensions = dimensions;
    if (!bp_index_init(&world->index, &world->slots)) {
        bp_object_destroy(&world->context, sizeof *world);
        *out = NULL;
        return BP_ERR_MEMORY;
    }
    bp_search_init(&world->search, &world->context);
    world->candidates.list.heap = world->changes.ended.heap = world->changes.begun.heap = world->sorted.list.heap =
        heap;
    return BP_OK;
}

void BP_CALL bp_world_destroy(bp_world *world) {
    if (!world) return;
    bp_heap *heap = &world->context.heap;
    bp_search_trim(&world->search);
    bp_index_destroy(&world->index);
    bp_slots_free(&world->slots);
    bp_rules_free(&world->rules, heap);
    bp_hidden_skin_free(&world->hidden_skin, heap);
    bp_zones_free(&world->zones, heap);
    bp_probers_free(&world->probers, heap);
    bp_pair_list_free(&world->candidates.list);
    bp_pair_list_free(&world->changes.ended);
    bp_pair_list_free(&world->changes.begun);
    bp_pair_list_free(&world->sorted.list);
    bp_buffer_free(heap, &world->scratch);
    bp_object_destroy(&world->context, sizeof *world);
}

bp_status BP_CALL bp_world_cap_kernel(bp_world *world, int32_t kernel) {
    return world ? bp_search_cap_kernel(&world->search, kernel) : BP_ERR_ARGUMENT;
}

static BP_NOINLINE bool open_layers(const bp_index *index) {
    for (const bp_layer *layer = index->layers; layer < index->layers + BP_LAYERS; layer++)
        if (layer->census.categories && !bp_index_open(index, layer)) return false;
    return true;
}

bp_status BP_CALL bp_world_prepare_queries(const bp_world *world) {
    if (!world) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bool is_open = open_layers(&world->index);
    bp_mode_leave(switched);
    return is_open ? BP_OK : BP_ERR_MEMORY;
}

uint32_t BP_CALL bp_world_type(const bp_world *world) {
    return world && world->slots.holds_doubles ? BP_DOUBLE : BP_FLOAT;
}
uint32_t BP_CALL bp_world_dimensions(const bp_world *world) { return world ? world->slots.dimensions : 0; }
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
