/* What the tree's kernels read and write. */
#ifndef BP_TREE_TREE_DATA_H
#define BP_TREE_TREE_DATA_H

#include "base/filter.h"
#include "base/wide_box.h"

enum { BP_FANOUT = 16, BP_TREE_MAX_LEVELS = 16 };

/* Entries fill the first `count` lanes. The other lanes' edges are NaN, which fails every test. */
typedef struct bp_node {
    _Alignas(BP_CACHE_LINE) float lows[BP_AXES][BP_FANOUT];
    float highs[BP_AXES][BP_FANOUT];
    uint32_t children[BP_FANOUT];                                 /* nodes, or in a leaf the boxes' slots */
    uint16_t least_spaces[BP_FANOUT], greatest_spaces[BP_FANOUT]; /* space 0 spans them all */

    /* Of every box below. */
    bp_aabb bounds;
    uint64_t categories, masks; /* the bits that any has */
    uint32_t group;             /* that they all share, or 0 */
    uint16_t least_space, greatest_space;
    bool all_static;
    bool mixed; /* their filters may differ */

    uint8_t count;
    uint8_t level;  /* 0 for a leaf */
    uint32_t place; /* where the parent holds this node: parent * BP_FANOUT + lane */

    /* See tree/wear.h. */
    float fresh_waste; /* of a treelet, when it was built */
    bool is_due;       /* it, or a treelet below, is to be measured */
    union {
        uint16_t edits_left; /* until a treelet is due */
        uint16_t leaving;    /* lanes of a leaf; only during a removal */
    };
} bp_node;

_Static_assert(sizeof(bp_node) == 9 * BP_CACHE_LINE, "the limits on memory count on it");

/* Fetches the edges and the children. */
BP_INLINE void bp_node_prefetch(const bp_node *node) {
    for (size_t offset = 0; offset < offsetof(bp_node, least_spaces); offset += BP_CACHE_LINE)
        bp_prefetch((const char *)node + offset);
}

static inline bp_aabb bp_node_box(const bp_node *node, uint32_t lane) {
    return (bp_aabb){{node->lows[0][lane], node->lows[1][lane], node->lows[2][lane]},
                     {node->highs[0][lane], node->highs[1][lane], node->highs[2][lane]}};
}

BP_INLINE void bp_node_set_box(bp_node *node, uint32_t lane, const bp_aabb *box) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        node->lows[axis][lane] = box->min[axis];
        node->highs[axis][lane] = box->max[axis];
    }
}

BP_INLINE bp_wide_box bp_node_wide_box(const bp_node *node, uint32_t lane) {
    return bp_wide_gather((const float *)(const void *)node->lows + lane,
                          (const float *)(const void *)node->highs + lane, BP_FANOUT);
}

/* ---- Many boxes at once ---- */

enum { BP_VISITS_MAX = 384 };

/* Each probe, and a node that it has to visit or the place of a box that it has hit: leaf * BP_FANOUT + lane. */
typedef struct bp_visits {
    uint32_t targets[BP_VISITS_MAX], probes[BP_VISITS_MAX];
    uint32_t count;
} bp_visits;

#endif
