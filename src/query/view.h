/* A world as its queries see it. Nothing else in this folder touches the world. */
#ifndef BP_QUERY_VIEW_H
#define BP_QUERY_VIEW_H

#include "world/view.h"

/* The kernels for so many queries at once. */
static inline const bp_query_kernel *bp_view_kernel(const bp_world *world, size_t count) {
    return &bp_search_kernel_for(&world->search, count)->queries;
}

static inline const bp_context *bp_view_context(const bp_world *world) { return &world->context; }
static inline size_t bp_view_box_count(const bp_world *world) { return world->slots.live_count; }

/* Shows the trees that have a category in `widest`, brought up to date. If that is the only scope to be asked, the
 * kernels may be spared the filters. Thread-safe. Returns false without memory. */
BP_INLINE bool bp_view_forest(bp_forest *forest, const bp_world *world, const bp_scope *widest, bool is_only_scope) {
    bp_view view;
    if (!bp_view_open(&view, world, widest->mask)) return false;
    *forest = (bp_forest){.filters = view.filters, .ids = view.ids};
    if (!is_only_scope || widest->group || widest->space) forest->filters = bp_filters(&world->slots);
    for (uint32_t tree = 0; tree < view.layer_count; tree++) {
        forest->nodes[tree] = view.layers[tree].nodes;
        forest->roots[tree] = view.layers[tree].root;
        forest->root_levels[tree] = view.layers[tree].root_level;
        forest->categories[tree] = world->slots.census.categories;
    }
    if (view.layer_count > 0) forest->states = view.layers[0].states;
    return true;
}

/* ---- Partners ---- */

/* BP_NO_SLOT for an unknown id. */
static inline uint32_t bp_view_slot(const bp_world *world, uint32_t id) { return bp_slots_find(&world->slots, id, 0); }

static inline const bp_filter *bp_view_filter(const bp_world *world, uint32_t slot) {
    return bp_filter_at(bp_filters(&world->slots), slot);
}

/* A box that the box of every partner overlaps. */
static inline bp_aabb bp_view_reach(const bp_world *world, uint32_t slot) {
    bp_aabb reach = bp_box_grown(&bp_boxes(&world->slots)[slot], world->margin);
    for (int axis = 0; axis < BP_AXES && world->margin > 0; axis++) {
        reach.min[axis] = nextafterf(nextafterf(reach.min[axis], -INFINITY) - world->margin, -INFINITY);
        reach.max[axis] = nextafterf(nextafterf(reach.max[axis], INFINITY) + world->margin, INFINITY);
    }
    return reach;
}

static inline bool bp_view_would_pair(const bp_world *world, uint32_t a, uint32_t b) {
    const bp_aabb *boxes = bp_boxes(&world->slots);
    return !bp_boxes_apart(&boxes[a], &boxes[b], world->margin) &&
           bp_rules_may_pair(&world->rules, &world->slots, bp_ordered_pair(a, b), BP_NOW);
}

#endif
