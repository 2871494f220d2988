/* The library's rules, stated as plainly as possible, and short ways to write a box. */
#ifndef SUPPORT_RULES_H
#define SUPPORT_RULES_H

#include <bp/bp.h>

#include <stdbool.h>

static inline bp_aabb cube(float low, float high) { return (bp_aabb){{low, low, low}, {high, high, high}}; }
static inline bp_aabb unit_cube(void) { return cube(0, 1); }
static inline bp_aabb span_x(float low, float high) { return (bp_aabb){{low, 0, 0}, {high, 1, 1}}; }
static inline bp_filter default_filter(void) { return (bp_filter)BP_FILTER_DEFAULT; }
static inline bp_filter static_filter(void) { return (bp_filter){1, UINT64_MAX, 0, 0, BP_FILTER_STATIC}; }

static inline bp_aabb shifted(bp_aabb box, const float offset[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] += offset[axis];
        box.max[axis] += offset[axis];
    }
    return box;
}

static inline bp_aabb grown(bp_aabb box, float margin) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

static inline bp_aabb enclosing(bp_aabb box, bp_aabb other) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = other.min[axis] < box.min[axis] ? other.min[axis] : box.min[axis];
        box.max[axis] = other.max[axis] > box.max[axis] ? other.max[axis] : box.max[axis];
    }
    return box;
}

static inline bool box_is_valid(const bp_aabb *box) {
    return box->min[0] <= box->max[0] && box->min[1] <= box->max[1] && box->min[2] <= box->max[2];
}

static inline bool filter_is_valid(const bp_filter *filter) { return filter->flags <= BP_FILTER_STATIC; }

static inline bool overlap_on(const bp_aabb *a, const bp_aabb *b, int axis) {
    return (a->min[axis] <= b->max[axis]) & (b->min[axis] <= a->max[axis]);
}

/* Without branches, which would be mispredicted millions of times. */
static inline bool overlap(const bp_aabb *a, const bp_aabb *b) {
    return (int)overlap_on(a, b, 0) + overlap_on(a, b, 1) + overlap_on(a, b, 2) == 3;
}

static inline bool may_pair(const bp_filter *a, const bp_filter *b) {
    if (!(a->category & b->mask) || !(b->category & a->mask)) return false;
    if (a->group != 0 && a->group == b->group) return false;
    if (a->space != 0 && b->space != 0 && a->space != b->space) return false;
    return !(a->flags & b->flags & BP_FILTER_STATIC);
}

#endif
