/* Instanced scenes: many copies of one dungeon at the same coordinates, in one world. The walls are stored once, in
 * space 0, and each party and its monsters have a space of their own. */
#include "../example.h"

enum { WALLS = 4, INSTANCES = 500, MONSTERS = 10 };

static uint32_t monster_id(uint32_t instance, uint32_t monster) { return WALLS + instance * MONSTERS + monster; }

static void populate(bp_world *world) {
    const bp_aabb walls[WALLS] = {
        {{-1, -1, 0}, {0, 31, 3}}, {{30, -1, 0}, {31, 31, 3}}, {{0, -1, 0}, {30, 0, 3}}, {{0, 30, 0}, {30, 31, 3}}};
    const bp_filter shared = {1, UINT64_MAX, 0, 0, BP_FILTER_STATIC};
    for (uint32_t id = 0; id < WALLS; id++) check(bp_world_add(world, &id, &walls[id], &shared, 1));

    for (uint32_t instance = 0; instance < INSTANCES; instance++) {
        bp_filter filter = BP_FILTER_DEFAULT;
        filter.space = (uint16_t)(1 + instance);
        /* The monsters stand in a row, and each party has got a different way along it. */
        for (uint32_t monster = instance % (MONSTERS + 1); monster < MONSTERS; monster++) {
            const uint32_t id = monster_id(instance, monster);
            const float x = 5 + 2 * (float)monster;
            check(bp_world_add(world, &id, &(bp_aabb){{x, 14, 0}, {x + 1, 16, 2}}, &filter, 1));
        }
    }
}

int main(void) {
    bp_world *world;
    check(bp_world_create(NULL, &world));
    populate(world);
    check(bp_world_update(world));
    require(bp_world_pair_count(world) == 0, "monsters of different instances have met");

    /* Every party shoots along the row, in one batch with a scope for each shot. */
    static bp_cast shots[INSTANCES];
    static bp_scope scopes[INSTANCES];
    static bp_hit hits[INSTANCES];
    for (uint32_t instance = 0; instance < INSTANCES; instance++) {
        shots[instance] = (bp_cast){{1, 15, 1}, {1, 0, 0}, 100, {0}};
        scopes[instance] = (bp_scope){UINT64_MAX, 0, (uint16_t)(1 + instance), 0};
    }
    check(bp_world_cast_first(world, shots, INSTANCES, scopes, INSTANCES, hits));

    for (uint32_t instance = 0; instance < INSTANCES; instance++) {
        const uint32_t far_wall = 1;
        const uint32_t first = instance % (MONSTERS + 1);
        require(hits[instance].id == (first < MONSTERS ? monster_id(instance, first) : far_wall),
                "a shot hit the wrong thing");
    }
    printf("%d shots each stayed in their own instance\n", INSTANCES);
    bp_world_destroy(world);
    return 0;
}
