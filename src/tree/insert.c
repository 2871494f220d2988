#include "tree/insert.h"

#include "tree/choose.h"
#include "tree/counters.h"
#include "tree/wear.h"

static void raise_root(bp_tree *tree) {
    const bp_node *old_root = bp_tree_root(tree);
    const bp_entry entry = bp_entry_for_node(tree, tree->root);
    const bp_node_summary summary = bp_node_get_summary(old_root);
    tree->root = bp_tree_new_node(tree, old_root->level + 1U);
    bp_node *root = bp_tree_root(tree);
    root->bounds = old_root->bounds;
    root->fresh_waste = old_root->fresh_waste;
    root->is_due = old_root->is_due;
    bp_node_set_summary(root, &summary);
    bp_tree_append_entry(tree, tree->root, &entry);
}

static void fit_to_entries(const bp_tree *tree, const bp_tree_input *input, bp_node *node) {
    if (node->mixed) {
        const bp_node_summary summary = bp_node_tight_summary(tree, input, node);
        bp_node_set_summary(node, &summary);
    }
    node->bounds = bp_node_tight_bounds(node);
}

/* Afterwards the node has a parent, whose last entry is the node's other half. */
static void split(bp_tree *tree, const bp_tree_input *input, uint32_t index) {
    BP_COUNT(bp_tree_counts.splits, 1);
    bp_node *node = bp_tree_node(tree, index);
    if (node->place == BP_NOWHERE)
        raise_root(tree);
    else if (bp_tree_node(tree, node->place / BP_FANOUT)->count == BP_FANOUT)
        split(tree, input, node->place / BP_FANOUT);

    const uint32_t other_index = bp_tree_new_node(tree, node->level);
    bp_node *other = bp_tree_node(tree, other_index);
    const bp_node_summary summary = bp_node_get_summary(node);
    bp_node_set_summary(other, &summary);
    other->fresh_waste = node->fresh_waste;
    other->edits_left = node->edits_left /= 2;
    other->is_due = node->is_due;
    const uint32_t leaving = bp_choose_half(tree, node);
    for (uint32_t lane = BP_FANOUT; lane-- > 0;) {
        if (!(leaving >> lane & 1)) continue;
        const bp_entry entry = bp_entry_at(node, lane);
        bp_tree_append_entry(tree, other_index, &entry);
        bp_tree_drop_entry(tree, index, lane);
    }
    fit_to_entries(tree, input, node);
    fit_to_entries(tree, input, other);
    const bp_entry halves[2] = {bp_entry_for_node(tree, index), bp_entry_for_node(tree, other_index)};
    bp_tree_set_entry(tree, node->place / BP_FANOUT, node->place % BP_FANOUT, &halves[0]);
    bp_tree_append_entry(tree, node->place / BP_FANOUT, &halves[1]);
}

/* Returns the node that took the entry, or NULL without memory. */
static bp_node *put(bp_tree *tree, const bp_tree_input *input, const bp_entry *entry, const bp_node_summary *summary,
                    uint32_t level) {
    /* It may split every level and add a root. A tree that high has lost its shape, and is better built anew. */
    const uint32_t levels = bp_tree_root(tree)->level + 2U;
    if (levels > BP_TREE_MAX_LEVELS || !bp_tree_reserve_nodes(tree, levels)) return NULL;
    uint32_t index = bp_choose_node(tree, entry, level);
    if (bp_tree_node(tree, index)->count == BP_FANOUT) {
        split(tree, input, index);
        const uint32_t place = bp_tree_node(tree, index)->place;
        const bp_node *parent = bp_tree_node(tree, place / BP_FANOUT);
        const uint32_t halves = 1U << place % BP_FANOUT | 1U << (parent->count - 1);
        index = parent->children[bp_choose_lane(tree, parent, entry, halves)];
    }
    bp_tree_append_entry(tree, index, entry);
    bp_tree_widen(tree, bp_tree_node(tree, index), &entry->box, summary);
    return bp_tree_node(tree, index);
}

bool bp_tree_insert(bp_tree *tree, const bp_tree_input *input, uint32_t slot) {
    BP_COUNT(bp_tree_counts.boxes_inserted, 1);
    const bp_node_summary summary = bp_summarise_filter(bp_filter_at(input->filters, slot));
    const bp_entry entry = bp_entry_for_box(&input->boxes[slot], slot, &summary);
    bp_node *leaf = put(tree, input, &entry, &summary, 0);
    if (!leaf) return false;
    bp_tree_count_edits(tree, leaf, 1);
    tree->repair_budget += BP_REPAIR_BUDGET_OF_INSERTING;
    return true;
}

bool bp_tree_link(bp_tree *tree, const bp_tree_input *input, uint32_t index) {
    const bp_node *node = bp_tree_node(tree, index);
    BP_ASSERT(node->level < bp_tree_root(tree)->level);
    const bp_node_summary summary = bp_node_get_summary(node);
    const bp_entry entry = bp_entry_for_node(tree, index);
    return put(tree, input, &entry, &summary, node->level + 1U) != NULL;
}
