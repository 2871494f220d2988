#include "jobs/game.h"

#include "harness/agreement.h"
#include "jobs/jobs.h"

#include <math.h>

void run_game(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const uint32_t count = turn->race->boxes, characters = (uint32_t)lround(count * turn->race->setting);
    const uint32_t sights = count / 2 < 200 ? 200 : count / 2;
    game *level = must_allocate(1, sizeof *level);
    level->count = count;
    level->walls = count - characters;
    level->sight_count = sights < MOST_SIGHTS ? sights : MOST_SIGHTS;
    level->side = sqrtf(30 * (float)count);
    level->boxes = must_allocate(count, sizeof *level->boxes);
    level->velocities = must_allocate(count, sizeof *level->velocities);
    level->random = (generator){scene_seed()};

    (is_rival(turn->who) ? play_game_on_grid : play_game_on_world)(state, level);
    check_digest(state, turn, scramble(level->met) + level->contacts);
    check_sum(state, turn, (double)level->blocked, .002); /* the grid ends a ray at the map's edge, and a few graze */
    free(level->velocities);
    free(level->boxes);
    free(level);
}
