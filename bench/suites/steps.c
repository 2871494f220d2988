#include "harness/agreement.h"
#include "harness/must.h"
#include "suites/suites.h"

enum { LEAST_WARM_UP = 2 };

static void BP_CALL run_in_turn(void *seconds, void(BP_CALL *task)(void *, uint32_t), void *context, uint32_t count) {
    double start = bench_now();
    for (uint32_t i = 0; i < count; i++) task(context, i);
    *(double *)seconds += bench_now() - start;
}

/* In a still scene, the search that set-up does is warm-up enough. */
static uint32_t with_warm_up(uint32_t frames, scene *played) {
    if (scene_current(played)->moved_count == 0) return frames;
    return frames + (frames / 4 > LEAST_WARM_UP ? frames / 4 : LEAST_WARM_UP);
}

static double play_frame(const contender *who, void *self, scene *played) {
    double seconds = race_time_step(who, self, played);
    if (who->calls->patches_pairs) who->calls->pairs(self);
    return seconds;
}

void run_steps(bench_state *state, const heat *turn, scene *played) {
    const contender *who = turn->who;
    double task_seconds = 0, all_seconds = 0;
    bp_scheduler pool = {0}, in_turn = {run_in_turn, &task_seconds};
    bp_config config = {.size = sizeof config, .threads = who->threads};
    if (who->threads > 1) config.scheduler = who->tasks_in_turn ? &in_turn : &pool;
    if (config.scheduler == &pool) MUST(bp_pool_create(who->threads, &pool));

    /* A contender with fewer frames joins late, so that all end on the same frame. */
    const uint32_t own_frames = with_warm_up(turn->frames, played),
                   most_frames = with_warm_up(turn->race->frames, played);
    for (uint32_t i = own_frames; i < most_frames; i++) scene_advance(played);
    void *self = who->calls->create(who, &config, scene_current(played));
    for (uint32_t i = turn->frames; i < own_frames; i++) play_frame(who, self, played);

    task_seconds = 0;
    while (bench_keep_running(state)) {
        double seconds = play_frame(who, self, played);
        bench_record_time(state, seconds);
        all_seconds += seconds;
    }
    if (who->tasks_in_turn) bench_record_figure(state, "serial", 1 - task_seconds / all_seconds);
    check_pairs(state, turn, self, scene_current(played));
    who->calls->destroy(self);
    bp_pool_destroy(&pool);
}
