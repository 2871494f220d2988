#include "suites/hosted_times.h"
#include "suites/suites.h"

static void record(bench_state *state, hosted_times times) {
    race_record_mean(state, times.feature);
    bench_record_figure(state, "yardstick", 1e3 * times.yardstick);
    if (!times.agree) bench_fail(state, "answers otherwise than its yardstick");
}

void run_busy_host(bench_state *state, const heat *turn, scene *played) {
    record(state, time_busy_host(scene_current(played)->boxes, scene_current(played)->count, turn->frames));
}

void run_cpp_header(bench_state *state, const heat *turn, scene *played) {
    record(state, time_cpp_header(scene_current(played)->boxes, scene_current(played)->count, turn->frames));
}
