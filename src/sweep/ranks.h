/* Floats can tie on any number of pairs that doubles tell apart. The fallback therefore compares boxes of doubles by
 * their edges' ranks, which tie only where the doubles do. */
#ifndef BP_SWEEP_RANKS_H
#define BP_SWEEP_RANKS_H

#include "sweep/items.h"

typedef struct bp_ranked_edge {
    uint64_t key;
    float *rank;
} bp_ranked_edge;

enum { BP_RANKED_EDGES_PER_ITEM = 4 }; /* its two on an axis, and as many to sort them into */

/* Replaces the items' edges on `item_axis` with the ranks of their boxes' edges on `source_axis`. */
void bp_rank_edges(const bp_source *source, uint32_t source_axis, bp_items items, uint32_t item_axis,
                   bp_ranked_edge *scratch);

#endif
