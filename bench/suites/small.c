#include "harness/agreement.h"
#include "harness/must.h"
#include "suites/suites.h"

#include <string.h>

enum { BATCH = 64 };

/* Each iteration records a batch of frames, then times one pass over them. */
void run_small(bench_state *state, const heat *turn, scene *played) {
    const contender_calls *calls = turn->who->calls;
    scene_frame frame = *scene_current(played);
    bp_aabb *tape = must_allocate((size_t)BATCH * frame.count, sizeof *tape);
    void *self = calls->create(turn->who, NULL, &frame);
    while (bench_keep_running(state)) {
        for (size_t i = 0; i < BATCH; i++) {
            scene_advance(played);
            memcpy(tape + i * frame.count, scene_current(played)->boxes, frame.count * sizeof *tape);
        }
        double start = bench_now();
        for (size_t i = 0; i < BATCH; i++) {
            frame.boxes = tape + i * frame.count;
            calls->step(self, &frame);
        }
        bench_record_time(state, (bench_now() - start) / BATCH);
    }
    check_pairs(state, turn, self, &frame);
    calls->destroy(self);
    free(tape);
}
