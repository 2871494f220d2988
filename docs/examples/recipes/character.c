/* A character controller. Each body sweeps its box along its step, stops just short of what it meets, and slides on. */
#include "../example.h"

#include <math.h>

enum { WALLS = 300, CHARACTERS = 100, FRAMES = 300, SIDE = 100 };

#define HALF_SIZE 0.4F
#define GAP 0.01F /* boxes are closed, so a body that touched a wall could not leave it */

static bp_aabb boxes[WALLS + CHARACTERS];

static bp_aabb box_at(const float at[2], float half_x, float half_y) {
    return (bp_aabb){{at[0] - half_x, at[1] - half_y, 0}, {at[0] + half_x, at[1] + half_y, 0}};
}

/* Moving along one axis at a time is what makes it slide. Returns whether anything was in the way. */
static bool walk(bp_world *world, uint32_t id, float at[2], const float step[2]) {
    const bp_scope others = {UINT64_MAX, id, 0, 0}; /* each character is a group of its own */
    bool bumped = false;
    for (int axis = 0; axis < 2; axis++) {
        bp_cast cast = {{at[0], at[1], 0}, {0}, fabsf(step[axis]) + GAP, {HALF_SIZE, HALF_SIZE, 0}};
        cast.direction[axis] = step[axis] < 0 ? -1 : 1;
        bp_hit hit;
        check(bp_world_cast_first(world, &cast, 1, &others, 1, &hit));
        at[axis] += cast.direction[axis] * fmaxf(fminf(hit.distance, cast.max_t) - GAP, 0);
        bumped |= hit.id != BP_NO_ID;
    }
    boxes[id] = box_at(at, HALF_SIZE, HALF_SIZE);
    check(bp_world_move(world, &id, &boxes[id], 1)); /* the next character sees this at once */
    return bumped;
}

static void spawn(bp_world *world, uint32_t id, float at[2], uint64_t *random) {
    bp_filter filter = BP_FILTER_DEFAULT;
    filter.group = id;
    for (uint8_t is_taken = 1; is_taken;) {
        at[0] = random_between(random, 0, SIDE);
        at[1] = random_between(random, 0, SIDE);
        boxes[id] = box_at(at, HALF_SIZE, HALF_SIZE);
        check(bp_world_overlap_any(world, &boxes[id], 1, NULL, 0, &is_taken));
    }
    check(bp_world_add(world, &id, &boxes[id], &filter, 1));
}

static void build_walls(bp_world *world, uint64_t *random) {
    bp_filter filter = BP_FILTER_DEFAULT;
    filter.flags = BP_FILTER_STATIC;
    for (uint32_t id = 0; id < WALLS; id++) {
        float at[2];
        for (int axis = 0; axis < 2; axis++) at[axis] = random_between(random, 0, SIDE);
        boxes[id] = id % 2 ? box_at(at, 3, 0.1F) : box_at(at, 0.1F, 3);
        check(bp_world_add(world, &id, &boxes[id], &filter, 1));
    }
}

int main(void) {
    bp_world *world;
    check(bp_world_create(NULL, &world));
    uint64_t random = 1;
    float positions[CHARACTERS][2];
    build_walls(world, &random);
    for (uint32_t i = 0; i < CHARACTERS; i++) spawn(world, WALLS + i, positions[i], &random);

    size_t bumps = 0;
    for (int frame = 0; frame < FRAMES; frame++)
        for (uint32_t i = 0; i < CHARACTERS; i++) {
            float step[2]; /* longer than a wall is thick */
            for (int axis = 0; axis < 2; axis++) step[axis] = random_between(&random, -1.5F, 1.5F);
            bumps += walk(world, WALLS + i, positions[i], step);
            for (uint32_t other = 0; other < WALLS + CHARACTERS; other++)
                require(other == WALLS + i || !boxes_overlap(&boxes[WALLS + i], &boxes[other]),
                        "a character is stuck in something");
        }
    require(bumps > 0 && bumps < (size_t)FRAMES * CHARACTERS / 2, "characters should mostly walk, and sometimes bump");
    printf("%zu of %d steps met something\n", bumps, FRAMES * CHARACTERS);
    bp_world_destroy(world);
    return 0;
}
