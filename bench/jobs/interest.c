#include "jobs/interest.h"

#include "harness/agreement.h"
#include "harness/must.h"
#include "jobs/jobs.h"
#include "support/random.h"

#include <math.h>

enum { VIEW = 1, ENTITY = 2, ENTITIES_A_VIEW = 20, AREA_AN_ENTITY = 160, VIEW_REACH = 50, WARM_UP = 3 };

typedef struct keeper {
    bp_world *world;
    uint32_t *ids;
} keeper;

static void *world_create(const server *state) {
    keeper *self = must_allocate(1, sizeof *self);
    self->ids = must_count_to(state->count);
    bp_filter *filters = must_allocate(state->count, sizeof *filters);
    for (uint32_t id = 0; id < state->count; id++)
        filters[id] = id < state->views ? (bp_filter){.category = VIEW, .mask = ENTITY}
                                        : (bp_filter){.category = ENTITY, .mask = VIEW};
    MUST(bp_world_create(NULL, &self->world));
    MUST(bp_world_add(self->world, self->ids, state->boxes, filters, state->count));
    free(filters);
    return self;
}

static void world_destroy(void *opaque) {
    keeper *self = opaque;
    bp_world_destroy(self->world);
    free(self->ids);
    free(self);
}

static uint64_t read_events(bp_pair_span events, bool entered) {
    uint64_t sum = 0;
    for (size_t i = 0; i < events.count; i++) sum += event_digest(events.data[i].a, events.data[i].b, entered);
    return sum;
}

static uint64_t world_tick(void *opaque, const server *state) {
    keeper *self = opaque;
    MUST(bp_world_move(self->world, self->ids, state->boxes, state->moving));
    MUST(bp_world_update(self->world));
    return read_events(bp_world_ended(self->world), false) + read_events(bp_world_begun(self->world), true);
}

static const interest_index interest_world = {world_create, world_destroy, world_tick};

static server populate(uint32_t count, double moving_share, generator *random) {
    const uint32_t views = count / (1 + ENTITIES_A_VIEW), entities = count - views;
    const server state = {.views = views,
                          .moving = views + (uint32_t)lround(entities * moving_share),
                          .count = count,
                          .side = sqrtf(AREA_AN_ENTITY * (float)entities),
                          .boxes = must_allocate(count, sizeof(bp_aabb))};
    for (uint32_t id = 0; id < count; id++) {
        const float x = random_between(random, 0, state.side), y = random_between(random, 0, state.side);
        const float reach = id < views ? VIEW_REACH : 0;
        state.boxes[id] = rectangle(x, y, reach, reach);
    }
    return state;
}

static void wander(server *state, generator *random) {
    for (bp_aabb *box = state->boxes; box < state->boxes + state->moving; box++)
        for (int axis = 0; axis < 2; axis++) {
            const float step = random_between(random, -.5f, .5f);
            box->min[axis] += step, box->max[axis] += step;
        }
}

void run_interest(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const interest_index *index = is_rival(turn->who) ? &interest_grid : &interest_world;
    generator random = {scene_seed()};
    server players = populate(turn->race->boxes, turn->race->setting, &random);
    void *self = index->create(&players);
    uint64_t digest = 0;
    for (uint32_t tick = 0; tick < WARM_UP || bench_keep_running(state); tick++) {
        wander(&players, &random);
        const double start = bench_now();
        digest = scramble(digest) + index->tick(self, &players);
        if (tick >= WARM_UP) bench_record_time(state, bench_now() - start);
    }
    check_digest(state, turn, digest);
    index->destroy(self);
    free(players.boxes);
}
