#include "tree/choose.h"

#include "tree/node.h"

/* When choosing a child, a unit of growth weighs as much as so many units of the size that the child has already. */
#define GROWTH_WEIGHT 16.0F

/* The allowed lane whose entry is small and would grow little to take the box. */
static uint32_t best_lane(const bp_node *node, const bp_aabb *box, uint32_t allowed) {
    float costs[BP_FANOUT] = {0};
    for (int axis = 0; axis < BP_AXES; axis++) {
        for (int lane = 0; lane < BP_FANOUT; lane++) {
            const float low = node->lows[axis][lane];
            const float high = node->highs[axis][lane];
            const float grown = bp_max_float(high, box->max[axis]) - bp_min_float(low, box->min[axis]);
            costs[lane] += GROWTH_WEIGHT * grown - (GROWTH_WEIGHT - 1) * (high - low);
        }
    }
    uint64_t best = UINT64_MAX;
    for (; allowed; allowed &= allowed - 1) {
        const uint32_t lane = bp_lowest_bit(allowed);
        uint32_t bits; /* these order as costs do, with NaN last */
        memcpy(&bits, &costs[lane], sizeof bits);
        const uint64_t key = (uint64_t)bits * BP_FANOUT + lane;
        best = key < best ? key : best;
    }
    return (uint32_t)(best % BP_FANOUT);
}

/* Where boxes of many spaces overlap, a box goes with its own space: of the lanes that it overlaps, to those whose
 * spaces are nearest to its own. */
static uint32_t lanes_for_space(const bp_tree *tree, const bp_node *node, const bp_aabb *box, uint32_t space,
                                uint32_t allowed) {
    if (space == 0 || node->summary.widest.space == space) return allowed;
    uint32_t lanes = allowed;
    uint32_t least_misfit = UINT32_MAX;
    for (; allowed; allowed &= allowed - 1) {
        const uint32_t lane = bp_lowest_bit(allowed);
        if (bp_wide_apart(bp_node_wide_box(node, lane), bp_wide_load(box))) continue;
        const bp_summary *child = &bp_tree_nodes(tree)[node->children[lane]].summary;
        const uint32_t below = bp_max_u32(child->least_space, space) - space;
        const uint32_t misfit = below + space - bp_min_u32(child->greatest_space, space);
        if (misfit <= least_misfit) lanes = (misfit < least_misfit ? 0 : lanes) | 1U << lane;
        least_misfit = bp_min_u32(least_misfit, misfit);
    }
    return lanes;
}

uint32_t bp_choose_lane(const bp_tree *tree, const bp_node *node, const bp_aabb *box, uint32_t space,
                        uint32_t allowed) {
    return best_lane(node, box, lanes_for_space(tree, node, box, space, allowed));
}

/* The half of a full node's lanes that have the greater values. */
static uint32_t greater_half(const float values[BP_FANOUT]) {
    uint32_t lanes = 0;
    for (int lane = 0; lane < BP_FANOUT; lane++) {
        int rank = 0;
        for (int other = 0; other < BP_FANOUT; other++)
            rank += (values[other] < values[lane]) | ((values[other] == values[lane]) & (other < lane));
        lanes |= (uint32_t)(rank >= BP_FANOUT / 2) << lane;
    }
    return lanes;
}

/* Along the axis on which the centres spread most; or by filter space, if they hardly spread. */
uint32_t bp_choose_half(const bp_tree *tree, const bp_tree_input *input, const bp_node *node) {
    float values[BP_AXES][BP_FANOUT];
    float spreads[BP_AXES];
    int widest = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        float least = INFINITY;
        float greatest = -INFINITY;
        for (int lane = 0; lane < BP_FANOUT; lane++) {
            values[axis][lane] = bp_finite_centre(node->lows[axis][lane], node->highs[axis][lane]);
            least = bp_min_float(least, values[axis][lane]);
            greatest = bp_max_float(greatest, values[axis][lane]);
        }
        spreads[axis] = greatest - least;
        if (spreads[axis] > spreads[widest]) widest = axis;
    }
    if (!input->filters) return greater_half(values[widest]);

    float spaces[BP_FANOUT];
    float mean_size = 0;
    bool spaces_differ = false;
    for (uint32_t lane = 0; lane < BP_FANOUT; lane++) {
        spaces[lane] = bp_entry_summary(tree, input, node, lane).least_space;
        spaces_differ |= spaces[lane] != spaces[0];
        mean_size += bp_min_float(node->highs[widest][lane] - node->lows[widest][lane], spreads[widest]) / BP_FANOUT;
    }
    return greater_half(spaces_differ && spreads[widest] <= BP_SIZES_PER_CELL * mean_size ? spaces : values[widest]);
}
