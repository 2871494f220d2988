/* Every public call on a scene. The figure under its name is the milliseconds for one item: a box, a pair or a query,
 * or the call itself if it takes none. This file has the calls of bp/core.h, bp/box.h and bp/pairs.h. */
#include "suites/calls.h"

#include "suites/suites.h"

#include <math.h>

bool stopwatch_wants_pass(stopwatch *watch) {
    enum { LEAST_PASSES = 2, MOST_PASSES = 20 };
    const double seconds = bench_now() - watch->start, enough_seconds = .01;
    if (watch->passes > 0) watch->least = watch->passes > 1 ? fmin(watch->least, seconds) : seconds;
    if (watch->passes < LEAST_PASSES ||
        (watch->passes < MOST_PASSES && watch->passes * watch->least < enough_seconds)) {
        watch->passes++;
        return true;
    }
    bench_record_figure(watch->in->state, watch->name, 1e3 * watch->least / fmax(1, (double)watch->items));
    return false;
}

int BP_CALL ignore_pairs(void *user, const bp_pair *pairs, size_t count) {
    (void)user, (void)pairs, (void)count;
    return 1;
}

static void time_core(const inputs *in) {
    bp_scheduler pool = {0};
    TIME_PLAIN(bp_version, );
    TIME_PLAIN(bp_status_string, BP_ERR_BOX);
    TIME_PLAIN(bp_kernel_name, BP_KERNEL_PLAIN);
    TIME(bp_pool_create, 1, bp_pool_destroy(&pool), 2, &pool);
    TIME_PLAIN(bp_pool_threads, &pool);
    bp_pool_destroy(&pool);
    TIME_PASSES(bp_pool_destroy, 1, MUST(bp_pool_create(2, &pool)), bp_pool_destroy(&pool));
}

static void time_boxes(const inputs *in) {
    const uint32_t n = in->n;
    const double origin[3] = {.1, .2, .3};
    const float turn[16] = {.6f, .8f, 0, 0, -.8f, .6f, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1};
    bp_aabb *out = in->out;
    TIME_EACH(bp_aabb_from_sphere, n, NOTHING, in->points[i], in->size, &out[i]);
    TIME_EACH(bp_aabb_grow, n, NOTHING, &in->boxes[i], .1f, &out[i]);
    TIME_EACH(bp_aabb_sweep, n, NOTHING, &in->boxes[i], &in->moved[i], &out[i]);
    TIME_EACH(bp_aabb_from_doubles, n, NOTHING, in->rows[i], in->rows[i] + 3, origin, &out[i]);
    TIME_EACH(bp_aabb_transform, n, NOTHING, &in->boxes[i], turn, &out[i]);
    TIME(bp_aabbs_from_spheres, n, NOTHING, in->spheres, n, out);
    TIME(bp_aabbs_from_doubles, n, NOTHING, in->rows[0], n, origin, out);
    TIME(bp_aabbs_transform, n, NOTHING, in->boxes, n, turn, 1, out);
}

/* The pairs of each id and the next, from the last down, but for the first `skipped`. */
static void fill_set(const inputs *in, bp_pairs *set, uint32_t skipped) {
    MUST(bp_pairs_clear(set, BP_PAIRS_WITHIN));
    for (uint32_t i = in->n; i-- > skipped;) MUST(bp_pairs_insert(set, i, i + 1));
}

