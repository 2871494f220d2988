/* What the kernels of the queries read and write. */
#ifndef BP_QUERY_QUERY_DATA_H
#define BP_QUERY_QUERY_DATA_H

#include "base/rows.h"
#include "query/forest.h"

/* A large step of a walk. Each walk inlines its steps, where most of their choices are constants. A checked build keeps
 * one copy: sanitizers hide those constants, and would take minutes over all the copies. */
#ifdef BP_CHECKED
#define BP_STEP static BP_NOINLINE
#else
#define BP_STEP BP_INLINE
#endif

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

/* A box or a sphere, where the floats do not settle every lane. */
typedef struct bp_region_image {
    const bp_question *question;
    bp_aabb outer, core;     /* a hit's image overlaps the first, and one that overlaps the second is a hit */
    bool is_flat;            /* the world is 2D, and those hold its z */
    float centre[BP_AXES];   /* of a sphere that lies in one piece */
    float reach, sure_reach; /* the same for its squared distances */
} bp_region_image;

/* A plane among the images. Each of its numbers is known to lie between two, which allow for all rounding. */
typedef struct bp_rough_plane {
    float normal[BP_AXES]; /* only its signs count */
    float normal_bounds[BP_AXES][2];
    float least_offset, greatest_offset;
} bp_rough_plane;

#define BP_PLANES_HOLD UINT32_MAX

typedef struct bp_convex bp_convex;
struct bp_convex {
    bool (*meets)(const bp_convex *convex, const bp_double_box *box); /* decides what the rough planes cannot */
    /* NULL unless the mapping is in pieces. It moves the rough planes to the piece of a node and returns
     * BP_PLANES_HOLD; or, if the node spans several, returns the lanes that may meet the region. */
    uint32_t (*turn_to)(bp_convex *convex, const bp_node *node);
    uint32_t count;
    bp_rough_plane planes[BP_MAX_PLANES];
};

/* ---- Hits in order of (t, id) or of (distance, id) ---- */

enum {
    BP_FEW_NEAREST = 48,   /* the greatest k whose candidates are kept on the stack */
    BP_MANY_NEAREST = 2048 /* beyond it, a key has too few bits left beside its place */
};

/* The room that the candidates for the k nearest have. If they fill it, too many of them tie. */
#define BP_SHORTLIST_PLACES(k) (2 * (size_t)(k) + 3 * (size_t)BP_FANOUT)

/* How far the floats have got with a row: every hit before that t or distance is known. */
#define BP_NOTHING_SETTLED (-1.0)
#define BP_ALL_SETTLED ((double)INFINITY)

/* Takes the hits of one row in order. */
typedef struct bp_hit_stream bp_hit_stream;
struct bp_hit_stream {
    double (*take)(bp_hit_stream *stream, const bp_ranked *hit); /* returns the limit that it wants from then on */
    bp_question *question;
    size_t wanted;  /* so many more hits at most */
    bp_ranked last; /* the latest that it took; at first, one at a negative distance */
};

/* Hands over the next hit, and returns whether any after it is wanted. */
BP_INLINE bool bp_stream_offer(bp_hit_stream *stream, const bp_ranked *hit) {
    bp_question *question = stream->question;
    if (hit->distance > question->limit) return false;
    stream->last = *hit;
    question->limit = bp_min_double(question->limit, stream->take(stream, hit));
    return --stream->wanted > 0 && question->limit >= hit->distance;
}

/* Any number of rows of one shape, in whichever form the caller holds them. */
typedef struct bp_batch bp_batch;
struct bp_batch {
    void (*read)(const bp_batch *batch, size_t row, bp_question *question); /* of a ranked shape */
    bp_rows shapes; /* each begins with at least 8 bytes of where it is; a stride of 0 shares one */
    size_t count;
    size_t max_hits; /* at least 1 */
    uint32_t shape, flags;
    const bp_scope *scopes;
    size_t scope_step; /* 0 if all share the first */
    uint32_t tasks;
    bp_forest forest;
};

/* The rows of a batch that one task answers, in any order. */
typedef struct bp_ranking bp_ranking;
struct bp_ranking {
    const bp_batch *batch;
    size_t begin, end; /* a failure sets the end to 0 */
    bp_status status;
    void (*take)(bp_ranking *ranking, size_t row, const bp_question *question, const bp_ranked *hits, size_t count);
    /* Answers a row for which the floats have found no hit before `settled`, and can say no more. */
    void (*take_over)(bp_ranking *ranking, size_t row, bp_question *question, double settled);
};

typedef struct bp_query_kernel {
    size_t (*in_box)(const bp_forest *forest, const bp_scope *scope, const bp_aabb *box, bp_walk *walk);
    size_t (*in_outer_box)(const bp_forest *forest, const bp_region_image *image, bp_walk *walk);
    size_t (*in_sphere)(const bp_forest *forest, const bp_region_image *image, bp_walk *walk);
    size_t (*in_convex)(const bp_forest *forest, const bp_scope *scope, bp_convex *convex, bp_walk *walk);

    /* These two return how far they have settled the cast. */
    double (*first_hit)(const bp_forest *forest, const bp_question *cast, bp_ranked *hit);
    double (*stream_hits)(const bp_forest *forest, bp_hit_stream *stream);

    void (*first_hits)(bp_ranking *ranking);
    void (*few_nearest)(bp_ranking *ranking);
    void (*many_nearest)(bp_ranking *ranking, bp_ranked *room); /* has twice the shortlist's places */
} bp_query_kernel;

#endif
