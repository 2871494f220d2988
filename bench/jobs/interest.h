/* A game server's tick: players have square views over entities that are points. Who came into view, and who left? */
#ifndef BENCH_INTEREST_H
#define BENCH_INTEREST_H

#include "jobs/plane.h"

/* The ids below views are views, and the rest up to count are entities. The ids below moving move in each tick. */
typedef struct server {
    uint32_t views, moving, count;
    float side;
    bp_aabb *boxes;
} server;

typedef struct interest_index {
    void *(*create)(const server *state);
    void (*destroy)(void *self);
    uint64_t (*tick)(void *self, const server *state); /* the sum of event_digest() over its events */
} interest_index;

extern const interest_index interest_grid;

static inline uint64_t event_digest(uint32_t view, uint32_t entity, bool entered) {
    return ((uint64_t)view * 1000003 + entity) * (entered ? 7 : 13);
}

#endif
