/* Making the sites of a periodic cell: all at once, or a block at a time where they are too many for that. */
#ifndef BP_NEIGHBORS_SITES_H
#define BP_NEIGHBORS_SITES_H

#include "neighbors/neighbor_data.h"

/* The sites of a side that lie within some distance of the cell. */
typedef struct bp_imaging {
    const bp_neighbor_kernel *kernel;
    const bp_period *period;
    const bp_ball *balls;
    uint32_t count;
    double further; /* than its own radius, a ghost may lie from the cell; negative if there are none */
} bp_imaging;

/* Sets the scene's slack, and says which sites of its second side can meet a home of its first.
 * It fails, and records that in the context, if their shifts would not fit. */
bp_status bp_plan_images(bp_context *context, const bp_neighbor_kernel *kernel, bp_site_scene *scene, bp_imaging *out);

/* Writes the sites in their order and, if `homes` is not NULL, the site of each sphere's home. *count is how many there
 * are; if that is above `most`, nothing is written. Returns false for lack of memory. */
bool bp_make_sites(bp_context *context, const bp_imaging *imaging, size_t most, bp_buffer *sites, bp_buffer *homes,
                   double *count);

/* Gives each sphere of a side one site, its home. Returns false for lack of memory. */
bool bp_give_homes(bp_context *context, const bp_neighbor_kernel *kernel, bp_site_scene *scene, size_t side,
                   bp_buffer *sites);

/* All zeros is the beginning. */
typedef struct bp_image_cursor {
    uint32_t sphere;
    int32_t taken[BP_AXES]; /* steps from that sphere's first site */
} bp_image_cursor;

/* Writes the next sites, sphere by sphere but not in the order of their shifts, and returns their number. */
size_t bp_next_sites(const bp_imaging *imaging, bp_image_cursor *cursor, bp_site *sites, size_t room);

void bp_sort_sites(bp_site *sites, size_t count);

/* So many pairs of the scene's sites surely meet, if there are no filters. */
double bp_least_pairs(const bp_site_scene *scene);

#endif
