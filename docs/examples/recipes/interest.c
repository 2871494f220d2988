/* A game server's areas of interest. Each player's view is a box that pairs only with entities, so the world's events
 * say what to spawn and despawn on each client. A skin keeps what paces at the edge of a view from flickering. */
#include "../example.h"

#include <string.h>

enum { VIEW = 1, ENTITY = 2 };
enum { PLAYERS = 50, ENTITIES = 2000, ALL = PLAYERS + ENTITIES, TICKS = 60, SIDE = 400 };

static uint32_t ids[ALL];
static float homes[ALL][2];
static bp_aabb boxes[ALL];
static bool client_knows[PLAYERS][ALL];

/* Everyone fidgets, and players also travel. */
static void advance(uint64_t *random) {
    for (uint32_t id = 0; id < ALL; id++) {
        const float half = id < PLAYERS ? 30 : 0.5F;
        if (id < PLAYERS) homes[id][id % 2] += 0.05F;
        for (int axis = 0; axis < 2; axis++) {
            const float at = homes[id][axis] + random_between(random, -0.3F, 0.3F);
            boxes[id].min[axis] = at - half;
            boxes[id].max[axis] = at + half;
        }
    }
}

/* Views have the lower ids, so each pair is (player, entity). Returns the number of messages. */
static size_t tell_clients(const bp_world *world) {
    const bp_pair_span gone = bp_world_ended(world);
    const bp_pair_span come = bp_world_begun(world);
    for (size_t i = 0; i < gone.count; i++) client_knows[gone.data[i].a][gone.data[i].b] = false;
    for (size_t i = 0; i < come.count; i++) client_knows[come.data[i].a][come.data[i].b] = true;
    return gone.count + come.count;
}

/* A client knows all that is in view, and nothing more than four skins beyond it. */
static void verify(const bp_world *world, uint32_t player, float skin) {
    bp_aabb farthest;
    check(bp_aabb_grow(&boxes[player], 4 * skin + 0.001F, &farthest));
    size_t known = 0;
    for (uint32_t id = PLAYERS; id < ALL; id++) {
        require(client_knows[player][id] || !boxes_overlap(&boxes[player], &boxes[id]), "a client lacks an entity");
        require(!client_knows[player][id] || boxes_overlap(&farthest, &boxes[id]), "a client holds a distant entity");
        known += client_knows[player][id];
    }
    uint32_t snapshot[ENTITIES]; /* what to send to a client that reconnects */
    size_t count;
    check(bp_world_partners(world, player, snapshot, ENTITIES, &count));
    require(count == known, "a snapshot differs from the events");
}

static size_t serve(float skin) {
    static bp_filter filters[ALL];
    uint64_t random = 1;
    for (uint32_t id = 0; id < ALL; id++) {
        ids[id] = id;
        filters[id] = id < PLAYERS ? (bp_filter){VIEW, ENTITY, 0, 0, 0} : (bp_filter){ENTITY, VIEW, 0, 0, 0};
        for (int axis = 0; axis < 2; axis++) homes[id][axis] = random_between(&random, 0, SIDE);
    }
    memset(client_knows, 0, sizeof client_knows);
    advance(&random);
    bp_world *world;
    check(bp_world_create(NULL, &world));
    check(bp_world_set_skin(world, skin));
    check(bp_world_add(world, ids, boxes, filters, ALL));
    check(bp_world_update(world));
    tell_clients(world);

    size_t messages = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        advance(&random);
        check(bp_world_move(world, ids, boxes, ALL));
        check(bp_world_update(world));
        messages += tell_clients(world);
        verify(world, tick % PLAYERS, skin);
    }
    bp_world_destroy(world);
    return messages;
}

int main(void) {
    const size_t exact = serve(0);
    const size_t calm = serve(1);
    require(calm * 4 < exact, "the skin should stop most of the flicker");
    printf("%zu messages without a skin, and %zu with one\n", exact, calm);
    return 0;
}
