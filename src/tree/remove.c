/* Removing boxes. Nodes are not merged here: a treelet that has lost much proves worn, and is rebuilt. */
#include "tree/remove.h"

#include "tree/node.h"
#include "tree/wear.h"

enum {
    LEAF_AHEAD = 8,
    PLACE_AHEAD = 24,
    PLACES_PER_VISIT = 8 /* filling so many places costs as much as finding one */
};

static void forget_places(const bp_tree *tree, const bp_node *node) {
    for (uint32_t lane = 0; lane < node->count; lane++) {
        if (node->level > 0)
            forget_places(tree, bp_tree_node(tree, node->children[lane]));
        else
            bp_tree_places(tree)[node->children[lane]] = BP_NOWHERE;
    }
}

void bp_tree_clear(bp_tree *tree) {
    const uint32_t place_count = tree->box_count < tree->place_count / PLACES_PER_VISIT ? tree->place_count : 0;
    if (place_count > 0 && tree->box_count > 0) forget_places(tree, bp_tree_root(tree));
    bp_tree_drop(tree);
    tree->place_count = place_count;
}

/* Returns the lowest ancestor that still has entries. */
static bp_node *detach(bp_tree *tree, uint32_t index) {
    const uint32_t place = bp_tree_node(tree, index)->place;
    BP_ASSERT(place != BP_NOWHERE);
    bp_tree_drop_entry(tree, place / BP_FANOUT, place % BP_FANOUT);
    bp_tree_node(tree, index)->place = BP_NOWHERE;
    bp_node *parent = bp_tree_node(tree, place / BP_FANOUT);
    if (parent->count > 0) return parent;
    parent = detach(tree, place / BP_FANOUT);
    bp_tree_release_node(tree, place / BP_FANOUT);
    return parent;
}

static void lower_root(bp_tree *tree) {
    while (bp_tree_root(tree)->level > 0 && bp_tree_root(tree)->count == 1) {
        const uint32_t only_child = bp_tree_root(tree)->children[0];
        bp_tree_release_node(tree, tree->root);
        tree->root = only_child;
        bp_tree_root(tree)->place = BP_NOWHERE;
    }
}

void bp_tree_unlink(bp_tree *tree, const bp_tree_input *input, uint32_t index) {
    bp_tree_tighten(tree, input, detach(tree, index));
    lower_root(tree);
}

/* Replaces the slots with the leaves that held them, each once, and returns their number. */
static uint32_t mark_leaving(bp_tree *tree, uint32_t *slots, uint32_t count) {
    uint32_t *places = bp_tree_places(tree);
    uint32_t leaves = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PLACE_AHEAD < count) bp_prefetch(&places[slots[i + PLACE_AHEAD]]);
        if (i + LEAF_AHEAD < count)
            bp_prefetch(&bp_tree_node(tree, places[slots[i + LEAF_AHEAD]] / BP_FANOUT)->leaving);
        const uint32_t place = places[slots[i]];
        BP_ASSERT(place != BP_NOWHERE);
        places[slots[i]] = BP_NOWHERE;
        bp_node *leaf = bp_tree_node(tree, place / BP_FANOUT);
        slots[leaves] = place / BP_FANOUT;
        leaves += leaf->leaving == 0;
        leaf->leaving |= (uint16_t)(1U << place % BP_FANOUT);
    }
    return leaves;
}

static void close_gaps(bp_tree *tree, uint32_t index) {
    bp_node *leaf = bp_tree_node(tree, index);
    const uint32_t lost = bp_count_bits(leaf->leaving);
    bp_tree_count_edits(tree, leaf, lost);
    if (lost == leaf->count) leaf->count = 0;
    for (uint32_t lanes = leaf->count > 0 ? leaf->leaving : 0; lanes; lanes ^= 1U << (bp_bit_length(lanes) - 1))
        bp_tree_drop_entry(tree, index, bp_bit_length(lanes) - 1);
    leaf->leaving = 0;
}

void bp_tree_remove(bp_tree *tree, const bp_tree_input *input, uint32_t *slots, uint32_t count) {
    if (count == 0) return;
    if (count == tree->box_count) {
        bp_tree_clear(tree);
        return;
    }
    const uint32_t *leaves = slots;
    const uint32_t leaf_count = mark_leaving(tree, slots, count);
    for (uint32_t i = 0; i < leaf_count; i++) {
        if (i + LEAF_AHEAD < leaf_count) bp_node_prefetch_whole(bp_tree_node(tree, leaves[i + LEAF_AHEAD]));
        close_gaps(tree, leaves[i]);
        bp_node *node = bp_tree_node(tree, leaves[i]);
        if (node->count == 0) {
            node = detach(tree, leaves[i]);
            bp_tree_release_node(tree, leaves[i]);
        }
        bp_tree_tighten(tree, input, node);
    }
    lower_root(tree);
    tree->box_count -= count;
    tree->repair_budget += (int64_t)count * BP_REPAIR_BUDGET_OF_REMOVING;
}
