/* Joining a subtree that was built apart to a tree that is not empty. Neither changes box_count. */
#ifndef BP_TREE_GRAFT_H
#define BP_TREE_GRAFT_H

#include "tree/tree.h"

/* Whether the tree has fewer than `limit` boxes within these bounds and spaces. */
bool bp_tree_is_vacant(const bp_tree *tree, const bp_aabb *bounds, uint32_t least_space, uint32_t greatest_space,
                       uint32_t limit);

/* Links the subtree in the largest pieces that most_level and the tree's height allow. With `only_where_vacant`, pieces
 * that would lie among other boxes are broken up further, down to single boxes. */
bool bp_tree_graft(bp_tree *tree, const bp_tree_input *input, uint32_t index, uint32_t most_level,
                   bool only_where_vacant);

#endif
