/* A balanced tree of boxes with 16 entries to a node. Boxes are known by their slot. */
#ifndef BP_TREE_STATE_H
#define BP_TREE_STATE_H

#include "base/check.h"
#include "base/memory.h"
#include "tree/tree_data.h"

#define BP_NOWHERE UINT32_MAX

/* How a tree measures boxes, so that neither an infinite edge nor an axis in other units decides its choices. */
typedef struct bp_metric {
    bp_aabb extent;         /* finite, and about where the boxes are */
    float weights[BP_AXES]; /* to one unit of length */
    float sizes[BP_AXES];   /* of the median box within the extent */
    float caps[BP_AXES];    /* no side counts as longer */
    bool has_large_spaces;  /* a difference of space then outweighs any distance */
} bp_metric;

/* Zeros and a heap make an empty one. */
typedef struct bp_tree {
    bp_heap *heap;
    bp_buffer nodes;
    uint32_t node_count; /* free ones included */
    uint32_t first_free, free_count;
    uint32_t root; /* unless it is empty */
    uint32_t box_count;
    bp_buffer places; /* for each slot, leaf * BP_FANOUT + lane, or BP_NOWHERE */
    uint32_t place_count;

    bp_metric metric;
    uint32_t metric_age;     /* in boxes added or found astray */
    bool spaces_are_counted; /* since the metric was taken */

    /* See wear.h. */
    int64_t repair_budget; /* boxes that repairs may rebuild */
    float fresh_waste;     /* when it was last built whole */
    uint32_t samples_taken, inner_moves;
} bp_tree;

/* Boxes and filters by slot. */
typedef struct bp_tree_input {
    const bp_aabb *boxes;
    const bp_filter *filters; /* may be NULL */
    uint32_t slot_count;
} bp_tree_input;

static inline bp_node *bp_tree_node(const bp_tree *tree, uint32_t index) { return (bp_node *)tree->nodes.data + index; }
static inline bp_node *bp_tree_root(const bp_tree *tree) { return bp_tree_node(tree, tree->root); }
static inline uint32_t *bp_tree_places(const bp_tree *tree) { return tree->places.data; }

static inline uint32_t bp_tree_place(const bp_tree *tree, uint32_t slot) {
    return slot < tree->place_count ? bp_tree_places(tree)[slot] : BP_NOWHERE;
}

#endif
