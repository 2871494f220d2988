/* What one feature costs beside a yardstick from this library: the time is the feature's, and the figure "yardstick"
 * the other's. */
#include "harness/agreement.h"
#include "harness/must.h"
#include "suites/suites.h"
#include "support/random.h"

#include <bp/bp.h>
#include <math.h>

enum { PASSES = 8, QUERIES = 2000, MOST_FOUND = 256, SPACES = 200 };

typedef double timed_pass(void *subject); /* returns the seconds of one of its operations */

/* Times the two in turn, and keeps the best pass of each. */
static void compare(bench_state *state, timed_pass *pass, void *subject, timed_pass *yardstick, void *other) {
    double least = INFINITY, other_least = INFINITY;
    for (uint32_t i = 0; i < PASSES; i++) {
        least = fmin(least, pass(subject));
        other_least = fmin(other_least, yardstick(other));
    }
    race_record_mean(state, least);
    bench_record_figure(state, "yardstick", 1e3 * other_least);
}

typedef struct visits {
    bp_world *world;
    bp_aabb small[QUERIES], large[QUERIES];
    size_t batches;
} visits;

static int BP_CALL stop_at_once(void *user, const uint32_t *ids, size_t count) {
    (void)ids, (void)count;
    ((visits *)user)->batches++;
    return 0;
}

static double time_stopped_visits(void *subject) {
    visits *self = subject;
    self->batches = 0;
    const double start = bench_now();
    for (size_t i = 0; i < QUERIES; i++)
        MUST(bp_world_visit_box(self->world, &self->large[i], NULL, stop_at_once, self));
    return (bench_now() - start) / QUERIES;
}

static double time_small_queries(void *subject) {
    const visits *self = subject;
    uint32_t ids[MOST_FOUND];
    const double start = bench_now();
    for (size_t i = 0, found; i < QUERIES; i++)
        MUST(bp_world_query_box(self->world, &self->small[i], UINT64_MAX, ids, MOST_FOUND, &found));
    return (bench_now() - start) / QUERIES;
}

/* A small region is one of the scene's boxes, and a large one is that grown to the scene's own size. */
void run_stopped_visit(bench_state *state, const heat *turn, scene *played) {
    (void)turn;
    const scene_frame *frame = scene_current(played);
    const bp_aabb bounds = frame_bounds(frame);
    visits *self = must_allocate(1, sizeof *self);
    self->world = must_load_world(frame->boxes, NULL, frame->count);
    for (size_t i = 0; i < QUERIES; i++) {
        self->small[i] = frame->boxes[i % frame->count];
        MUST(bp_aabb_grow(&self->small[i], (bounds.max[0] - bounds.min[0]) / 2, &self->large[i]));
    }
    compare(state, time_stopped_visits, self, time_small_queries, self);
    if (self->batches != QUERIES) bench_fail(state, "does not give exactly one batch to a visitor that stops");
    bp_world_destroy(self->world);
    free(self);
}

typedef struct casts {
    bp_world *world;
    const bp_cast *rays;
    uint64_t digest; /* of the boxes hit */
} casts;

static double time_casts(void *subject) {
    casts *self = subject;
    const bp_scope first_space = {.mask = UINT64_MAX, .space = 1};
    const double start = bench_now();
    for (size_t i = 0; i < QUERIES; i++) {
        bp_hit hit;
        MUST(bp_world_cast_first(self->world, &self->rays[i], 1, &first_space, 1, &hit));
        self->digest = 31 * self->digest + hit.id;
    }
    return (bench_now() - start) / QUERIES;
}

/* Every space holds the same small scene. */
void run_spaces(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const uint32_t each = turn->race->boxes / SPACES, count = each * SPACES;
    scene *instance = scene_create("uniform", each);
    bp_aabb *boxes = must_allocate(count, sizeof *boxes);
    bp_filter *filters = must_allocate(count, sizeof *filters);
    for (uint32_t id = 0; id < count; id++) {
        boxes[id] = scene_current(instance)->boxes[id % each];
        filters[id] = (bp_filter){.category = 1, .mask = UINT64_MAX, .space = (uint16_t)(1 + id / each)};
    }
    const bp_aabb bounds = frame_bounds(scene_current(instance));
    bp_cast *rays = must_allocate(QUERIES, sizeof *rays);
    generator random = {2};
    for (bp_cast *ray = rays; ray < rays + QUERIES; ray++) {
        ray->max_t = 100;
        for (int axis = 0; axis < 3; axis++) {
            ray->origin[axis] = random_between(&random, bounds.min[axis], bounds.max[axis]);
            ray->direction[axis] = random_between(&random, -1, 1);
        }
    }
    casts all = {must_load_world(boxes, filters, count), rays, 0},
          one = {must_load_world(boxes, filters, each), rays, 0};
    compare(state, time_casts, &all, time_casts, &one);
    if (all.digest != one.digest) bench_fail(state, "hits other boxes among many spaces than in one alone");
    bp_world_destroy(all.world);
    bp_world_destroy(one.world);
    scene_destroy(instance);
    free(rays);
    free(filters);
    free(boxes);
}

typedef struct searches {
    bp_sap *sap;
    bp_pairs *pairs;
    bp_box_array input;
} searches;

static searches searches_create(uint32_t type, const void *boxes, uint32_t count) {
    searches self = {.input = {.size = sizeof self.input, .type = type, .boxes = boxes, .count = count}};
    MUST(bp_sap_create(NULL, &self.sap));
    MUST(bp_pairs_create(NULL, &self.pairs));
    return self;
}

static double time_search(void *subject) {
    searches *self = subject;
    const double start = bench_now();
    MUST(bp_sap_find_boxes(self->sap, &self->input, NULL, self->pairs));
    return bench_now() - start;
}

/* Returns the digest of its pairs. */
static uint64_t searches_finish(searches *self) {
    const uint64_t digest = digest_pairs(bp_pairs_span(self->pairs));
    bp_pairs_destroy(self->pairs);
    bp_sap_destroy(self->sap);
    return digest;
}

void run_doubles(bench_state *state, const heat *turn, scene *played) {
    (void)turn;
    const scene_frame *frame = scene_current(played);
    double(*rows)[6] = must_allocate(frame->count, sizeof *rows);
    for (uint32_t i = 0; i < frame->count; i++)
        for (int axis = 0; axis < 3; axis++)
            rows[i][axis] = frame->boxes[i].min[axis], rows[i][3 + axis] = frame->boxes[i].max[axis];
    searches doubles = searches_create(BP_DOUBLE, rows, frame->count);
    searches floats = searches_create(BP_FLOAT, frame->boxes, frame->count);
    compare(state, time_search, &doubles, time_search, &floats);
    if (searches_finish(&doubles) != searches_finish(&floats)) bench_fail(state, "finds other pairs in double");
    free(rows);
}
