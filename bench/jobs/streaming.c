/* A streamed level of static boxes and a few movers. A chunk a third as large is loaded beside it, and later
 * unloaded. A frame is the edits, the update and one ray. The yardstick is loading the chunk into an empty world. */
#include "harness/must.h"
#include "jobs/jobs.h"
#include "support/random.h"

#include <math.h>

enum { SCENERY = 1, MOVER = 2, WARM_UP = 5, LOAD_AT = 20, UNLOAD_AT = 40, FRAMES = 60 };

/* The ids below movers move, those from there to resident are scenery, and the rest are the chunk. */
typedef struct level {
    uint32_t movers, resident, chunk, *ids;
    bp_aabb *boxes;
    bp_filter *filters;
} level;

static level lay_out(uint32_t count) {
    const uint32_t movers = count / 81, chunk = 20 * movers;
    const level out = {movers,
                       count - chunk,
                       chunk,
                       must_count_to(count),
                       must_allocate(count, sizeof(bp_aabb)),
                       must_allocate(count, sizeof(bp_filter))};
    const float side = sqrtf(30 * (float)out.resident);
    generator random = {scene_seed()};
    for (uint32_t id = 0; id < count; id++) {
        const float x =
            id < out.resident ? random_between(&random, 0, side) : random_between(&random, side, side * 4 / 3);
        const float y = random_between(&random, 0, 4), z = random_between(&random, 0, side);
        const float half = id < movers ? .4f : random_between(&random, .5f, 2);
        out.boxes[id] = (bp_aabb){{x - half, y - half, z - half}, {x + half, y + half, z + half}};
        out.filters[id] = (bp_filter){
            .category = id < movers ? MOVER : SCENERY, .mask = UINT64_MAX, .flags = id < movers ? 0 : BP_FILTER_STATIC};
    }
    return out;
}

static void finish_frame(bp_world *world, const bp_aabb *target) {
    const bp_cast down = {.origin = {target->min[0], 20, target->min[2]}, .direction = {0, -1, 0}, .max_t = 100};
    const bp_scope scenery = {.mask = SCENERY};
    bp_hit ground;
    MUST(bp_world_update(world));
    MUST(bp_world_cast_first(world, &down, 1, &scenery, 1, &ground));
}

static void add_chunk(bp_world *world, const level *map) {
    const uint32_t first = map->resident;
    MUST(bp_world_add(world, map->ids + first, map->boxes + first, map->filters + first, map->chunk));
}

static double time_chunk_alone(const level *map) {
    bp_world *world;
    MUST(bp_world_create(NULL, &world));
    const double start = bench_now();
    add_chunk(world, map);
    finish_frame(world, &map->boxes[map->resident]);
    const double seconds = bench_now() - start;
    bp_world_destroy(world);
    return seconds;
}

static double time_frame(bp_world *world, const level *map, uint32_t frame) {
    for (bp_aabb *box = map->boxes; box < map->boxes + map->movers; box++) box->min[0] += .05f, box->max[0] += .05f;
    const double start = bench_now();
    if (frame == LOAD_AT) add_chunk(world, map);
    if (frame == UNLOAD_AT) MUST(bp_world_remove(world, map->ids + map->resident, map->chunk));
    MUST(bp_world_move(world, map->ids, map->boxes, map->movers));
    finish_frame(world, &map->boxes[0]);
    return bench_now() - start;
}

static size_t pairs_from_scratch(const level *map, uint32_t count) {
    bp_world *fresh = must_load_world(map->boxes, map->filters, count);
    const size_t pairs = bp_world_pair_count(fresh);
    bp_world_destroy(fresh);
    return pairs;
}

/* The figures "load", "unload" and "alone", and "frameN" for each other frame. */
void run_streaming(bench_state *state, const heat *turn, scene *played) {
    (void)played;
    const level map = lay_out(turn->race->boxes);
    bench_record_figure(state, "alone", 1e3 * time_chunk_alone(&map));
    bp_world *world;
    MUST(bp_world_create(NULL, &world));
    MUST(bp_world_reserve(world, turn->race->boxes, map.movers));
    MUST(bp_world_add(world, map.ids, map.boxes, map.filters, map.resident));
    double all_seconds = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const double seconds = time_frame(world, &map, frame);
        all_seconds += seconds;
        if (frame == LOAD_AT || frame == UNLOAD_AT)
            bench_record_figure(state, frame == LOAD_AT ? "load" : "unload", 1e3 * seconds);
        else if (frame >= WARM_UP)
            race_record_series(state, "frame", frame, seconds);
    }
    race_record_mean(state, all_seconds / FRAMES);
    if (bp_world_pair_count(world) != pairs_from_scratch(&map, map.resident))
        bench_fail(state, "has other pairs than a fresh world");
    bp_world_destroy(world);
    free(map.ids);
    free(map.boxes);
    free(map.filters);
}
