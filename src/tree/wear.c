/* A few of the tree's own boxes are looked up, each in its own space and category. Their waste is the nodes that they
 * open, over the nodes that they need: a way down, and leaves for what they find. That has no unit of length, and
 * changes little with the density of the scene. */
#include "tree/wear.h"

#include "tree/build.h"
#include "tree/counters.h"
#include "tree/node.h"

enum {
    LEAST_SAMPLES = 4,
    TREELET_SAMPLES = 32,
    MOST_SAMPLES = 64,
    BOXES_PER_SAMPLE = 64,
    MOST_OPENED = 64, /* by the average sample: in a heap, each would open every node */
    LEAST_FILL = 5,   /* boxes to a node; emptier nodes slow the wide queries, which the samples do not show */
};

#define EDITS_PER_CHILD BP_SHRINKABLE(48U, 1U) /* of a treelet, between two measurements */
#define MOST_WORSENING 1.25F

typedef struct sample_query {
    bp_entry entry;
    uint64_t category;
    uint32_t opened, fruitful_leaves, hits;
    bp_neighbourhood *neighbours; /* may be NULL */
} sample_query;

static uint32_t lanes_met(const bp_node *node, const bp_entry *entry) {
    uint32_t meets[BP_FANOUT] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (int axis = 0; axis < BP_AXES; axis++)
        for (int lane = 0; lane < BP_FANOUT; lane++)
            meets[lane] &= 0U - (uint32_t)((node->lows[axis][lane] <= entry->box.max[axis]) &
                                           (node->highs[axis][lane] >= entry->box.min[axis]));
    uint32_t lanes = 0;
    for (int lane = 0; lane < BP_FANOUT; lane++) lanes |= meets[lane];
    for (uint32_t left = node->mixed ? lanes : 0; left; left &= left - 1) {
        const uint32_t lane = bp_lowest_bit(left);
        if (node->least_spaces[lane] > entry->greatest_space || node->greatest_spaces[lane] < entry->least_space)
            lanes ^= 1U << lane;
    }
    return lanes;
}

static void blame(bp_neighbourhood *group, uint32_t treelet, uint32_t opened) {
    uint32_t rank = 0;
    while (rank < group->count && group->treelets[rank] != treelet) rank++;
    if (rank < group->count)
        opened += group->opened[rank];
    else
        group->count = bp_min_u32(group->count + 1, BP_FANOUT);
    for (; rank > 1 && group->opened[rank - 1] < opened; rank--) {
        group->treelets[rank] = group->treelets[rank - 1];
        group->opened[rank] = group->opened[rank - 1];
    }
    group->treelets[rank] = treelet;
    group->opened[rank] = opened;
}

static void look_up(const bp_tree *tree, const bp_node *node, sample_query *query) {
    if (query->opened == BP_FANOUT * MOST_OPENED || (query->category && !(node->categories & query->category))) return;
    query->opened++;
    uint32_t lanes = lanes_met(node, &query->entry);
    if (node->level == 0) {
        query->fruitful_leaves += lanes != 0;
        query->hits += bp_count_bits(lanes);
        return;
    }
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t child = node->children[bp_lowest_bit(lanes)];
        const uint32_t before = query->opened;
        look_up(tree, bp_tree_node(tree, child), query);
        if (query->neighbours && node->level == BP_TREELET_LEVEL + 1)
            blame(query->neighbours, child, query->opened - before);
    }
}

/* Of boxes below `source`, looked up from `top`. The way down to a treelet is left out, so that trees of any height
 * compare. */
