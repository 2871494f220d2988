/* Finding neighbours by tiles, for spheres of about one size.
 *
 * Space is cut into tiles two reaches wide. On each axis in turn, a site goes to its home tile and to the nearer of the
 * two beside it, so a tile holds all that the sites at home in it can meet:
 *
 *     homes of tile t              [=========]
 *     records of tile t       [----|---------|----]
 *
 * Each split is a stable counting sort, so a tile's sites are in their order. A home finds its candidates there in
 * ascending order, and the rows of candidates need only be read out, asker by asker: nothing is sorted.
 *
 * Tile numbers wrap around, so that memory follows the sites and not the space between them. That can add false
 * candidates, as a crowd of small spheres among large ones does. A sample of the candidates is therefore judged on the
 * way, and if too few of them meet, the search is left to the sweep. */
#ifndef BP_NEIGHBORS_TILES_H
#define BP_NEIGHBORS_TILES_H

#include "base/tasks.h"
#include "neighbors/neighbor_data.h"

typedef struct bp_tile_memory {
    bp_buffer records, rows;
    bp_buffer workers; /* one for each task */
    uint32_t worker_count;
} bp_tile_memory;

void bp_tile_memory_free(bp_tile_memory *memory, bp_heap *heap);

typedef enum bp_tile_outcome { BP_TILES_DONE, BP_TILES_DECLINED, BP_TILES_OUT_OF_MEMORY } bp_tile_outcome;

/* For each sphere of a scene's first side, the sites of the second that it may meet, in ascending order. */
typedef struct bp_candidates {
    const bp_candidate_row *rows; /* by the site of its home */
    const uint32_t *lists[BP_MAX_TASKS];
    size_t count;
} bp_candidates;

/* Declines a scene that does not suit tiles, or that has more than `most` candidates. Both sides must have sites. */
bp_tile_outcome bp_find_candidates(bp_context *context, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                                   size_t most, bp_tile_memory *memory, bp_candidates *out);

#endif
