/* Which pairs of sites meet, and what they stand for. */
#ifndef BP_NEIGHBORS_MEETING_H
#define BP_NEIGHBORS_MEETING_H

#include "neighbors/sites.h"

/* Sets the scene's rough balls: its balls in float, by which vectors decide all pairs but those that nearly touch.
 * Returns false for lack of memory. */
bool bp_rough_out_sites(bp_heap *heap, bp_site_scene *scene, bp_site_memory memory[2]);

/* Each is a bp_pair_sieve whose `user` is a bp_site_scene, and keeps exactly the pairs that meet by the formula in
 * bp/neighbors.h. The second is for a scene's border, where each pair is found from both of its spheres. */
size_t bp_keep_meeting(const void *user, bp_pair *pairs, size_t count);
size_t bp_keep_meeting_once(const void *user, bp_pair *pairs, size_t count);

/* Room for as many results as pairs. */
typedef struct bp_neighbor_arrays {
    bp_pair *pairs;
    int32_t *shifts; /* only in a cell */
    double *distances;
} bp_neighbor_arrays;

/* Turns the pairs of sites from `begin` up to `end` into results, in place. */
void bp_describe_meetings(const bp_site_scene *scene, bp_neighbor_arrays arrays, size_t begin, size_t end);

#endif
