/* Seeded scenes of boxes, played a frame at a time, for the tests and the benchmarks. */
#ifndef SCENES_SCENE_H
#define SCENES_SCENE_H

#include <bp/core.h>
#include <stdbool.h>

/* What a contender sees. A box's id is its index. */
typedef struct scene_frame {
    bp_aabb *boxes;
    bp_filter *filters; /* NULL if all are the default */
    uint32_t count;
    uint32_t *moved; /* the boxes that differ from the frame before, ascending */
    uint32_t moved_count;
    bool replaced; /* the moved boxes were removed, and new ones added under their indices */
} scene_frame;

static inline bool frame_is_static(const scene_frame *frame, uint32_t index) {
    return frame->filters && (frame->filters[index].flags & BP_FILTER_STATIC) != 0;
}

static inline bool boxes_overlap(const bp_aabb *a, const bp_aabb *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->min[axis] > b->max[axis] || b->min[axis] > a->max[axis]) return false;
    return true;
}

static inline bp_aabb frame_bounds(const scene_frame *frame) {
    bp_aabb bounds = frame->boxes[0];
    for (const bp_aabb *box = frame->boxes; box < frame->boxes + frame->count; box++)
        for (int axis = 0; axis < 3; axis++) {
            if (box->min[axis] < bounds.min[axis]) bounds.min[axis] = box->min[axis];
            if (box->max[axis] > bounds.max[axis]) bounds.max[axis] = box->max[axis];
        }
    return bounds;
}

#ifndef __cplusplus

typedef struct scene scene;

/* The environment's BP_BENCH_SEED, or 1. */
uint64_t scene_seed(void);

/* The names of the scenes in motion that need no data, and then NULL. */
const char *scene_moving_name(size_t index);

/* The name is one of those, "cloth", "swept-cloth", or that of a shape or an aloof filter in support/shapes.h. */
scene *scene_create(const char *name, uint32_t count);
void scene_destroy(scene *self);
void scene_advance(scene *self);

/* Valid for the scene's life; it follows scene_advance(). */
scene_frame *scene_current(scene *self);

/* The folder of the cloth data, or NULL. */
const char *scene_cloth_folder(void);

struct cloth;
void scene_load_cloth(struct cloth *out);

#endif

#endif
