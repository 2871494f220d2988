/* Nodes and their entries: what building and editing a tree have in common. */
#ifndef BP_TREE_NODE_H
#define BP_TREE_NODE_H

#include "tree/summary.h"
#include "tree/tree.h"

/* Where spaces are too small to be kept apart everywhere, boxes within so many of their own sizes are still grouped by
 * space rather than by position. More would slow the queries that see every space. */
enum { BP_SIZES_PER_CELL = 6 };

/* One lane's content. */
typedef struct bp_entry {
    bp_aabb box;
    uint32_t child;
    uint16_t least_space, greatest_space;
} bp_entry;

static inline bp_entry bp_entry_at(const bp_node *node, uint32_t lane) {
    return (bp_entry){bp_node_box(node, lane), node->children[lane], node->least_spaces[lane],
                      node->greatest_spaces[lane]};
}

static inline bp_entry bp_entry_for_node(const bp_tree *tree, uint32_t index) {
    const bp_node *node = bp_tree_node(tree, index);
    return (bp_entry){node->bounds, index, node->least_space, node->greatest_space};
}

static inline bp_entry bp_entry_for_box(const bp_aabb *box, uint32_t slot, const bp_node_summary *filter) {
    return (bp_entry){*box, slot, filter->least_space, filter->greatest_space};
}

/* Writes an entry, and tells the child where it is. */
static inline void bp_tree_set_entry(const bp_tree *tree, uint32_t index, uint32_t lane, const bp_entry *entry) {
    bp_node *node = bp_tree_node(tree, index);
    bp_node_set_box(node, lane, &entry->box);
    node->children[lane] = entry->child;
    node->least_spaces[lane] = entry->least_space;
    node->greatest_spaces[lane] = entry->greatest_space;
    uint32_t *place = node->level == 0 ? &bp_tree_places(tree)[entry->child] : &bp_tree_node(tree, entry->child)->place;
    *place = index * BP_FANOUT + lane;
}

static inline void bp_tree_append_entry(const bp_tree *tree, uint32_t index, const bp_entry *entry) {
    BP_ASSERT(bp_tree_node(tree, index)->count < BP_FANOUT);
    bp_tree_set_entry(tree, index, bp_tree_node(tree, index)->count++, entry);
}

/* The last entry fills the gap. */
void bp_tree_drop_entry(const bp_tree *tree, uint32_t index, uint32_t lane);

/* Some box below a node, by the seed: its leaf and lane. */
const bp_node *bp_tree_pick_box(const bp_tree *tree, const bp_node *node, uint64_t seed, uint32_t *lane);

/* Fetches all that an edit of a node may touch. */
BP_INLINE void bp_node_prefetch_whole(const bp_node *node) {
    for (size_t offset = 0; offset < sizeof *node; offset += BP_CACHE_LINE) bp_prefetch((const char *)node + offset);
}

/* Makes room for so many calls of bp_tree_new_node, and may move the nodes. */
bool bp_tree_reserve_nodes(bp_tree *tree, size_t count);
uint32_t bp_tree_new_node(bp_tree *tree, uint32_t level);
void bp_tree_release_node(bp_tree *tree, uint32_t index);

/* The least box around a node's entries. */
bp_aabb bp_node_tight_bounds(const bp_node *node);

/* The summary of just the entries that a node has. */
bp_node_summary bp_node_tight_summary(const bp_tree *tree, const bp_tree_input *input, const bp_node *node);

/* Makes a node and its ancestors cover a box, or a box and its filters. */
void bp_tree_widen_bounds(const bp_tree *tree, bp_node *node, const bp_aabb *box);
void bp_tree_widen(const bp_tree *tree, bp_node *node, const bp_aabb *box, const bp_node_summary *filters);

/* Shrinks a node that has lost entries, and its ancestors, to what is left. */
void bp_tree_tighten(const bp_tree *tree, const bp_tree_input *input, bp_node *node);

#endif
