/* A world of doubles, wherever it lies, beside a world of floats with the same boxes near the origin. The figures are
 * "step" and the queries' names, and the same after "float-". Both worlds are asked through bp_world_query(). */
#include "harness/must.h"
#include "suites/suites.h"
#include "support/random.h"

#include <bp/bp.h>
#include <math.h>

enum { SETTLEMENTS = 12, QUERIES = 4000, PASSES = 3, FLOAT_SPACING = 256 };

typedef struct placed_world {
    bp_world *world;
    bp_box_array array;
    double origins[SETTLEMENTS][3];
    double (*rows)[6];
    bp_aabb *boxes;
    double asked[QUERIES][6], planes[QUERIES][6][4];
} placed_world;

/* Each settlement is a copy of the frame. */
static void place_boxes(placed_world *self, const scene_frame *frame) {
    for (size_t id = 0; id < self->array.count; id++)
        for (int axis = 0; axis < 3; axis++) {
            const double origin = self->origins[id / frame->count][axis];
            const bp_aabb *box = &frame->boxes[id % frame->count];
            self->boxes[id].min[axis] = (float)(self->rows[id][axis] = origin + box->min[axis]);
            self->boxes[id].max[axis] = (float)(self->rows[id][3 + axis] = origin + box->max[axis]);
        }
}

static placed_world *create_world(uint32_t type, uint32_t count, double offset, double spacing) {
    placed_world *self = must_allocate(1, sizeof *self);
    self->rows = must_allocate(count, sizeof *self->rows);
    self->boxes = must_allocate(count, sizeof *self->boxes);
    self->array = (bp_box_array){.size = sizeof self->array,
                                 .type = type,
                                 .count = count,
                                 .boxes = type == BP_DOUBLE ? (void *)self->rows : (void *)self->boxes};
    for (int i = 0; i < SETTLEMENTS; i++) {
        const int cell[3] = {i % 3, i / 3 % 2, i / 6};
        for (int axis = 0; axis < 3; axis++) self->origins[i][axis] = offset + spacing * cell[axis];
    }
    MUST(bp_world_create_typed(NULL, type, 3, &self->world));
    return self;
}

static void destroy_world(placed_world *self) {
    bp_world_destroy(self->world);
    free(self->rows);
    free(self->boxes);
    free(self);
}

/* Cubes of side 2 beside some of the boxes, also as planes. */
static void draw_questions(placed_world *self) {
    generator random = {scene_seed() + 1};
    for (size_t i = 0; i < QUERIES; i++) {
        const double *near = self->rows[random_below(&random, self->array.count)];
        for (int axis = 0; axis < 3; axis++) {
            const double low = near[3 + axis] + random_between(&random, 0, 1);
            self->planes[i][axis][axis] = 1, self->planes[i][3 + axis][axis] = -1;
            self->planes[i][axis][3] = -(self->asked[i][axis] = low);
            self->planes[i][3 + axis][3] = self->asked[i][3 + axis] = low + 2;
        }
    }
}

static const double DIRECTION[3] = {.6, .48, .64}, RADIUS = 1.5, LENGTH_OF_CAST = 20;

static const struct question {
    const char *name;
    bp_query query;
} questions[] = {
    {"box", {.shape = BP_SHAPE_BOX}},
    {"sphere", {.shape = BP_SHAPE_SPHERE, .limits = {&RADIUS, 1, 0}}},
    {"planes", {.shape = BP_SHAPE_PLANES, .plane_count = 6}},
    {"ray", {.shape = BP_SHAPE_RAY, .max_hits = 1, .directions = {DIRECTION, 1, 0}, .limits = {&LENGTH_OF_CAST, 1, 0}}},
    {"cast",
     {.shape = BP_SHAPE_BOX_CAST, .max_hits = 1, .directions = {DIRECTION, 1, 0}, .limits = {&LENGTH_OF_CAST, 1, 0}}},
    {"nearest", {.shape = BP_SHAPE_NEAREST, .max_hits = 8}},
};

static double time_query(const placed_world *self, bp_query query, bp_hits *hits) {
    query.size = sizeof query;
    query.count = QUERIES;
    query.shapes = query.shape == BP_SHAPE_PLANES ? (bp_column){self->planes[0][0], QUERIES, 0}
                                                  : (bp_column){self->asked[0], QUERIES, sizeof self->asked[0]};
    const double start = bench_now();
    MUST(bp_world_query(self->world, &query, hits));
    return (bench_now() - start) / QUERIES;
}

static void record(bench_state *state, const char *name, const double seconds[2]) {
    char float_name[32];
    snprintf(float_name, sizeof float_name, "float-%s", name);
    bench_record_figure(state, name, 1e3 * seconds[0]);
    bench_record_figure(state, float_name, 1e3 * seconds[1]);
}

/* The floats are rounded where they lie, so a few boxes that barely touch differ. */
static void check_counts(bench_state *state, const size_t counts[2]) {
    if (fabs((double)counts[0] - (double)counts[1]) > 2 + .02 * (double)counts[1])
        bench_fail(state, "finds other boxes in double");
}

static void time_queries(bench_state *state, placed_world *const worlds[2]) {
    bp_hits *hits;
    MUST(bp_hits_create(NULL, &hits));
    for (int which = 0; which < 2; which++) draw_questions(worlds[which]);
    for (const struct question *each = questions; each < questions + LENGTH(questions); each++) {
        double least[2] = {INFINITY, INFINITY};
        size_t counts[2];
        for (int pass = 0; pass < 2 * PASSES; pass++) {
            least[pass % 2] = fmin(least[pass % 2], time_query(worlds[pass % 2], each->query, hits));
            counts[pass % 2] = bp_hits_lists(hits)->hits.count;
        }
        check_counts(state, counts);
        record(state, each->name, least);
    }
    bp_hits_destroy(hits);
}

static void compare_worlds(bench_state *state, const heat *turn, uint32_t settlements, double offset, double spacing) {
    enum { WARM_UP = 4, FRAMES = 8 };
    const uint32_t each = turn->race->boxes / settlements, count = each * settlements;
    scene *settlement = scene_create("uniform", each);
    uint32_t *ids = must_count_to(count);
    placed_world *const worlds[2] = {create_world(BP_DOUBLE, count, offset, spacing),
                                     create_world(BP_FLOAT, count, 0, FLOAT_SPACING)};
    double steps[2] = {0};
    size_t pairs[2];
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        scene_advance(settlement);
        for (int which = 0; which < 2; which++) {
            placed_world *self = worlds[which];
            place_boxes(self, scene_current(settlement));
            const double start = bench_now();
            MUST((frame == 0 ? bp_world_add_boxes : bp_world_move_boxes)(self->world, ids, &self->array));
            MUST(bp_world_update(self->world));
            if (frame >= WARM_UP) steps[which] += (bench_now() - start) / FRAMES;
            pairs[which] = bp_world_pair_count(self->world);
        }
    }
    race_record_mean(state, steps[0]);
    record(state, "step", steps);
    check_counts(state, pairs);
    time_queries(state, worlds);
    for (int which = 0; which < 2; which++) destroy_world(worlds[which]);
    scene_destroy(settlement);
    free(ids);
}

void run_offset_doubles(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    compare_worlds(state, turn, 1, turn->race->setting, 0);
}

void run_settlements(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    compare_worlds(state, turn, SETTLEMENTS, 0, turn->race->setting);
}
