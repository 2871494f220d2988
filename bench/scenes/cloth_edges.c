/* The edges of a real cloth, each swept between two frames. */
#include "harness/must.h"
#include "scenes/kinds.h"

#include "support/cloth.h"

#include <string.h>

const char *scene_cloth_folder(void) {
    const char *folder = getenv("BP_DATA_DIR");
    return folder && *folder ? folder : NULL;
}

void scene_fill_cloth(scene *self) {
    const char *folder = scene_cloth_folder();
    cloth mesh;
    if (!folder || !cloth_load(folder, &mesh)) give_up("BP_DATA_DIR", "cannot read the cloth's frames there");
    self->frame.count = (uint32_t)mesh.edges.count;
    self->frame.boxes = must_allocate(mesh.edges.count, sizeof(bp_aabb));
    memcpy(self->frame.boxes, mesh.edges.boxes, mesh.edges.count * sizeof(bp_aabb));
    cloth_free(&mesh);
}
