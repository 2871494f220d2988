/* A balanced tree of boxes with 16 entries to a node. It is built in bulk, and then kept in shape edit by edit, so it
 * never needs rebuilding. Boxes are known by their slot. */
#ifndef BP_TREE_TREE_H
#define BP_TREE_TREE_H

#include "base/filter.h"
#include "base/memory.h"
#include "simd/kernel.h"

#define BP_NOWHERE UINT32_MAX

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
} bp_tree;

static inline const bp_node *bp_tree_nodes(const bp_tree *tree) { return tree->nodes.data; }

static inline uint32_t bp_tree_place(const bp_tree *tree, uint32_t slot) {
    return slot < tree->place_count ? ((const uint32_t *)tree->places.data)[slot] : BP_NOWHERE;
}

/* Keeps the memory. */
static inline void bp_tree_clear(bp_tree *tree) {
    *tree = (bp_tree){.heap = tree->heap, .nodes = tree->nodes, .places = tree->places};
}

static inline void bp_tree_free(bp_tree *tree) {
    bp_buffer_free(tree->heap, &tree->nodes);
    bp_buffer_free(tree->heap, &tree->places);
    bp_tree_clear(tree);
}

/* Boxes and filters by slot. */
typedef struct bp_tree_input {
    const bp_aabb *boxes;
    const bp_filter *filters; /* may be NULL */
    uint32_t slot_count;
} bp_tree_input;

/* Replaces the content with the listed slots. Without memory, it leaves the tree empty and returns false. */
bool bp_tree_build(bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, uint32_t count,
                   bp_buffer *scratch);

/* Inserts a slot or brings it up to date. Without memory, it changes nothing and returns false. */
bool bp_tree_put(bp_tree *tree, const bp_tree_input *input, uint32_t slot);

/* Call before putting or removing slots[0], to fetch what the slots after it will need. */
void bp_tree_prefetch(const bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, size_t count);

/* A slot that is not there is left alone. */
void bp_tree_remove(bp_tree *tree, uint32_t slot);

/* Boxes to look up together, so that one's cache misses overlap with another's work. */
enum { BP_PROBES_MAX = 96 };
typedef struct bp_probes bp_probes;
struct bp_probes {
    bp_aabb boxes[BP_PROBES_MAX];
    bp_filter filters[BP_PROBES_MAX];
    uint32_t count;
    bool use_filters; /* to skip the nodes that they reject */
    bool use_spaces;  /* some filter has one */
    int64_t credit;   /* one is spent on each node and each hit */
    /* Takes the places of the boxes that overlap the probes. May add credit; returns false to stop. */
    bool (*deliver)(bp_probes *probes, const bp_visits *hits);
};

/* Returns false if it was stopped or ran out of credit. */
bool bp_tree_probe(const bp_tree *tree, const bp_kernel *kernel, bp_probes *probes);

#endif
