#include "scenes/builder.h"

#include "support/require.h"

void scene_place(scene *self, uint32_t index) {
    const body *source = &self->bodies[index];
    for (int axis = 0; axis < 3; axis++) {
        self->frame.boxes[index].min[axis] = source->center[axis] - source->half[axis];
        self->frame.boxes[index].max[axis] = source->center[axis] + source->half[axis];
    }
}

bp_filter *scene_filter(scene *self, uint32_t index) {
    scene_frame *frame = &self->frame;
    if (!frame->filters) {
        frame->filters = new_array(frame->count, sizeof(bp_filter));
        for (uint32_t i = 0; i < frame->count; i++) frame->filters[i] = (bp_filter)BP_FILTER_DEFAULT;
    }
    return &frame->filters[index];
}
