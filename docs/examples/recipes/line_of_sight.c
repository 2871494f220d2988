/* Which guards see the player? One batch of rays, whose scope holds only the walls. */
#include "../example.h"

#include <math.h>

enum { WALL = 1, PERSON = 2 };
enum { WALLS = 200, GUARDS = 500, SIDE = 100 };

static bp_aabb boxes[WALLS + GUARDS];

static void populate(bp_world *world) {
    uint64_t random = 1;
    for (uint32_t id = 0; id < WALLS + GUARDS; id++) {
        const float x = random_between(&random, 0, SIDE);
        const float y = random_between(&random, 0, SIDE);
        const bp_filter filter = {id < WALLS ? WALL : PERSON, UINT64_MAX, 0, 0, id < WALLS ? BP_FILTER_STATIC : 0};
        boxes[id] = (bp_aabb){{x, y, 0}, {x + 1, y + 1, id < WALLS ? 3 : 1.8F}};
        check(bp_world_add(world, &id, &boxes[id], &filter, 1));
    }
}

static bool crosses(const bp_cast *ray, const bp_aabb *box) {
    double enter = 0;
    double leave = ray->max_t;
    for (int axis = 0; axis < 3; axis++) {
        const double at_min = ((double)box->min[axis] - ray->origin[axis]) / ray->direction[axis];
        const double at_max = ((double)box->max[axis] - ray->origin[axis]) / ray->direction[axis];
        enter = fmax(enter, fmin(at_min, at_max));
        leave = fmin(leave, fmax(at_min, at_max));
    }
    return enter <= leave;
}

int main(void) {
    bp_world *world;
    check(bp_world_create(NULL, &world));
    populate(world);

    const float player[3] = {50, 50, 1};
    static bp_cast rays[GUARDS];
    for (size_t i = 0; i < GUARDS; i++) {
        const bp_aabb *guard = &boxes[WALLS + i];
        const float eye[3] = {guard->min[0] + 0.5F, guard->min[1] + 0.5F, 1.7F};
        rays[i] =
            (bp_cast){{eye[0], eye[1], eye[2]}, {player[0] - eye[0], player[1] - eye[1], player[2] - eye[2]}, 1, {0}};
    }
    const bp_scope walls = {WALL, 0, 0, 0};
    uint8_t blocked[GUARDS];
    check(bp_world_cast_any(world, rays, GUARDS, &walls, 1, blocked));

    size_t seeing = 0;
    for (size_t i = 0; i < GUARDS; i++) {
        bool expected = false;
        for (size_t wall = 0; wall < WALLS; wall++) expected |= crosses(&rays[i], &boxes[wall]);
        require(blocked[i] == expected, "a line of sight is wrong");
        seeing += !blocked[i];
    }
    require(seeing > 0 && seeing < GUARDS, "some guards should see the player, and some not");
    printf("%zu of %d guards see the player\n", seeing, GUARDS);
    bp_world_destroy(world);
    return 0;
}
