#include "tree/choose.h"

#include "tree/metric.h"

/* A unit of growth weighs as much as so many units of the size that a node has already. */
#define GROWTH_WEIGHT 16.0F
#define DETOUR_CAUTION 6.0F /* most of a cost is size, which another branch would not save */

/* Detours serve history/grown and history/giants. Ranges of spaces overlap more than bounds do, so a box in a space
 * gets twice as many. */
enum { MOST_DETOURS = 3 };

typedef struct lane_costs {
    float growths[BP_FANOUT], totals[BP_FANOUT];
} lane_costs;

static void weigh_lanes(const bp_metric *metric, const bp_node *node, const bp_aabb *box, lane_costs *out) {
    float growths[BP_FANOUT] = {0};
    float sizes[BP_FANOUT] = {0};
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float weight = metric->weights[axis];
        const float cap = metric->caps[axis];
        for (int lane = 0; lane < BP_FANOUT; lane++) {
            const float low = node->lows[axis][lane];
            const float high = node->highs[axis][lane];
            growths[lane] += weight * (bp_max_float(low - box->min[axis], 0) + bp_max_float(box->max[axis] - high, 0));
            sizes[lane] += weight * bp_min_float(high - low, cap);
        }
    }
    for (int lane = 0; lane < BP_FANOUT; lane++) {
        out->growths[lane] = GROWTH_WEIGHT * growths[lane];
        out->totals[lane] = GROWTH_WEIGHT * growths[lane] + sizes[lane];
    }
}

static uint32_t cheapest_lane(const lane_costs *costs, uint32_t allowed) {
    uint32_t bits[BP_FANOUT]; /* these order as the costs do */
    memcpy(bits, costs->totals, sizeof bits);
    uint32_t best = UINT32_MAX;
    for (uint32_t lane = 0; lane < BP_FANOUT; lane++)
        best = bp_min_u32(best, (bits[lane] & ~(BP_FANOUT - 1U)) | lane | ((allowed >> lane & 1) - 1));
    return best % BP_FANOUT;
}

/* ---- Spaces ---- */

static bool spans_every_space(const bp_node *node, uint32_t lane) { return node->least_spaces[lane] == 0; }

/* Whether the lanes stand for different spaces, rather than each for much the same mix of them. */
static bool divides_spaces(const bp_node *node) {
    uint32_t least = UINT16_MAX;
    uint32_t greatest = 0;
    uint32_t widths = 0;
    uint32_t counted = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        if (spans_every_space(node, lane)) continue;
        least = bp_min_u32(least, node->least_spaces[lane]);
        greatest = bp_max_u32(greatest, node->greatest_spaces[lane]);
        widths += (uint32_t)(node->greatest_spaces[lane] - node->least_spaces[lane]);
        counted++;
    }
    return counted > 0 && (least == greatest ? counted < node->count : 2 * widths <= counted * (greatest - least));
}

/* By how much a lane's range of spaces would widen for the entry. Boxes that are in every space belong together. */
static uint32_t misfit_of_spaces(const bp_node *node, uint32_t lane, const bp_entry *entry) {
    const uint32_t below = bp_max_u32(node->least_spaces[lane], entry->least_space) - entry->least_space;
    const uint32_t above = entry->greatest_space - bp_min_u32(node->greatest_spaces[lane], entry->greatest_space);
    return spans_every_space(node, lane) != (entry->least_space == 0) ? UINT16_MAX : below + above;
}

/* Unused lanes may count too. */
static bool has_lane_with_spaces(const bp_node *node) {
    uint16_t any = 0;
    for (int lane = 0; lane < BP_FANOUT; lane++) any |= node->least_spaces[lane];
    return any != 0;
}

/* Small spaces count as a fourth axis, scaled by the node's size. Without this,
 * history/small-spaces wears. */
static void weigh_spaces(const bp_metric *metric, const bp_node *node, const bp_entry *entry, lane_costs *costs) {
    if (!node->mixed || metric->has_large_spaces || !has_lane_with_spaces(node)) return;
    const float size = bp_max_float(bp_metric_size(metric, &node->bounds) / 4, FLT_MIN);
    for (uint32_t lane = 0; lane < node->count; lane++) {
        if (spans_every_space(node, lane)) continue;
        const float range = (float)(node->greatest_spaces[lane] - node->least_spaces[lane] + 1);
        const float growth = GROWTH_WEIGHT * size * (float)misfit_of_spaces(node, lane, entry) / range;
        costs->growths[lane] += growth;
        costs->totals[lane] += growth + size * range / (float)(node->greatest_space - node->least_space + 1);
    }
}

/* The lanes whose range of spaces would widen least for the entry. */
static uint32_t lanes_for_spaces(const bp_metric *metric, const bp_node *node, const bp_entry *entry,
                                 uint32_t allowed) {
    if (!node->mixed || !metric->has_large_spaces) return allowed;
    uint32_t lanes = allowed;
    uint32_t least_misfit = UINT32_MAX;
    for (; allowed; allowed &= allowed - 1) {
        const uint32_t lane = bp_lowest_bit(allowed);
        const uint32_t misfit = misfit_of_spaces(node, lane, entry);
        if (misfit <= least_misfit) lanes = (misfit < least_misfit ? 0 : lanes) | 1U << lane;
        least_misfit = bp_min_u32(least_misfit, misfit);
    }
    return lanes;
}

/* ---- The best node ---- */

