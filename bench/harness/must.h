/* Calls that a benchmark cannot go on without. */
#ifndef BENCH_MUST_H
#define BENCH_MUST_H

#include <bp/world.h>
#include <stdio.h>
#include <stdlib.h>

static inline _Noreturn void give_up(const char *subject, const char *problem) {
    fprintf(stderr, "%s: %s\n", subject, problem);
    exit(2);
}

static inline void must_succeed(bp_status status, const char *call) {
    if (status != BP_OK) give_up(call, bp_status_string(status));
}

#define MUST(call) must_succeed(call, #call)

/* Zeroed, and never NULL. */
static inline void *must_allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) give_up("calloc", "out of memory");
    return block;
}

static inline void *must_resize(void *block, size_t count, size_t size) {
    block = realloc(block, (count ? count : 1) * size);
    if (!block) give_up("realloc", "out of memory");
    return block;
}

/* The numbers below count, in order. */
static inline uint32_t *must_count_to(uint32_t count) {
    uint32_t *numbers = must_allocate(count, sizeof *numbers);
    for (uint32_t i = 0; i < count; i++) numbers[i] = i;
    return numbers;
}

/* An updated world, whose ids are indices. */
static inline bp_world *must_load_world(const bp_aabb *boxes, const bp_filter *filters, uint32_t count) {
    uint32_t *ids = must_count_to(count);
    bp_world *world;
    MUST(bp_world_create(NULL, &world));
    MUST(bp_world_add(world, ids, boxes, filters, count));
    MUST(bp_world_update(world));
    free(ids);
    return world;
}

/* One instruction each, where fminf and fmaxf are calls that mind NaN. */
static inline float smaller(float a, float b) { return a < b ? a : b; }
static inline float larger(float a, float b) { return a > b ? a : b; }

#define LENGTH(array) (sizeof(array) / sizeof *(array))

#endif
