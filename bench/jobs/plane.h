/* Boxes on the plane z = 0, for the jobs in two dimensions. */
#ifndef BENCH_PLANE_H
#define BENCH_PLANE_H

#include <bp/core.h>
#include <stdbool.h>

static inline bp_aabb rectangle(float x, float y, float half_x, float half_y) {
    return (bp_aabb){{x - half_x, y - half_y, 0}, {x + half_x, y + half_y, 0}};
}

static inline bool rectangles_overlap(const bp_aabb *a, const bp_aabb *b) {
    return (a->min[0] <= b->max[0]) & (b->min[0] <= a->max[0]) & (a->min[1] <= b->max[1]) & (b->min[1] <= a->max[1]);
}

/* The column or row of a square grid that holds a coordinate, or the nearest that there is. */
static inline int plane_cell(float coordinate, float cell_side, int width) {
    const int cell = (int)(coordinate * (1 / cell_side));
    return cell < 0 ? 0 : cell < width ? cell : width - 1;
}

#endif
