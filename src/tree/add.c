/* Adding boxes: a few one by one, a batch as a subtree, and a large share by building everything anew. */
#include "tree/build.h"
#include "tree/graft.h"
#include "tree/insert.h"
#include "tree/metric.h"
#include "tree/node.h"
#include "tree/wear.h"

enum { INSERT_COST = 8 /* against building a box in with all the others */, LEAST_METRIC_AGE = 16, INSERTS_AHEAD = 2 };

#define LEAST_BATCH BP_SHRINKABLE(256U, 6U)
#define LARGE_BATCH BP_SHRINKABLE(2048U, 8U) /* worth building even if spread out: history/two-chunks */

static bp_aabb some_box(const bp_tree *tree, uint64_t seed) {
    uint32_t lane = 0;
    const bp_node *leaf = bp_tree_pick_box(tree, bp_tree_root(tree), seed, &lane);
    return bp_node_box(leaf, lane);
}

/* Of the tree and the batch together. */
static void renew_metric(bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, uint32_t count) {
    bp_aabb sample[BP_METRIC_SAMPLE];
    for (uint32_t i = 0; i < BP_METRIC_SAMPLE; i++) {
        const uint64_t pick = bp_mix(i + 1) % ((uint64_t)tree->box_count + count);
        sample[i] = pick < count ? input->boxes[slots[pick]] : some_box(tree, bp_mix(pick));
    }
    const bool has_large_spaces = tree->metric.has_large_spaces;
    tree->metric = bp_metric_of(sample, BP_METRIC_SAMPLE);
    tree->metric.has_large_spaces = has_large_spaces; /* until a repair counts them again */
    tree->spaces_are_counted = false;
    tree->metric_age = 0;
}

/* Whether the batch has an area to itself, rather than being spread among the boxes that are there. It is then built
 * apart and grafted: row history/chunks. */
static bool lands_apart(const bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, uint32_t count) {
    bp_wide_box bounds = bp_metric_clip(&tree->metric, &input->boxes[slots[0]]);
    uint32_t least_space = UINT16_MAX;
    uint32_t greatest_space = 0;
    for (uint32_t i = 0; i < BP_METRIC_SAMPLE; i++) {
        const uint32_t slot = slots[bp_mix(i) % count];
        const uint32_t space = bp_filter_at(input->filters, slot)->space;
        bounds = bp_wide_union(bounds, bp_metric_clip(&tree->metric, &input->boxes[slot]));
        least_space = bp_min_u32(least_space, space);
        greatest_space = bp_max_u32(greatest_space, space ? space : UINT16_MAX);
    }
    const bp_aabb area = bp_wide_narrow(bounds);
    return bp_tree_is_vacant(tree, &area, least_space, greatest_space, count / 2);
}

static bool insert_each(bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t upcoming = slots[bp_min_u32(i + INSERTS_AHEAD, count - 1)];
        bp_prefetch_box(&input->boxes[upcoming]);
        bp_prefetch_filter(bp_filter_at(input->filters, upcoming));
        bp_prefetch(&bp_tree_places(tree)[upcoming]);
        if (!bp_tree_insert(tree, input, slots[i])) return false;
    }
    return true;
}

static bool build_and_graft(bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, uint32_t count,
                            bp_buffer *scratch) {
    bp_stop *stops = bp_tree_reserve_stops(tree, scratch, count);
    if (!stops) return false;
    for (uint32_t i = 0; i < count; i++) stops[i] = (bp_stop){slots[i], {0}};
    const uint32_t top = bp_tree_build_apart(tree, input, stops, count);
    if (top == BP_NOWHERE) return false;
    bp_tree_measure_fresh(tree, top, count);
    return bp_tree_graft(tree, input, top, BP_TREE_MAX_LEVELS, true);
}

bool bp_tree_add(bp_tree *tree, const bp_tree_input *input, const uint32_t *slots, uint32_t count, bp_buffer *scratch) {
    if (count == 0) return true;
    if (count >= tree->box_count) return bp_tree_rebuild(tree, input, slots, count, scratch);
    if (!bp_tree_cover_slots(tree, input->slot_count)) return false;
    tree->metric_age += count;
    if (tree->metric_age > LEAST_METRIC_AGE + tree->box_count / 4) renew_metric(tree, input, slots, count);
    const bool is_apart = count >= LEAST_BATCH && lands_apart(tree, input, slots, count);
    if (!is_apart && (uint64_t)count * (INSERT_COST - 1) > tree->box_count)
        return bp_tree_rebuild(tree, input, slots, count, scratch);
    const bool added = is_apart || count >= LARGE_BATCH ? build_and_graft(tree, input, slots, count, scratch)
                                                        : insert_each(tree, input, slots, count);
    tree->box_count += count;
    return added;
}
