/* A top-down game's frame: a few characters respawn, each looks where it wants to go and then moves, the contacts are
 * brought up to date, and lines of sight are tested against the walls.
 *
 * The frame is inline, and each index's file plays it with constant calls, so that a hand-written index is compiled
 * into the game as its author's would be. */
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "harness/must.h"
#include "harness/shim.h"
#include "jobs/plane.h"
#include "support/random.h"

enum { MOST_MET = 256, MOST_SIGHTS = 2000 };

static const float CHARACTER_REACH = .4f;

typedef struct sight {
    uint32_t eye; /* a character */
    float reach[2];
} sight;

/* The ids below walls are walls, and the rest up to count are characters. */
typedef struct game {
    uint32_t walls, count, sight_count;
    float side;
    bp_aabb *boxes;
    float (*velocities)[2];
    sight sights[MOST_SIGHTS];
    generator random;
    uint64_t met, contacts, blocked; /* sums over all frames, for the indexes to agree on */
} game;

/* An index reads the boxes from the game. */
typedef struct game_index {
    void (*add)(void *self, uint32_t id);
    void (*remove)(void *self, uint32_t id);
    void (*move)(void *self, uint32_t id);
    size_t (*query)(void *self, const bp_aabb *box, uint32_t ids[MOST_MET]);
    bool (*is_blocked)(void *self, float x, float y, const float reach[2]);
    size_t (*update)(void *self); /* lists the contacts that began and ended, and returns how many there are now */
} game_index;

/* Each runs the timing loop, after a warm-up. */
void play_game_on_world(bench_state *state, game *level);
void play_game_on_grid(bench_state *state, game *level);

static inline uint32_t game_anyone(game *level) {
    return level->walls + random_below(&level->random, level->count - level->walls);
}

static inline void game_spawn(game *level, uint32_t id) {
    const float x = random_between(&level->random, 1, level->side - 1);
    const float y = random_between(&level->random, 1, level->side - 1);
    const float length = random_between(&level->random, .5f, 3), thickness = .3f;
    level->boxes[id] = id >= level->walls ? rectangle(x, y, CHARACTER_REACH, CHARACTER_REACH)
                       : id % 2           ? rectangle(x, y, length, thickness)
                                          : rectangle(x, y, thickness, length);
    for (int axis = 0; axis < 2; axis++) level->velocities[id][axis] = random_between(&level->random, -.07f, .07f);
}

static inline void game_draw_sights(game *level) {
    for (sight *line = level->sights; line < level->sights + level->sight_count; line++) {
        line->eye = game_anyone(level);
        for (int axis = 0; axis < 2; axis++) line->reach[axis] = random_between(&level->random, -25, 25);
    }
}

/* A character turns back at the edge of the map, and before anything that it does not touch already. */
static inline void game_walk(game *level, uint32_t id, const game_index *index, void *self) {
    float *velocity = level->velocities[id];
    const bp_aabb from = level->boxes[id];
    const bp_aabb to = {{from.min[0] + velocity[0], from.min[1] + velocity[1], 0},
                        {from.max[0] + velocity[0], from.max[1] + velocity[1], 0}};
    bool turns = to.min[0] < 0 || to.min[1] < 0 || to.max[0] > level->side || to.max[1] > level->side;
    uint32_t met[MOST_MET];
    for (size_t i = 0, count = index->query(self, &to, met); i < count; i++) {
        level->met += met[i];
        turns |= !rectangles_overlap(&from, &level->boxes[met[i]]);
    }
    if (turns) {
        velocity[0] = -velocity[0], velocity[1] = -velocity[1];
    } else {
        level->boxes[id] = to;
        index->move(self, id);
    }
}

static inline void game_frame(game *level, const game_index *index, void *self) {
    for (uint32_t i = 0; i <= (level->count - level->walls) / 200; i++) {
        const uint32_t id = game_anyone(level);
        index->remove(self, id);
        game_spawn(level, id);
        index->add(self, id);
    }
    for (uint32_t id = level->walls; id < level->count; id++) game_walk(level, id, index, self);
    level->contacts += index->update(self);
    for (const sight *line = level->sights; line < level->sights + level->sight_count; line++) {
        const float *corner = level->boxes[line->eye].min;
        level->blocked +=
            index->is_blocked(self, corner[0] + CHARACTER_REACH, corner[1] + CHARACTER_REACH, line->reach);
    }
}

static inline void game_play(bench_state *state, game *level, const game_index *index, void *self) {
    enum { WARM_UP = 3 };
    for (uint32_t id = 0; id < level->count; id++) {
        game_spawn(level, id);
        index->add(self, id);
    }
    index->update(self);
    for (uint32_t frame = 0; frame < WARM_UP || bench_keep_running(state); frame++) {
        game_draw_sights(level);
        const double start = bench_now();
        game_frame(level, index, self);
        if (frame >= WARM_UP) bench_record_time(state, bench_now() - start);
    }
}

#endif
