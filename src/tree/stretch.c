/* Moving a box within its leaf. */
#include "tree/counters.h"
#include "tree/gauge.h"
#include "tree/node.h"
#include "tree/wear.h"

enum { LEAF_AHEAD = 12, PLACE_AHEAD = 32 };

#define MOST_GROWTH 0.5F    /* of a leaf's size, for one box */
#define STEPS_OF_SLACK 3.0F /* a box that goes on as it came stretches the leaf again only after so many more moves */
#define MOST_SLACK 0.125F   /* of a leaf's side */

static bp_aabb with_slack(const bp_gauge *gauge, const bp_aabb *bounds, const bp_aabb *from, const bp_aabb *to) {
    bp_aabb roomy = *bounds;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float most = MOST_SLACK * bp_min_float(bounds->max[axis] - bounds->min[axis], gauge->caps[axis]);
        const float below = to->min[axis] - bp_min_float(STEPS_OF_SLACK * (from->min[axis] - to->min[axis]), most);
        const float above = to->max[axis] + bp_min_float(STEPS_OF_SLACK * (to->max[axis] - from->max[axis]), most);
        roomy.min[axis] = to->min[axis] < bounds->min[axis] ? below : bounds->min[axis];
        roomy.max[axis] = to->max[axis] > bounds->max[axis] ? above : bounds->max[axis];
    }
    return roomy;
}

/* A repair tightens a district, but gives none of its boxes to another. So a box that leaves its district's bounds is
 * a stray too, and goes wherever it fits best. */
bool bp_tree_stretch_to(bp_tree *tree, uint32_t place, const bp_aabb *box) {
    bp_node *leaf = bp_tree_node(tree, place / BP_FANOUT);
    const bp_node *district = bp_tree_district_of(tree, leaf);
    const bp_aabb before = bp_node_box(leaf, place % BP_FANOUT);
    bp_aabb bounds = with_slack(&tree->gauge, &leaf->bounds, &before, box);
    if (district->place != BP_NOWHERE) {
        if (!bp_wide_contains(bp_wide_load(&district->bounds), bp_wide_load(box))) return false;
        bounds = bp_wide_narrow(bp_wide_clamped(bp_wide_load(&bounds), bp_wide_load(&district->bounds)));
    }
    const float size = bp_gauge_size(&tree->gauge, &leaf->bounds);
    const float growth = bp_gauge_growth(&tree->gauge, &leaf->bounds, &bounds);
    if (growth > MOST_GROWTH * size && leaf->place != BP_NOWHERE) return false;

    BP_COUNT(bp_tree_counts.stretches, 1);
    bp_node_set_box(leaf, place % BP_FANOUT, box);
    bp_tree_widen_bounds(tree, leaf, &bounds);
    if (growth > 0 && leaf->place != BP_NOWHERE)
        bp_tree_wear(tree, leaf, BP_WEAR_OF_DOUBLING * (float)leaf->count * (growth / size));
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
