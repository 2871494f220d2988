/* The inside of a bp_neighbors, and how pairs of sites become its results. */
#ifndef BP_NEIGHBORS_RESULT_H
#define BP_NEIGHBORS_RESULT_H

#include "base/pair_list.h"
#include "neighbors/tiles.h"

/* Parallel arrays of results. */
typedef struct bp_neighbor_table {
    bp_pair_list pairs;
    bp_buffer shifts, distances, vectors;
    uint32_t flags; /* BP_WITH_SHIFTS and the like: which of those it fills */
    uint32_t dimensions;
} bp_neighbor_table;

/* Makes room for `extra` results after the first `kept`. */
bool bp_neighbor_table_reserve(bp_neighbor_table *table, size_t kept, size_t extra);
void bp_neighbor_table_free(bp_neighbor_table *table);

/* From the result `first` on. It must have room for some. */
bp_neighbor_arrays bp_neighbor_table_arrays(const bp_neighbor_table *table, size_t first);
bp_neighbor_span bp_neighbor_table_span(const bp_neighbor_table *table);

typedef struct bp_own_lists {
    bp_neighbor_table entries;
    bp_buffer starts; /* size_t */
    bool current;
} bp_own_lists;

struct bp_neighbors {
    bp_context context;
    bp_neighbor_table found;
    uint32_t counts[2]; /* of the spheres that a and b are from */
    bp_pairing pairing;
    bool is_sorted;
    bp_own_lists lists[2]; /* by side */
};

/* Empties the result, and keeps its memory. */
void bp_neighbors_clear(bp_neighbors *neighbors);

/* Both run on the context's threads, and return false for lack of memory. */

/* Turns the table's pairs from `first` on, which are of sites that meet, into results. */
bool bp_describe_in_place(bp_context *context, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                          size_t first, bp_neighbor_table *table);

/* Appends the results for those candidates that meet. */
bool bp_describe_candidates(bp_context *context, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                            const bp_candidates *candidates, bp_buffer *scratch, bp_neighbor_table *table);

#endif
