/* Every round replays the same frames. The report keeps each frame's least time, since a spike that the library
 * causes comes back in every round, and one that the machine causes does not. */
#include "harness/agreement.h"
#include "harness/must.h"
#include "suites/suites.h"

enum { FRAMES_PER_SEARCH = 100 };

static void time_search(bench_state *state, const char *name, void *searcher, const scene_frame *frame,
                        uint32_t index) {
    double start = bench_now();
    contender_find(name)->calls->step(searcher, frame);
    race_record_series(state, name, index, bench_now() - start);
}

void run_spikes(bench_state *state, const heat *turn, scene *played) {
    const contender *who = turn->who, *unordered = contender_find("search"), *sorted = contender_find("sorted");
    const scene_frame *frame = scene_current(played);
    void *self = who->calls->create(who, NULL, frame);
    void *unordered_search = unordered->calls->create(unordered, NULL, frame);
    void *sorted_search = sorted->calls->create(sorted, NULL, frame);
    for (uint32_t index = 0; bench_keep_running(state); index++) {
        double seconds = race_time_step(who, self, played);
        bench_record_time(state, seconds);
        race_record_series(state, "update", index, seconds);
        if (index % FRAMES_PER_SEARCH != 0) continue;
        time_search(state, "search", unordered_search, frame, index);
        time_search(state, "sorted", sorted_search, frame, index);
    }
    check_pairs(state, turn, self, frame);
    sorted->calls->destroy(sorted_search);
    unordered->calls->destroy(unordered_search);
    who->calls->destroy(self);
}
