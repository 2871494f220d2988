/** @file
 * Spheres that meet, points within a cutoff and the k nearest points, in open space or in a periodic cell.
 * bp/arrays.h has the rules for input structs.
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

/** A further value of bp_sphere_array::radius_type. */
enum {
    BP_FLOAT_RADII = 2 /**< Radii in float beside centres in double. There, a radius_type of 0 is #BP_ERR_ARGUMENT. */
};

/** A set of spheres. Ids are row numbers. */
typedef struct bp_sphere_array {
    uint32_t size;            /**< sizeof(bp_sphere_array). It has no default. */
    uint32_t type;            /**< Of centers: #BP_FLOAT or #BP_DOUBLE. */
    uint32_t dimensions;      /**< 2 or 3; default 3. */
    uint32_t radius_type;     /**< Of radii: #BP_DOUBLE or #BP_FLOAT_RADII; or #BP_FLOAT if type is that too. */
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

/** The bits of bp_neighbor_search::flags. The pairs are always given; what else is not asked for is not stored. */
enum {
    BP_WITH_SHIFTS = 256,    /**< Gives each pair's shift, if there are cells. */
    BP_WITH_DISTANCES = 512, /**< Gives each pair's distance. */
    BP_WITH_VECTORS = 1024,  /**< Gives each pair's d, which points from a to the image of b. */
    BP_FULL_LISTS = 2048, /**< Within one set, gives (b, a, -s) as well as (a, b, s). Both count towards max_pairs. */
    BP_BELOW_REACH = 4096 /**< Spheres meet only when distance < reach. */
};

/** The general form of a search for neighbours.
 *
 * **A batch** is any number of structures in one call. Structure i is the rows from starts[i] up to starts[i + 1], and
 * pairs only with itself, or with structure i of the second set. Ids are still rows of the whole set.
 *
 * **Cutoffs by species** replace the radii, which must then be 0 and NULL. For a of species i and b of species j,
 * reach = (cutoffs[i * species_count + j] + margin) + margin. */
typedef struct bp_neighbor_search {
    uint32_t size;                  /**< sizeof(bp_neighbor_search). It has no default. */
    uint32_t flags;                 /**< Any of #BP_WITH_SHIFTS and the bits beside it. */
    const bp_sphere_array *first;   /**< What a is from. */
    const bp_sphere_array *second;  /**< What b is from, or NULL for a search within first. */
    const bp_periodic_cell *cells;  /**< NULL for open space, or an array with one for each structure. */
    const size_t *starts;           /**< NULL, or structure_count + 1 rows that rise from 0 to first's count. */
    const size_t *second_starts;    /**< The same for second, in a batch of two sets. */
    size_t structure_count;         /**< With starts, how many structures. Without, it must be 0, and there is one. */
    const double *cutoffs;          /**< NULL, or a symmetric matrix of species_count rows: each 0 to infinity. */
    const uint32_t *species;        /**< With cutoffs, a number below species_count for each row of first. */
    const uint32_t *second_species; /**< The same for second. */
    size_t species_count;           /**< How many species. */
} bp_neighbor_search;

/** Neighbours that an object owns, as parallel arrays. Just those that the search did not ask for are NULL. */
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

/** Empties a result, and returns its memory to the allocator.
 * @return #BP_ERR_ARGUMENT. */
BP_API bp_status BP_CALL bp_neighbors_trim(bp_neighbors *neighbors);

/** The pairs, valid until the next search into this result. */
BP_API bp_neighbor_span BP_CALL bp_neighbors_span(const bp_neighbors *neighbors);

/** The vectors of the span's pairs, 2 or 3 numbers each, as the dimensions. NULL without #BP_WITH_VECTORS. */
BP_API const double *BP_CALL bp_neighbors_vectors(const bp_neighbors *neighbors);

/** The list of each sphere of one set, valid until the next search into this result.
 *
 * side is #BP_SIDE_FIRST or #BP_SIDE_SECOND. Within one set it makes no difference, and each pair is listed for both
 * of its spheres, with opposite shifts. The first call after a search takes time linear in spheres and pairs.
 * After a sorted search with #BP_FULL_LISTS, the first side's entries are the span itself, and nothing is copied.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_neighbors_lists(bp_neighbors *neighbors, uint32_t side, bp_neighbor_lists *out);

/** Why the latest failed call on this result failed. A failed search reports on the object that searched. */
BP_API bp_error BP_CALL bp_neighbors_error(const bp_neighbors *neighbors);

/** Replaces out with the spheres that meet. In a batch, the index of an error in a cell or in starts is the structure.
 * @return #BP_ERR_ARGUMENT, also for a bad centre, radius or species, a singular cell or #BP_CANDIDATES;
 * #BP_ERR_MEMORY; or #BP_ERR_LIMIT: above out's max_pairs, or if a centre lies, or a sphere reaches, more than 2^29
 * cells from the origin. out is then empty. */
BP_API bp_status BP_CALL bp_sap_find_neighbors(bp_sap *sap, const bp_neighbor_search *search, bp_neighbors *out);

/** Receives a batch of at least one pair, and its vectors or NULL, valid during the call. Returns 0 to stop the search,
 * which is #BP_OK. */
typedef int(BP_CALL *bp_neighbor_vector_visitor)(void *user, const bp_neighbor_span *batch, const double *vectors);

/** Streams the pairs of bp_sap_find_neighbors() as bp_sap_visit() does, however many images the spheres reach. */
BP_API bp_status BP_CALL bp_sap_visit_neighbors(bp_sap *sap, const bp_neighbor_search *search,
                                                bp_neighbor_vector_visitor visit, void *user);

/** bp_sap_find_neighbors() for one structure, with shifts and distances. second and cell may be NULL. */
BP_API bp_status BP_CALL bp_sap_find_spheres(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                             const bp_periodic_cell *cell, bp_neighbors *out);

/** A #bp_neighbor_vector_visitor without the vectors. */
typedef int(BP_CALL *bp_neighbor_visitor)(void *user, const bp_neighbor_span *batch);

/** Streams the pairs of bp_sap_find_spheres() as bp_sap_visit() does. */
BP_API bp_status BP_CALL bp_sap_visit_spheres(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                              const bp_periodic_cell *cell, bp_neighbor_visitor visit, void *user);

/** The caller's arrays for bp_sap_find_nearest(), with k places for each point of the first set. */
typedef struct bp_nearest_points {
    uint32_t *ids;     /**< Rows, nearest first. Places that are left over hold #BP_NO_ID, which is UINT32_MAX. */
    int32_t *shifts;   /**< NULL, or 2 or 3 numbers a place, as the dimensions. 0 without a cell and if left over. */
    double *distances; /**< NULL, or one a place, by the formula above. Infinity if left over. */
} bp_nearest_points;

/** Finds for each point of first the k nearest of second, in order of (distance, id, shift).
 *
 * With a NULL second, they are the nearest of first but for the point itself. In a cell each image counts, a point's
 * own too. None is farther than max_distance, which may be infinite. Points have no radii, filters or margin.
 * @return #BP_ERR_ARGUMENT, also for any of those three; #BP_ERR_MEMORY, which may leave out partly written; or
 * #BP_ERR_LIMIT for a centre more than 2^29 cells from the origin. */
BP_API bp_status BP_CALL bp_sap_find_nearest(bp_sap *sap, const bp_sphere_array *first, const bp_sphere_array *second,
                                             const bp_periodic_cell *cell, size_t k, double max_distance,
                                             const bp_nearest_points *out);

#ifdef __cplusplus
}
#endif

#endif
