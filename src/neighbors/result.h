/* The inside of a bp_neighbors. */
#ifndef BP_NEIGHBORS_RESULT_H
#define BP_NEIGHBORS_RESULT_H

#include "base/pair_list.h"
#include "neighbors/meeting.h"

/* Parallel arrays of results. */
typedef struct bp_neighbor_table {
    bp_pair_list pairs;
    bp_buffer shifts, distances;
} bp_neighbor_table;

/* Makes room for what describes the pairs. `shift_size` is the numbers in a shift, or 0. */
bool bp_neighbor_table_reserve(bp_neighbor_table *table, uint32_t shift_size);

static inline bp_neighbor_arrays bp_neighbor_table_arrays(const bp_neighbor_table *table, uint32_t shift_size) {
    return (bp_neighbor_arrays){table->pairs.buffer.data, shift_size ? table->shifts.data : NULL,
                                table->distances.data};
}

static inline bp_neighbor_span bp_neighbor_table_span(const bp_neighbor_table *table, uint32_t shift_size) {
    const bp_neighbor_arrays arrays = bp_neighbor_table_arrays(table, shift_size);
    return (bp_neighbor_span){arrays.pairs, arrays.shifts, arrays.distances, table->pairs.count};
}

typedef struct bp_own_lists {
    bp_neighbor_table entries;
    bp_buffer starts; /* size_t */
    bool current;
} bp_own_lists;

struct bp_neighbors {
    bp_context context;
    bp_neighbor_table found;
    uint32_t shift_size;
    uint32_t counts[2]; /* of the spheres that a and b are from */
    bool between;
    bp_own_lists lists[2]; /* by side */
};

/* Empties the result, and returns the list for a search to append pairs of sites to. */
bp_pair_list *bp_neighbors_refill(bp_neighbors *neighbors);

/* Turns that list into results, on the searcher's threads. A failure is recorded in the searcher. */
bp_status bp_neighbors_complete(bp_neighbors *neighbors, bp_context *searcher, const bp_site_scene *scene);

#endif
