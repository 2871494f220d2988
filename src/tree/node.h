/* What building and editing a tree have in common. */
#ifndef BP_TREE_NODE_H
#define BP_TREE_NODE_H

#include "tree/tree.h"

static inline void bp_node_set_box(bp_node *node, uint32_t lane, const bp_aabb *box) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        node->lows[axis][lane] = box->min[axis];
        node->highs[axis][lane] = box->max[axis];
    }
}

static inline void bp_node_init(bp_node *node, uint32_t level, const bp_filter *summary) {
    for (int axis = 0; axis < BP_AXES; axis++)
        for (int lane = 0; lane < BP_FANOUT; lane++) node->lows[axis][lane] = node->highs[axis][lane] = NAN;
    memset(node->children, 0, sizeof node->children);
    node->summary = *summary;
    node->place = BP_NOWHERE;
    node->count = 0;
    node->level = level;
}

/* Writes an entry, and tells the child where it is. */
static inline void bp_tree_set_entry(bp_tree *tree, uint32_t index, uint32_t lane, const bp_aabb *box, uint32_t child) {
    bp_node *nodes = tree->nodes.data;
    bp_node_set_box(&nodes[index], lane, box);
    nodes[index].children[lane] = child;
    uint32_t *place = nodes[index].level == 0 ? (uint32_t *)tree->places.data + child : &nodes[child].place;
    *place = index * BP_FANOUT + lane;
}

/* Makes room for so many nodes after the last. */
bool bp_tree_reserve_nodes(bp_tree *tree, size_t extra);

/* Makes `places` cover so many slots. */
bool bp_tree_cover_slots(bp_tree *tree, uint32_t slot_count);

#endif
