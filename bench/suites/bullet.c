#include "suites/bullet_world.h"
#include "suites/suites.h"

#include <string.h>

void run_bullet(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const bullet_broad_phase chosen = !is_rival(turn->who)                ? ON_THIS_LIBRARY
                                      : turn->who->calls == &bullet_calls ? ON_DBVT
                                                                          : ON_DEFERRED_DBVT;
    const bool falling = strcmp(turn->race->name, "falling") == 0;
    const bullet_world_times times = bullet_world_measure(chosen, falling, (int)turn->race->boxes, (int)turn->frames);
    race_record_mean(state, times.step);
    bench_record_figure(state, "broad", 1e3 * times.broad_phase);
    if (!times.found_all_pairs) bench_fail(state, "lacks a pair that brute force finds");
}
