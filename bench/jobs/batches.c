/* Batches of queries on a scene, beside the specialist for each kind. The time is that of one query. */
#include "harness/agreement.h"
#include "harness/must.h"
#include "jobs/jobs.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

typedef struct batch {
    generator random;
    float side; /* of the scene */
    size_t count, k;
    bp_cast rays[MOST_QUERIES];
    bp_aabb boxes[MOST_QUERIES];
    float points[MOST_QUERIES][3];
} batch;

typedef double asker(const query_calls *calls, void *self, const batch *asked);

static batch *batch_create(const heat *turn) {
    batch *asked = must_allocate(1, sizeof *asked);
    asked->random = (generator){scene_seed() + 1};
    asked->side = cbrtf(4 * (float)turn->race->boxes);
    asked->count = turn->race->boxes < MOST_QUERIES ? turn->race->boxes : MOST_QUERIES;
    return asked;
}

static void draw_vector(batch *asked, float low, float high, float out[3]) {
    for (int axis = 0; axis < 3; axis++) out[axis] = random_between(&asked->random, low, high);
}

static bp_aabb cube_around(const float center[3], float side) {
    bp_aabb box;
    for (int axis = 0; axis < 3; axis++)
        box.min[axis] = center[axis] - side / 2, box.max[axis] = center[axis] + side / 2;
    return box;
}

/* No ray starts inside a box. The rays of a fan share their origin, and each turns a little from the one before. */
static void draw_rays(batch *asked, const scene_frame *frame, size_t fan_size) {
    bp_world *world = must_load_world(frame->boxes, NULL, frame->count);
    for (size_t i = 0; i < asked->count; i++) {
        bp_cast *ray = &asked->rays[i];
        if (i % fan_size) {
            *ray = ray[-1];
            for (int axis = 0; axis < 3; axis++) ray->direction[axis] += random_between(&asked->random, -.01f, .01f);
            continue;
        }
        ray->max_t = 100;
        draw_vector(asked, -1, 1, ray->direction);
        for (uint8_t is_inside = 1; is_inside;) {
            draw_vector(asked, 0, asked->side, ray->origin);
            const bp_aabb origin = cube_around(ray->origin, 0);
            MUST(bp_world_overlap_any(world, &origin, 1, NULL, 0, &is_inside));
        }
    }
    bp_world_destroy(world);
}

/* The first pass is not timed, so that an index may be built late. Frees the batch. */
static void time_batch(bench_state *state, const heat *turn, const scene_frame *frame, batch *asked, asker *ask) {
    const query_calls *calls = turn->who->queries;
    void *self = calls->create(frame->boxes, frame->count);
    double sum = ask(calls, self, asked);
    while (bench_keep_running(state)) {
        const double start = bench_now();
        sum += ask(calls, self, asked);
        bench_record_time(state, (bench_now() - start) / (double)asked->count);
    }
    check_sum(state, turn, sum, 1e-3); /* a ray that grazes a box hits or misses by rounding */
    calls->destroy(self);
    free(asked);
}

static double ask_first_hits(const query_calls *calls, void *self, const batch *asked) {
    return calls->first_hits(self, asked->rays, asked->count);
}

static double ask_any_hits(const query_calls *calls, void *self, const batch *asked) {
    return calls->any_hits(self, asked->rays, asked->count);
}

static double ask_overlaps(const query_calls *calls, void *self, const batch *asked) {
    return calls->overlaps(self, asked->boxes, asked->count);
}

static double ask_nearest(const query_calls *calls, void *self, const batch *asked) {
    return calls->nearest(self, asked->points[0], asked->count, asked->k);
}

static void run_rays(bench_state *state, const heat *turn, scene *played, asker *ask) {
    batch *asked = batch_create(turn);
    draw_rays(asked, scene_current(played), (size_t)turn->race->setting);
    time_batch(state, turn, scene_current(played), asked, ask);
}

void run_first_hits(bench_state *state, const heat *turn, scene *played) {
    run_rays(state, turn, played, ask_first_hits);
}

void run_any_hits(bench_state *state, const heat *turn, scene *played) { run_rays(state, turn, played, ask_any_hits); }

void run_overlaps(bench_state *state, const heat *turn, scene *played) {
    batch *asked = batch_create(turn);
    asked->count /= (size_t)turn->race->setting;
    for (size_t i = 0; i < asked->count; i++) {
        float center[3];
        draw_vector(asked, 0, asked->side, center);
        asked->boxes[i] = cube_around(center, (float)turn->race->setting);
    }
    time_batch(state, turn, scene_current(played), asked, ask_overlaps);
}

/* The points are the boxes' low corners, and the queries some of their high ones, so that both follow the scene. */
void run_nearest(bench_state *state, const heat *turn, scene *played) {
    const scene_frame *frame = scene_current(played);
    batch *asked = batch_create(turn);
    asked->k = (size_t)turn->race->setting;
    for (size_t i = 0; i < asked->count; i++)
        memcpy(asked->points[i], frame->boxes[random_below(&asked->random, frame->count)].max, sizeof asked->points[i]);
    for (bp_aabb *box = frame->boxes; box < frame->boxes + frame->count; box++)
        memcpy(box->max, box->min, sizeof box->max);
    time_batch(state, turn, frame, asked, ask_nearest);
}
