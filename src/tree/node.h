/* What building and editing a tree have in common. */
#ifndef BP_TREE_NODE_H
#define BP_TREE_NODE_H

#include "tree/tree.h"

/* Boxes within so many of their own sizes are grouped by filter space rather than by position. More would slow queries,
 * which ignore spaces. */
enum { BP_SIZES_PER_CELL = 6 };

static inline void bp_node_set_box(bp_node *node, uint32_t lane, const bp_aabb *box) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        node->lows[axis][lane] = box->min[axis];
        node->highs[axis][lane] = box->max[axis];
    }
}

static inline void bp_node_init(bp_node *node, uint32_t level) {
    for (int axis = 0; axis < BP_AXES; axis++)
        for (int lane = 0; lane < BP_FANOUT; lane++) node->lows[axis][lane] = node->highs[axis][lane] = NAN;
    memset(node->children, 0, sizeof node->children);
    node->place = BP_NOWHERE;
    node->count = 0;
    node->level = (uint16_t)level;
}

/* Writes an entry, and tells the child where it is. */
static inline void bp_tree_set_entry(bp_tree *tree, uint32_t index, uint32_t lane, const bp_aabb *box, uint32_t child) {
    bp_node *nodes = tree->nodes.data;
    bp_node_set_box(&nodes[index], lane, box);
    nodes[index].children[lane] = child;
    uint32_t *place = nodes[index].level == 0 ? (uint32_t *)tree->places.data + child : &nodes[child].place;
    *place = index * BP_FANOUT + lane;
}

/* The summary of one entry. */
static inline bp_summary bp_entry_summary(const bp_tree *tree, const bp_tree_input *input, const bp_node *node,
                                          uint32_t lane) {
    const uint32_t child = node->children[lane];
    return node->level > 0 ? bp_tree_nodes(tree)[child].summary : bp_summary_of(bp_filter_at(input->filters, child));
}

/* Gives a node the summary of just the entries that it has. */
static inline void bp_node_summarise(const bp_tree *tree, const bp_tree_input *input, bp_node *node) {
    bp_summary summary = bp_entry_summary(tree, input, node, 0);
    for (uint32_t lane = 1; input->filters && lane < node->count; lane++)
        bp_summary_add(&summary, bp_entry_summary(tree, input, node, lane));
    node->summary = summary;
}

/* Makes room for so many nodes after the last. */
bool bp_tree_reserve_nodes(bp_tree *tree, size_t extra);

/* Makes `places` cover so many slots. */
bool bp_tree_cover_slots(bp_tree *tree, uint32_t slot_count);

#endif
