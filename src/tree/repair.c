/* Mending wear. A worn treelet is taken out with the neighbours that it overlaps most, and they are built anew
 * together: that tightens them, fills their leaves, renews their summaries, and straightens the borders between them.
 * Row history/contract-in-turn. */
#include "tree/build.h"
#include "tree/counters.h"
#include "tree/graft.h"
#include "tree/remove.h"
#include "tree/wear.h"

/* In boxes. A repair may overdraw the budget, and little is saved up, so a quiet frame meets about one. */
#define REPAIR_SIZE BP_SHRINKABLE(4096U, 64U)
#define MOST_SAVED (REPAIR_SIZE / 4)

/* Returns a treelet that is due below the node, or BP_NOWHERE, having cleared the marks that led to none. */
static uint32_t find_due(const bp_tree *tree, uint32_t index) {
    bp_node *node = bp_tree_node(tree, index);
    if (!node->is_due) return BP_NOWHERE;
    if (node->level <= BP_TREELET_LEVEL) return index;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        const uint32_t found = find_due(tree, node->children[lane]);
        if (found != BP_NOWHERE) return found;
    }
    node->is_due = false;
    return BP_NOWHERE;
}

/* Keeps the neighbours that fit in one repair, which is larger after many edits. Returns the number of boxes. */
static uint32_t fit_to_budget(const bp_tree *tree, bp_neighbourhood *group) {
    uint32_t boxes = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        const uint32_t more = boxes + bp_tree_size_below(tree, group->treelets[i]).boxes;
        if (i > 1 && more > REPAIR_SIZE && more > tree->repair_budget)
            group->count = i;
        else
            boxes = more;
    }
    return boxes;
}

static bool rebuild_whole(bp_tree *tree, const bp_tree_input *input, bp_buffer *scratch) {
    BP_COUNT(bp_tree_counts.whole_repairs, 1);
    return bp_tree_rebuild(tree, input, NULL, 0, scratch);
}

static bool rebuild_treelet(bp_tree *tree, const bp_tree_input *input, bp_neighbourhood *group, bp_buffer *scratch) {
    /* Row history/large-spaces. */
    if (!tree->spaces_are_counted && bp_tree_node(tree, group->treelets[0])->mixed) {
        tree->metric.has_large_spaces = bp_tree_has_large_spaces(tree, input);
        tree->spaces_are_counted = true;
    }
    const uint32_t count = fit_to_budget(tree, group);
    if (count > tree->box_count / 2) return rebuild_whole(tree, input, scratch);

    BP_COUNT(bp_tree_counts.treelet_repairs, 1);
    bp_stop *stops = bp_tree_reserve_stops(tree, scratch, count);
    if (!stops) return false;
    bp_stop *end = stops;
    for (uint32_t i = 0; i < group->count; i++) {
        bp_tree_unlink(tree, input, group->treelets[i]);
        end = bp_tree_dismantle(tree, group->treelets[i], end);
    }
    tree->repair_budget -= count;
    const uint32_t top = bp_tree_build_apart(tree, input, stops, count);
    if (top == BP_NOWHERE) return false;
    bp_tree_measure_fresh(tree, top, count);
    return bp_tree_graft(tree, input, top, BP_TREELET_LEVEL, false);
}

bool bp_tree_repair(bp_tree *tree, const bp_tree_input *input, bp_buffer *scratch) {
    /* Removals that leave the whole tree thin may have paid for all of it. Row history/cull. */
    if (bp_tree_wants_repair(tree) && tree->repair_budget >= tree->box_count && bp_tree_is_thin(tree))
        return rebuild_whole(tree, input, scratch);
    while (bp_tree_wants_repair(tree)) {
        const uint32_t treelet = find_due(tree, tree->root);
        bp_neighbourhood group;
        if (treelet != BP_NOWHERE && bp_treelet_is_worn(tree, treelet, &group) &&
            !rebuild_treelet(tree, input, &group, scratch))
            return false;
    }
    if (tree->repair_budget > MOST_SAVED) tree->repair_budget = MOST_SAVED;
    return true;
}
