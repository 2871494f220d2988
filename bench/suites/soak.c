/* Does a world wear? One world plays thousands of frames. Shortly before each checkpoint a fresh one is loaded with
 * the same boxes and warmed up by the same frames; then both are timed in turn on the frames that remain. */
#include "harness/agreement.h"
#include "harness/must.h"
#include "suites/suites.h"
#include "support/random.h"

enum { CHECKPOINTS = 4, WARM_UP_FRAMES = 20, TIMED_FRAMES = 60, TIMED_QUERIES = 100, USUAL_QUERIES = 4 };

static const float BOX_SIDE = 2, RAY_REACH = 20;

typedef struct questions {
    uint32_t count;
    bp_aabb boxes[TIMED_QUERIES];
    segment rays[TIMED_QUERIES];
} questions;

typedef struct player {
    void *world;
    uint32_t *found;
    double step, box, ray; /* seconds so far */
    double answers;        /* a sum over all so far */
} player;

/* Every other query starts at a box that has just moved, since those are where an engine asks. */
static void draw_questions(const scene_frame *frame, generator *random, uint32_t count, questions *out) {
    out->count = count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t near = i % 2 && frame->moved_count ? frame->moved[random_below(random, frame->moved_count)]
                                                          : random_below(random, frame->count);
        for (int axis = 0; axis < 3; axis++) {
            out->rays[i].origin[axis] = out->boxes[i].min[axis] = frame->boxes[near].min[axis] - BOX_SIDE / 4;
            out->boxes[i].max[axis] = out->boxes[i].min[axis] + BOX_SIDE;
            out->rays[i].reach[axis] = random_between(random, -RAY_REACH, RAY_REACH) / (axis == 1 ? RAY_REACH : 1);
        }
    }
}

/* The step includes a first query, which may pay for the edits. */
static void play(player *self, const scene_frame *frame, const questions *asked) {
    const double start = bench_now();
    world_calls.step(self->world, frame);
    world_calls.query_box(self->world, &frame->boxes[0], self->found);
    const double stepped = bench_now();
    for (uint32_t i = 0; i < asked->count; i++)
        self->answers += (double)world_calls.query_box(self->world, &asked->boxes[i], self->found);
    const double queried = bench_now();
    for (uint32_t i = 0; i < asked->count; i++) self->answers += world_calls.closest_hit(self->world, &asked->rays[i]);
    self->ray += bench_now() - queried;
    self->box += queried - stepped;
    self->step += stepped - start;
}

/* The players take turns to go first, since the second finds the frame in the cache. */
static void play_frames(scene *played, generator *random, uint32_t frames, uint32_t queries, player *players,
                        uint32_t player_count) {
    for (player *each = players; each < players + player_count; each++)
        *each = (player){.world = each->world, .found = each->found};
    questions asked;
    for (uint32_t frame = 0; frame < frames; frame++) {
        scene_advance(played);
        draw_questions(scene_current(played), random, queries, &asked);
        for (uint32_t i = 0; i < player_count; i++)
            play(&players[(frame + i) % player_count], scene_current(played), &asked);
    }
}

static void record_checkpoint(bench_state *state, uint32_t checkpoint, const player *worn, const player *fresh) {
    race_record_series(state, "worn-step", checkpoint, worn->step / TIMED_FRAMES);
    race_record_series(state, "fresh-step", checkpoint, fresh->step / TIMED_FRAMES);
    race_record_series(state, "worn-box", checkpoint, worn->box / (TIMED_FRAMES * TIMED_QUERIES));
    race_record_series(state, "fresh-box", checkpoint, fresh->box / (TIMED_FRAMES * TIMED_QUERIES));
    race_record_series(state, "worn-ray", checkpoint, worn->ray / (TIMED_FRAMES * TIMED_QUERIES));
    race_record_series(state, "fresh-ray", checkpoint, fresh->ray / (TIMED_FRAMES * TIMED_QUERIES));
}

void run_soak(bench_state *state, const heat *turn, scene *played) {
    const scene_frame *frame = scene_current(played);
    uint32_t *found = must_allocate(frame->count, sizeof *found);
    player players[2] = {{.world = world_calls.create(turn->who, NULL, frame), .found = found}, {.found = found}};
    player *worn = &players[0], *fresh = &players[1];
    generator random = {2};
    bool agree = true;
    for (uint32_t checkpoint = 0; checkpoint < CHECKPOINTS; checkpoint++) {
        play_frames(played, &random, turn->frames / CHECKPOINTS, USUAL_QUERIES, worn, 1);
        fresh->world = world_calls.create(turn->who, NULL, frame);
        play_frames(played, &random, WARM_UP_FRAMES, USUAL_QUERIES, players, 2);
        play_frames(played, &random, TIMED_FRAMES, TIMED_QUERIES, players, 2);
        record_checkpoint(state, checkpoint, worn, fresh);
        agree &= worn->answers == fresh->answers;
        world_calls.destroy(fresh->world);
    }
    race_record_mean(state, worn->step / TIMED_FRAMES);
    check_pairs(state, turn, worn->world, frame);
    if (!agree) bench_fail(state, "answers differently when worn");
    world_calls.destroy(worn->world);
    free(found);
}
