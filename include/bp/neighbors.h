/** @file
 * Spheres that meet and points within a cutoff, in open space or in a periodic cell. bp/arrays.h has the rules for
 * input structs.
 *
 * Sphere a meets the image of sphere b that is moved by s[0], s[1] and s[2] cell vectors when distance <= reach. Each
 * operation is in double, in this order, and none is fused:
 *
 *     d[k]     = (b[k] - a[k]) + ((s[0] * vectors[0][k] + s[1] * vectors[1][k]) + s[2] * vectors[2][k])
 *     distance = sqrt((d[0] * d[0] + d[1] * d[1]) + d[2] * d[2])
 *     reach    = (a's radius + margin) + (b's radius + margin)
 *
 * Points within a cutoff are spheres with half of it as their radius.
 *
 * Within one set each (a, b, s) is given once: with a < b, or with a == b and a shift whose first non-zero entry is
 * positive. A sphere meets its own images only if its filter accepts itself. The order is by (a, b, s), unless the
 * search is #BP_UNORDERED. */
#ifndef BP_NEIGHBORS_H
#define BP_NEIGHBORS_H

#include <bp/arrays.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A set of spheres. Ids are row numbers. */
typedef struct bp_sphere_array {
    uint32_t size;            /**< sizeof(bp_sphere_array). It has no default. */
    uint32_t type;            /**< Of centers: #BP_FLOAT or #BP_DOUBLE. */
    uint32_t dimensions;      /**< 2 or 3; default 3. */
    uint32_t radius_type;     /**< Of radii: #BP_FLOAT or #BP_DOUBLE. It does not follow type: set both. */
    double radius;            /**< Of every sphere, if radii is NULL: 0 to infinity. */
    const void *centers;      /**< A row for each sphere. No coordinate may be NaN or beyond 1e150 in size. */
    size_t stride;            /**< Of centers. */
    size_t count;             /**< How many spheres. */
    const void *radii;        /**< NULL, or one for each sphere: 0 to infinity. */
    size_t radius_stride;     /**< Of radii. */
    const bp_filter *filters; /**< NULL, or one for each sphere. */
} bp_sphere_array;

/** A cell that repeats along some of its vectors. It may be skewed, and smaller than the spheres. Where it lies makes
 * no difference, and the spheres need not be inside it.
 *
 * The vectors that repeat must each be from 1e-100 to 1e100 long, and independent: scaled to length 1, they span an
 * area or volume of at least 1e-6. The others are not read, nor is any z in 2 dimensions. */
typedef struct bp_periodic_cell {
    uint32_t size;        /**< sizeof(bp_periodic_cell). It has no default. */
    uint32_t open;        /**< Bit k is set if the cell does not repeat along vector k. By default it does along all. */
    double vectors[3][3]; /**< One a row. An upright box has its side lengths on the diagonal. */
} bp_periodic_cell;

/** Neighbours that an object owns, as parallel arrays. Each may be NULL when count is 0. */
typedef struct bp_neighbor_span {
    const bp_pair *pairs;    /**< Who meets whom. */
    const int32_t *shifts;   /**< The shift of b: 2 or 3 numbers a pair, as the dimensions. NULL without a cell. */
    const double *distances; /**< Between the centres. */
    size_t count;            /**< How many pairs. */
} bp_neighbor_span;

/** Every sphere's own neighbours, one list after another. */
typedef struct bp_neighbor_lists {
    bp_neighbor_span entries; /**< Each a is the list's owner. Sorted if the search was. */
    const size_t *starts;     /**< The list of sphere i is the entries from starts[i] up to starts[i + 1]. */
    size_t count;             /**< How many lists. starts has one element more. */
} bp_neighbor_lists;

/** The output of a search for spheres. One belongs to one thread at a time. */
typedef struct bp_neighbors bp_neighbors;

/** Creates an empty result. config may be NULL.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_neighbors_create(const bp_config *config, bp_neighbors **out);

/** Frees a result and every span taken from it. */
BP_API void BP_CALL bp_neighbors_destroy(bp_neighbors *neighbors);

/** The pairs, valid until the next search into this result. */
BP_API bp_neighbor_span BP_CALL bp_neighbors_span(const bp_neighbors *neighbors);

/** The list of each sphere of one set, valid until the next search into this result.
 *
 * side is #BP_SIDE_FIRST or #BP_SIDE_SECOND. Within one set it makes no difference, and each pair is listed for both
 * of its spheres, with opposite shifts. The first call after a search takes time linear in spheres and pairs.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_neighbors_lists(bp_neighbors *neighbors, uint32_t side, bp_neighbor_lists *out);

/** Why the latest failed call on this result failed. A failed search reports on the object that searched. */
BP_API bp_error BP_CALL bp_neighbors_error(const bp_neighbors *neighbors);

/** Replaces out with the spheres that meet within first, or between first and second. cell is NULL for open space.
 * @return #BP_ERR_ARGUMENT, also for a bad centre or radius, a singular cell or #BP_CANDIDATES; #BP_ERR_MEMORY; or
 * #BP_ERR_LIMIT: above out's max_pairs, for a centre more than 2^29 cells from the origin, or if the spheres reach so
 * far that they need more than 2^24 images beyond 27 each. out is then empty. */
BP_API bp_status BP_CALL bp_sap_find_spheres(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                             const bp_periodic_cell *cell, bp_neighbors *out);

/** Receives a batch of at least one pair, valid during the call. Returns 0 to stop the search, which is #BP_OK. */
typedef int(BP_CALL *bp_neighbor_visitor)(void *user, const bp_neighbor_span *batch);

/** Streams the pairs of bp_sap_find_spheres() as bp_sap_visit() does. */
BP_API bp_status BP_CALL bp_sap_visit_spheres(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                              const bp_periodic_cell *cell, bp_neighbor_visitor visit, void *user);

#ifdef __cplusplus
}
#endif

#endif
