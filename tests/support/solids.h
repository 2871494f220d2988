/* Geometry in double precision, against which the queries are judged. */
#ifndef SUPPORT_SOLIDS_H
#define SUPPORT_SOLIDS_H

#include <bp/core.h>

#include <stdbool.h>

typedef struct wide_box {
    double min[3], max[3];
} wide_box;

/* The points p with normal . p + offset >= 0. */
typedef struct wide_plane {
    double normal[3], offset;
} wide_plane;

/* Empty if enter > leave. */
typedef struct interval {
    double enter, leave;
} interval;

enum { MAX_PLANES = 32 };

wide_box widen(const bp_aabb *box, double padding);

/* The greatest finite magnitude among the coordinates. */
double coordinate_size(const bp_aabb *box);

double distance_to_box(const float point[3], const wide_box *box);

/* The t, from 0 on, at which mover + t * direction meets the target. */
interval sweep_interval(const bp_aabb *mover, const float direction[3], const wide_box *target);

/* Whether the box has a point in each half-space, though not necessarily the same point. Half-spaces grow by slack. */
bool box_meets_each(const wide_box *box, const wide_plane *planes, size_t count, double slack);

/* Whether a finite box has one point in all the half-spaces. Rounding stays within a tenth of the slack's size. */
bool box_meets_all(const wide_box *box, const wide_plane *planes, size_t count, double slack);

#endif
