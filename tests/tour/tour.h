/* A tour makes every public call on one scene, in a given floating-point mode, and keeps a digest of each result.
 * The first tour of a scene writes the diary, and later ones must match it. Each call must restore the mode, and each
 * callback must run in it. A new public function needs a stop here: .ci/package checks that. */
#ifndef TOUR_TOUR_H
#define TOUR_TOUR_H

#include "modes.h"
#include "support/pair_list.h"
#include "support/require.h"
#include "support/scene.h"

#include <bp/bp.h>

/* What the calls are given. It is all worked out beforehand, in the default mode. */
typedef struct luggage {
    scene input;
    uint32_t *ids;
    bp_aabb *moved;     /* the same boxes under other ids */
    double *doubles;    /* the boxes, off by less than a float can tell */
    bp_sphere *spheres; /* on the boxes, but finite */
    bp_cast *casts;
    float *points;
} luggage;

typedef struct tour {
    luggage with;
    uint32_t callers_mode, workers_mode;
    int32_t kernel;
    bp_config config;
    bp_allocator allocator;
    bp_scheduler scheduler;

    uint32_t expected_mode; /* of callbacks, just now */
    const char *call;       /* the latest */
    uint64_t visited;       /* a digest of what visitors saw, in any order */
    size_t scheduler_runs;

    pair_list diary; /* each digest in two halves */
    size_t page;
} tour;

/* It must then stay where it is. With more than one thread, the caller plays the workers, in their mode. */
void tour_open(tour *t, const named_shape *shape, size_t count, uint32_t threads);
void tour_run(tour *t);
void tour_close(tour *t);

/* ---- For the legs of the tour ---- */

void tour_boxes(tour *t);
void tour_searches(tour *t);
void tour_world(tour *t);
void tour_doubles(tour *t);
void tour_queries(tour *t);

/* The expression must do no arithmetic on floats. NOTED also notes its integer value. */
#define CALL(t, expression) (begin_call(t, #expression), (void)(expression), end_call(t, 0))
#define NOTED(t, expression) (begin_call(t, #expression), end_call(t, (uint64_t)(expression)))
#define SUCCEEDS(t, expression) REQUIRE_OK(NOTED(t, expression))
void begin_call(tour *t, const char *call);
uint64_t end_call(tour *t, uint64_t result);

void note_bytes(tour *t, const void *data, size_t size);
void note_pairs(tour *t, bp_pair_span pairs);

/* For visitors: checks the mode, and adds one thing that was seen to the result of the call. */
void note_visit(tour *t, uint64_t seen);

#endif
