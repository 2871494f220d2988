/* What a search keeps for its searches of spheres. */
#ifndef BP_NEIGHBORS_MEMORY_H
#define BP_NEIGHBORS_MEMORY_H

#include "neighbors/balls.h"
#include "neighbors/tiles.h"

typedef struct bp_neighbor_memory {
    bp_buffer species_radii;
    bp_buffer spheres[2], sites[2]; /* by side */
    bp_buffer homes;
    bp_buffer met_sites, marks; /* for sites that are made a block at a time */
    bp_ball_memory balls[2];
    bp_tile_memory tiles;
    bp_buffer chunks;
    bp_buffer point_nodes;
    bp_buffer helpers; /* searches of their own for the tasks of a batch */
    uint32_t helper_count;
} bp_neighbor_memory;

void bp_neighbor_memory_free(bp_neighbor_memory *memory, bp_heap *heap);

#endif
