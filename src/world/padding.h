/* The margin and the skin: from boxes as given to boxes as they pair. */
#ifndef BP_WORLD_PADDING_H
#define BP_WORLD_PADDING_H

#include "world/state.h"

static inline bp_aabb bp_padded(const bp_padding *padding, const bp_aabb *given) {
    return bp_wide_narrow(bp_wide_grown(bp_wide_grown(bp_wide_load(given), padding->margin), padding->skin));
}

/* Whether each face is still within a skin of where it was when it was padded. Asking the padded box itself whether it
 * holds the box means that no rounding can lose a pair. */
BP_INLINE bool bp_is_within_skin(const bp_padding *padding, const bp_aabb *padded, const bp_aabb *given) {
    const bp_wide_box outer = bp_wide_load(padded);
    const bp_wide_box box = bp_wide_grown(bp_wide_load(given), padding->margin);
    return bp_wide_contains(outer, box) && bp_wide_contains(box, bp_wide_grown(outer, -2 * padding->skin));
}

/* A slot's box as it pairs. */
BP_INLINE bp_wide_box bp_pairing_box(const bp_world *world, uint32_t slot, bp_moment moment) {
    return bp_wide_grown(bp_wide_load(&bp_boxes(&world->slots, moment)[slot]), world->padding.margins[moment]);
}

/* The trees hold boxes as given. A box pairs with `pairing` only if its entry overlaps the result. */
bp_aabb bp_reach_of(const bp_padding *padding, bp_wide_box pairing);

/* Whether two live boxes would pair if the world were updated now. */
static inline bool bp_world_would_pair(const bp_world *world, uint32_t a, uint32_t b) {
    return a != b && !bp_wide_apart(bp_pairing_box(world, a, BP_NOW), bp_pairing_box(world, b, BP_NOW)) &&
           bp_rules_may_pair(&world->rules, &world->slots, (bp_pair){a, b}, BP_NOW);
}

static inline bp_aabb bp_world_reach(const bp_world *world, uint32_t slot) {
    return bp_reach_of(&world->padding, bp_pairing_box(world, slot, BP_NOW));
}

static inline bool bp_margin_has_changed(const bp_padding *padding) {
    return padding->margins[BP_THEN] != padding->margins[BP_NOW];
}

static inline void bp_padding_commit(bp_padding *padding) { padding->margins[BP_THEN] = padding->margins[BP_NOW]; }

#endif
