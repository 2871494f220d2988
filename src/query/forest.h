/* The trees that a query walks, and the boxes that their leaves stand for. */
#ifndef BP_QUERY_FOREST_H
#define BP_QUERY_FOREST_H

#include "query/counters.h"
#include "query/measures.h"
#include "tree/mapping.h"
#include "tree/tree_data.h"

enum {
    BP_FOREST_TREES = 2,
    BP_TREE_SHIFT = 31 /* a listed node is its index, with its tree in this bit */
};

/* Trees that together hold every box once. */
typedef struct bp_forest {
    const bp_node *nodes[BP_FOREST_TREES];
    uint32_t roots[BP_FOREST_TREES], root_levels[BP_FOREST_TREES];
    uint64_t categories[BP_FOREST_TREES]; /* of any of a tree's boxes; 0 if it is not to be walked */
    const bp_filter *filters;             /* by slot; NULL if every box is in every scope that will be asked */
    const uint32_t *ids;                  /* by slot; NULL if each is its slot */
    const bp_double_box *doubles;         /* by slot; NULL if the leaves hold the boxes themselves, not images */
    const bp_mapping *mapping;
    const bp_world *world;
} bp_forest;

BP_INLINE const bp_node *bp_forest_root(const bp_forest *forest, uint32_t tree) {
    return forest->nodes[tree] + forest->roots[tree];
}

BP_INLINE const bp_node *bp_listed_node(const bp_forest *forest, uint32_t listed) {
    return forest->nodes[listed >> BP_TREE_SHIFT] + (listed & ~(1U << BP_TREE_SHIFT));
}

BP_INLINE uint32_t bp_id_of_slot(const bp_forest *forest, uint32_t slot) {
    return forest->ids ? forest->ids[slot] : slot;
}

/* The box that a lane of a leaf stands for. Each call counts as one measure. */
BP_INLINE bp_double_box bp_box_to_measure(const bp_forest *forest, const bp_node *leaf, uint32_t lane) {
    BP_COUNT(bp_query_counts.measures, 1);
    if (forest->doubles) return forest->doubles[leaf->children[lane]];
    const bp_aabb box = bp_node_box(leaf, lane);
    return bp_double_box_of(&box);
}

/* Fetches those boxes for some lanes together, so that their cache misses overlap. */
BP_INLINE void bp_prefetch_lanes(const bp_forest *forest, const bp_node *leaf, uint32_t lanes) {
    for (uint32_t rest = forest->doubles ? lanes : 0; rest; rest &= rest - 1)
        bp_prefetch_double_box(&forest->doubles[leaf->children[bp_lowest_bit(rest)]]);
}

/* False if it sees nothing below the node, in any space. */
BP_INLINE bool bp_scope_may_see(const bp_scope *scope, const bp_node *node) {
    return (node->categories & scope->mask) != 0 && (scope->group == 0 || node->group != scope->group);
}

/* Whether it sees one box, in its space, of a leaf that it may see. */
BP_INLINE bool bp_scope_sees_lane(const bp_scope *scope, const bp_forest *forest, const bp_node *leaf, uint32_t lane) {
    if (!forest->filters || !leaf->mixed) return true;
    const bp_filter *filter = &forest->filters[leaf->children[lane]];
    return (filter->category & scope->mask) != 0 && (scope->group == 0 || filter->group != scope->group);
}

/* Measures such a box, and returns whether it is a hit. */
BP_INLINE bool bp_rank_lane(const bp_forest *forest, const bp_question *question, bool is_cast, const bp_node *leaf,
                            uint32_t lane, bp_ranked *hit) {
    const bp_double_box box = bp_box_to_measure(forest, leaf, lane);
    hit->distance = is_cast ? bp_time_of_impact(question, &box) : bp_distance_to(question, &box);
    if (!(hit->distance <= question->limit)) return false;
    hit->slot = leaf->children[lane];
    hit->id = bp_id_of_slot(forest, hit->slot);
    return !bp_is_skipped(question, hit->id);
}

#endif
