/* A world's boxes as they pair. */
#ifndef BP_WORLD_PAIRING_H
#define BP_WORLD_PAIRING_H

#include "world/state.h"

BP_INLINE bp_any_box bp_pairing_box(const bp_world *world, uint32_t slot, bool doubles) {
    const bp_contents contents = bp_contents_of(world);
    return bp_snapshot_box(bp_snapshot_at(&contents, BP_NOW), slot, doubles);
}

BP_INLINE bool bp_pairing_boxes_overlap(const bp_world *world, uint32_t a, uint32_t b, bool doubles) {
    return bp_any_overlap(bp_pairing_box(world, a, doubles), bp_pairing_box(world, b, doubles), doubles);
}

/* Whether two live boxes would pair if the world were updated now. */
static inline bool bp_world_would_pair(const bp_world *world, uint32_t a, uint32_t b) {
    return a != b &&
           (world->slots.holds_doubles ? bp_pairing_boxes_overlap(world, a, b, true)
                                       : bp_pairing_boxes_overlap(world, a, b, false)) &&
           bp_rules_may_pair(&world->rules, &world->slots, (bp_pair){a, b}, BP_NOW);
}

/* What the entry of each of a box's partners overlaps, in the trees' floats. */
static inline bp_aabb bp_world_reach(const bp_world *world, uint32_t slot) {
    const bool doubles = world->slots.holds_doubles;
    return bp_reach_in_tree(&world->padding, bp_index_mapping(&world->index), bp_pairing_box(world, slot, doubles),
                            doubles);
}

#endif
