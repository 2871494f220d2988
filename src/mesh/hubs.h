/* Passing over the elements around one vertex in bulk.
 *
 * The k faces around a vertex all overlap, so the sweep would find k * k / 2 pairs only for the sieve to drop them.
 * The centre of a fan is such a *hub*, and so is the vertex with which a batch pads its faces. The elements of each hub
 * are therefore given a filter group of their own, which the sweep keeps apart without visiting its pairs. */
#ifndef BP_MESH_HUBS_H
#define BP_MESH_HUBS_H

#include "mesh/elements.h"

/* Replaces the filters of one or two kinds of element of one mesh, if its hubs make that worth while. The new ones are
 * in `memory`. Returns false for lack of memory. */
bool bp_group_by_hubs(bp_heap *heap, size_t vertex_count, bp_elements *sides, size_t side_count, bp_buffer *scratch,
                      bp_buffer *memory);

#endif
