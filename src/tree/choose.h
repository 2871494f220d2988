/* The choices that keep an edited tree quick to walk. Any other choice would be correct too. */
#ifndef BP_TREE_CHOOSE_H
#define BP_TREE_CHOOSE_H

#include "tree/tree.h"

/* Which of a branch's allowed lanes is to take a box of some filter space. */
uint32_t bp_choose_lane(const bp_tree *tree, const bp_node *node, const bp_aabb *box, uint32_t space, uint32_t allowed);

/* The lanes that leave a full node when it splits. */
uint32_t bp_choose_half(const bp_tree *tree, const bp_tree_input *input, const bp_node *node);

#endif
