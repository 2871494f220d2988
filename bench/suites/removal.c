/* Empties a world with one call for each box, in random order, and then updates it. */
#include "harness/must.h"
#include "suites/suites.h"
#include "support/random.h"

void run_removal(bench_state *state, const heat *turn, scene *played) {
    (void)turn;
    const scene_frame *frame = scene_current(played);
    uint32_t *order = must_count_to(frame->count);
    generator random = {2};
    shuffle(&random, order, frame->count);
    bool balanced = true;
    while (bench_keep_running(state)) {
        bp_world *world = must_load_world(frame->boxes, frame->filters, frame->count);
        const size_t begun = bp_world_begun(world).count;
        const double start = bench_now();
        for (uint32_t i = 0; i < frame->count; i++) MUST(bp_world_remove(world, &order[i], 1));
        MUST(bp_world_update(world));
        bench_record_time(state, bench_now() - start);
        balanced &= begun > 0 && bp_world_ended(world).count == begun;
        bp_world_destroy(world);
    }
    if (!balanced) bench_fail(state, "the pairs that ended are not the pairs that began");
    free(order);
}
