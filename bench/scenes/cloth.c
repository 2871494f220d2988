/* A real cloth: its edges or its faces, each swept between two frames, or its faces on their way between the two. */
#include "harness/must.h"
#include "scenes/kinds.h"

#include "support/cloth.h"

#include <string.h>

enum { STEPS_BETWEEN_FRAMES = 4 };

const char *scene_cloth_folder(void) {
    const char *folder = getenv("BP_DATA_DIR");
    return folder && *folder ? folder : NULL;
}

void scene_load_cloth(cloth *out) {
    const char *folder = scene_cloth_folder();
    if (!folder || !cloth_load(folder, out)) give_up("BP_DATA_DIR", "cannot read the cloth's frames there");
}

/* The cloth goes from its first frame to its second and back, again and again. */
void scene_move_cloth(scene *self) {
    const cloth *mesh = self->cloth;
    const int phase = (int)(self->age % (2 * STEPS_BETWEEN_FRAMES));
    const float share = 1 - (float)abs(phase - STEPS_BETWEEN_FRAMES) / STEPS_BETWEEN_FRAMES;
    for (uint32_t face = 0; face < self->frame.count; face++) {
        bp_aabb *box = &self->frame.boxes[face];
        for (uint32_t corner = 0; corner < 3; corner++)
            for (uint32_t axis = 0; axis < 3; axis++) {
                const size_t index = 3 * (size_t)mesh->faces.vertices[3 * face + corner] + axis;
                const float at = mesh->start[index] + share * (mesh->end[index] - mesh->start[index]);
                box->min[axis] = corner ? smaller(box->min[axis], at) : at;
                box->max[axis] = corner ? larger(box->max[axis], at) : at;
            }
    }
}

void scene_free_cloth(scene *self) {
    if (self->cloth) cloth_free(self->cloth);
    free(self->cloth);
}

bool scene_fill_cloth(scene *self, const char *name) {
    const bool edges = strcmp(name, "swept-edges") == 0, moves = strcmp(name, "cloth") == 0;
    if (!edges && !moves && strcmp(name, "swept-faces") != 0) return false;
    self->cloth = must_allocate(1, sizeof(cloth));
    scene_load_cloth(self->cloth);
    const cloth_elements *elements = edges ? &self->cloth->edges : &self->cloth->faces;
    scene_frame *frame = &self->frame;
    if (elements->count < frame->count) give_up(name, "the cloth is not that large");
    memcpy(frame->boxes, elements->boxes, frame->count * sizeof(bp_aabb));
    if (!moves) return true;
    self->motion = MOTION_CLOTH;
    for (; frame->moved_count < frame->count; frame->moved_count++)
        frame->moved[frame->moved_count] = frame->moved_count;
    scene_move_cloth(self);
    return true;
}
