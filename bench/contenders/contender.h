/* What the benchmarks ask of a broad phase. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "contenders/specialist.h"
#include "scenes/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct contender contender;

/* The points origin + t * reach, for t from 0 to 1. */
typedef struct segment {
    float origin[3], reach[3];
} segment;

#define SEGMENT_MISSED 2.0f

typedef struct contender_calls {
    /* Does all set-up and a first search. Peers ignore config. */
    void *(*create)(const contender *who, const bp_config *config, const scene_frame *frame);
    void (*destroy)(void *self);

    /* Timed: brings the pairs up to date, in the contender's own cheapest way. */
    void (*step)(void *self, const scene_frame *frame);

    /* Not timed. The current pairs in any order. */
    bp_pair_span (*pairs)(void *self);

    /* Whether pairs and query_box may also give repeats, and boxes that only come close. */
    bool approximate;

    /* Whether a step finds only some of the pairs, so that pairs must be called after each to keep the list. */
    bool patches_pairs;

    /* The rest is timed, and NULL in a contender that keeps no boxes. ids has room for every box. */
    size_t (*query_box)(void *self, const bp_aabb *box, uint32_t *ids);
    float (*closest_hit)(void *self, const segment *ray); /* t, or SEGMENT_MISSED */
    void (*move_one)(void *self, uint32_t id, const bp_aabb *box);
} contender_calls;

struct contender {
    const char *name;

    /* Each is NULL if the contender lacks it. */
    const contender_calls *calls;
    const query_calls *queries;
    const particle_calls *particles;

    /* Settings of this library's contenders. */
    uint32_t flags;
    int32_t axis;
    int32_t kernel;
    uint32_t threads;
    bool tasks_in_turn; /* the scheduler runs tasks one after another, to tell them from the serial part */
    bool camera_outside;
    bool new_ids;      /* a replaced box comes back under an id that was never used */
    bool queries_once; /* each step ends with one box query */
};

extern const contender_calls search_calls, octgrid_calls, world_calls;
extern const contender_calls brute_calls, grid_calls, kept_grid_calls;
extern const contender_calls box2d_calls, bullet_calls, deferred_bullet_calls, cgal_calls, fcl_calls, jolt_calls;

bool is_rival(const contender *who);

/* NULL for a peer that was not found, or a kernel that this CPU lacks. */
const contender *contender_find(const char *name);

/* The name of the widest kernel that this CPU runs. */
const char *contender_best_kernel(void);

#ifdef __cplusplus
}
#endif

#endif
