/* What the tree's kernels read and write. */
#ifndef BP_SIMD_TREE_DATA_H
#define BP_SIMD_TREE_DATA_H

#include "base/filter.h"
#include "base/wide_box.h"

enum { BP_FANOUT = 16 };

/* Entries fill the first `count` lanes. The other lanes' edges are NaN, which fails every test. */
typedef struct bp_node {
    _Alignas(BP_CACHE_LINE) float lows[BP_AXES][BP_FANOUT];
    float highs[BP_AXES][BP_FANOUT];
    uint32_t children[BP_FANOUT]; /* nodes, or in a leaf the boxes' slots */

    bp_summary summary; /* of every box below */
    uint32_t place;     /* where the parent holds this node: parent * BP_FANOUT + lane */
    uint16_t count;
    uint16_t level;       /* 0 for a leaf */
    bp_aabb first_bounds; /* only while a build has yet to give the node a parent */
} bp_node;

_Static_assert(sizeof(bp_node) == 8 * BP_CACHE_LINE, "the limits on memory count on it");

/* Fetches the edges and the children. */
BP_INLINE void bp_node_prefetch(const bp_node *node) {
    for (size_t offset = 0; offset < offsetof(bp_node, summary); offset += BP_CACHE_LINE)
        bp_prefetch((const char *)node + offset);
}

static inline bp_aabb bp_node_box(const bp_node *node, uint32_t lane) {
    return (bp_aabb){{node->lows[0][lane], node->lows[1][lane], node->lows[2][lane]},
                     {node->highs[0][lane], node->highs[1][lane], node->highs[2][lane]}};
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

/* ---- Queries. These tests err only toward a hit, so a leaf's hits are confirmed in double precision. ---- */

/* On each axis, a box is entered at (its near edge - near_origin) * near_rate and left at (its far edge - far_origin) *
 * far_rate. Where either is NaN, it sets no bound. */
typedef struct bp_ray {
    float near_origin[BP_AXES], far_origin[BP_AXES], near_rate[BP_AXES], far_rate[BP_AXES];
    uint32_t near_row[BP_AXES], far_row[BP_AXES]; /* byte offsets of those edges in a node */
} bp_ray;

typedef struct bp_float_plane {
    float normal[BP_AXES], offset;
    float error_weights[BP_AXES], error_offset; /* rounding is below the sum of weight * |coordinate|, plus this */
} bp_float_plane;

typedef struct bp_plane_sides {
    uint32_t outside, inside; /* the lanes that are certain to lie wholly so */
} bp_plane_sides;

#endif
