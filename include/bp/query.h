/** @file
 * Questions about the boxes of a world.
 *
 * bp_world_query() and bp_world_visit() ask any question, of either kind of world, in double. The other calls are short
 * forms of them in float and in three dimensions, where a 2D world lies at z = 0.
 *
 * Queries see every edit at once, update or not. They may nest, and any number of threads may query while none edits
 * or updates. A visitor must not edit, update or destroy the world: it can list the ids, for edits after the call. A
 * checked build stops a program that tries. Queries take the boxes whose category meets mask, or those in a #bp_scope,
 * and ignore margin, skin, exclusions and the rest of the filter.
 *
 * Each answer is that of a scan of the world's boxes in double, by the formulas at #BP_SHAPE_BOX and below. Results
 * never depend on history, threads or instruction set, unless a flag gives that up.
 *
 * The first query after an edit brings the world's trees up to date, and a large one needs working memory. So any query
 * may return #BP_ERR_MEMORY and can then be tried again; a cast may have visited its first hits by then.
 * A missing pointer is #BP_ERR_ARGUMENT.
 *
 * **The short forms** round each t and distance to float before they order it or compare it with its limit. Their casts
 * and spheres also take a box that the formula misses only by its own rounding.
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
#include <bp/sap.h>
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

/** The shapes of a #bp_query: what a row of bp_query::shapes holds, and which boxes it hits. d is the number of the
 * world's dimensions, and a box runs from low to high. */
enum {
    /** 2d numbers: min, then max, which may be infinite. It hits where min <= high and low <= max on every axis. */
    BP_SHAPE_BOX = 1,
    /** d numbers: the centre. It hits where the distance of #BP_SHAPE_NEAREST is at most the limit, its radius. */
    BP_SHAPE_SPHERE = 2,
    /** plane_count times d + 1 numbers: a normal that points inward, then an offset. It hits the boxes with a point p
     * at which normal . p + offset >= 0 for all planes. It may also hit one that misses by 2^-44 of the size of the
     * terms, or where planes meet by 2^-30 of its own size. */
    BP_SHAPE_PLANES = 3,
    /** 16 numbers: a column-major matrix from world to clip space. It hits as its six planes do, once those are widened
     * by the rounding of the matrix. */
    BP_SHAPE_FRUSTUM = 4,
    /** d numbers: the origin. It is a #BP_SHAPE_BOX_CAST of that point. */
    BP_SHAPE_RAY = 5,
    /** 2d numbers: min, then max, of a box that moves by t * direction. An axis with a direction of 0 must overlap.
     * Each other one does between (low - max) / direction and (high - min) / direction. The hit's t is the greatest of
     * 0 and the earlier of those times, if that is finite and above neither a later one nor the limit. */
    BP_SHAPE_BOX_CAST = 6,
    /** d numbers: a point. The gap on an axis is the greatest of low - point, point - high and 0. A box is hit if its
     * distance, the square root of the sum of the gaps' squares in the order x, y, z, is at most the limit. */
    BP_SHAPE_NEAREST = 7
};

/** The bits of bp_query::flags, beside #BP_UNORDERED, which allows each row's hits to come in any order. */
enum {
    /** Each row gives one hit at most, whichever is found first. Which one that is may depend on history. */
    BP_ANY_HIT = 16,
    /** A cast also gives the outward unit normal of the face that it hits: that of the axis which it enters last, or
     * the lowest of those that tie. It is zero if the cast enters on no axis at t >= 0, as from inside the box. */
    BP_NORMALS = 32,
    /** A cast ignores a box that it touches and does not move into: on some axis it starts flush with a face, and moves
     * away from that face or along it. So a body can leave a floor, or slide over the seams of its tiles. An axis does
     * not count if both are flat on it and the direction is 0, as z is for 2D boxes. */
    BP_IGNORE_TOUCHING = 64,
    /** bp_query::skip holds skip_count ids for each row in turn, rather than for all. Fill up with #BP_NO_ID. */
    BP_SKIP_BY_ROW = 128
};

/** One argument of each row of a #bp_query. */
typedef struct bp_column {
    const double *data; /**< The first row's numbers. */
    size_t count;       /**< Of rows: the query's count, 1 to share one among all, or 0 to leave the argument out. */
    size_t stride;      /**< Bytes from one row to the next, a multiple of 8 and no less than a row; 0 if packed. */
} bp_column;

/** Any number of questions of one shape, a row for each. It follows the rules for input structs in bp/arrays.h.
 *
 * A field or a flag that the shape has no use for must be 0. Numbers must be finite, unless it says otherwise. */
