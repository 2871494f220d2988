#include "scenes/kinds.h"
#include "support/require.h"

#include <math.h>
#include <stdlib.h>

uint64_t scene_seed(void) {
    const char *seed = getenv("BP_BENCH_SEED");
    return seed ? strtoull(seed, NULL, 10) : 1;
}

scene *scene_create(const char *name, uint32_t count) {
    scene *self = new_array(1, sizeof *self);
    self->random = (generator){scene_seed()};
    self->frame.count = count;
    self->frame.boxes = new_array(count, sizeof(bp_aabb));
    self->frame.moved = new_array(count, sizeof(uint32_t));
    DESCRIBE("the scene %s", name);
    REQUIRE(scene_fill_moving(self, name) || scene_fill_still(self, name) || scene_fill_cloth(self, name));
    return self;
}

void scene_destroy(scene *self) {
    free(self->frame.boxes);
    free(self->frame.filters);
    free(self->frame.moved);
    free(self->bodies);
    scene_free_cloth(self);
    free(self);
}

scene_frame *scene_current(scene *self) { return &self->frame; }

static void choose_moved(scene *self, uint32_t one_in) {
    scene_frame *frame = &self->frame;
    frame->moved_count = 0;
    for (uint32_t i = 0; i < frame->count; i++)
        if (random_below(&self->random, one_in) == 0) frame->moved[frame->moved_count++] = i;
}

static void choose_wave(scene *self) {
    enum { FRAMES_TO_CROSS = 250 };
    const float width = .05f, middle = (float)(self->age % FRAMES_TO_CROSS) / (float)FRAMES_TO_CROSS;
    scene_frame *frame = &self->frame;
    frame->moved_count = 0;
    for (uint32_t i = 0; i < frame->count; i++) {
        const float across = self->bodies[i].center[0] / self->bodies[i].high[0];
        if (fabsf(across - middle) < width / 2) frame->moved[frame->moved_count++] = i;
    }
}

static void move_body(body *mover, bool jump, generator *random) {
    for (int axis = 0; axis < 3; axis++) {
        float low = mover->low[axis], high = mover->high[axis], velocity = mover->velocity[axis];
        float center = jump ? random_between(random, low, high) : mover->center[axis] + velocity;
        if ((center < low && velocity < 0) || (center > high && velocity > 0)) mover->velocity[axis] = -velocity;
        mover->center[axis] = center;
    }
}

void scene_advance(scene *self) {
    self->age++;
    if (self->motion == MOTION_CLOTH) scene_move_cloth(self);
    if (!self->bodies) return;
    scene_frame *frame = &self->frame;
    frame->replaced = self->motion == MOTION_CHURN;
    if (self->motion == MOTION_FLICKER) choose_moved(self, 50);
    if (self->motion == MOTION_WAVES) choose_wave(self);
    if (frame->replaced) choose_moved(self, 100);
    for (uint32_t i = 0; i < frame->moved_count; i++) {
        move_body(&self->bodies[frame->moved[i]], frame->replaced || self->motion == MOTION_TELEPORT, &self->random);
        scene_place(self, frame->moved[i]);
    }
}
