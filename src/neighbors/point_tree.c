/* Each node is split across the middle of its widest axis. Points that are spread exponentially would come off a few at
 * a time, so deep nodes are split at a random one of theirs. A split keeps the order of the ids. */
#include "neighbors/point_tree.h"

#include "base/check.h"

enum { MOST_SPLITS_IN_THE_MIDDLE = 40 };

typedef struct point_planting {
    bp_heap *heap;
    bp_indexed_point *points, *spare;
    bp_buffer *nodes;
    size_t node_count, most_copies;
} point_planting;

static void bound_points(const bp_indexed_point *points, bp_point_node *node) {
    double low[BP_AXES] = {INFINITY, INFINITY, INFINITY};
    double high[BP_AXES] = {-INFINITY, -INFINITY, -INFINITY};
    for (const bp_indexed_point *point = points; point < points + node->count; point++) {
        for (int axis = 0; axis < BP_AXES; axis++) {
            low[axis] = bp_min_double(low[axis], point->at[axis]);
            high[axis] = bp_max_double(high[axis], point->at[axis]);
        }
    }
    memcpy(node->low, low, sizeof low);
    memcpy(node->high, high, sizeof high);
}

/* Moves the points at or below the cut to the front, and returns their number. */
static uint32_t part_points(bp_indexed_point *points, uint32_t count, int axis, double cut, bp_indexed_point *spare) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bp_indexed_point point = points[i];
        points[below] = spare[i - below] = point;
        below += point.at[axis] <= cut;
    }
    memcpy(points + below, spare, (count - below) * sizeof *spare);
    return below;
}

static bool plant_node(point_planting *job, size_t index, uint32_t first, /* NOLINT(misc-no-recursion) */
                       uint32_t count, uint32_t depth) {
    if (!bp_buffer_reserve(job->heap, job->nodes, job->node_count + 2, sizeof(bp_point_node),
                           index > 0 ? job->node_count : 0))
        return false;
    bp_point_node *node = (bp_point_node *)job->nodes->data + index;
    bp_indexed_point *points = job->points + first;
    node->first = first;
    node->count = count;
    bound_points(points, node);
    if (count <= BP_SHRINKABLE(BP_LEAF_POINTS, 2U) || depth == BP_POINT_TREE_DEPTH) return true;
    int axis = 0;
    for (int other = 1; other < BP_AXES; other++)
        if (node->high[other] - node->low[other] > node->high[axis] - node->low[axis]) axis = other;
    const double low = node->low[axis];
    const double high = node->high[axis];
    if (low == high) {
        node->count = (uint32_t)bp_min_size(count, job->most_copies);
        return true;
    }
    double cut = (low + high) / 2;
    if (depth >= BP_SHRINKABLE(MOST_SPLITS_IN_THE_MIDDLE, 3U)) {
        const double sample = points[(bp_mix(index) >> 32) * count >> 32].at[axis];
        if (sample < high) cut = sample;
    }
    const uint32_t below = part_points(points, count, axis, cut < high ? cut : low, job->spare);
    const size_t children = job->node_count;
    node->first = (uint32_t)children;
    node->count = 0;
    job->node_count += 2;
    return plant_node(job, children, first, below, depth + 1) &&
           plant_node(job, children + 1, first + below, count - below, depth + 1);
}

bool bp_build_point_tree(bp_heap *heap, bp_indexed_point *points, uint32_t count, size_t most_copies,
                         bp_buffer *scratch, bp_buffer *nodes) {
    return bp_buffer_reserve(heap, scratch, count, sizeof *points, 0) &&
           plant_node(&(point_planting){heap, points, scratch->data, nodes, 1, most_copies}, 0, 0, count, 0);
}
