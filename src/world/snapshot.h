/* Searching a world's boxes as they are now, or as they were at the last update. */
#ifndef BP_WORLD_SNAPSHOT_H
#define BP_WORLD_SNAPSHOT_H

#include "world/state.h"

/* The state that a slot has if its box is there at that moment. */
static inline bp_state bp_presence_at(bp_moment moment) { return moment == BP_NOW ? BP_LIVE : BP_EXISTED; }

/* Append pairs of slots: among some boxes of that moment, or among them all. */
bp_status bp_search_members(bp_world *world, bp_moment moment, bp_members members, bp_pair_list *out);
bp_status bp_search_everything(bp_world *world, bp_moment moment, bp_buffer *scratch, bp_pair_list *out);

static inline bool bp_knows_every_pair(const bp_world *world) {
    return !world->known.is_lost && world->known.list.count == world->pair_count;
}

/* Room in `scratch` for so many slots, or NULL. */
static inline uint32_t *bp_slot_list(bp_world *world, bp_buffer *scratch, size_t count) {
    return bp_buffer_reserve(&world->context.heap, scratch, count + 1, sizeof(uint32_t), 0) ? scratch->data : NULL;
}

#endif
