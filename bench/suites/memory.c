/* Counts what a contender takes from its allocator. A world also answers a query now and then, so that its trees
 * count too. */
#include "harness/agreement.h"
#include "harness/must.h"
#include "suites/suites.h"

enum { BLOCK_ALIGNMENT = 64, FRAMES_PER_QUERY = 10 };

typedef struct meter {
    size_t held, peak, allocations;
} meter;

static void *BP_CALL metered_allocate(void *user, size_t size, size_t alignment) {
    (void)alignment; /* at most BLOCK_ALIGNMENT */
    meter *gauge = user;
    void *block = aligned_alloc(BLOCK_ALIGNMENT, (size / BLOCK_ALIGNMENT + 1) * BLOCK_ALIGNMENT);
    if (!block) return NULL;
    gauge->allocations++;
    gauge->held += size;
    if (gauge->held > gauge->peak) gauge->peak = gauge->held;
    return block;
}

static void BP_CALL metered_release(void *user, void *block, size_t size) {
    ((meter *)user)->held -= size;
    free(block);
}

void run_memory(bench_state *state, const heat *turn, scene *played) {
    const contender *who = turn->who;
    const scene_frame *frame = scene_current(played);
    meter gauge = {0}, halfway = {0};
    bp_allocator allocator = {metered_allocate, metered_release, &gauge};
    bp_config config = {.size = sizeof config, .allocator = &allocator};
    uint32_t *found = must_allocate(frame->count, sizeof *found);
    void *self = who->calls->create(who, &config, frame);
    for (uint32_t index = 0; bench_keep_running(state); index++) {
        if (index == turn->frames / 2) halfway = gauge;
        bench_record_time(state, race_time_step(who, self, played));
        if (who->calls->query_box && index % FRAMES_PER_QUERY == 0)
            who->calls->query_box(self, &frame->boxes[0], found);
    }
    bench_record_figure(state, "late_growth", (double)gauge.held / (double)halfway.held - 1);
    bench_record_figure(state, "late_allocations", (double)(gauge.allocations - halfway.allocations));
    check_pairs(state, turn, self, frame);
    bench_record_figure(state, "peak", (double)gauge.peak); /* with the list of pairs that the check read */
    who->calls->destroy(self);
    free(found);
}
