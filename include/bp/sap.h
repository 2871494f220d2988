/** @file
 * Sweep and prune over arrays of boxes. Ids are array indices.
 *
 * A #bp_sap holds settings and working memory, not boxes: every search starts from the arrays that it is given. One
 * belongs to one thread at a time. */
#ifndef BP_SAP_H
#define BP_SAP_H

#include <bp/core.h>
#include <bp/pairs.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A pair search. */
typedef struct bp_sap bp_sap;

/** How to sweep. */
enum {
    BP_AXIS_X = 0, /**< One sweep along x. */
    BP_AXIS_Y = 1, /**< One sweep along y. */
    BP_AXIS_Z = 2, /**< One sweep along z. */
    /** One sweep: along x at first, then along the axis on which the finite box centres (0.5 min + 0.5 max) of the
     * previous search varied most. That is computed in double about the mean, over both sets, before margin and
     * filters. A centre that is not finite on any one axis counts on none. Ties prefer x, then y. An empty or failed
     * search keeps the axis. */
    BP_AXIS_VARIANCE = 3,
    BP_AXIS_AUTO = 4 /**< The default and the fastest: the library chooses how to search. */
};

/** Flags for a search or a grid. */
enum {
    BP_UNORDERED = 1, /**< The same pairs sooner, in an order that need not be reproducible. */
    /** Skips the full box test: reports every pair that overlaps on the sweep axis, or shares a sector. Filters and
     * margin still apply. A search with #BP_AXIS_AUTO refuses it with #BP_ERR_ARGUMENT. */
    BP_CANDIDATES = 2,
    /** For a grid only. By default a box is in every sector that its conservative camera-space bounds touch, so no
     * pair is missed. With this flag it is in its centre's sector only, and a pair is missed while a boundary separates
     * the centres. A box without a finite centre is in all eight either way. */
    BP_BY_CENTER = 4
};

/** Creates a search with #BP_AXIS_AUTO, no flags and no margin. config may be NULL.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_sap_create(const bp_config *config, bp_sap **out);

/** Frees a search. The sets that it filled stay valid. */
BP_API void BP_CALL bp_sap_destroy(bp_sap *sap);

/** Returns the working memory to the allocator. The settings stay, and the next search allocates what it needs.
 * @return #BP_ERR_ARGUMENT. */
BP_API bp_status BP_CALL bp_sap_trim(bp_sap *sap);

/** Chooses how to sweep. #BP_AXIS_VARIANCE restarts at x.
 * @return #BP_ERR_ARGUMENT for an unknown axis. */
BP_API bp_status BP_CALL bp_sap_set_axis(bp_sap *sap, int32_t axis);

/** What the next search will sweep: #BP_AXIS_X, #BP_AXIS_Y or #BP_AXIS_Z; or #BP_AXIS_AUTO. */
BP_API int32_t BP_CALL bp_sap_next_axis(const bp_sap *sap);

/** The population variances on x, y and z, in squared units, from which #BP_AXIS_VARIANCE chose the next axis.
 * They are 0 after bp_sap_set_axis(), and other modes do not measure them. */
BP_API void BP_CALL bp_sap_variances(const bp_sap *sap, double out[3]);

/** Sets any of #BP_UNORDERED and #BP_CANDIDATES.
 * @return #BP_ERR_ARGUMENT for any other bit. */
BP_API bp_status BP_CALL bp_sap_set_flags(bp_sap *sap, uint32_t flags);

/** Makes each box min - margin .. max + margin, in float. Boxes are checked before that.
 * @return #BP_ERR_ARGUMENT for a negative or non-finite margin. */
BP_API bp_status BP_CALL bp_sap_set_margin(bp_sap *sap, float margin);

/** The same setting in double. Searches in double use it as it is, and searches in float round it to nearest.
 * @return #BP_ERR_ARGUMENT for a margin that is negative, NaN or above FLT_MAX. */
BP_API bp_status BP_CALL bp_sap_set_margin_double(bp_sap *sap, double margin);

/** Uses the best kernel that the CPU runs and that is no wider than the given one.
 * @return #BP_ERR_ARGUMENT for an unknown kernel. */
BP_API bp_status BP_CALL bp_sap_cap_kernel(bp_sap *sap, int32_t kernel);

/** The kernel in use, such as #BP_KERNEL_AVX2. */
BP_API int32_t BP_CALL bp_sap_kernel(const bp_sap *sap);

/** Replaces out with the overlapping pairs among the boxes. filters is NULL, or has one for each box.
 * @return #BP_ERR_ARGUMENT, #BP_ERR_BOX, #BP_ERR_MEMORY, or #BP_ERR_LIMIT above out's max_pairs. out is then empty. */
BP_API bp_status BP_CALL bp_sap_find(bp_sap *sap, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                                     bp_pairs *out);

/** Replaces out with the overlapping pairs of a box from each set, and makes it #BP_PAIRS_BETWEEN.
 * @return As bp_sap_find(). The two counts together must not exceed UINT32_MAX. */
BP_API bp_status BP_CALL bp_sap_find_between(bp_sap *sap, const bp_aabb *first, const bp_filter *first_filters,
                                             size_t first_count, const bp_aabb *second, const bp_filter *second_filters,
                                             size_t second_count, bp_pairs *out);

/** Receives a batch of at least one pair, valid during the call. Returns 0 to stop the search, which is #BP_OK. */
typedef int(BP_CALL *bp_pair_visitor)(void *user, const bp_pair *pairs, size_t count);

/** Streams the pairs of bp_sap_find() in batches, in any order, in memory that does not grow with their number.
 *
 * max_pairs does not apply. The visitor runs on the calling thread, and only once all input has been checked.
 * @return #BP_ERR_ARGUMENT, #BP_ERR_BOX, #BP_ERR_LIMIT, or #BP_ERR_MEMORY, which may come after some batches. */
BP_API bp_status BP_CALL bp_sap_visit(bp_sap *sap, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                                      bp_pair_visitor visit, void *user);

/** Streams the pairs of bp_sap_find_between() as bp_sap_visit() does. */
BP_API bp_status BP_CALL bp_sap_visit_between(bp_sap *sap, const bp_aabb *first, const bp_filter *first_filters,
                                              size_t first_count, const bp_aabb *second,
                                              const bp_filter *second_filters, size_t second_count,
                                              bp_pair_visitor visit, void *user);

/** Why the latest failed call failed. In a two-set search, the second set's indices follow the first's. */
BP_API bp_error BP_CALL bp_sap_error(const bp_sap *sap);

#ifdef __cplusplus
}
#endif

#endif
