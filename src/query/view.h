/* A world as its queries see it. Nothing else in this folder touches the world. */
#ifndef BP_QUERY_VIEW_H
#define BP_QUERY_VIEW_H

#include "kernels/kernel.h"
#include "world/pairing.h"

/* The kernels for so many queries at once. */
static inline const bp_query_kernel *bp_view_kernel(const bp_world *world, size_t count) {
    return &bp_search_kernel_for(&world->search, count)->queries;
}

static inline const bp_context *bp_view_context(const bp_world *world) { return &world->context; }
static inline size_t bp_view_box_count(const bp_world *world) { return world->slots.live_count; }
static inline const bp_mapping *bp_view_mapping(const bp_world *world) { return bp_index_mapping(&world->index); }
static inline uint32_t bp_view_dimensions(const bp_world *world) { return world->slots.dimensions; }

static inline bp_double_box bp_view_box(const bp_world *world, uint32_t slot) {
    const bp_slots *slots = &world->slots;
    return slots->holds_doubles ? bp_given_double_boxes(slots)[slot] : bp_double_box_of(&bp_given_boxes(slots)[slot]);
}

/* Shows the trees that have a category in `widest`, brought up to date. If that is the only scope to be asked, the
 * kernels may be spared the filters. Thread-safe. Returns false without memory. */
BP_INLINE bool bp_view_forest(bp_forest *forest, const bp_world *world, const bp_scope *widest, bool is_only_scope) {
    const bp_slots *slots = &world->slots;
    /* Field by field: GCC clears a struct of this size with an instruction that takes longer than all of this. */
    forest->ids = slots->renamed ? bp_ids(slots) : NULL;
    forest->doubles = slots->holds_doubles ? bp_given_double_boxes(slots) : NULL;
    forest->mapping = bp_view_mapping(world);
    forest->world = world;
    bool sees_all = is_only_scope && !widest->group && !widest->space;
    for (int tree = 0; tree < BP_LAYERS; tree++) {
        const bp_layer *layer = &world->index.layers[tree];
        if (!(layer->census.categories & widest->mask)) {
            forest->categories[tree] = forest->root_levels[tree] = 0;
            continue;
        }
        if (!bp_index_open(&world->index, layer)) return false;
        forest->nodes[tree] = layer->tree.nodes.data;
        forest->roots[tree] = layer->tree.root;
        forest->root_levels[tree] = bp_tree_root(&layer->tree)->level;
        forest->categories[tree] = layer->census.categories;
        sees_all &= (layer->common_categories & widest->mask) != 0 ||
                    (!(layer->census.categories & ~widest->mask) && layer->census.without_category == 0);
    }
    forest->filters = sees_all ? NULL : bp_filters(slots, BP_NOW);
    return true;
}

static inline const bp_layer *bp_view_layer(const bp_forest *forest, uint32_t tree) {
    return &forest->world->index.layers[tree];
}

/* For the one part of a current layer that queries write: its exact bounds. */
static inline bp_layer *bp_view_lock_layer(const bp_forest *forest, uint32_t tree) {
    bp_mutex_lock((bp_mutex *)&forest->world->index.lock);
    return (bp_layer *)bp_view_layer(forest, tree);
}

static inline void bp_view_unlock(const bp_forest *forest) { bp_mutex_unlock((bp_mutex *)&forest->world->index.lock); }

/* Changes with any edit or update of what a forest shows. */
static inline size_t bp_view_edition(const bp_forest *forest) {
    size_t edition = bp_view_box_count(forest->world);
    for (uint32_t tree = 0; tree < BP_LAYERS; tree++) {
        const bp_layer *layer = bp_view_layer(forest, tree);
        if (forest->categories[tree])
            edition = (size_t)bp_mix(edition + (bp_atomic_load(&layer->is_current) ? layer->edition : 0));
    }
    return edition;
}

/* Around the call of a visitor, so that a checked build stops one that edits the world. */
typedef struct bp_edit_guard {
    const bp_forest *forest;
    size_t edition;
} bp_edit_guard;

BP_INLINE bp_edit_guard bp_view_guard(const bp_forest *forest) {
#ifdef BP_CHECKED
    return (bp_edit_guard){forest, bp_view_edition(forest)};
#else
    return (bp_edit_guard){forest, 0};
#endif
}

BP_INLINE void bp_view_check_guard(bp_edit_guard guard) {
    BP_ASSERT(bp_view_edition(guard.forest) == guard.edition && "a visitor must not edit or update the world");
}

/* As bp_index_borrow and bp_index_give_back. */
static inline bp_spare_block *bp_view_borrow(const bp_world *world, bp_spare_block *block, size_t count,
                                             size_t element_size, size_t kept) {
    return bp_index_borrow(&world->index, block, count, element_size, kept);
}

static inline void bp_view_give_back(const bp_world *world, bp_spare_block *block) {
    bp_index_give_back(&world->index, block);
}

/* ---- Partners ---- */

/* BP_NO_SLOT for an unknown id. */
static inline uint32_t bp_view_slot(const bp_world *world, uint32_t id) { return bp_slots_find(&world->slots, id, 0); }

static inline const bp_filter *bp_view_filter(const bp_world *world, uint32_t slot) {
    return bp_filter_at(bp_filters(&world->slots, BP_NOW), slot);
}

/* A box that the box of every partner overlaps. */
static inline bp_aabb bp_view_reach(const bp_world *world, uint32_t slot) { return bp_world_reach(world, slot); }

static inline bool bp_view_would_pair(const bp_world *world, uint32_t a, uint32_t b) {
    return bp_world_would_pair(world, a, b);
}

#endif