typedef struct insertion_search {
    const bp_tree *tree;
    const bp_entry *entry;
    bp_aabb box; /* clipped */
    uint32_t level;
    uint32_t detours_left;
    uint32_t best;
    float best_cost;
} insertion_search;

/* Nothing grows less than its parent does, so a lane that grows by more than the best cost so far hides no better. */
static void explore(insertion_search *search, const bp_node *node) {
    lane_costs costs;
    weigh_lanes(&search->tree->metric, node, &search->box, &costs);
    weigh_spaces(&search->tree->metric, node, search->entry, &costs);
    uint32_t allowed = lanes_for_spaces(&search->tree->metric, node, search->entry, (1U << node->count) - 1);
    if (node->level == search->level + 1) {
        const uint32_t lane = cheapest_lane(&costs, allowed);
        if (search->best != BP_NOWHERE && !(costs.totals[lane] < search->best_cost)) return;
        search->best = node->children[lane];
        search->best_cost = costs.totals[lane];
        bp_node_prefetch_whole(bp_tree_node(search->tree, search->best));
        return;
    }
    for (;;) {
        const uint32_t lane = cheapest_lane(&costs, allowed);
        const bp_node *child = bp_tree_node(search->tree, node->children[lane]);
        bp_node_prefetch_whole(child);
        explore(search, child);
        uint32_t promising = 0;
        for (uint32_t other = 0; other < BP_FANOUT; other++)
            promising |= (uint32_t)(DETOUR_CAUTION * costs.growths[other] < search->best_cost) << other;
        allowed &= promising & ~(1U << lane);
        if (!allowed || search->detours_left == 0) return;
        search->detours_left--;
    }
}

uint32_t bp_choose_node(const bp_tree *tree, const bp_entry *entry, uint32_t level) {
    if (bp_tree_root(tree)->level == level) return tree->root;
    insertion_search search = {.tree = tree,
                               .entry = entry,
                               .box = bp_wide_narrow(bp_metric_clip(&tree->metric, &entry->box)),
                               .level = level,
                               .detours_left = entry->least_space ? 2 * MOST_DETOURS : MOST_DETOURS,
                               .best = BP_NOWHERE,
                               .best_cost = INFINITY};
    explore(&search, bp_tree_root(tree));
    return search.best;
}

uint32_t bp_choose_lane(const bp_tree *tree, const bp_node *node, const bp_entry *entry, uint32_t lanes) {
    const bp_aabb box = bp_wide_narrow(bp_metric_clip(&tree->metric, &entry->box));
    lane_costs costs;
    weigh_lanes(&tree->metric, node, &box, &costs);
    weigh_spaces(&tree->metric, node, entry, &costs);
    return cheapest_lane(&costs, lanes_for_spaces(&tree->metric, node, entry, lanes));
}

/* ---- Halves ---- */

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

/* Cuts between two spaces, if that leaves each side a quarter. */
static uint32_t greater_spaces(const float spaces[BP_FANOUT]) {
    const uint32_t half = greater_half(spaces);
    float middle = INFINITY;
    for (uint32_t lanes = half; lanes; lanes &= lanes - 1) middle = bp_min_float(middle, spaces[bp_lowest_bit(lanes)]);
    uint32_t above = 0;
    uint32_t from = 0;
    for (uint32_t lane = 0; lane < BP_FANOUT; lane++) {
        above |= (uint32_t)(spaces[lane] > middle) << lane;
        from |= (uint32_t)(spaces[lane] >= middle) << lane;
    }
    const uint32_t smaller_with_from = BP_FANOUT - bp_count_bits(from);
    if (bp_max_u32(bp_count_bits(above), smaller_with_from) < BP_FANOUT / 4) return half;
    return bp_count_bits(above) > smaller_with_from ? above : from;
}

/* Along the axis on which the centres spread most; or by space, if they hardly spread or the node is by space already.
 */
uint32_t bp_choose_half(const bp_tree *tree, const bp_node *node) {
    const bp_metric *metric = &tree->metric;
    float centres[BP_AXES][BP_FANOUT];
    float spreads[BP_AXES];
    int widest = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        float least = INFINITY;
        float greatest = -INFINITY;
        for (int lane = 0; lane < BP_FANOUT; lane++) {
            const float low = node->lows[axis][lane];
            const float high = node->highs[axis][lane];
            centres[axis][lane] = bp_finite_centre(bp_clamp_float(metric->extent.min[axis], low, high),
                                                   bp_clamp_float(metric->extent.max[axis], low, high));
            least = bp_min_float(least, centres[axis][lane]);
            greatest = bp_max_float(greatest, centres[axis][lane]);
        }
        spreads[axis] = greatest - least;
        if (metric->weights[axis] * spreads[axis] > metric->weights[widest] * spreads[widest]) widest = axis;
    }
    float spaces[BP_FANOUT];
    bool spaces_differ = false;
    for (uint32_t lane = 0; lane < BP_FANOUT; lane++) {
        spaces[lane] = node->least_spaces[lane];
        spaces_differ |= node->least_spaces[lane] != node->least_spaces[0];
    }
    const bool is_crowd = spreads[widest] <= (float)BP_SIZES_PER_CELL * metric->sizes[widest];
    const bool by_space =
        spaces_differ && (is_crowd || metric->has_large_spaces || (node->level > 0 && divides_spaces(node)));
    return by_space ? greater_spaces(spaces) : greater_half(centres[widest]);
}
