/* Box queries, closest-hit rays, and a loop that moves one box and queries its place. */
#include "harness/agreement.h"
#include "harness/must.h"
#include "suites/suites.h"
#include "support/random.h"

#include <math.h>

enum { QUERIES = 4000 };

static const float BOX_SIDE = 4, RAY_LENGTH = 100, MOVE_REACH = .1f;

typedef struct trial {
    const contender_calls *calls;
    void *self;
    scene_frame *frame;
    generator random;
    uint32_t *found;
    bp_aabb boxes[QUERIES];
    segment rays[QUERIES];
    uint32_t movers[QUERIES];
} trial;

/* Queries start near boxes, as an engine's do, so that a sparse scene is not all misses. */
static void draw_point(trial *run, float out[3]) {
    const bp_aabb *near = &run->frame->boxes[random_below(&run->random, run->frame->count)];
    for (int axis = 0; axis < 3; axis++) out[axis] = near->min[axis] + random_between(&run->random, -4, 4);
}

static void draw_boxes(trial *run) {
    for (bp_aabb *box = run->boxes; box < run->boxes + QUERIES; box++) {
        draw_point(run, box->min);
        for (int axis = 0; axis < 3; axis++) box->max[axis] = box->min[axis] + BOX_SIDE;
    }
}

static void draw_rays(trial *run) {
    for (segment *ray = run->rays; ray < run->rays + QUERIES; ray++) {
        draw_point(run, ray->origin);
        for (int axis = 0; axis < 3; axis++) ray->reach[axis] = random_between(&run->random, -1, 1);
        float scale = RAY_LENGTH / hypotf(hypotf(ray->reach[0], ray->reach[1]), ray->reach[2]);
        for (int axis = 0; axis < 3; axis++) ray->reach[axis] *= scale;
    }
}

static void draw_moves(trial *run) {
    for (size_t i = 0; i < QUERIES; i++) {
        run->movers[i] = run->frame->moved[random_below(&run->random, run->frame->moved_count)];
        run->boxes[i] = run->frame->boxes[run->movers[i]];
        for (int axis = 0; axis < 3; axis++) {
            float shift = random_between(&run->random, -MOVE_REACH, MOVE_REACH);
            run->boxes[i].min[axis] += shift;
            run->boxes[i].max[axis] += shift;
        }
    }
}

/* A number that stands for the set of boxes found. Those that only come close are left out where they are allowed. */
static double checked_query(trial *run, const bp_aabb *box) {
    size_t count = run->calls->query_box(run->self, box, run->found);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        if (!run->calls->approximate || boxes_overlap(box, &run->frame->boxes[run->found[i]]))
            sum += scramble(run->found[i]) >> 32;
    return (double)sum;
}

static void box_pass(trial *run, double *answers) {
    for (size_t i = 0; i < QUERIES; i++) {
        if (answers)
            answers[i] = checked_query(run, &run->boxes[i]);
        else
            run->calls->query_box(run->self, &run->boxes[i], run->found);
    }
}

static void ray_pass(trial *run, double *answers) {
    for (size_t i = 0; i < QUERIES; i++) {
        float t = run->calls->closest_hit(run->self, &run->rays[i]);
        if (answers) answers[i] = t;
    }
}

static void move_pass(trial *run, double *answers) {
    for (size_t i = 0; i < QUERIES; i++) {
        run->calls->move_one(run->self, run->movers[i], &run->boxes[i]);
        if (answers) {
            run->frame->boxes[run->movers[i]] = run->boxes[i];
            answers[i] = checked_query(run, &run->boxes[i]);
        } else {
            run->calls->query_box(run->self, &run->boxes[i], run->found);
        }
    }
}

/* Moves come last, because they loosen a peer's tree. */
static const struct query_kind {
    const char *name;
    void (*draw)(trial *run);
    void (*pass)(trial *run, double *answers); /* timed when answers is NULL */
    size_t may_differ;                         /* a ray that grazes a box hits or misses by rounding */
} kinds[] = {{"box", draw_boxes, box_pass, 0}, {"ray", draw_rays, ray_pass, 4}, {"move", draw_moves, move_pass, 0}};

static bool answers_agree(const double *first, const double *second, size_t may_differ) {
    size_t differing = 0;
    for (size_t i = 0; i < QUERIES; i++) differing += !(fabs(first[i] - second[i]) <= 1e-3);
    return differing <= may_differ;
}

/* The mean seconds of a pass, each with new queries. */
static double time_passes(trial *run, const struct query_kind *kind) {
    enum { PASSES = 4 };
    double seconds = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        kind->draw(run);
        double start = bench_now();
        kind->pass(run, NULL);
        seconds += bench_now() - start;
    }
    return seconds / PASSES;
}

/* Runs one iteration. A first pass of each kind is checked and not timed; it also lets a contender build its tree. */
void run_single_queries(bench_state *state, const heat *turn, scene *played) {
    trial *run = must_allocate(1, sizeof *run);
    run->calls = turn->who->calls;
    run->frame = scene_current(played);
    run->found = must_allocate(run->frame->count, sizeof *run->found);
    run->self = run->calls->create(turn->who, NULL, run->frame);
    run->random = (generator){2};

    double *answers = must_allocate(LENGTH(kinds) * QUERIES, sizeof *answers);
    if (!turn->race->answers) turn->race->answers = answers;
    bool agree = true;
    while (bench_keep_running(state)) {
        double all_seconds = 0;
        for (size_t i = 0; i < LENGTH(kinds); i++) {
            kinds[i].draw(run);
            kinds[i].pass(run, answers + i * QUERIES);
            agree &= answers_agree(answers + i * QUERIES, turn->race->answers + i * QUERIES, kinds[i].may_differ);
            double seconds = time_passes(run, &kinds[i]);
            bench_record_figure(state, kinds[i].name, 1e3 * seconds / QUERIES);
            all_seconds += seconds;
        }
        bench_record_time(state, all_seconds);
    }
    if (!agree) bench_fail(state, "disagrees with the first contender's answers");
    if (answers != turn->race->answers) free(answers);
    run->calls->destroy(run->self);
    free(run->found);
    free(run);
}
