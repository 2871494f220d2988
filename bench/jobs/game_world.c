/* The game on this library's world, with one call for each edit and each question. */
#include "jobs/game.h"

#include <bp/bp.h>

enum { WALL = 1, CHARACTER = 2 };

typedef struct keeper {
    const game *level;
    bp_world *world;
} keeper;

static void add(void *opaque, uint32_t id) {
    const keeper *self = opaque;
    const bool is_wall = id < self->level->walls;
    const bp_filter filter = {
        .category = is_wall ? WALL : CHARACTER, .mask = UINT64_MAX, .flags = is_wall ? BP_FILTER_STATIC : 0};
    MUST(bp_world_add(self->world, &id, &self->level->boxes[id], &filter, 1));
}

static void take_out(void *opaque, uint32_t id) { MUST(bp_world_remove(((keeper *)opaque)->world, &id, 1)); }

static void move(void *opaque, uint32_t id) {
    const keeper *self = opaque;
    MUST(bp_world_move(self->world, &id, &self->level->boxes[id], 1));
}

static size_t query(void *opaque, const bp_aabb *box, uint32_t ids[MOST_MET]) {
    size_t count;
    MUST(bp_world_query_box(((keeper *)opaque)->world, box, UINT64_MAX, ids, MOST_MET, &count));
    return count;
}

static bool is_blocked(void *opaque, float x, float y, const float reach[2]) {
    const bp_cast ray = {.origin = {x, y, 0}, .direction = {reach[0], reach[1], 0}, .max_t = 1};
    const bp_scope walls = {.mask = WALL};
    uint8_t blocked;
    MUST(bp_world_cast_any(((keeper *)opaque)->world, &ray, 1, &walls, 1, &blocked));
    return blocked;
}

static size_t update(void *opaque) {
    const keeper *self = opaque;
    MUST(bp_world_update(self->world));
    return bp_world_pair_count(self->world);
}

void play_game_on_world(bench_state *state, game *level) {
    static const game_index index = {add, take_out, move, query, is_blocked, update};
    keeper self = {.level = level};
    MUST(bp_world_create(NULL, &self.world));
    game_play(state, level, &index, &self);
    bp_world_destroy(self.world);
}
