/** @file
 * Eight sectors around the camera, with jittered boundaries. Boxes and points are given in world space.
 *
 * A grid holds its view and settings in double, and decides sides exactly. A call that ends in _double is the call of
 * that name in double; the float forms that copy out round to nearest.
 *
 * Each frame: set the view, call bp_octgrid_reset(), then bp_octgrid_find(). A grid belongs to one thread at a time. */
#ifndef BP_OCTGRID_H
#define BP_OCTGRID_H

#include <bp/arrays.h>
#include <bp/core.h>
#include <bp/pairs.h>
#include <bp/sap.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A camera-aligned grid. */
typedef struct bp_octgrid bp_octgrid;

/** Which way a camera looks in its own space. In both, x points right and y up. */
enum {
    BP_RIGHT_HANDED = 0, /**< Along -z. */
    BP_LEFT_HANDED = 1   /**< Along +z. */
};

/** Creates a grid with the identity view, a jitter of 10, seed 0 and no flags. config may be NULL.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_octgrid_create(const bp_config *config, bp_octgrid **out);

/** Frees a grid. The sets that it filled stay valid. */
BP_API void BP_CALL bp_octgrid_destroy(bp_octgrid *grid);

/** Gives back the working memory, and what the latest search's sectors do not need. Spans of members become invalid.
 * @return #BP_ERR_MEMORY if there is no smaller block to move the sectors to; nothing is lost. */
BP_API bp_status BP_CALL bp_octgrid_trim(bp_octgrid *grid);

/** Sets the matrix from world to camera space, column-major.
 * @return #BP_ERR_ARGUMENT unless it is finite and affine: its last row is within 4e-6 of 0, 0, 0, 1. */
BP_API bp_status BP_CALL bp_octgrid_set_view(bp_octgrid *grid, const float view[16]);

/** bp_octgrid_set_view() in double. */
BP_API bp_status BP_CALL bp_octgrid_set_view_double(bp_octgrid *grid, const double view[16]);

/** Sets the view of a camera at eye that looks at target. handedness is #BP_RIGHT_HANDED or #BP_LEFT_HANDED.
 * @return #BP_ERR_ARGUMENT if a value is not finite, eye is target, up is zero or along the line of sight, or the
 * translation overflows float. */
BP_API bp_status BP_CALL bp_octgrid_look_at(bp_octgrid *grid, const float eye[3], const float target[3],
                                            const float up[3], uint32_t handedness);

/** bp_octgrid_look_at() in double, with a matrix in double. */
BP_API bp_status BP_CALL bp_octgrid_look_at_double(bp_octgrid *grid, const double eye[3], const double target[3],
                                                   const double up[3], uint32_t handedness);

/** Copies out the view matrix, column-major. */
BP_API void BP_CALL bp_octgrid_view(const bp_octgrid *grid, float out[16]);

/** bp_octgrid_view() in double. */
BP_API void BP_CALL bp_octgrid_view_double(const bp_octgrid *grid, double out[16]);

/** Sets how far each boundary lies from the camera, in camera-space units, from the next reset on.
 * @return #BP_ERR_ARGUMENT for a negative or non-finite amount. */
BP_API bp_status BP_CALL bp_octgrid_set_jitter(bp_octgrid *grid, float amount);

/** bp_octgrid_set_jitter() in double, up to FLT_MAX. */
BP_API bp_status BP_CALL bp_octgrid_set_jitter_double(bp_octgrid *grid, double amount);

/** Sets the SplitMix64 state that bp_octgrid_reset() draws from.
 * @return #BP_ERR_ARGUMENT. */
BP_API bp_status BP_CALL bp_octgrid_set_seed(bp_octgrid *grid, uint64_t seed);

/** Sets any of #BP_UNORDERED, #BP_CANDIDATES and #BP_BY_CENTER.
 * @return #BP_ERR_ARGUMENT for any other bit. */
BP_API bp_status BP_CALL bp_octgrid_set_flags(bp_octgrid *grid, uint32_t flags);

/** Makes each box min - margin .. max + margin, in its own type. Centres are taken before that.
 * @return #BP_ERR_ARGUMENT for a negative or non-finite margin. */
BP_API bp_status BP_CALL bp_octgrid_set_margin(bp_octgrid *grid, float margin);

/** bp_octgrid_set_margin() in double, up to FLT_MAX. Boxes in float round it to nearest. */
BP_API bp_status BP_CALL bp_octgrid_set_margin_double(bp_octgrid *grid, double margin);

/** Uses the best kernel that the CPU runs and that is no wider than the given one.
 * @return #BP_ERR_ARGUMENT for an unknown kernel. */
BP_API bp_status BP_CALL bp_octgrid_cap_kernel(bp_octgrid *grid, int32_t kernel);

/** The kernel in use, such as #BP_KERNEL_AVX2. */
BP_API int32_t BP_CALL bp_octgrid_kernel(const bp_octgrid *grid);

/** Starts a frame: empties the sectors and draws one SplitMix64 value. Its bits 0, 1 and 2 put the x, y and z
 * boundary at +amount, else at -amount. */
BP_API void BP_CALL bp_octgrid_reset(bp_octgrid *grid);

/** The x, y and z boundaries in camera space; 0 before the first reset. */
BP_API void BP_CALL bp_octgrid_boundaries(const bp_octgrid *grid, float out[3]);

/** bp_octgrid_boundaries() in double. */
BP_API void BP_CALL bp_octgrid_boundaries_double(const bp_octgrid *grid, double out[3]);

/** A point's sector. In camera space: 4 if x <= its boundary, plus 2 if z <= its boundary, plus 1 if y <= its
 * boundary. NaN is <= nothing. */
BP_API uint32_t BP_CALL bp_octgrid_sector(const bp_octgrid *grid, const float point[3]);

/** bp_octgrid_sector() in double. */
BP_API uint32_t BP_CALL bp_octgrid_sector_double(const bp_octgrid *grid, const double point[3]);

/** Sorts the boxes into sectors and replaces out with the pairs found within each. Ids are array indices.
 * @return As bp_sap_find(). A failure leaves the sectors of the search before. */
BP_API bp_status BP_CALL bp_octgrid_find(bp_octgrid *grid, const bp_aabb *boxes, const bp_filter *filters, size_t count,
                                         bp_pairs *out);

/** bp_octgrid_find() for boxes of either type, which are grown and compared in that type.
 * Boxes in 2D lie at z = 0. A box that #BP_SKIP_EMPTY skips is in no sector. */
BP_API bp_status BP_CALL bp_octgrid_find_boxes(bp_octgrid *grid, const bp_box_array *boxes, bp_pairs *out);

/** How many boxes each sector held in the latest search; 0 after a reset. */
BP_API void BP_CALL bp_octgrid_counts(const bp_octgrid *grid, size_t out[8]);

/** The sectors of one box of the latest search: bit s is set if it is in sector s. 0 if there is no such box. */
BP_API uint32_t BP_CALL bp_octgrid_box_sectors(const bp_octgrid *grid, size_t index);

/** The boxes in one sector, ascending, valid until the next search or reset. Empty if there is no such sector. */
BP_API bp_id_span BP_CALL bp_octgrid_members(const bp_octgrid *grid, uint32_t sector);

/** Why the latest failed call failed. */
BP_API bp_error BP_CALL bp_octgrid_error(const bp_octgrid *grid);

#ifdef __cplusplus
}
#endif

#endif
