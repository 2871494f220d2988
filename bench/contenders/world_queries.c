/* This library's world, as it answers the specialists' questions. */
#include "contenders/specialist.h"
#include "harness/must.h"

#include <math.h>

typedef struct answerer {
    bp_world *world;
    bp_hit hits[MOST_QUERIES * MOST_NEAREST];
    uint8_t blocked[MOST_QUERIES];
} answerer;

static void *create(const bp_aabb *boxes, uint32_t count) {
    answerer *self = must_allocate(1, sizeof *self);
    self->world = must_load_world(boxes, NULL, count);
    return self;
}

static void destroy(void *opaque) {
    bp_world_destroy(((answerer *)opaque)->world);
    free(opaque);
}

static double first_hits(void *opaque, const bp_cast *rays, size_t count) {
    answerer *self = opaque;
    MUST(bp_world_cast_first(self->world, rays, count, NULL, 0, self->hits));
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += self->hits[i].id == BP_NO_ID ? rays[i].max_t : self->hits[i].distance;
    return sum;
}

static double any_hits(void *opaque, const bp_cast *rays, size_t count) {
    answerer *self = opaque;
    MUST(bp_world_cast_any(self->world, rays, count, NULL, 0, self->blocked));
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += self->blocked[i];
    return sum;
}

static int BP_CALL add_ids(void *user, const uint32_t *ids, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += ids[i];
    *(uint64_t *)user += sum;
    return 1;
}

static double overlaps(void *opaque, const bp_aabb *boxes, size_t count) {
    const answerer *self = opaque;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) MUST(bp_world_visit_box(self->world, &boxes[i], NULL, add_ids, &sum));
    return (double)sum;
}

static double nearest(void *opaque, const float *points, size_t count, size_t k) {
    answerer *self = opaque;
    MUST(bp_world_nearest(self->world, points, count, k, INFINITY, NULL, 0, self->hits));
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += self->hits[i * k + k - 1].distance;
    return sum;
}

const query_calls world_query_calls = {create, destroy, first_hits, any_hits, overlaps, nearest};
