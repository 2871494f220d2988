/* What the examples share: stopping at a failure, and repeatable random numbers. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <bp/bp.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool condition, const char *complaint) {
    if (condition) return;
    fprintf(stderr, "error: %s\n", complaint);
    exit(EXIT_FAILURE);
}

static inline void check(bp_status status) { require(status == BP_OK, bp_status_string(status)); }

static inline void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    require(block != NULL, "out of memory");
    return block;
}

static inline float random_between(uint64_t *state, float low, float high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*state >> 40) * 0x1p-24F;
}

/* The plain test that the examples check the library against. */
static inline bool boxes_overlap(const bp_aabb *a, const bp_aabb *b) {
    bool overlap = true;
    for (int axis = 0; axis < 3; axis++) overlap &= (a->min[axis] <= b->max[axis]) & (b->min[axis] <= a->max[axis]);
    return overlap;
}

#endif
