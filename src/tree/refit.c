/* Moving every box at once. The tree keeps its shape, so a convoy or a new origin costs no repair.
 * Row history/contract. */
#include "tree/counters.h"
#include "tree/node.h"
#include "tree/wear.h"

static void prefetch_boxes(const bp_aabb *boxes, const bp_node *leaf) {
    for (uint32_t lane = 0; lane < leaf->count; lane++) bp_prefetch_box(&boxes[leaf->children[lane]]);
}

static void refit_leaf(const bp_aabb *boxes, bp_node *leaf) {
    const uint32_t count = leaf->count;
    bp_wide_box bounds = bp_wide_load(&boxes[leaf->children[0]]);
    for (uint32_t lane = 0; lane < count; lane++) {
        const bp_aabb *box = &boxes[leaf->children[lane]];
        bounds = bp_wide_union(bounds, bp_wide_load(box));
        bp_node_set_box(leaf, lane, box);
    }
    leaf->bounds = bp_wide_narrow(bounds);
}

static void refit_branch(const bp_tree *tree, const bp_aabb *boxes, bp_node *node) {
    enum { LEAVES_AHEAD = 3 };
    const uint32_t count = node->count;
    const bool holds_leaves = node->level == 1;
    for (uint32_t lane = 0; holds_leaves && lane < count; lane++)
        bp_node_prefetch_whole(bp_tree_node(tree, node->children[lane]));
    for (uint32_t lane = 0; holds_leaves && lane < bp_min_u32(count, LEAVES_AHEAD); lane++)
        prefetch_boxes(boxes, bp_tree_node(tree, node->children[lane]));
    for (uint32_t lane = 0; lane < count; lane++) {
        if (holds_leaves && lane + LEAVES_AHEAD < count)
            prefetch_boxes(boxes, bp_tree_node(tree, node->children[lane + LEAVES_AHEAD]));
        bp_node *child = bp_tree_node(tree, node->children[lane]);
        if (holds_leaves)
            refit_leaf(boxes, child);
        else
            refit_branch(tree, boxes, child);
        bp_node_set_box(node, lane, &child->bounds);
    }
    node->bounds = bp_node_tight_bounds(node);
}

bool bp_tree_refit(bp_tree *tree, const bp_tree_input *input) {
    if (tree->box_count == 0) return true;
    BP_COUNT(bp_tree_counts.boxes_refitted, tree->box_count);
    bp_node *root = bp_tree_root(tree);
    if (root->level == 0)
        refit_leaf(input->boxes, root);
    else
        refit_branch(tree, input->boxes, root);
    tree->repair_budget += tree->box_count;
    return !bp_tree_is_worn(tree);
}
