#include "suites/bullet_world.h"
#include "suites/suites.h"

#include <string.h>

enum { STEPS = 32 };

void run_bullet(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    bool on_this_library = turn->who->calls == &world_calls, falling = strcmp(turn->race->scene, "falling") == 0;
    bullet_world_times times = {0};
    while (bench_keep_running(state)) {
        times = bullet_world_measure(on_this_library, falling, (int)turn->race->boxes, STEPS);
        bench_record_time(state, times.step);
    }
    bench_record_figure(state, "broad", 1e3 * times.broad_phase);
    if (!times.found_all_pairs) bench_fail(state, "lacks a pair that brute force finds");
}