static float waste_of(bp_tree *tree, const bp_node *top, const bp_node *source, uint32_t samples,
                      bp_neighbourhood *neighbours) {
    const uint32_t levels = bp_min_u32(top->level, BP_TREELET_LEVEL);
    uint32_t opened = 0;
    uint32_t needed = 0;
    for (uint32_t i = 0; i < samples && opened < samples * MOST_OPENED; i++) {
        uint32_t lane = 0;
        const bp_node *leaf = bp_tree_pick_box(tree, source, ++tree->samples_taken, &lane);
        sample_query query = {.entry = bp_entry_at(leaf, lane), .category = leaf->categories, .neighbours = neighbours};
        look_up(tree, top, &query);
        opened += query.opened - (top->level - levels);
        needed += levels + bp_min_u32(query.fruitful_leaves, 1 + query.hits / LEAST_FILL);
    }
    tree->repair_budget -= opened; /* a node costs about as much to open as a box to build */
    BP_COUNT(bp_tree_counts.nodes_measured, opened);
    return (float)opened / (float)needed;
}

static uint32_t samples_for(uint32_t boxes) {
    return bp_min_u32(LEAST_SAMPLES + boxes / BOXES_PER_SAMPLE, MOST_SAMPLES);
}

static void await_edits(bp_node *treelet, uint32_t most) {
    treelet->is_due = false;
    treelet->edits_left = (uint16_t)bp_min_u32(EDITS_PER_CHILD * treelet->count, most);
}

static void set_standard(const bp_tree *tree, bp_node *node, float waste) {
    node->fresh_waste = waste;
    await_edits(node, UINT32_MAX);
    for (uint32_t lane = 0; node->level > BP_TREELET_LEVEL && lane < node->count; lane++)
        set_standard(tree, bp_tree_node(tree, node->children[lane]), waste);
}

/* The subtree is measured alone, so that a repair which leaves it among others does not lower the standard. */
float bp_tree_measure_fresh(bp_tree *tree, uint32_t top, uint32_t boxes) {
    bp_node *node = bp_tree_node(tree, top);
    if (node->level == 0) return 1;
    const float waste = waste_of(tree, node, node, samples_for(boxes), NULL);
    set_standard(tree, node, waste);
    return waste;
}

/* Long or large boxes overlap other treelets in any tree, which only the standard of the whole allows for. That is
 * lowered once the tree does far better, since its scene has then changed. */
static bool is_wasteful(bp_tree *tree, const bp_node *treelet, uint32_t samples, bp_neighbourhood *neighbours) {
    const float waste = waste_of(tree, bp_tree_root(tree), treelet, samples, neighbours);
    tree->fresh_waste = bp_min_float(tree->fresh_waste, MOST_WORSENING * waste);
    return waste > MOST_WORSENING * bp_max_float(treelet->fresh_waste, tree->fresh_waste);
}

static bool has_thin_nodes(const bp_node *top, bp_subtree_size size) {
    return size.boxes < LEAST_FILL * (size.nodes - top->level);
}

bool bp_tree_is_thin(const bp_tree *tree) {
    return has_thin_nodes(bp_tree_root(tree), (bp_subtree_size){tree->box_count, tree->node_count - tree->free_count});
}

/* A few samples clear most treelets, but it takes more to condemn one. */
bool bp_treelet_is_worn(bp_tree *tree, uint32_t treelet, bp_neighbourhood *out) {
    bp_node *node = bp_tree_node(tree, treelet);
    const bp_subtree_size size = bp_tree_size_below(tree, treelet);
    const bool is_thin = has_thin_nodes(node, size);
    await_edits(node, EDITS_PER_CHILD + size.boxes / 2); /* one that dwindles is measured before it is gone */
    if (!is_thin && !is_wasteful(tree, node, TREELET_SAMPLES / 4, NULL)) return false;
    *out = (bp_neighbourhood){.treelets = {treelet}, .count = 1};
    const bool is_worn = is_wasteful(tree, node, TREELET_SAMPLES, out) || is_thin;
    /* A neighbour has a node opened by every other sample. */
    while (out->count > 1 && out->opened[out->count - 1] < TREELET_SAMPLES / 2) out->count--;
    return is_worn;
}

bool bp_tree_is_worn(bp_tree *tree) {
    const bp_node *root = bp_tree_root(tree);
    return root->level > 0 &&
           waste_of(tree, root, root, samples_for(tree->box_count / 2), NULL) > MOST_WORSENING * tree->fresh_waste;
}
