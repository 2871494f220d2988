#include "contenders/cells.h"

#include "harness/must.h"
#include "harness/shim.h"

enum { BUCKETS_A_BOX = 4, LEAST_BOXES_TIMED = 20000, MOST_MOVES_TIMED = 10000, MOST_TRIES = 6 };

static float mean_side(const scene_frame *frame) {
    double sum = 0;
    for (uint32_t i = 0; i < frame->count; i++)
        for (int axis = 0; axis < 3; axis++) sum += frame->boxes[i].max[axis] - frame->boxes[i].min[axis];
    return (float)(sum / 3 / frame->count);
}

/* Doubles the table along the axis that wraps most often, until none wraps or the table is large enough. */
static cells lay_out(const bp_aabb *bounds, float side, uint32_t boxes) {
    cells layout = {.per_unit = 1 / side, .bucket_count = 1};
    uint32_t bits[3] = {0};
    float wraps[3];
    for (int axis = 0; axis < 3; axis++) wraps[axis] = (bounds->max[axis] - bounds->min[axis]) / side;
    while (2 * layout.bucket_count <= BUCKETS_A_BOX * boxes) {
        int most = wraps[1] > wraps[0];
        if (wraps[2] > wraps[most]) most = 2;
        if (wraps[most] < 1) break;
        wraps[most] /= 2, bits[most]++, layout.bucket_count *= 2;
    }
    for (uint32_t axis = 0, shift = 0; axis < 3; shift += bits[axis++]) {
        layout.origin[axis] = bounds->min[axis];
        layout.masks[axis] = (1u << bits[axis]) - 1;
        layout.shifts[axis] = shift;
    }
    return layout;
}

typedef struct tuner {
    void *grid;
    cells_adopter *adopt;
    cells_stepper *step;
    const scene_frame *frame;
    bp_aabb bounds;
    float best_side;
    double best_time;
} tuner;

static void use_side(const tuner *self, float side) {
    const cells layout = lay_out(&self->bounds, side, self->frame->count);
    self->adopt(self->grid, &layout, self->frame);
}

/* Returns false if it is clearly slower than the best so far. */
static bool try_side(tuner *self, float side) {
    use_side(self, side);
    scene_frame sample = *self->frame;
    if (sample.moved_count > MOST_MOVES_TIMED) sample.moved_count = MOST_MOVES_TIMED;
    double least = INFINITY;
    for (uint32_t i = 0; i < 2 + LEAST_BOXES_TIMED / sample.count; i++) {
        const double start = bench_now();
        self->step(self->grid, &sample);
        least = fmin(least, bench_now() - start);
    }
    if (least < self->best_time) self->best_time = least, self->best_side = side;
    return least < 1.1 * self->best_time;
}

/* Starts at a few times the mean box and goes up, and then down if that was no gain. */
void cells_tune(void *grid, cells_adopter *adopt, cells_stepper *step, const scene_frame *frame) {
    const float first = 2.8f * mean_side(frame), growth = 1.4f;
    tuner self = {grid, adopt, step, frame, frame_bounds(frame), first, INFINITY};
    for (int i = 0; i < MOST_TRIES && try_side(&self, first * powf(growth, (float)i));) i++;
    if (self.best_side == first)
        for (int i = 1; i < MOST_TRIES && try_side(&self, first / powf(growth, (float)i));) i++;
    use_side(&self, self.best_side);
}