typedef struct bp_query {
    uint32_t size;          /**< sizeof(bp_query). It has no default. */
    uint32_t shape;         /**< Such as #BP_SHAPE_BOX. It has no default. */
    uint32_t flags;         /**< #BP_UNORDERED, #BP_ANY_HIT, #BP_NORMALS, #BP_IGNORE_TOUCHING, #BP_SKIP_BY_ROW. */
    uint16_t plane_count;   /**< In each row of #BP_SHAPE_PLANES; at most #BP_MAX_PLANES. */
    uint16_t depth;         /**< Of #BP_SHAPE_FRUSTUM: #BP_DEPTH_MINUS_ONE_TO_ONE or #BP_DEPTH_ZERO_TO_ONE. */
    size_t count;           /**< How many rows. */
    size_t max_hits;        /**< Each row gives only its first so many hits. The default, 0, is all of them. */
    bp_column shapes;       /**< As the shape says. */
    bp_column directions;   /**< Of a cast: d numbers, of any length, which is the unit of t. */
    bp_column limits;       /**< 0 to infinity: a sphere's radius, or the greatest t or distance (default infinity). */
    const bp_scope *scopes; /**< Which boxes each row sees. */
    size_t scope_count;     /**< 0 (the default scope), 1 (shared) or count. */
    const uint32_t *skip;   /**< Ids that are never hit, in any order. They need not be in the world. */
    size_t skip_count;      /**< How many ids. */
} bp_query;

/** Hits, as parallel arrays. */
typedef struct bp_hit_span {
    size_t count;            /**< How many hits. */
    const uint32_t *ids;     /**< The box of each. */
    const double *distances; /**< The t of a cast or the distance of #BP_SHAPE_NEAREST; NULL for the other shapes. */
    const double *normals;   /**< With #BP_NORMALS, d numbers for each; otherwise NULL. */
} bp_hit_span;

/** The answer to a #bp_query. */
typedef struct bp_hit_lists {
    bp_hit_span hits;     /**< Of all rows in turn. Each row's are in order of (distance, id), or of id alone. */
    size_t count;         /**< How many rows. */
    const size_t *starts; /**< count + 1 numbers: row r has the hits from starts[r] up to starts[r + 1]. */
} bp_hit_lists;

/** Holds the answer to one #bp_query at a time, and keeps its memory for the next. It belongs to one thread at a time,
 * and may serve any number of worlds. */
typedef struct bp_hits bp_hits;

/** Creates an empty answer. config may be NULL; its max_pairs bounds the hits of all rows together.
 * @return #BP_ERR_ARGUMENT or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_hits_create(const bp_config *config, bp_hits **out);

/** Frees an answer and its arrays. */
BP_API void BP_CALL bp_hits_destroy(bp_hits *hits);

/** Empties an answer, and gives back its memory. */
BP_API void BP_CALL bp_hits_trim(bp_hits *hits);

/** The latest answer; never NULL. The struct stays at one address for the object's life, and its arrays are valid
 * until the next query or trim. */
BP_API const bp_hit_lists *BP_CALL bp_hits_lists(const bp_hits *hits);

/** Why the latest failed query into this object failed. The index is that of the first bad row. */
BP_API bp_error BP_CALL bp_hits_error(const bp_hits *hits);

/** Replaces out with the hits of every row. A failure leaves it with no rows. The query must not point into out.
 *
 * Time and memory follow the hits that there are, however large max_hits is. Many rows may use the world's scheduler.
 * @return #BP_ERR_BOX for a box with NaN or min > max; #BP_ERR_ARGUMENT for any other bad number or field;
 * #BP_ERR_LIMIT above #BP_MAX_PLANES, UINT32_MAX rows or out's max_pairs; or #BP_ERR_MEMORY. */
BP_API bp_status BP_CALL bp_world_query(const bp_world *world, const bp_query *query, bp_hits *out);

/** Receives hits of one row, at least one, valid during the call. Those of a cast or of #BP_SHAPE_NEAREST come one at a
 * time, in order. Those of the other shapes come several at a time, in any order.
 *
 * It returns the greatest t or distance that it still wants, such as infinity; one above the limit changes nothing. For
 * any shape, a negative number ends this row, and NaN ends the whole call, with #BP_OK. */
typedef double(BP_CALL *bp_query_visitor)(void *user, size_t row, const bp_hit_span *hits);

/** Visits the hits of bp_world_query(), row by row, on the calling thread. Every row is checked before the first visit,
 * and the query's arrays must stay as they are until the last row has begun, and skip until the end.
 * @param world,query,visit,user What to ask, and whom to tell.
 * @param error NULL, or where to store why the call failed.
 * @return As bp_world_query(), but max_pairs does not apply. */
BP_API bp_status BP_CALL bp_world_visit(const bp_world *world, const bp_query *query, bp_query_visitor visit,
                                        void *user, bp_error *error);

#ifdef __cplusplus
}
#endif

#endif
