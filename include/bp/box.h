/** @file
 * Ways to make a box. All are thread-safe, allow out to be an input box, and leave out alone when they fail.
 *
 * The array forms give the same boxes as the single calls, in less time for each. */
#ifndef BP_BOX_H
#define BP_BOX_H

#include <bp/core.h>
#include <bp/pairs.h>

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
 * Searches, grids and worlds take doubles as they are; this is for code that needs floats.
 * A NULL origin is zero. Bounds beyond the range of float round outward too.
 * @return #BP_ERR_BOX, or #BP_ERR_ARGUMENT for an origin that is not finite. */
BP_API bp_status BP_CALL bp_aabb_from_doubles(const double min[3], const double max[3], const double origin[3],
                                              bp_aabb *out);

/** A box that holds the whole of a transformed box, rounding included. Infinite boxes are valid.
 *
 * It may be too large by the rounding error of float: under 1e-5 of the sum of the terms that make a coordinate.
 * @return #BP_ERR_BOX, or #BP_ERR_ARGUMENT unless the column-major matrix is finite and affine: its last row
 * is 0, 0, 0, 1 to within 4e-6, as that of any general inverse is. The result then holds the box whether or not it is
 * divided by that last entry. */
BP_API bp_status BP_CALL bp_aabb_transform(const bp_aabb *box, const float matrix[16], bp_aabb *out);

/** bp_aabb_from_sphere() for each of count spheres. */
BP_API bp_status BP_CALL bp_aabbs_from_spheres(const bp_sphere *spheres, size_t count, bp_aabb *out);

/** bp_aabb_from_doubles() for each of count boxes. edges holds six doubles for each: its min, and then its max. */
BP_API bp_status BP_CALL bp_aabbs_from_doubles(const double *edges, size_t count, const double origin[3], bp_aabb *out);

/** bp_aabb_transform() for each box and its matrix of 16 floats. If either count is 1, that box or matrix is shared by
 * all of the others, whose count is then that of out.
 * @return #BP_ERR_ARGUMENT also if the counts differ and neither is 1. */
BP_API bp_status BP_CALL bp_aabbs_transform(const bp_aabb *boxes, size_t box_count, const float *matrices,
                                            size_t matrix_count, bp_aabb *out);

#ifdef __cplusplus
}
#endif

#endif
