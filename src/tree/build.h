/* Building subtrees in bulk, and taking them apart. */
#ifndef BP_TREE_BUILD_H
#define BP_TREE_BUILD_H

#include "tree/curve.h"

/* Room in `scratch` for so many stops, and for the build that follows. NULL without memory. */
bp_stop *bp_tree_reserve_stops(const bp_tree *tree, bp_buffer *scratch, size_t count);

/* Builds a subtree of the stops' slots, apart from the rest, and returns its top; or BP_NOWHERE without memory. */
uint32_t bp_tree_build_apart(bp_tree *tree, const bp_tree_input *input, bp_stop *stops, uint32_t count);

typedef struct bp_subtree_size {
    uint32_t boxes, nodes;
} bp_subtree_size;

bp_subtree_size bp_tree_size_below(const bp_tree *tree, uint32_t index);

/* Frees a node that has no parent, with all below it, and lists their slots. Returns the end of the list. */
bp_stop *bp_tree_dismantle(bp_tree *tree, uint32_t index, bp_stop *stops);

#endif
