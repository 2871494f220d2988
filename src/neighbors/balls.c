#include "neighbors/balls.h"

#include "base/tasks.h"
#include "neighbors/counters.h"
#include "sweep/input.h"

#ifdef BP_CHECKED
struct bp_neighbor_counters bp_neighbor_counters;
#endif

#define SLACK_PER_LENGTH (32 * DBL_EPSILON) /* outweighs the roundings of a shift, here and in the stated formula */

enum { SIFT_BATCH = 256, SITES_PER_TASK = 16384 };
_Static_assert(SIFT_BATCH % BP_SIEVE_STEP == 0, "a batch is whole vectors");

void bp_ball_memory_free(bp_ball_memory *memory, bp_heap *heap) {
    bp_buffer_free(heap, &memory->balls);
    bp_buffer_free(heap, &memory->rough_balls);
    bp_buffer_free(heap, &memory->filters);
}

/* Returns the ball's slack: how much larger it is for having been shifted. */
BP_INLINE double place_ball(const bp_period *period, const bp_scene_side *side, size_t id, bp_ball *ball) {
    double length = 0;
    *ball = side->balls[period ? side->sites[id].sphere : id];
    if (period) {
        const int32_t *shift = side->sites[id].shift;
        for (int k = 0; k < BP_AXES; k++)
            length += fabs(ball->center[k]) * period->moves[k] + fabs((double)shift[k]) * period->lengths[k];
        bp_period_move(period, shift, ball->center);
    }
    const double slack = length * SLACK_PER_LENGTH + BP_LEAST_SLACK;
    ball->radius = ball->radius * BP_BALL_GROWTH + slack;
    return slack;
}

/* ---- Rough balls ----
 *
 * They are measured from a typical centre, in units of a typical reach. If no number in two of them exceeds m, rounding
 * them and computing in float misjudges their gap by less than 20 * 2^-24 * m. A ball so far out or so large that this
 * would leave many pairs in doubt gets a NaN radius instead, and the formula decides its pairs. */

#define ROUGH_LIMIT 8192.0
#define ROUGH_ERROR 0x1p-19

/* These follow each side's rough balls. The first as a and the second as b make a pair that pads a vector. */
enum { STRANGERS = 2 };
static const bp_rough_ball strangers[STRANGERS] = {{{-FLT_MAX, 0, 0}, 0}, {{FLT_MAX, 0, 0}, 0}};

typedef struct rough_frame {
    double origin[BP_AXES], scale;
} rough_frame;

static bp_ball typical_ball(const bp_site_scene *scene, const bp_scene_side *side) {
    double numbers[BP_AXES + 1][BP_FRAME_SAMPLE];
    for (size_t i = 0; i < BP_FRAME_SAMPLE; i++) {
        bp_ball ball;
        place_ball(scene->period, side, bp_frame_sample_index(i, side->site_count), &ball);
        for (int axis = 0; axis < BP_AXES; axis++) numbers[axis][i] = ball.center[axis];
        numbers[BP_AXES][i] = ball.radius;
    }
    bp_ball typical = {.radius = bp_finite_median(numbers[BP_AXES], 1)};
    for (int axis = 0; axis < BP_AXES; axis++) typical.center[axis] = bp_finite_median(numbers[axis], 0);
    return typical;
}

/* Returns the greatest size of a number in it. */
BP_INLINE float rough_out(const bp_ball *ball, const rough_frame *frame, bp_rough_ball *out) {
    const float radius = (float)(ball->radius * frame->scale);
    float size = radius;
    for (int axis = 0; axis < BP_AXES; axis++) {
        out->center[axis] = (float)((ball->center[axis] - frame->origin[axis]) * frame->scale);
        size = bp_max_float(fabsf(out->center[axis]), size);
    }
    out->radius = size <= ROUGH_LIMIT ? radius : NAN;
    return size;
}

/* ---- Making both kinds ---- */

typedef struct ball_making {
    const bp_period *period;
    const bp_scene_side *side;
    rough_frame frame;
    bp_ball *balls;
    bp_rough_ball *rough_balls;
    bp_filter *filters; /* NULL if the sites need none of their own */
    uint32_t tasks;
    float tolerances[BP_MAX_TASKS];
} ball_making;

static void BP_CALL make_balls_task(void *job, uint32_t task) {
    ball_making *work = job;
    const bp_scene_side side = *work->side;
    const rough_frame frame = work->frame;
    const bp_range share = bp_task_range(side.site_count, work->tasks, task);
    float greatest = 1;
    double most_slack = 0;
    for (size_t id = share.begin; id < share.end; id++) {
        bp_ball ball;
        most_slack = bp_max_double(most_slack, place_ball(work->period, &side, id, &ball));
        work->balls[id] = ball;
        const float size = rough_out(&ball, &frame, &work->rough_balls[id]);
        if (BP_UNLIKELY(size > greatest) && size <= ROUGH_LIMIT) greatest = size;
        if (work->filters) work->filters[id] = side.filters[side.sites[id].sphere];
    }
    /* Each of two balls is larger than its sphere by its slack, and out of place by less. */
    work->tolerances[task] = (float)(greatest * ROUGH_ERROR + 5 * most_slack * frame.scale);
}

