/* Moving every box at once. Only a change in a node's size is wear, so a convoy or a new origin costs no repair. */
#include "tree/counters.h"
#include "tree/gauge.h"
#include "tree/node.h"
#include "tree/wear.h"

/* A branch that grows costs walks less than if each of its leaves had, but it is how a box that has jumped shows. */
#define BRANCH_WEIGHT 0.25F
#define MOST_DOUBLINGS 64.0F

typedef struct refitting {
    const bp_tree *tree;
    const bp_aabb *boxes;
    float doublings; /* of nodes' sizes, each times the node's boxes */
} refitting;

static void prefetch_boxes(const refitting *job, const bp_node *leaf) {
    for (uint32_t lane = 0; lane < leaf->count; lane++) bp_prefetch_box(&job->boxes[leaf->children[lane]]);
}

static void set_bounds(refitting *job, bp_node *node, bp_wide_box bounds, float weight) {
    const bp_gauge *gauge = &job->tree->gauge;
    const bp_aabb before = node->bounds;
    node->bounds = bp_wide_narrow(bounds);
    const float growth = bp_gauge_growth(gauge, &before, &node->bounds);
    /* Against the lesser size, so that growing and shrinking back cancel. */
    const float size = bp_gauge_size(gauge, growth > 0 ? &before : &node->bounds);
    if (growth != 0) job->doublings += weight * bp_clamp_float(growth / size, -1, MOST_DOUBLINGS);
}

static uint32_t refit_leaf(refitting *job, bp_node *leaf) {
    const uint32_t count = leaf->count;
    bp_wide_box bounds = bp_wide_load(&job->boxes[leaf->children[0]]);
    for (uint32_t lane = 0; lane < count; lane++) {
        const bp_aabb *box = &job->boxes[leaf->children[lane]];
        bounds = bp_wide_union(bounds, bp_wide_load(box));
        bp_node_set_box(leaf, lane, box);
    }
    set_bounds(job, leaf, bounds, (float)count);
    return count;
}

/* Returns the number of boxes below. */
static uint32_t refit_branch(refitting *job, bp_node *node) {
    enum { LEAVES_AHEAD = 3 };
    const uint32_t count = node->count;
    const bool holds_leaves = node->level == 1;
    for (uint32_t lane = 0; holds_leaves && lane < count; lane++)
        bp_node_prefetch_whole(bp_tree_node(job->tree, node->children[lane]));
    for (uint32_t lane = 0; holds_leaves && lane < bp_min_u32(count, LEAVES_AHEAD); lane++)
        prefetch_boxes(job, bp_tree_node(job->tree, node->children[lane]));
    uint32_t boxes = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        if (holds_leaves && lane + LEAVES_AHEAD < count)
            prefetch_boxes(job, bp_tree_node(job->tree, node->children[lane + LEAVES_AHEAD]));
        bp_node *child = bp_tree_node(job->tree, node->children[lane]);
        boxes += holds_leaves ? refit_leaf(job, child) : refit_branch(job, child);
        bp_node_set_box(node, lane, &child->bounds);
    }
    const bp_aabb bounds = bp_node_tight_bounds(node);
    set_bounds(job, node, bp_wide_load(&bounds), node->place == BP_NOWHERE ? 0 : BRANCH_WEIGHT * (float)boxes);
    return boxes;
}

bool bp_tree_refit(bp_tree *tree, const bp_tree_input *input) {
    if (tree->box_count == 0) return true;
    BP_COUNT(bp_tree_counts.boxes_refitted, tree->box_count);
    refitting job = {tree, input->boxes, 0};
    bp_node *root = bp_tree_root(tree);
    if (root->level == 0) {
        refit_leaf(&job, root);
        return true;
    }
    refit_branch(&job, root);
    const float when_new = BP_ALLOWANCE_PER_BOX * (float)tree->box_count;
    const float wear = BP_WEAR_OF_DOUBLING * job.doublings;
    /* Nodes that shrink may still be losing their order, so they win back no more than the tree had when new. */
    tree->allowance = bp_min_float(tree->allowance - wear, when_new);
    return tree->allowance >= 0;
}
