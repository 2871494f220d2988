/* Where an entry goes. */
#ifndef BP_TREE_CHOOSE_H
#define BP_TREE_CHOOSE_H

#include "tree/node.h"

/* The node of that level which suits the entry best. The root must be no lower. */
uint32_t bp_choose_node(const bp_tree *tree, const bp_entry *entry, uint32_t level);

/* Which of two lanes of a branch suits the entry better. */
uint32_t bp_choose_lane(const bp_tree *tree, const bp_node *node, const bp_entry *entry, uint32_t lanes);

/* The lanes that leave a full node when it splits. */
uint32_t bp_choose_half(const bp_tree *tree, const bp_node *node);

#endif
