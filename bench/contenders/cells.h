/* What the two uniform grids share: cubic cells in a table that wraps around, and the choice of their size. */
#ifndef BENCH_CELLS_H
#define BENCH_CELLS_H

#include "scenes/scene.h"

#include <math.h>

typedef struct cells {
    float origin[3], per_unit;
    uint32_t masks[3], shifts[3]; /* each axis has some bits of a bucket's number */
    uint32_t bucket_count;
} cells;

typedef struct cell_span {
    int32_t first[3], last[3];
} cell_span;

static inline cell_span cells_span(const cells *layout, const bp_aabb *box) {
    cell_span span;
    for (int axis = 0; axis < 3; axis++) {
        span.first[axis] = (int32_t)floorf((box->min[axis] - layout->origin[axis]) * layout->per_unit);
        span.last[axis] = (int32_t)floorf((box->max[axis] - layout->origin[axis]) * layout->per_unit);
    }
    return span;
}

static inline uint32_t cells_bucket(const cells *layout, int32_t x, int32_t y, int32_t z) {
    return ((uint32_t)x & layout->masks[0]) | ((uint32_t)y & layout->masks[1]) << layout->shifts[1] |
           ((uint32_t)z & layout->masks[2]) << layout->shifts[2];
}

/* Two boxes may share many cells. Their pair belongs to the one that, on each axis, is the first of either: the one
 * where their marks together are ALL_FIRSTS. */
enum { ALL_FIRSTS = 7 };

static inline uint32_t cells_firsts(const cell_span *span, int32_t x, int32_t y, int32_t z) {
    return (uint32_t)((x == span->first[0]) | (y == span->first[1]) << 1 | (z == span->first[2]) << 2);
}

/* Without branches, which a grid's candidates would mispredict. */
static inline bool cells_overlap(const bp_aabb *a, const bp_aabb *b) {
    return (a->min[0] <= b->max[0]) & (b->min[0] <= a->max[0]) & (a->min[1] <= b->max[1]) & (b->min[1] <= a->max[1]) &
           (a->min[2] <= b->max[2]) & (b->min[2] <= a->max[2]);
}

typedef void cells_adopter(void *grid, const cells *layout, const scene_frame *frame);
typedef void cells_stepper(void *grid, const scene_frame *frame);

/* Times a step with cells of several sizes, and leaves the grid with the fastest. */
void cells_tune(void *grid, cells_adopter *adopt, cells_stepper *step, const scene_frame *frame);

#endif
