/* Putting one box, or one subtree, into a tree that is not empty. Neither changes box_count. */
#ifndef BP_TREE_INSERT_H
#define BP_TREE_INSERT_H

#include "tree/tree.h"

bool bp_tree_insert(bp_tree *tree, const bp_tree_input *input, uint32_t slot);

/* The node has no parent, and is lower than the root. */
bool bp_tree_link(bp_tree *tree, const bp_tree_input *input, uint32_t index);

#endif
