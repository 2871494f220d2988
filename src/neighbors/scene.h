/* One structure as the search for neighbours sees it, and the formula of bp/neighbors.h.
 *
 * The search pairs *sites*. In open space, site i is sphere i. In a periodic cell, each sphere is moved by whole
 * vectors to its *home* within the cell, and has a further site, a *ghost*, wherever an image of it can reach a home.
 * Only homes ask for partners. Sites are numbered by (sphere, shift), so pairs of sites sort as the results must. */
#ifndef BP_NEIGHBORS_SCENE_H
#define BP_NEIGHBORS_SCENE_H

#include "neighbors/period.h"

#define BP_LONGEST_SHIFT 0x1p30 /* of a site, so that the difference of two fits 32 bits */

typedef struct bp_site {
    int32_t shift[BP_AXES]; /* from the sphere as it was given, in the caller's vectors */
    uint32_t sphere;
} bp_site;

/* Negative, 0 or positive, as the first comes before, with or after the second. */
static inline int bp_compare_sites(const bp_site *a, const bp_site *b) {
    if (a->sphere != b->sphere) return a->sphere < b->sphere ? -1 : 1;
    for (int k = 0; k < BP_AXES; k++)
        if (a->shift[k] != b->shift[k]) return a->shift[k] < b->shift[k] ? -1 : 1;
    return 0;
}

/* The least and the greatest of each number of some balls. */
typedef struct bp_ball_range {
    bp_ball least, greatest;
} bp_ball_range;

/* A structure's spheres in one set. */
typedef struct bp_scene_side {
    const bp_ball *balls;     /* with the margin. With species, each has half of its greatest cutoff as its radius. */
    const bp_filter *filters; /* may be NULL */
    const uint32_t *species;  /* with cutoffs */
    const bp_site *sites;     /* NULL in open space */
    uint32_t count, site_count;
    uint32_t first_row; /* in the caller's array */
    bp_ball_range range;
} bp_scene_side;

/* The greatest size of a coordinate. */
static inline double bp_farthest_on(const bp_scene_side *side, int axis) {
    return side->count > 0 ? bp_max_double(-side->range.least.center[axis], side->range.greatest.center[axis]) : 0;
}

typedef enum bp_pairing { BP_HALF_LISTS, BP_BOTH_WAYS, BP_TWO_SETS } bp_pairing;

typedef struct bp_site_scene {
    bp_scene_side sides[2]; /* of a and of b */
    bp_pairing pairing;
    bool shares_sites;          /* the sides are the same. Otherwise the first has only homes. */
    const uint32_t *homes;      /* of each sphere, if it shares sites in a cell */
    const bp_period *period;    /* NULL for open space */
    double most_steps[BP_AXES]; /* bound how far the centres lie from the origin, along the period's basis */
    double most_slack;          /* bounds how far rounding misplaces a site */
    uint32_t dimensions;

    bool below_reach;
    const double *cutoffs; /* by species; may be NULL */
    size_t species_count;
    double margin;
} bp_site_scene;

/* Outweighs the roundings of the stated formula, which are relative to the distance. */
#define BP_BALL_GROWTH (1 + 16 * DBL_EPSILON)
#define BP_LEAST_SLACK 1e-150 /* the square of a shorter distance may round to 0 */

static inline uint32_t bp_home_of(const bp_site_scene *scene, uint32_t sphere) {
    return scene->homes ? scene->homes[sphere] : sphere;
}

BP_INLINE double bp_spheres_reach(const bp_site_scene *scene, bp_pair spheres) {
    const bp_scene_side *sides = scene->sides;
    if (!scene->cutoffs) return sides[0].balls[spheres.a].radius + sides[1].balls[spheres.b].radius;
    const size_t place = sides[0].species[spheres.a] * scene->species_count + sides[1].species[spheres.b];
    return (scene->cutoffs[place] + scene->margin) + scene->margin;
}

/* From a centre to an image of another. The period may be NULL. */
BP_INLINE double bp_image_distance(const bp_period *period, const double a[BP_AXES], const double b[BP_AXES],
                                   const int32_t shift[BP_AXES]) {
    double apart[BP_AXES] = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    if (period) bp_period_move(period, shift, apart);
    return sqrt(bp_dot(apart, apart));
}

BP_INLINE bool bp_sites_meet(const bp_site_scene *scene, bp_pair pair) {
    const bp_scene_side *sides = scene->sides;
    int32_t shift[BP_AXES] = {0, 0, 0};
    if (scene->period) {
        const bp_site *a = &sides[0].sites[pair.a];
        const bp_site *b = &sides[1].sites[pair.b];
        for (int k = 0; k < BP_AXES; k++) shift[k] = b->shift[k] - a->shift[k];
        pair = (bp_pair){a->sphere, b->sphere};
    }
    const double distance =
        bp_image_distance(scene->period, sides[0].balls[pair.a].center, sides[1].balls[pair.b].center, shift);
    const double reach = bp_spheres_reach(scene, pair);
    return scene->below_reach ? distance < reach : distance <= reach;
}

/* Parallel arrays of results. Any but the pairs may be NULL. */
typedef struct bp_neighbor_arrays {
    bp_pair *pairs;
    int32_t *shifts;
    double *distances, *vectors;
} bp_neighbor_arrays;

static inline bp_neighbor_arrays bp_neighbor_arrays_from(bp_neighbor_arrays arrays, size_t first, size_t dimensions) {
    return (bp_neighbor_arrays){arrays.pairs + first, arrays.shifts ? arrays.shifts + first * dimensions : NULL,
                                arrays.distances ? arrays.distances + first : NULL,
                                arrays.vectors ? arrays.vectors + first * dimensions : NULL};
}

#endif
