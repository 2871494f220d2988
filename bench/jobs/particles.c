/* A particle code's step: from points in double to all pairs within a cutoff, with nothing kept from the step before.
 */
#include "harness/agreement.h"
#include "harness/must.h"
#include "jobs/jobs.h"
#include "scenes/random.h"

#include <math.h>

void run_particles(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const double unit_ball = 4.18879, cutoff = cbrt(turn->race->setting / unit_ball); /* at one point a unit volume */
    const uint32_t count = turn->race->boxes;
    double *points = must_allocate(3 * count, sizeof *points);
    random_source random;
    random_seed(&random, scene_seed());
    for (uint32_t i = 0; i < 3 * count; i++) points[i] = (double)(random_bits(&random) >> 11) * 0x1p-53 * cbrt(count);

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
