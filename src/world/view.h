/* A world as its queries see it: up to two trees, which together hold every live box once. */
#ifndef BP_WORLD_VIEW_H
#define BP_WORLD_VIEW_H

#include "world/state.h"

typedef struct bp_layer {
    const bp_node *nodes;
    uint32_t root, root_level;
    const uint8_t *states; /* if some of the tree's entries are out of date, else NULL */
} bp_layer;

typedef struct bp_view {
    const bp_kernel *kernel;
    bp_layer layers[2];
    uint32_t layer_count;
    uint64_t mask;
    const bp_filter *filters; /* NULL if every box meets the mask */
    const uint32_t *ids;      /* NULL if each is its slot */
} bp_view;

/* Brings the trees up to date if need be. Thread-safe. Returns false without memory. */
bool bp_view_open(bp_view *view, const bp_world *world, uint64_t mask);

static inline bool bp_view_enters(const bp_view *view, const bp_node *node) {
    return !view->filters || (node->summary.widest.category & view->mask) != 0;
}

/* A node's last cache line is needed only for its filters: walks count the levels themselves. */
BP_INLINE void bp_view_prefetch(const bp_view *view, const bp_node *node) {
    bp_node_prefetch(node);
    if (view->filters) bp_prefetch(&node->summary);
}

static inline bool bp_view_takes(const bp_view *view, const bp_layer *layer, uint32_t slot) {
    return (!layer->states || !(layer->states[slot] & (BP_EDITED | BP_AWAKE))) &&
           (!view->filters || (view->filters[slot].category & view->mask) != 0);
}

static inline uint32_t bp_view_id(const bp_view *view, uint32_t slot) { return view->ids ? view->ids[slot] : slot; }

/* A block for a query that outgrows the stack. The world keeps it for the next such query. Thread-safe. */
typedef struct bp_spare_block {
    struct bp_spare_block *next;
    bp_buffer buffer;
} bp_spare_block;

/* Returns `block`, or any spare one if it is NULL, grown as bp_buffer_reserve does; or NULL, having taken it back. */
bp_spare_block *bp_world_borrow(const bp_world *world, bp_spare_block *block, size_t count, size_t element_size,
                                size_t kept);
void bp_world_give_back(const bp_world *world, bp_spare_block *block);

#endif
