/** @file
 * Questions about the boxes of a world.
 *
 * Queries see every edit at once, update or not. They may nest, and any number of threads may query while none edits
 * or updates. They take the boxes whose category meets mask, or those in a #bp_scope, and ignore margin, skin,
 * exclusions and the rest of the filter.
 *
 * Box queries are exact; casts, spheres and frusta never miss, but may include a box within rounding error
 * (1e-5 of the coordinates' size). Results never depend on history, threads or instruction set.
 *
 * The first query after an edit brings the world's trees up to date, and a large one needs working memory. So any query
 * may return #BP_ERR_MEMORY and can then be tried again; a cast may have visited its first hits by then.
 * A missing pointer is #BP_ERR_ARGUMENT.
 *
 * Queries that fill an array give ids in ascending order. *count is the number found; if it exceeds capacity the
 * status is #BP_ERR_LIMIT and the ids are unspecified. A capacity of 0 accepts NULL ids, to count.
 *
 * A batch asks count queries at once, which is faster than one by one; a batch of one costs what a single query does.
 * Its scope_count is 0 (the default scope), 1 (shared) or count; anything else is #BP_ERR_ARGUMENT. All input is
 * checked before any output is written, and the output must not overlap it. A large batch may use the world's
 * scheduler, with the same results; if several threads run batches at once, that scheduler must allow it, as the pool
 * does. */
#ifndef BP_QUERY_H
#define BP_QUERY_H

#include <bp/core.h>
#include <bp/pairs.h>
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

/** Finds the ids that one box would pair with if the world were updated now. Unlike in any other query, margin, skin,
 * filters and exclusions all apply. It costs what a box query does.
 * @return #BP_ERR_ID for an unknown id. */
BP_API bp_status BP_CALL bp_world_partners(const bp_world *world, uint32_t id, uint32_t *ids, size_t capacity,
                                           size_t *count);

/** Which boxes a query sees. A NULL scope is #BP_SCOPE_DEFAULT.
 *
 * Boxes outside a scope are skipped in bulk: a query costs about what it would in a world without them. The exception
 * is boxes of other categories or of the scope's group that lie mixed among those it sees and rest or move as they do,
 * unless one class outnumbers all others sixteen to one: the query then looks at each that it meets. */
typedef struct bp_scope {
    uint64_t mask;  /**< It sees a box only if the box's category meets this. */
    uint32_t group; /**< Unless 0, it does not see the boxes of this group. */
    uint16_t space; /**< Unless 0, it sees only this space and space 0. */
    uint16_t flags; /**< Must be 0, or the query is #BP_ERR_ARGUMENT. */
} bp_scope;

/** Initialises a #bp_scope to see every box that has a category. */
#define BP_SCOPE_DEFAULT                                                                                               \
    { UINT64_MAX, 0, 0, 0 }

/** Receives at least one id, valid during the call. Each box comes once, in any order. Returns 0 to stop, which is
 * #BP_OK. A visit that is stopped at its first batch costs about what a small query does, however large its region. */
typedef int(BP_CALL *bp_id_visitor)(void *user, const uint32_t *ids, size_t count);

/** Visits the boxes of bp_world_query_box(). */
BP_API bp_status BP_CALL bp_world_visit_box(const bp_world *world, const bp_aabb *box, const bp_scope *scope,
                                            bp_id_visitor visit, void *user);

/** Visits the boxes of bp_world_query_sphere(). */
BP_API bp_status BP_CALL bp_world_visit_sphere(const bp_world *world, const bp_sphere *sphere, const bp_scope *scope,
                                               bp_id_visitor visit, void *user);

/** Visits the boxes of bp_world_query_planes(). */
BP_API bp_status BP_CALL bp_world_visit_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                               const bp_scope *scope, bp_id_visitor visit, void *user);

/** Visits the boxes of bp_world_query_frustum(). */
BP_API bp_status BP_CALL bp_world_visit_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                                const bp_scope *scope, bp_id_visitor visit, void *user);

/** A box centred on origin + t * direction, for 0 <= t <= max_t. One that breaks a rule is #BP_ERR_ARGUMENT. */
typedef struct bp_cast {
    float origin[3];    /**< Finite. */
    float direction[3]; /**< Finite, of any length, which is the unit of t. */
    float max_t;        /**< 0 to infinity. */
    /** Not negative, and the box must be finite. Zeros make a ray, with the hits and the t of bp_world_cast_ray(). */
    float half_extent[3];
} bp_cast;

/** The id that no box can have. */
#define BP_NO_ID UINT32_MAX

/** A box that a cast or a nearest query has found, or none. */
typedef struct bp_hit {
    uint32_t id;    /**< #BP_NO_ID if there is none. */
    float distance; /**< A cast's t, or a distance; infinity if there is none. */
} bp_hit;

/** Visits the boxes that a cast meets, as bp_world_cast_ray() and bp_world_cast_box() do. */
BP_API bp_status BP_CALL bp_world_visit_cast(const bp_world *world, const bp_cast *cast, const bp_scope *scope,
                                             bp_hit_visitor visit, void *user);

/** A batch: writes the first hit of each cast, by (t, id). */
BP_API bp_status BP_CALL bp_world_cast_first(const bp_world *world, const bp_cast *casts, size_t count,
                                             const bp_scope *scopes, size_t scope_count, bp_hit *out);

/** A batch: writes 1 for each cast that meets anything, and 0 for the others. */
BP_API bp_status BP_CALL bp_world_cast_any(const bp_world *world, const bp_cast *casts, size_t count,
                                           const bp_scope *scopes, size_t scope_count, uint8_t *out);

/** A batch: writes 1 for each box that overlaps anything, and 0 for the others.
 * @return #BP_ERR_BOX for a bad box. */
BP_API bp_status BP_CALL bp_world_overlap_any(const bp_world *world, const bp_aabb *boxes, size_t count,
                                              const bp_scope *scopes, size_t scope_count, uint8_t *out);

/** A batch: replaces out with the sorted #BP_PAIRS_BETWEEN set of (index of a box, id that it overlaps).
 * @return #BP_ERR_BOX for a bad box, which like all bad input leaves out alone; or #BP_ERR_LIMIT above out's max_pairs,
 * which like #BP_ERR_MEMORY empties it. */
BP_API bp_status BP_CALL bp_world_overlap_boxes(const bp_world *world, const bp_aabb *boxes, size_t count,
                                                const bp_scope *scopes, size_t scope_count, bp_pairs *out);

/** A batch: the same for solid spheres.
 * @return #BP_ERR_ARGUMENT for a bad sphere, or #BP_ERR_LIMIT. */
BP_API bp_status BP_CALL bp_world_overlap_spheres(const bp_world *world, const bp_sphere *spheres, size_t count,
                                                  const bp_scope *scopes, size_t scope_count, bp_pairs *out);

/** A batch: writes k hits for each point of three floats, as bp_world_query_nearest() orders them, filled up with
 * #BP_NO_ID.
 * @return #BP_ERR_ARGUMENT unless the points are finite and max_distance is 0 to infinity, or #BP_ERR_LIMIT for a k
 * above UINT32_MAX. */
BP_API bp_status BP_CALL bp_world_nearest(const bp_world *world, const float *points, size_t count, size_t k,
                                          float max_distance, const bp_scope *scopes, size_t scope_count, bp_hit *out);

#ifdef __cplusplus
}
#endif

#endif
