/* Every rule of a tree, as assertions. */
#include "tree/node.h"

#ifdef BP_CHECKED

static bool summary_covers(const bp_node *node, bp_node_summary part) {
    const bp_node_summary whole = bp_node_get_summary(node);
    bp_node_summary_add(&part, &whole);
    return !bp_node_summaries_differ(&part, &whole);
}

static bool same_edges(const bp_aabb *a, const bp_aabb *b) {
    return bp_wide_contains(bp_wide_load(a), bp_wide_load(b)) && bp_wide_contains(bp_wide_load(b), bp_wide_load(a));
}

static void validate_unused_lanes(const bp_node *node) {
    for (uint32_t lane = node->count; lane < BP_FANOUT; lane++)
        for (int axis = 0; axis < BP_AXES; axis++)
            BP_ASSERT(isnan(node->lows[axis][lane]) && isnan(node->highs[axis][lane]));
}

/* Returns the number of boxes below the node, and counts it and the nodes below. */
static uint32_t validate_node(const bp_tree *tree, uint32_t index, uint32_t *nodes) {
    BP_ASSERT(index < tree->node_count);
    const bp_node *node = bp_tree_node(tree, index);
    BP_ASSERT(node->count >= 1 && node->count <= BP_FANOUT && (node->level > 0 || node->leaving == 0));
    validate_unused_lanes(node);
    ++*nodes;
    uint32_t boxes = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        const bp_entry entry = bp_entry_at(node, lane);
        BP_ASSERT(bp_box_is_valid(&entry.box));
        BP_ASSERT(bp_wide_contains(bp_wide_load(&node->bounds), bp_wide_load(&entry.box)));
        if (node->level == 0) {
            BP_ASSERT(bp_tree_place(tree, entry.child) == index * BP_FANOUT + lane);
            boxes++;
            continue;
        }
        const bp_node *child = bp_tree_node(tree, entry.child);
        BP_ASSERT(child->place == index * BP_FANOUT + lane && child->level == node->level - 1);
        BP_ASSERT(same_edges(&entry.box, &child->bounds));
        BP_ASSERT(entry.least_space == child->least_space && entry.greatest_space == child->greatest_space);
        BP_ASSERT(summary_covers(node, bp_node_get_summary(child)));
        boxes += validate_node(tree, entry.child, nodes);
    }
    return boxes;
}

void bp_tree_validate(const bp_tree *tree) {
    uint32_t placed = 0;
    for (uint32_t slot = 0; slot < tree->place_count; slot++) placed += bp_tree_places(tree)[slot] != BP_NOWHERE;
    BP_ASSERT(placed == tree->box_count);
    if (tree->box_count == 0) return;
    uint32_t nodes = 0;
    BP_ASSERT(bp_tree_root(tree)->place == BP_NOWHERE);
    BP_ASSERT(validate_node(tree, tree->root, &nodes) == tree->box_count);
    BP_ASSERT(nodes + tree->free_count == tree->node_count);
}

bp_aabb bp_tree_validate_entry(const bp_tree *tree, uint32_t slot, const bp_filter *filter) {
    const uint32_t place = bp_tree_place(tree, slot);
    BP_ASSERT(place != BP_NOWHERE);
    const bp_node *leaf = bp_tree_node(tree, place / BP_FANOUT);
    const bp_entry entry = bp_entry_at(leaf, place % BP_FANOUT);
    const bp_node_summary summary = bp_summarise_filter(filter);
    BP_ASSERT(summary_covers(leaf, summary));
    BP_ASSERT(entry.least_space == summary.least_space && entry.greatest_space == summary.greatest_space);
    return entry.box;
}

#endif
