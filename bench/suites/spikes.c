/* Every round replays the same frames. The report keeps each frame's least time, since a spike that the library
 * causes comes back in every round, and one that the machine causes does not. */
#include "harness/agreement.h"
#include "suites/suites.h"

void run_spikes(bench_state *state, const heat *turn, scene *played) {
    const contender *who = turn->who;
    void *self = who->calls->create(who, NULL, scene_current(played));
    for (uint32_t index = 0; bench_keep_running(state); index++) {
        const double seconds = race_time_step(who, self, played);
        bench_record_time(state, seconds);
        race_record_series(state, "frame", index, seconds);
    }
    check_pairs(state, turn, self, scene_current(played));
    who->calls->destroy(self);
}
