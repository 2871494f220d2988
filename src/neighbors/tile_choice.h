/* Whether a scene is faster by tiles or by the sweep. Tiles cost more for each site and less for each pair, and they
 * take every sphere to be as large as the largest. */
#ifndef BP_NEIGHBORS_TILE_CHOICE_H
#define BP_NEIGHBORS_TILE_CHOICE_H

#include "neighbors/neighbor_data.h"

/* Judges by a sample. Returns false for lack of memory. */
bool bp_tiles_pay(bp_heap *heap, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                  const bp_tile_frame *frame, bp_buffer *scratch, bool *pay);

#endif
