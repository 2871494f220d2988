#include "world/view.h"

/* Past this share of the tree, patching it costs more than building it again. */
enum { PATCH_DIVISOR = 5, LEAST_PATCHES = 64 };

/* Queries take the world as const. The index is the one part that they change, and the lock guards it. */
static bp_world *as_mutable(const bp_world *world) { return (bp_world *)world; }

static bool is_moving(uint8_t state) { return (state & BP_LIVE) && (state & (BP_EDITED | BP_AWAKE)); }

static bool patch(bp_world *world) {
    bp_moving_index *moving = &world->moving;
    const bp_tree_input input = bp_world_tree_input(world);
    const uint32_t *pending = moving->pending.data;
    for (uint32_t i = 0; i < moving->pending_count; i++) {
        bp_tree_prefetch(&moving->tree, &input, pending + i, moving->pending_count - i);
        if (!is_moving(bp_states(&world->slots)[pending[i]]))
            bp_tree_remove(&moving->tree, pending[i]);
        else if (!bp_tree_put(&moving->tree, &input, pending[i]))
            return false;
    }
    return true;
}

static bool rebuild_with(bp_world *world, bp_buffer *list_memory, bp_buffer *scratch) {
    const bp_slots *slots = &world->slots;
    const uint8_t *states = bp_states(slots);
    uint32_t *list = bp_world_slot_list(world, list_memory);
    if (!list) return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < slots->edited_count; i++)
        if (states[bp_edited(slots)[i]] & BP_LIVE) list[count++] = bp_edited(slots)[i];
    for (uint32_t i = 0; i < slots->awake_count; i++)
        if (!(states[bp_awake(slots)[i]] & BP_EDITED)) list[count++] = bp_awake(slots)[i];
    return bp_world_build_tree(world, &world->moving.tree, bp_boxes(slots), list, count, scratch);
}

static bool rebuild(bp_world *world) {
    if (!world->moving.scratch_is_taken)
        return rebuild_with(world, &world->slot_list, bp_search_idle_memory(&world->search));
    bp_buffer list_memory = {0};
    bp_buffer scratch = {0};
    const bool built = rebuild_with(world, &list_memory, &scratch);
    bp_buffer_free(&world->context.heap, &list_memory);
    bp_buffer_free(&world->context.heap, &scratch);
    return built;
}

static bool refresh(bp_world *world) {
    bp_moving_index *moving = &world->moving;
    const bool done = moving->can_be_patched ? patch(world) : rebuild(world);
    moving->pending_count = 0;
    moving->pending_limit = LEAST_PATCHES + moving->tree.box_count / PATCH_DIVISOR;
    moving->can_be_patched =
        done && bp_buffer_reserve(&world->context.heap, &moving->pending, moving->pending_limit, sizeof(uint32_t), 0);
    return moving->can_be_patched;
}

static BP_NOINLINE bool make_current(bp_world *world) {
    bp_moving_index *moving = &world->moving;
    bp_mutex_lock(&moving->lock);
    const bool is_current = bp_atomic_load(&moving->is_current) || refresh(world);
    bp_atomic_store(&moving->is_current, is_current);
    bp_mutex_unlock(&moving->lock);
    return is_current;
}

static void add_layer(bp_view *view, const bp_tree *tree, const uint8_t *states) {
    const bp_node *nodes = bp_tree_nodes(tree);
    view->layers[view->layer_count++] = (bp_layer){nodes, tree->root, nodes[tree->root].level, states};
}

bool bp_view_open(bp_view *view, const bp_world *world, uint64_t mask) {
    const bp_slots *slots = &world->slots;
    view->kernel = world->search.kernel;
    view->layer_count = 0;
    view->mask = mask;
    const bp_filter_census *census = &slots->census;
    view->filters = (census->categories & ~mask) || census->any_without_category ? bp_filters(slots) : NULL;
    view->ids = slots->renamed ? bp_ids(slots) : NULL;
    if (slots->live_count == 0 || !(mask & census->categories)) return true;
    if (!bp_atomic_load(&world->moving.is_current) && !make_current(as_mutable(world))) return false;

    const bp_tree *moving = &world->moving.tree;
    const bp_tree *resting = &world->resting;
    const uint32_t at_rest = slots->live_count - moving->box_count;
    if (at_rest > 0) add_layer(view, resting, resting->box_count > at_rest ? bp_states(slots) : NULL);
    if (moving->box_count > 0) add_layer(view, moving, NULL);
    return true;
}

bp_spare_block *bp_world_borrow(const bp_world *world, bp_spare_block *block, size_t count, size_t element_size,
                                size_t kept) {
    bp_world *owner = as_mutable(world);
    bp_moving_index *moving = &owner->moving;
    if (!block) {
        bp_mutex_lock(&moving->lock);
        block = moving->spare_blocks;
        if (block) moving->spare_blocks = block->next;
        bp_mutex_unlock(&moving->lock);
    }
    if (!block) {
        block = bp_allocate(&owner->context.heap, 1, sizeof *block);
        if (!block) return NULL;
        *block = (bp_spare_block){0};
    }
    if (bp_buffer_reserve(&owner->context.heap, &block->buffer, count, element_size, kept)) return block;
    bp_world_give_back(world, block);
    return NULL;
}

void bp_world_give_back(const bp_world *world, bp_spare_block *block) {
    bp_moving_index *moving = &as_mutable(world)->moving;
    bp_mutex_lock(&moving->lock);
    block->next = moving->spare_blocks;
    moving->spare_blocks = block;
    bp_mutex_unlock(&moving->lock);
}

void bp_world_free_moving_index(bp_world *world) {
    bp_moving_index *moving = &world->moving;
    bp_heap *heap = &world->context.heap;
    while (moving->spare_blocks) {
        bp_spare_block *block = moving->spare_blocks;
        moving->spare_blocks = block->next;
        bp_buffer_free(heap, &block->buffer);
        bp_release(heap, block, 1, sizeof *block);
    }
    bp_tree_free(&moving->tree);
    bp_buffer_free(heap, &moving->pending);
    bp_mutex_destroy(&moving->lock);
}
