/* Moving a box within its leaf. */
#include "tree/counters.h"
#include "tree/metric.h"
#include "tree/node.h"
#include "tree/wear.h"

enum { LEAF_AHEAD = 12, PLACE_AHEAD = 32, EDITS_OF_INNER_MOVES = BP_INNER_MOVES / 8 };

#define MOST_GROWTH 0.5F /* of a leaf's size, for one box: row history/jumps */

/* A repair tightens a treelet, but gives none of its boxes to another. So a box that leaves its treelet's bounds is
 * a stray too, and goes wherever it fits best. Row history/expand. */
bool bp_tree_stretch_to(bp_tree *tree, uint32_t place, const bp_aabb *box) {
    bp_node *leaf = bp_tree_node(tree, place / BP_FANOUT);
    bp_node *treelet = bp_tree_treelet_of(tree, leaf);
    if (treelet->place != BP_NOWHERE && !bp_wide_contains(bp_wide_load(&treelet->bounds), bp_wide_load(box)))
        return false;
    const bp_aabb bounds = bp_wide_narrow(bp_wide_union(bp_wide_load(&leaf->bounds), bp_wide_load(box)));
    const float size = bp_metric_size(&tree->metric, &leaf->bounds);
    const float growth = bp_metric_growth(&tree->metric, &leaf->bounds, &bounds);
    if (growth > MOST_GROWTH * size && leaf->place != BP_NOWHERE) return false;

    BP_COUNT(bp_tree_counts.stretches, 1);
    bp_node_set_box(leaf, place % BP_FANOUT, box);
    bp_tree_widen_bounds(tree, leaf, &bounds);
    bp_tree_count_edits(tree, treelet, growth > 0 ? 1 : EDITS_OF_INNER_MOVES);
    return true;
}

uint32_t bp_tree_move(bp_tree *tree, const bp_tree_input *input, uint32_t *slots, uint32_t count) {
    const uint32_t *places = bp_tree_places(tree);
    uint32_t strays = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PLACE_AHEAD < count) {
            bp_prefetch(&places[slots[i + PLACE_AHEAD]]);
            bp_prefetch_box(&input->boxes[slots[i + PLACE_AHEAD]]);
        }
        if (i + LEAF_AHEAD < count) {
            const bp_node *upcoming = bp_tree_node(tree, places[slots[i + LEAF_AHEAD]] / BP_FANOUT);
            bp_node_prefetch(upcoming);
            bp_prefetch(&upcoming->bounds);
        }
        const uint32_t slot = slots[i];
        if (!bp_tree_try_move(tree, places[slot], &input->boxes[slot])) slots[strays++] = slot;
    }
    return strays;
}
