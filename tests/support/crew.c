#include "crew.h"

#include "require.h"

#include <stdlib.h>

static const struct {
    const char *name;
    uint32_t threads;
} kinds[CREW_KIND_COUNT] = {
    [ALONE] = {"one thread", 1},         [REVERSED_2] = {"2 reversed", 2}, [SHUFFLED_3] = {"3 shuffled", 3},
    [SHUFFLED_64] = {"64 shuffled", 64}, [POOL_2] = {"pool of 2", 2},      [POOL_4] = {"pool of 4", 4},
};

const char *crew_name(crew_kind kind) { return kinds[kind].name; }

static void BP_CALL run_tasks(void *user, void(BP_CALL *task)(void *, uint32_t), void *context, uint32_t count) {
    crew *team = user;
    REQUIRE(!team->running); /* tasks never call run */
    team->running = true;
    team->runs++;
    if (team->pool.run) {
        team->pool.run(team->pool.user, task, context, count);
    } else {
        uint32_t *order = new_sequence(0, count);
        if (team->kind != REVERSED_2) shuffle(&team->order, order, count);
        for (uint32_t i = count; i-- > 0;) task(context, order[i]);
        free(order);
    }
    team->running = false;
}

void crew_open(crew *team, crew_kind kind) {
    *team = (crew){.config = {.size = sizeof(bp_config), .threads = kinds[kind].threads}, .kind = kind};
    team->scheduler = (bp_scheduler){run_tasks, team};
    if (kind != ALONE) team->config.scheduler = &team->scheduler;
    if (kind >= POOL_2) REQUIRE_OK(bp_pool_create(kinds[kind].threads, &team->pool));
}

void crew_close(crew *team) { bp_pool_destroy(&team->pool); }