static bool make_side(bp_context *context, bp_ball_memory *memory, size_t side, ball_making *work, bp_ball_scene *out) {
    work->side = &out->scene->sides[side];
    const size_t count = work->side->site_count;
    const bool copies_filters = work->side->filters && work->period;
    if (!bp_buffer_reserve(&context->heap, &memory->balls, count, sizeof(bp_ball), 0) ||
        !bp_buffer_reserve(&context->heap, &memory->rough_balls, count + STRANGERS, sizeof(bp_rough_ball), 0) ||
        (copies_filters && !bp_buffer_reserve(&context->heap, &memory->filters, count, sizeof(bp_filter), 0)))
        return false;
    out->balls[side] = out->balls[1] = work->balls = memory->balls.data;
    out->rough.sides[side] = out->rough.sides[1] = work->rough_balls = memory->rough_balls.data;
    work->filters = copies_filters ? memory->filters.data : NULL;
    out->filters[side] = out->filters[1] = copies_filters ? work->filters : work->side->filters;
    memcpy(work->rough_balls + count, strangers, sizeof strangers);
    work->tasks = bp_task_count(context, count, BP_SHRINKABLE(SITES_PER_TASK, 4));
    bp_run_tasks(context, make_balls_task, work, work->tasks);
    for (uint32_t task = 0; task < work->tasks; task++)
        out->rough.tolerance = bp_max_float(out->rough.tolerance, work->tolerances[task]);
    return true;
}

bool bp_make_balls(bp_context *context, bp_ball_memory memory[2], bp_ball_scene *out) {
    const bp_site_scene *scene = out->scene;
    const bp_ball typical = typical_ball(scene, &scene->sides[0]);
    ball_making work;
    work.period = scene->period;
    work.frame = (rough_frame){{typical.center[0], typical.center[1], typical.center[2]},
                               1 / (typical.radius / 2 + typical_ball(scene, &scene->sides[1]).radius / 2) / 2};
    out->rough.tolerance = 0;
    return make_side(context, &memory[0], 0, &work, out) &&
           (scene->shares_sites || make_side(context, &memory[1], 1, &work, out));
}

/* ---- Sieves ---- */

/* `kept` may lie at or before `pairs`. */
static size_t keep_by_formula(const bp_site_scene *scene, const bp_pair *pairs, size_t count, bp_pair *kept) {
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = kept[kept_count] = pairs[i];
        kept_count += bp_sites_meet(scene, pair);
    }
    return kept_count;
}

static size_t sift(const bp_ball_scene *balls, const bp_pair *pairs, size_t count, bp_pair *kept) {
    bp_pair doubtful[SIFT_BATCH];
    const bp_sifted sifted = balls->kernel->sift_balls(&balls->rough, pairs, count, kept, doubtful);
    BP_ASSERT(keep_by_formula(balls->scene, kept, sifted.kept, kept) == sifted.kept);
    BP_COUNT(bp_neighbor_counters.sifted, count);
    BP_COUNT(bp_neighbor_counters.doubtful, sifted.doubtful);
    return sifted.kept + keep_by_formula(balls->scene, doubtful, sifted.doubtful, kept + sifted.kept);
}

/* The formula would be simpler for the last few pairs, but its numbers are not in the cache. */
static size_t sift_padded(const bp_ball_scene *balls, const bp_pair *pairs, size_t count, bp_pair *kept) {
    const bp_scene_side *sides = balls->scene->sides;
    bp_pair padded[BP_SIEVE_STEP];
    for (size_t i = 0; i < BP_SIEVE_STEP; i++)
        padded[i] = i < count ? pairs[i] : (bp_pair){sides[0].site_count, sides[1].site_count + 1};
    const size_t kept_count = sift(balls, padded, BP_SIEVE_STEP, padded);
    memcpy(kept, padded, kept_count * sizeof *kept);
    return kept_count;
}

size_t bp_keep_meeting(const void *user, bp_pair *pairs, size_t count) {
    const bp_ball_scene *balls = user;
    const bp_site_scene *scene = balls->scene;
    if (scene->cutoffs ||
        bp_max_u32(scene->sides[0].site_count, scene->sides[1].site_count) > BP_SIEVE_MOST_ROWS - STRANGERS)
        return keep_by_formula(scene, pairs, count, pairs);
    const size_t whole = count - count % BP_SIEVE_STEP;
    size_t kept = 0;
    for (size_t first = 0; first < whole; first += SIFT_BATCH)
        kept += sift(balls, pairs + first, bp_min_size(SIFT_BATCH, whole - first), pairs + kept);
    return whole < count ? kept + sift_padded(balls, pairs + whole, count - whole, pairs + kept) : kept;
}

size_t bp_keep_meeting_in_one_set(const void *user, bp_pair *pairs, size_t count) {
    const bp_site_scene *scene = ((const bp_ball_scene *)user)->scene;
    const bool both_ways = scene->pairing == BP_BOTH_WAYS;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[kept] = pairs[i];
        const int order = scene->shares_sites
                              ? (pair.a > pair.b) - (pair.a < pair.b)
                              : bp_compare_sites(&scene->sides[0].sites[pair.a], &scene->sides[1].sites[pair.b]);
        kept += both_ways ? order != 0 : order < 0;
    }
    return bp_keep_meeting(user, pairs, kept);
}
