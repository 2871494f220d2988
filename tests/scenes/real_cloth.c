/* A real cloth: its elements, each swept between two frames, or its faces on their way between the two. */
#include "scenes/kinds.h"
#include "support/require.h"

#include "support/cloth.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_BETWEEN_FRAMES = 4 };

const char *scene_cloth_folder(void) {
    const char *folder = getenv("BP_DATA_DIR");
    return folder && *folder ? folder : NULL;
}

void scene_load_cloth(cloth *out) {
    const char *folder = scene_cloth_folder();
    DESCRIBE("reading the cloth's frames from BP_DATA_DIR");
    REQUIRE(folder && cloth_load(folder, out));
}

/* The cloth goes from its first frame to its second and back, again and again. */
void scene_move_cloth(scene *self) {
    const cloth *mesh = self->cloth;
    const int phase = (int)(self->age % (2 * STEPS_BETWEEN_FRAMES));
    const float share = 1 - (float)abs(phase - STEPS_BETWEEN_FRAMES) / (float)STEPS_BETWEEN_FRAMES;
    for (uint32_t face = 0; face < self->frame.count; face++) {
        bp_aabb *box = &self->frame.boxes[face];
        for (uint32_t corner = 0; corner < 3; corner++)
            for (uint32_t axis = 0; axis < 3; axis++) {
                const size_t index = 3 * (size_t)mesh->faces.vertices[3 * face + corner] + axis;
                const float at = mesh->start[index] + share * (mesh->end[index] - mesh->start[index]);
                box->min[axis] = corner ? fminf(box->min[axis], at) : at;
                box->max[axis] = corner ? fmaxf(box->max[axis], at) : at;
            }
    }
}

void scene_free_cloth(scene *self) {
    if (self->cloth) cloth_free(self->cloth);
    free(self->cloth);
}

/* The faces, then the edges, then the vertices, as far as there is room. */
static void take_all_elements(const cloth *mesh, scene_frame *frame) {
    const cloth_elements *const kinds[] = {&mesh->faces, &mesh->edges, &mesh->vertices};
    uint32_t count = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (size_t i = 0; i < kinds[kind]->count && count < frame->count; i++)
            frame->boxes[count++] = kinds[kind]->boxes[i];
    REQUIRE_EQUAL(count, frame->count);
}

bool scene_fill_cloth(scene *self, const char *name) {
    const bool moves = strcmp(name, "cloth") == 0;
    if (!moves && strcmp(name, "swept-cloth") != 0) return false;
    self->cloth = new_array(1, sizeof(cloth));
    scene_load_cloth(self->cloth);
    scene_frame *frame = &self->frame;
    take_all_elements(self->cloth, frame);
    if (!moves) return true;
    REQUIRE(frame->count <= self->cloth->faces.count);
    self->motion = MOTION_CLOTH;
    for (; frame->moved_count < frame->count; frame->moved_count++)
        frame->moved[frame->moved_count] = frame->moved_count;
    scene_move_cloth(self);
    return true;
}
