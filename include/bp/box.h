/** @file
 * Ways to make a box. All are thread-safe, allow out to be an input, and leave out alone when they fail. */
#ifndef BP_BOX_H
#define BP_BOX_H

#include <bp/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The box around a sphere, rounded outward.
 * @return #BP_ERR_ARGUMENT unless the centre is finite and the radius is 0 to infinity. */
BP_API bp_status BP_CALL bp_aabb_from_sphere(const float center[3], float radius, bp_aabb *out);

/** The box min - margin .. max + margin, in float, exactly as a search or a world applies its margin.
 * @return #BP_ERR_BOX, or #BP_ERR_ARGUMENT for a negative or non-finite margin. */
BP_API bp_status BP_CALL bp_aabb_grow(const bp_aabb *box, float margin, bp_aabb *out);

/** The smallest box that holds both, and so every position on a straight path from one to the other.
 * @return #BP_ERR_BOX or #BP_ERR_ARGUMENT. */
BP_API bp_status BP_CALL bp_aabb_sweep(const bp_aabb *from, const bp_aabb *to, bp_aabb *out);

/** The box min - origin .. max - origin, rounded outward to float, so that no overlap is lost.
 *
 * A NULL origin is zero. Bounds beyond the range of float round outward too.
 * @return #BP_ERR_BOX, or #BP_ERR_ARGUMENT for an origin that is not finite. */
BP_API bp_status BP_CALL bp_aabb_from_doubles(const double min[3], const double max[3], const double origin[3],
                                              bp_aabb *out);

/** A box that holds the whole of a transformed box, rounding included. Infinite boxes are valid.
 * @return #BP_ERR_BOX, or #BP_ERR_ARGUMENT unless the column-major matrix is finite and affine: its last row
 * is exactly 0, 0, 0, 1. */
BP_API bp_status BP_CALL bp_aabb_transform(const bp_aabb *box, const float matrix[16], bp_aabb *out);

#ifdef __cplusplus
}
#endif

#endif
