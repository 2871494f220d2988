/* A k-d tree of points in double, which serves one search for the k nearest. */
#ifndef BP_NEIGHBORS_POINT_TREE_H
#define BP_NEIGHBORS_POINT_TREE_H

#include "base/memory.h"
#include "sweep/sieve_data.h"
#include "sweep/sweep_data.h"

enum {
    BP_LEAF_POINTS = 24, /* at most, unless no split parts them */
    BP_POINT_TREE_DEPTH = 96,
    BP_MOST_SUNK_KEYS = 110, /* for more hits, a packet bisects and sorts: see point_packet_template.h */
    BP_MOST_PACKET_HITS = 4000
};

typedef struct bp_indexed_point {
    double at[BP_AXES];
    uint32_t id;
} bp_indexed_point;

typedef struct bp_point_node {
    double low[BP_AXES], high[BP_AXES];
    uint32_t first; /* of a leaf's points, or of a branch's two children */
    uint32_t count; /* of a leaf's points; 0 in a branch */
} bp_point_node;

/* The root is the first node. */
typedef struct bp_point_tree {
    const bp_point_node *nodes;
    const bp_indexed_point *points;
} bp_point_tree;

/* As bp/neighbors.h states it. Rounding never reverses an order, so no point measures less than a box around it. */
BP_INLINE double bp_square_between(const double a[BP_AXES], const double b[BP_AXES]) {
    const double apart[BP_AXES] = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    return bp_dot(apart, apart);
}

/* Puts at least one point, given in order of id, in the order of the leaves. A leaf of many equal points counts only
 * the first `most_copies`. Returns false without memory. */
bool bp_build_point_tree(bp_heap *heap, bp_indexed_point *points, uint32_t count, size_t most_copies,
                         bp_buffer *scratch, bp_buffer *nodes);

/* ---- Packets ---- */

typedef struct bp_point_hit {
    double distance;
    uint32_t id;
} bp_point_hit;

/* In order of (distance, id). */
typedef struct bp_point_hits {
    const bp_point_hit *hits;
    size_t count;
} bp_point_hits;

/* Askers that walk the tree together. */
typedef struct bp_point_packet {
    bp_point_tree tree;
    const bp_indexed_point *askers;
    size_t count;
    size_t asked; /* hits for each: 1 to BP_MOST_PACKET_HITS */
    double limit; /* of their distances */
    void *room;   /* of bp_packet_bytes(), on a cache line */
    bp_point_hits hits[BP_WIDEST_LANES];
} bp_point_packet;

/* How many targets one asker may reach in the end, and how many a packet can list. */
#define BP_PACKET_PLACES(asked) (2 * (size_t)(asked) + 32)
#define BP_PACKET_ENTRIES(asked) (8 * BP_PACKET_PLACES(asked))

BP_INLINE size_t bp_packet_bytes(size_t asked) {
    const size_t keys = BP_POINT_TREE_DEPTH + asked + BP_PACKET_ENTRIES(asked);
    const size_t for_each_place = sizeof(bp_point_hit) + 2 * sizeof(uint32_t);
    return BP_WIDEST_LANES * (keys * sizeof(float) + (BP_PACKET_PLACES(asked) + 2) * for_each_place) +
           BP_PACKET_ENTRIES(asked) * sizeof(uint32_t);
}

#endif
