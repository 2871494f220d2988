/* Wear: how much more a query costs than it did when the tree was built. It is measured, whatever its cause.
 *
 * A treelet is a subtree of a thousand boxes or so. After a number of edits it is due to be measured, and it is rebuilt
 * if it proves worn. Each edit adds to the repair budget, from which repairs pay for the boxes that they rebuild. */
#ifndef BP_TREE_WEAR_H
#define BP_TREE_WEAR_H

#include "tree/state.h"

#define BP_TREELET_LEVEL BP_SHRINKABLE(2U, 1U)

/* In boxes that may be rebuilt, which cost about as much as the edit itself. A move adds one. */
enum { BP_REPAIR_BUDGET_OF_INSERTING = 6, BP_REPAIR_BUDGET_OF_REMOVING = 2 };

/* In a low tree, the root. */
static inline bp_node *bp_tree_treelet_of(const bp_tree *tree, bp_node *node) {
    while (node->level < BP_TREELET_LEVEL && node->place != BP_NOWHERE)
        node = bp_tree_node(tree, node->place / BP_FANOUT);
    return node;
}

/* Brings the next measurement of a node's treelet nearer. */
static inline void bp_tree_count_edits(const bp_tree *tree, bp_node *node, uint32_t edits) {
    node = bp_tree_treelet_of(tree, node);
    if (node->level == 0) return;
    node->edits_left = (uint16_t)(node->edits_left - bp_min_u32(edits, node->edits_left));
    if (node->edits_left > 0) return;
    for (; node->place != BP_NOWHERE; node = bp_tree_node(tree, node->place / BP_FANOUT)) node->is_due = true;
    node->is_due = true;
}

/* Measures a subtree that has just been built, of so many boxes, as the standard for its treelets. Returns that. */
float bp_tree_measure_fresh(bp_tree *tree, uint32_t top, uint32_t boxes);

/* A treelet, and then the others that its samples opened, from the one in which they opened most nodes down. */
typedef struct bp_neighbourhood {
    uint32_t treelets[BP_FANOUT + 1], opened[BP_FANOUT + 1];
    uint32_t count;
} bp_neighbourhood;

/* Measures a treelet, which is then no longer due. */
bool bp_treelet_is_worn(bp_tree *tree, uint32_t treelet, bp_neighbourhood *out);

/* Measures the tree as a whole. */
bool bp_tree_is_worn(bp_tree *tree);

/* Whether its nodes are mostly empty. */
bool bp_tree_is_thin(const bp_tree *tree);

#endif
