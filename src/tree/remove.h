#ifndef BP_TREE_REMOVE_H
#define BP_TREE_REMOVE_H

#include "tree/tree.h"

/* Takes a node, with all below it, from its parent. It must not hold every box. */
void bp_tree_unlink(bp_tree *tree, const bp_tree_input *input, uint32_t index);

#endif
