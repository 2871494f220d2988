/* How edits wear a tree, and what they pay toward mending it.
 *
 * A node is built with an allowance in proportion to its boxes. Edits spend the allowance of the whole tree and of
 * their district: the subtree of a thousand or two boxes that they fall in. A district that has spent it is overdue.
 * Each edit also adds to a budget, from which repairs pay for the boxes that they rebuild. */
#ifndef BP_TREE_WEAR_H
#define BP_TREE_WEAR_H

#include "tree/state.h"

#define BP_DISTRICT_LEVEL BP_SHRINKABLE(2U, 1U)

#define BP_ALLOWANCE_PER_BOX 0.5F
#define BP_WEAR_OF_INSERTING (-0.5F) /* a box that finds a free lane fills a leaf that was thin */
#define BP_WEAR_OF_MIXING 2.0F       /* inserting among other spaces */
#define BP_WEAR_OF_SPLITTING 8.0F
#define BP_WEAR_OF_REMOVING 1.0F
#define BP_WEAR_OF_DOUBLING 3.0F /* for each box of a leaf whose size doubles */

enum { BP_BUDGET_OF_INSERTING = 6, BP_BUDGET_OF_REMOVING = 2 /* and a move adds one */ };

static inline void bp_tree_mark_overdue(const bp_tree *tree, bp_node *node) {
    for (; node->place != BP_NOWHERE; node = bp_tree_node(tree, node->place / BP_FANOUT)) node->is_overdue = true;
    node->is_overdue = true;
}

/* In a low tree, the root. */
static inline bp_node *bp_tree_district_of(const bp_tree *tree, bp_node *node) {
    while (node->level < BP_DISTRICT_LEVEL && node->place != BP_NOWHERE)
        node = bp_tree_node(tree, node->place / BP_FANOUT);
    return node;
}

static inline void bp_tree_wear(bp_tree *tree, bp_node *node, float wear) {
    bp_node *district = bp_tree_district_of(tree, node);
    tree->allowance -= wear;
    district->allowance -= wear;
    if (district->allowance < 0 && district->level > 0) bp_tree_mark_overdue(tree, district);
}

#endif