static void time_pair_sets(const inputs *in) {
    const uint32_t n = in->n;
    enum { SETS = 4 };
    bp_pairs *sets[SETS] = {0};
    for (size_t i = 1; i < SETS; i++) MUST(bp_pairs_create(NULL, &sets[i]));
    TIME(bp_pairs_create, 1, bp_pairs_destroy(sets[0]), NULL, &sets[0]);
    bp_pairs *set = sets[0];
    uint64_t value;
    bp_id_span partners;
    TIME_EACH(bp_pairs_insert, n, MUST(bp_pairs_clear(set, BP_PAIRS_WITHIN)), set, i, i + 1);
    TIME_PASSES(bp_pairs_contains, n, NOTHING,
                for (uint32_t i = 0; i < n; i++)(void) bp_pairs_contains(set, i, i + 1 + i % 2));
    TIME_EACH(bp_pairs_set_value, n, NOTHING, set, i, i + 1, i);
    TIME_EACH(bp_pairs_get_value, n, NOTHING, set, i, i + 1, &value);
    TIME_EACH(bp_pairs_partners, n, fill_set(in, set, 0), set, i, BP_SIDE_FIRST, &partners);
    TIME_PLAIN(bp_pairs_kind, set);
    TIME_PLAIN(bp_pairs_span, set);
    TIME_PLAIN(bp_pairs_error, set);
    TIME(bp_pairs_sort, n, fill_set(in, set, 0), set);
    TIME(bp_pairs_diff, n, (fill_set(in, set, 0), fill_set(in, sets[1], n / 10)), set, sets[1], sets[2], sets[3]);
    TIME(bp_pairs_narrow_to_spheres, n, fill_set(in, set, 0), set, in->spheres, n + 1, NULL, 0);
    TIME_EACH(bp_pairs_remove, n, fill_set(in, set, 0), set, i, i + 1);
    TIME(bp_pairs_clear, 1, fill_set(in, set, 0), set, BP_PAIRS_WITHIN);
    TIME(bp_pairs_trim, 1, fill_set(in, set, 0), set);
    for (size_t i = 0; i < SETS; i++) bp_pairs_destroy(sets[i]);
    TIME_PASSES(bp_pairs_destroy, 1, MUST(bp_pairs_create(NULL, &set)), bp_pairs_destroy(set));
}

static void fill_inputs(inputs *in, const scene_frame *frame) {
    in->size = 0;
    for (uint32_t i = 0; i < in->n; i++) in->size += (frame->boxes[i].max[0] - frame->boxes[i].min[0]) / (float)in->n;
    for (uint32_t i = 0; i < in->n; i++) {
        const bp_aabb *box = &frame->boxes[i];
        in->spheres[i].radius = in->size / 8;
        in->filters[i] = (bp_filter){1U << i % 2, UINT64_MAX, 0, 0, 0};
        in->id_pairs[i] = (bp_pair){i, i + 1};
        for (uint32_t axis = 0; axis < 3; axis++) {
            const float step = in->size / 20 * ((float)((i + axis) % 3) - 1);
            in->moved[i].min[axis] = box->min[axis] + step, in->moved[i].max[axis] = box->max[axis] + step;
            in->rows[i][axis] = box->min[axis], in->rows[i][3 + axis] = box->max[axis];
            in->points[i][axis] = in->spheres[i].center[axis] = (box->min[axis] + box->max[axis]) / 2;
        }
    }
    in->doubles = (bp_box_array){.size = sizeof in->doubles, .type = BP_DOUBLE, .boxes = in->rows, .count = in->n};
}

void run_calls(bench_state *state, const heat *turn, scene *played) {
    (void)turn;
    const scene_frame *frame = scene_current(played);
    const uint32_t n = frame->count;
    inputs in = {.state = state, .n = n, .boxes = frame->boxes};
    void *const blocks[] = {in.ids = must_count_to(n + 1),
                            in.moved = must_allocate(n, sizeof *in.moved),
                            in.filters = must_allocate(n, sizeof *in.filters),
                            in.rows = must_allocate(n, sizeof *in.rows),
                            in.spheres = must_allocate(n + 1, sizeof *in.spheres),
                            in.points = must_allocate(n, sizeof *in.points),
                            in.id_pairs = must_allocate(n, sizeof *in.id_pairs),
                            in.out = must_allocate(n + 4096, 64)};
    fill_inputs(&in, frame);
    const double start = bench_now();
    time_core(&in);
    time_boxes(&in);
    time_pair_sets(&in);
    time_searches(&in);
    time_worlds(&in);
    race_record_mean(state, bench_now() - start);
    for (size_t i = 0; i < LENGTH(blocks); i++) free(blocks[i]);
}
