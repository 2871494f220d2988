/* A world's boxes as they pair. */
#ifndef BP_WORLD_PAIRING_H
#define BP_WORLD_PAIRING_H

#include "world/state.h"

/* In a world of floats, and in one of doubles. */
BP_INLINE bp_wide_box bp_pairing_box(const bp_world *world, uint32_t slot, bp_moment moment) {
    return bp_wide_grown(bp_wide_load(&bp_boxes(&world->slots, moment)[slot]), (float)world->padding.margins[moment]);
}

BP_INLINE bp_double_box bp_double_pairing_box(const bp_world *world, uint32_t slot, bp_moment moment) {
    return bp_double_box_grown(&bp_double_boxes(&world->slots, moment)[slot], world->padding.margins[moment]);
}

static inline bool bp_pairing_boxes_overlap(const bp_world *world, uint32_t a, uint32_t b, bp_moment moment) {
    if (!world->slots.holds_doubles)
        return !bp_wide_apart(bp_pairing_box(world, a, moment), bp_pairing_box(world, b, moment));
    const bp_double_box boxes[2] = {bp_double_pairing_box(world, a, moment), bp_double_pairing_box(world, b, moment)};
    return bp_double_boxes_overlap(&boxes[0], &boxes[1]);
}

/* Whether two live boxes would pair if the world were updated now. */
static inline bool bp_world_would_pair(const bp_world *world, uint32_t a, uint32_t b) {
    return a != b && bp_pairing_boxes_overlap(world, a, b, BP_NOW) &&
           bp_rules_may_pair(&world->rules, &world->slots, (bp_pair){a, b}, BP_NOW);
}

/* What the entry of each of a box's partners overlaps, in the trees' floats. */
static inline bp_aabb bp_world_reach(const bp_world *world, uint32_t slot) {
    if (!world->slots.holds_doubles) return bp_reach_of(&world->padding, bp_pairing_box(world, slot, BP_NOW));
    const bp_double_box pairing = bp_double_pairing_box(world, slot, BP_NOW);
    const bp_double_box reach = bp_double_reach_of(&world->padding, &pairing);
    return bp_map_box(bp_index_mapping(&world->index), &reach);
}

#endif
