/* A particle code's step, from points in double, with nothing kept from the step before. */
#include "harness/agreement.h"
#include "harness/must.h"
#include "jobs/jobs.h"
#include "support/random.h"

#include <math.h>

/* In a cube that holds `per_cube` of them, at one point a unit volume. */
static double *scatter_points(uint32_t count, uint32_t per_cube) {
    double *points = must_allocate(3 * count, sizeof *points);
    generator random = {scene_seed()};
    for (uint32_t i = 0; i < 3 * count; i++)
        points[i] = (double)(random_bits(&random) >> 11) * 0x1p-53 * cbrt(per_cube);
    return points;
}

static double cutoff_for(double neighbors) {
    const double unit_ball = 4.18879;
    return cbrt(neighbors / unit_ball);
}

void run_particles(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const double cutoff = cutoff_for(turn->race->setting);
    const uint32_t count = turn->race->boxes;
    double *points = scatter_points(count, count);
    const particle_calls *calls = turn->who->particles;
    void *self = calls->create();
    bp_pair_span pairs = calls->find(self, points, count, cutoff);
    while (bench_keep_running(state)) {
        const double start = bench_now();
        pairs = calls->find(self, points, count, cutoff);
        bench_record_time(state, bench_now() - start);
    }
    check_digest(state, turn, digest_pairs(pairs));
    calls->destroy(self);
    free(points);
}

/* Returns the number of pairs. */
static size_t search_batch(const particle_calls *calls, void *self, const double *points, const size_t *starts,
                           size_t count) {
    const double cutoff = cutoff_for(30);
    if (calls->find_batch) return calls->find_batch(self, points, starts, count, cutoff);
    size_t pairs = 0;
    for (size_t i = 0; i < count; i++)
        pairs += calls->find(self, points + 3 * starts[i], (uint32_t)(starts[i + 1] - starts[i]), cutoff).count;
    return pairs;
}

void run_structures(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const uint32_t each = (uint32_t)turn->race->setting, count = turn->race->boxes / each;
    double *points = scatter_points(count * each, each);
    size_t *starts = must_allocate(count + 1, sizeof *starts);
    for (size_t i = 0; i <= count; i++) starts[i] = i * each;
    const particle_calls *calls = turn->who->particles;
    void *self = calls->create();
    size_t pairs = search_batch(calls, self, points, starts, count);
    while (bench_keep_running(state)) {
        const double start = bench_now();
        pairs = search_batch(calls, self, points, starts, count);
        bench_record_time(state, bench_now() - start);
    }
    check_digest(state, turn, pairs);
    calls->destroy(self);
    free(starts);
    free(points);
}

void run_each_nearest(bench_state *state, const heat *turn, scene *played) {
    const scene_frame *frame = scene_current(played);
    const size_t k = (size_t)turn->race->setting;
    double *points = must_allocate(3 * frame->count, sizeof *points);
    for (uint32_t i = 0; i < 3 * frame->count; i++) points[i] = frame->boxes[i / 3].min[i % 3];
    uint32_t *ids = must_allocate(frame->count * k, sizeof *ids);
    double *distances = must_allocate(frame->count * k, sizeof *distances);
    const particle_calls *calls = turn->who->particles;
    void *self = calls->create();
    while (bench_keep_running(state)) {
        const double start = bench_now();
        calls->nearest(self, points, frame->count, k, ids, distances);
        bench_record_time(state, bench_now() - start);
    }
    double sum = 0;
    for (size_t i = 0; i < frame->count * k; i++) sum += distances[i];
    check_sum(state, turn, sum, 1e-9);
    calls->destroy(self);
    free(distances);
    free(ids);
    free(points);
}
