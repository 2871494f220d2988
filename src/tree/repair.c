/* Mending wear. An overdue district is taken out with the neighbour that it overlaps most, and the two are built anew
 * together: that tightens them, fills their leaves, renews their summaries, and straightens the border between them. */
#include "tree/build.h"
#include "tree/counters.h"
#include "tree/gauge.h"
#include "tree/graft.h"
#include "tree/remove.h"
#include "tree/wear.h"

#define MOST_SAVED BP_SHRINKABLE(4096, 64) /* about one repair, so that a quiet frame is never held up by many */
#define LEAST_SHARED 0.2F                  /* of a district's volume, for a neighbour to be rebuilt with it */

/* Returns an overdue district below the node, or BP_NOWHERE, having cleared the marks that led to none. */
static uint32_t find_overdue(const bp_tree *tree, uint32_t index) {
    bp_node *node = bp_tree_node(tree, index);
    if (!node->is_overdue) return BP_NOWHERE;
    if (node->level == BP_DISTRICT_LEVEL) return index;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        const uint32_t found = find_overdue(tree, node->children[lane]);
        if (found != BP_NOWHERE) return found;
    }
    node->is_overdue = false;
    return BP_NOWHERE;
}

/* The part of the larger box's volume that lies in both. */
static float shared_volume(const bp_gauge *gauge, const bp_aabb *a, const bp_aabb *b) {
    float share_of_a = 1;
    float share_of_b = 1;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float cap = gauge->caps[axis];
        const float side_a = bp_min_float(a->max[axis] - a->min[axis], cap);
        const float side_b = bp_min_float(b->max[axis] - b->min[axis], cap);
        const float both =
            bp_min_float(bp_min_float(a->max[axis], b->max[axis]) - bp_max_float(a->min[axis], b->min[axis]), cap);
        share_of_a *= side_a > 0 ? both / side_a : 1;
        share_of_b *= side_b > 0 ? both / side_b : 1;
    }
    return bp_min_float(share_of_a, share_of_b);
}

typedef struct neighbour {
    uint32_t index;
    float share;
} neighbour;

static void find_neighbour(const bp_tree *tree, const bp_node *node, const bp_node *district, neighbour *best) {
    for (uint32_t lane = 0; lane < node->count; lane++) {
        const bp_node *child = bp_tree_node(tree, node->children[lane]);
        const bp_aabb box = bp_node_box(node, lane);
        if (child == district || !bp_boxes_overlap(&box, &district->bounds) ||
            node->least_spaces[lane] > district->greatest_space || node->greatest_spaces[lane] < district->least_space)
            continue;
        if (node->level > district->level + 1) {
            find_neighbour(tree, child, district, best);
            continue;
        }
        const float share = shared_volume(&tree->gauge, &box, &district->bounds);
        if (share > best->share) *best = (neighbour){node->children[lane], share};
    }
}

static bool rebuild_whole(bp_tree *tree, const bp_tree_input *input, bp_buffer *scratch) {
    BP_COUNT(bp_tree_counts.whole_repairs, 1);
    return bp_tree_rebuild(tree, input, NULL, 0, scratch);
}

static bool rebuild_district(bp_tree *tree, const bp_tree_input *input, uint32_t district, bp_buffer *scratch) {
    neighbour other = {BP_NOWHERE, LEAST_SHARED};
    find_neighbour(tree, bp_tree_root(tree), bp_tree_node(tree, district), &other);
    const uint32_t parts[2] = {district, other.index};
    const uint32_t part_count = other.index == BP_NOWHERE ? 1 : 2;
    uint32_t count = 0;
    for (uint32_t i = 0; i < part_count; i++) count += bp_tree_count_boxes(tree, parts[i]);
    if (count > tree->box_count / 2) return rebuild_whole(tree, input, scratch);

    BP_COUNT(bp_tree_counts.district_repairs, 1);
    bp_stop *stops = bp_tree_reserve_stops(tree, scratch, count);
    if (!stops) return false;
    bp_stop *end = stops;
    for (uint32_t i = 0; i < part_count; i++) {
        tree->allowance -= bp_tree_node(tree, parts[i])->allowance;
        bp_tree_unlink(tree, input, parts[i]);
        end = bp_tree_dismantle(tree, parts[i], end);
    }
    tree->allowance += BP_ALLOWANCE_PER_BOX * (float)count;
    tree->budget -= count;
    const uint32_t top = bp_tree_build_apart(tree, input, stops, count);
    if (top == BP_NOWHERE) return false;
    return bp_tree_graft(tree, input, top, BP_DISTRICT_LEVEL, false);
}

static bool can_rebuild_whole(const bp_tree *tree) {
    const bool is_half_worn = tree->allowance < BP_ALLOWANCE_PER_BOX / 2 * (float)tree->box_count;
    return bp_tree_root(tree)->level <= BP_DISTRICT_LEVEL ||
           (is_half_worn && tree->budget / BP_SHRINKABLE(1, 16) >= tree->box_count);
}

bool bp_tree_repair(bp_tree *tree, const bp_tree_input *input, bool busy, bp_buffer *scratch) {
    while (bp_tree_wants_repair(tree)) {
        if (can_rebuild_whole(tree)) return rebuild_whole(tree, input, scratch);
        const uint32_t district = find_overdue(tree, tree->root);
        if (district != BP_NOWHERE && !rebuild_district(tree, input, district, scratch)) return false;
    }
    const int64_t most_saved = MOST_SAVED + (busy ? (int64_t)tree->box_count : 0);
    if (tree->budget > most_saved) tree->budget = most_saved;
    return true;
}
