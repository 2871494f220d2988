/* Empties a world with one call for each box, then updates it, in three orders. */
#include "harness/must.h"
#include "scenes/random.h"
#include "suites/suites.h"

#include <bp/bp.h>

/* Returns the seconds taken, and clears *balanced unless every pair ended. */
static double empty_world(const scene_frame *frame, const uint32_t *ids, const uint32_t *order, bool *balanced) {
    bp_world *world;
    MUST(bp_world_create(NULL, &world));
    MUST(bp_world_add(world, ids, frame->boxes, frame->filters, frame->count));
    MUST(bp_world_update(world));
    size_t begun = bp_world_begun(world).count;
    double start = bench_now();
    for (uint32_t i = 0; i < frame->count; i++) MUST(bp_world_remove(world, &order[i], 1));
    MUST(bp_world_update(world));
    double seconds = bench_now() - start;
    *balanced &= begun > 0 && bp_world_ended(world).count == begun;
    bp_world_destroy(world);
    return seconds;
}

void run_removal(bench_state *state, const heat *turn, scene *played) {
    (void)turn;
    const scene_frame *frame = scene_current(played);
    uint32_t *ids = must_allocate(frame->count, sizeof *ids), *order = must_allocate(frame->count, sizeof *order);
    for (uint32_t i = 0; i < frame->count; i++) ids[i] = order[frame->count - 1 - i] = i;
    random_source random;
    random_seed(&random, 2);
    bool balanced = true;
    while (bench_keep_running(state)) {
        double forward = empty_world(frame, ids, ids, &balanced);
        double reverse = empty_world(frame, ids, order, &balanced);
        random_shuffle(&random, order, frame->count);
        double shuffled = empty_world(frame, ids, order, &balanced);
        bench_record_figure(state, "forward", 1e3 * forward);
        bench_record_figure(state, "reverse", 1e3 * reverse);
        bench_record_figure(state, "random", 1e3 * shuffled);
        bench_record_time(state, forward + reverse + shuffled);
    }
    if (!balanced) bench_fail(state, "the pairs that ended are not the pairs that began");
    free(order);
    free(ids);
}
