/* A 2D game loop. The world's events keep a cache of contacts, each of which remembers the frame that it began on. */
#include "example.h"

enum { BALLS = 2000, FRAMES = 200, ARENA = 100 };

typedef struct ball {
    float position[3];
    float velocity[2];
} ball;

static ball balls[BALLS];
static uint32_t ids[BALLS];
static bp_aabb boxes[BALLS];

static void spawn(uint32_t id, uint64_t *random) {
    ids[id] = id;
    for (int axis = 0; axis < 2; axis++) {
        balls[id].position[axis] = random_between(random, 0, ARENA);
        balls[id].velocity[axis] = random_between(random, -0.1F, 0.1F);
    }
    check(bp_aabb_from_sphere(balls[id].position, 0.5F, &boxes[id]));
}

static void roll(uint32_t id) {
    ball *self = &balls[id];
    for (int axis = 0; axis < 2; axis++) {
        self->position[axis] += self->velocity[axis];
        if (self->position[axis] < 0 || self->position[axis] > ARENA) self->velocity[axis] *= -1;
    }
    check(bp_aabb_from_sphere(self->position, 0.5F, &boxes[id]));
}

/* Returns how many frames the contacts that ended had lasted, together. */
static uint64_t apply_events(const bp_world *world, bp_pairs *contacts, uint64_t frame) {
    /* Ended first: a ball that respawns under its old id can end a contact and begin it again in one update. */
    uint64_t lasted = 0;
    const bp_pair_span ended = bp_world_ended(world);
    for (size_t i = 0; i < ended.count; i++) {
        uint64_t began; /* an engine would keep the index of its contact manifold here */
        check(bp_pairs_get_value(contacts, ended.data[i].a, ended.data[i].b, &began));
        check(bp_pairs_remove(contacts, ended.data[i].a, ended.data[i].b));
        lasted += frame - began;
    }
    const bp_pair_span begun = bp_world_begun(world);
    for (size_t i = 0; i < begun.count; i++) {
        check(bp_pairs_insert(contacts, begun.data[i].a, begun.data[i].b));
        check(bp_pairs_set_value(contacts, begun.data[i].a, begun.data[i].b, frame));
    }
    return lasted;
}

static void verify(bp_pairs *contacts) {
    size_t touching = 0;
    for (uint32_t a = 0; a < BALLS; a++)
        for (uint32_t b = a + 1; b < BALLS; b++) {
            if (!boxes_overlap(&boxes[a], &boxes[b])) continue;
            require(bp_pairs_contains(contacts, a, b), "the cache lacks a contact");
            touching++;
        }
    require(touching == bp_pairs_span(contacts).count, "the cache holds a stale contact");
}

int main(void) {
    bp_world *world;
    bp_pairs *contacts;
    check(bp_world_create(NULL, &world));
    check(bp_pairs_create(NULL, &contacts));
    uint64_t random = 1;
    for (uint32_t id = 0; id < BALLS; id++) spawn(id, &random);
    check(bp_world_add(world, ids, boxes, NULL, BALLS));

    size_t ended = 0;
    uint64_t lasted = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const uint32_t reborn = frame % BALLS;
        check(bp_world_remove(world, &reborn, 1));
        spawn(reborn, &random);
        check(bp_world_add(world, &reborn, &boxes[reborn], NULL, 1));

        for (uint32_t id = 0; id < BALLS; id++) roll(id);
        check(bp_world_move(world, ids, boxes, BALLS));
        check(bp_world_update(world));
        lasted += apply_events(world, contacts, frame);
        ended += bp_world_ended(world).count;
    }
    verify(contacts);
    printf("%zu contacts ended, after %.1f frames on average; %zu remain\n", ended, (double)lasted / (double)ended,
           bp_pairs_span(contacts).count);

    bp_pairs_destroy(contacts);
    bp_world_destroy(world);
    return 0;
}
