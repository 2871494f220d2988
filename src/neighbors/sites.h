/* Sites are what the sweep searches in place of spheres: balls a little larger, so that rounding cannot lose a pair.
 *
 * In open space, site i is sphere i. In a periodic cell, each sphere is moved by whole vectors to its home within the
 * cell, and has a further site, a ghost, wherever an image of it can reach a home. Sites are numbered by (sphere,
 * shift), so pairs of sites sort as the results must. Between two sets, only the second has ghosts. */
#ifndef BP_NEIGHBORS_SITES_H
#define BP_NEIGHBORS_SITES_H

#include "neighbors/period.h"
#include "neighbors/spheres.h"
#include "sweep/source.h"

/* What a site stands for in a periodic cell. */
typedef struct bp_image {
    _Alignas(BP_CACHE_LINE) bp_ball given; /* with the margin; a sieve then fetches one line for an image */
    int32_t shift[BP_AXES];                /* from there to the site */
    uint32_t sphere;
} bp_image;

typedef struct bp_site_memory {
    bp_buffer balls, rough_balls, images, filters, members;
} bp_site_memory;

void bp_site_memory_free(bp_site_memory *memory, bp_heap *heap);

typedef struct bp_sites {
    bp_sphere_set spheres;
    const bp_ball *balls;
    const bp_image *images; /* only in a cell */
    const bp_filter *filters;
    uint32_t count;
} bp_sites;

typedef struct bp_site_scene {
    bp_sites sides[2]; /* of a and of b: the same within one set */
    bool between;
    const bp_period *period; /* NULL for open space */
    double most_slack;       /* that any ball has, beyond BP_BALL_GROWTH */

    bp_rough_scene rough; /* see meeting.h */
    const bp_sieve_kernel *kernel;

    /* Within one set that has ghosts: its homes; and, numbered as two sets, the homes that have ghosts and the ghosts.
     */
    bp_members homes, border;
} bp_site_scene;

/* Outweighs the roundings of the stated formula, which are relative to the distance. */
#define BP_BALL_GROWTH (1 + 16 * DBL_EPSILON)

/* Completes a scene that has its checked spheres, `between` and `period`. A failure is recorded in the context. */
bp_status bp_place_sites(bp_context *context, bp_site_scene *scene, bp_site_memory memory[2]);

#endif
