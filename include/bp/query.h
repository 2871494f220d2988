/** @file
 * Questions about the boxes of a world.
 *
 * Queries see every edit at once, update or not. They may nest, and any number of threads may query while none edits
 * or updates. They take the boxes whose category meets mask, and ignore margin, exclusions and the rest of the
 * filter. Box queries are exact; casts, spheres and frusta never miss, but may include a box within rounding error
 * (1e-5 of the coordinates' size). Results never depend on history, threads or instruction set.
 *
 * The first query after an edit brings the world's trees up to date, and a large one needs working memory. So any query
 * may return #BP_ERR_MEMORY and can then be tried again; a cast or a nearest query may have given its first hits by
 * then. A missing pointer is #BP_ERR_ARGUMENT.
 *
 * Queries that fill an array give ids in ascending order. *count is the number found; if it exceeds capacity the
 * status is #BP_ERR_LIMIT and the ids are unspecified. A capacity of 0 accepts NULL ids, to count. */
#ifndef BP_QUERY_H
#define BP_QUERY_H

#include <bp/core.h>
#include <bp/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Finds the boxes that overlap a box.
 * @return #BP_ERR_BOX for a bad box. */
BP_API bp_status BP_CALL bp_world_query_box(const bp_world *world, const bp_aabb *box, uint64_t mask, uint32_t *ids,
                                            size_t capacity, size_t *count);

/** Finds the boxes that a solid sphere touches.
 * @return #BP_ERR_ARGUMENT unless the centre is finite and the radius is 0 to infinity. */
BP_API bp_status BP_CALL bp_world_query_sphere(const bp_world *world, const float center[3], float radius,
                                               uint64_t mask, uint32_t *ids, size_t capacity, size_t *count);

/** The half-space of the points p with normal . p + offset >= 0. The normal need not be of unit length. */
typedef struct bp_plane {
    float normal[3]; /**< Finite; points inward. */
    float offset;    /**< Finite. */
} bp_plane;

/** The limit of bp_world_query_planes(). */
enum {
    BP_MAX_PLANES = 32 /**< Planes in one query. */
};

/** Finds the boxes with a point inside all of the planes: a frustum, or any other convex region.
 * @return #BP_ERR_ARGUMENT for a plane that is not finite, or #BP_ERR_LIMIT above #BP_MAX_PLANES. */
BP_API bp_status BP_CALL bp_world_query_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                               uint64_t mask, uint32_t *ids, size_t capacity, size_t *count);

/** The range of clip-space z / w that a projection keeps. Each also covers its reversed and infinite forms. */
enum {
    BP_DEPTH_MINUS_ONE_TO_ONE = 0, /**< OpenGL's default. */
    BP_DEPTH_ZERO_TO_ONE = 1       /**< Direct3D, Vulkan, Metal and WebGPU. */
};

/** Finds the boxes that a camera sees. view_projection takes world to clip space and is column-major.
 * @return #BP_ERR_ARGUMENT for a matrix that is not finite, or an unknown depth convention. */
BP_API bp_status BP_CALL bp_world_query_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                                uint64_t mask, uint32_t *ids, size_t capacity, size_t *count);

/** Finds the k boxes nearest to a point and within max_distance of it, in order of (reported distance, id).
 *
 * The distance to a box is 0 from inside. ids has room for k, and so has distances unless it is NULL. *count is how
 * many were written.
 * @return #BP_ERR_ARGUMENT unless the point is finite and max_distance is 0 to infinity. */
BP_API bp_status BP_CALL bp_world_query_nearest(const bp_world *world, const float point[3], float max_distance,
                                                uint64_t mask, uint32_t *ids, float *distances, size_t k,
                                                size_t *count);

/** Receives a hit of a cast and returns the new max_t. A larger one changes nothing; a negative one or NaN stops.
 * For the closest box, stop at the first hit; for the closest shape, return the shape's own t. */
typedef float(BP_CALL *bp_hit_visitor)(void *user, uint32_t id, float t);

/** Visits the boxes met by origin + t * direction, 0 <= t <= max_t, in order of (reported t, id).
 *
 * t is in units of direction, which may be zero, and is 0 from inside a box.
 * @return #BP_ERR_ARGUMENT unless origin and direction are finite and max_t is 0 to infinity. */
BP_API bp_status BP_CALL bp_world_cast_ray(const bp_world *world, const float origin[3], const float direction[3],
                                           float max_t, uint64_t mask, bp_hit_visitor visit, void *user);

/** Visits the boxes met by a box moved by t * direction, as bp_world_cast_ray() does.
 * @return #BP_ERR_BOX for a bad box, or #BP_ERR_ARGUMENT unless box and direction are finite and max_t is 0 to
 * infinity. */
BP_API bp_status BP_CALL bp_world_cast_box(const bp_world *world, const bp_aabb *box, const float direction[3],
                                           float max_t, uint64_t mask, bp_hit_visitor visit, void *user);

#ifdef __cplusplus
}
#endif

#endif
