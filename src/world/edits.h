/* What every kind of edit shares. */
#ifndef BP_WORLD_EDITS_H
#define BP_WORLD_EDITS_H

#include "world/state.h"

static inline bp_status bp_fail_unknown_id(bp_world *world, size_t index) {
    return bp_fail_at(&world->context, BP_ERR_ID, "an id is not in the world", index);
}

/* move.c */
void bp_world_copy_old_boxes(bp_world *world);

/* Call before adding, moving or removing a box. */
static inline void bp_world_keep_old_boxes(bp_world *world) {
    if (world->slots.old_boxes_implied) bp_world_copy_old_boxes(world);
}

static inline void bp_world_note_edit(bp_world *world, uint32_t slot) {
    bp_slots_mark_edited(&world->slots, slot);
    bp_world_note_for_queries(world, slot);
}

#endif
