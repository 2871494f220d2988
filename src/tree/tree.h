/* What the world does with a tree. Edits are cheap and wear it; bp_tree_repair mends that at a cost which follows them.
 *
 * Functions that take an input read the boxes and filters of the tree's other slots too, so those must be valid.
 * One that returns false has run out of memory, and the tree must then be dropped. */
#ifndef BP_TREE_TREE_H
#define BP_TREE_TREE_H

#include "tree/state.h"

/* ---- node.c ---- */

/* Empties a tree in any state, and keeps its memory. */
void bp_tree_drop(bp_tree *tree);
void bp_tree_free(bp_tree *tree);

/* Makes room for so many boxes, in so many slots. Failure changes nothing. */
bool bp_tree_reserve(bp_tree *tree, size_t boxes, size_t slots);

/* Makes `places` cover so many slots. */
bool bp_tree_cover_slots(bp_tree *tree, uint32_t slot_count);

/* Gives every box the slot new_slots[its slot], which `places` must cover. */
void bp_tree_renumber(bp_tree *tree, const uint32_t *new_slots, uint32_t slot_count);

/* ---- remove.c ---- */

/* Empties a sound tree, for a cost that follows its boxes and not its slots. */
void bp_tree_clear(bp_tree *tree);

/* The slots must be in the tree. Overwrites the list. */
void bp_tree_remove(bp_tree *tree, const bp_tree_input *input, uint32_t *slots, uint32_t count);

/* ---- add.c ---- */

/* The slots must not be in the tree. */
bool bp_tree_add(bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, uint32_t count, bp_buffer *scratch);

/* ---- stretch.c ---- */

/* Moves within a leaf's bounds seldom wear the tree. One in so many takes the slow way, and counts for the rest. */
enum { BP_INNER_MOVES = 64 };

bool bp_tree_stretch_to(bp_tree *tree, uint32_t place, const bp_aabb *box);

/* Gives the entry at `place` a new box, unless that has strayed too far: it must then be removed and added again. */
BP_INLINE bool bp_tree_try_move(bp_tree *tree, uint32_t place, const bp_aabb *box) {
    bp_node *leaf = bp_tree_node(tree, place / BP_FANOUT);
    tree->repair_budget++;
    if (BP_UNLIKELY(!bp_wide_contains(bp_wide_load(&leaf->bounds), bp_wide_load(box)) ||
                    ++tree->inner_moves % BP_INNER_MOVES == 0))
        return bp_tree_stretch_to(tree, place, box);
    bp_node_set_box(leaf, place % BP_FANOUT, box);
    return true;
}

/* Tries that for each slot, moves the strays to the front of the list, and returns their number. */
uint32_t bp_tree_move(bp_tree *tree, const bp_tree_input *input, uint32_t *slots, uint32_t count);

/* ---- refit.c ---- */

/* Gives every entry its present box, which is cheaper than moving a third of them. Returns whether the tree is still
 * in good shape; if not, it is right but should be rebuilt. */
bool bp_tree_refit(bp_tree *tree, const bp_tree_input *input);

/* ---- build.c ---- */

/* Builds the tree afresh, from what it holds and `count` further slots. */
bool bp_tree_rebuild(bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, uint32_t count,
                     bp_buffer *scratch);

/* ---- repair.c ---- */

static inline bool bp_tree_wants_repair(const bp_tree *tree) {
    return tree->box_count > 0 && tree->repair_budget > 0 && bp_tree_root(tree)->is_due;
}

/* Measures what is due and rebuilds what is worn, as far as the repair budget goes. */
bool bp_tree_repair(bp_tree *tree, const bp_tree_input *input, bp_buffer *scratch);

/* ---- invariants.c: only in checked builds ---- */

/* Asserts every rule of the tree's shape. */
void bp_tree_validate(const bp_tree *tree);

/* Asserts that a slot is in the tree with this filter, and returns its box there. */
bp_aabb bp_tree_validate_entry(const bp_tree *tree, uint32_t slot, const bp_filter *filter);

#endif
