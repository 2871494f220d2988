/* What the kernels of the queries read and write. */
#ifndef BP_QUERY_QUERY_DATA_H
#define BP_QUERY_QUERY_DATA_H

#include "base/check.h"
#include "tree/tree_data.h"

#include <bp/query.h>

/* A large step of a walk. Each walk inlines its steps, where most of their choices are constants. A checked build keeps
 * one copy: sanitizers hide those constants, and would take minutes over all the copies. */
#ifdef BP_CHECKED
#define BP_STEP static BP_NOINLINE
#else
#define BP_STEP BP_INLINE
#endif

enum { BP_FOREST_TREES = 2 };

/* Trees that together hold every box once. */
typedef struct bp_forest {
    const bp_node *nodes[BP_FOREST_TREES];
    uint32_t roots[BP_FOREST_TREES], root_levels[BP_FOREST_TREES];
    uint64_t categories[BP_FOREST_TREES]; /* of any of a tree's boxes; 0 if it is not to be walked */
    const bp_filter *filters;             /* by slot; NULL if every box is in every scope that will be asked */
    const uint32_t *ids;                  /* by slot; NULL if each is its slot */
} bp_forest;

/* ---- Regions ---- */

enum {
    BP_WALK_BREADTH = 32, /* branches are opened in order until so many have been listed */
    BP_WALK_BRANCHES = BP_WALK_BREADTH + BP_TREE_MAX_LEVELS * BP_FANOUT,
    BP_WALK_LEAVES = 24, /* are gathered before any is tested */
    BP_WALK_PLACES = BP_WALK_BRANCHES + BP_WALK_LEAVES + BP_FANOUT,
    BP_WALK_MOST = 256
};

/* Places in a walk's lists. */
typedef struct bp_walk_cursor {
    size_t next_branch, branches_end, next_leaf, leaves_end;
} bp_walk_cursor;

/* A walk through a region. A kernel goes on until it has `enough` slots, and returns their number. */
typedef struct bp_walk {
    bool is_paused; /* false to begin, and at the end; otherwise the same call will go on from here */
    size_t enough;  /* 1 to BP_WALK_MOST */
    bp_walk_cursor cursor;
    uint32_t slots[BP_WALK_MOST + BP_FANOUT];
    uint32_t nodes[BP_WALK_PLACES];    /* the branches, and from BP_WALK_BRANCHES on the leaves */
    uint32_t crossing[BP_WALK_PLACES]; /* for each of those, the planes of a convex region that it may cross */
} bp_walk;

static inline void bp_walk_begin(bp_walk *walk, size_t enough) {
    walk->is_paused = false;
    walk->enough = enough;
}

/* A plane in float, with a bound on the error of that. */
typedef struct bp_rough_plane {
    float normal[BP_AXES], offset;
    float error_weights[BP_AXES], error_offset; /* rounding is below the sum of weight * |coordinate|, plus this */
} bp_rough_plane;

typedef struct bp_convex bp_convex;
struct bp_convex {
    bool (*meets)(const bp_convex *convex, const bp_aabb *box); /* decides what the rough planes cannot */
    uint32_t count;
    bp_rough_plane planes[BP_MAX_PLANES];
};

/* ---- Rankings: the first few boxes by (t, id) or by (distance, id) ---- */

/* Takes the hits of one cast in order, for as long as they are within the max_t that it returns. */
typedef struct bp_hit_stream bp_hit_stream;
struct bp_hit_stream {
    float (*take)(bp_hit_stream *stream, bp_hit hit);
    bool ran_to_end; /* false if the kernel gave up on the way, for lack of room */
};

typedef struct bp_ranking {
    size_t count;
    const bp_cast *casts;
    const bp_aabb *start; /* if not NULL, it stands for the origin and the extent of the one cast */
    const float *points;
    float max_distance;
    const bp_scope *scopes;
    size_t scope_step; /* 0 if all share the first */

    size_t k;              /* at least 1, and exactly 1 for several casts */
    uint64_t least_order;  /* hits whose bp_hit_order is lower are passed over */
    bp_hit *hits;          /* k for each query. If it has fewer, BP_NO_ID follows them, and the rest are unspecified. */
    uint8_t *flags;        /* if not NULL, k is 1, and these say whether there is any hit, in place of `hits` */
    bp_hit_stream *stream; /* if not NULL, it stands for the four fields above */
} bp_ranking;

typedef struct bp_query_kernel {
    size_t (*in_box)(const bp_forest *forest, const bp_scope *scope, const bp_aabb *box, bp_walk *walk);
    size_t (*in_sphere)(const bp_forest *forest, const bp_scope *scope, const bp_sphere *sphere, bp_walk *walk);
    size_t (*in_convex)(const bp_forest *forest, const bp_scope *scope, const bp_convex *convex, bp_walk *walk);
    bool (*is_blocked)(const bp_forest *forest, const bp_scope *scope, const bp_cast *cast);
    void (*rank_casts)(const bp_forest *forest, const bp_ranking *ranking);
    void (*rank_points)(const bp_forest *forest, const bp_ranking *ranking);
} bp_query_kernel;

#endif
