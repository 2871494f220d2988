/* The margin and the skin: from boxes as given to boxes as they pair. */
#ifndef BP_WORLD_PADDING_H
#define BP_WORLD_PADDING_H

#include "world/slots.h"

/* In a world of floats, each of these is a float. */
typedef struct bp_padding {
    double margin, skin; /* as set */
    double margins[2];   /* by moment: what is still to be added to the slots' boxes, which with a skin is nothing */
} bp_padding;

BP_INLINE void bp_pad(const bp_padding *padding, const void *given, bool doubles, bp_stored_box *padded) {
    if (doubles) {
        const bp_double_box box = bp_double_box_grown(given, padding->margin);
        padded->doubles = bp_double_box_grown(&box, padding->skin);
    } else {
        const bp_wide_box box = bp_wide_grown(bp_wide_load(given), (float)padding->margin);
        padded->floats = bp_wide_narrow(bp_wide_grown(box, (float)padding->skin));
    }
}

/* Whether each face is still within a skin of where it was when it was padded. Asking the padded box itself whether it
 * holds the box means that no rounding can lose a pair. */
BP_INLINE bool bp_is_within_skin(const bp_padding *padding, const void *padded, const void *given, bool doubles) {
    if (doubles) {
        const bp_double_box box = bp_double_box_grown(given, padding->margin);
        const bp_double_box inner = bp_double_box_grown(padded, -2 * padding->skin);
        return bp_double_box_contains(padded, &box) && bp_double_box_contains(&box, &inner);
    }
    const bp_wide_box outer = bp_wide_load(padded);
    const bp_wide_box box = bp_wide_grown(bp_wide_load(given), (float)padding->margin);
    return bp_wide_contains(outer, box) && bp_wide_contains(box, bp_wide_grown(outer, -2 * (float)padding->skin));
}

/* The trees hold boxes as given. A box pairs with `pairing` only if its entry overlaps the result, or its image. */
bp_aabb bp_reach_of(const bp_padding *padding, bp_wide_box pairing);
bp_double_box bp_double_reach_of(const bp_padding *padding, const bp_double_box *pairing);

static inline bool bp_margin_has_changed(const bp_padding *padding) {
    return padding->margins[BP_THEN] != padding->margins[BP_NOW];
}

static inline void bp_padding_commit(bp_padding *padding) { padding->margins[BP_THEN] = padding->margins[BP_NOW]; }

#endif
