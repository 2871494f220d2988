/* The six thin walls of each of many concentric cubes. Most overlap on any one axis, but only those of one cube meet.
 */
#ifndef SUPPORT_SHELLS_H
#define SUPPORT_SHELLS_H

#include "scene.h"

static inline bp_aabb shells_shape(const placement *at) {
    const uint32_t shell = 1 + at->index / 6;
    const uint32_t axis = at->index % 3;
    bp_aabb wall = cube(-(float)shell, (float)shell);
    if (at->index % 2)
        wall.min[axis] = wall.max[axis] - 0.25F;
    else
        wall.max[axis] = wall.min[axis] + 0.25F;
    return wall;
}

#endif
