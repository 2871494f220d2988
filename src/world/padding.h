/* The margin and the skin: from boxes as given to boxes as they pair. */
#ifndef BP_WORLD_PADDING_H
#define BP_WORLD_PADDING_H

#include "world/any_box.h"
#include "world/slots.h"

/* In a world of floats, each of these is a float. */
typedef struct bp_padding {
    double margin, skin; /* as set */
    double margins[2];   /* by moment: what is still to be added to the slots' boxes, which with a skin is nothing */
} bp_padding;

BP_INLINE void bp_pad(const bp_padding *padding, const void *given, bool doubles, bp_stored_box *padded) {
    const bp_any_box box = bp_any_grown(bp_any_load(given, doubles), padding->margin, doubles);
    bp_any_store(padded, bp_any_grown(box, padding->skin, doubles), doubles);
}

/* Whether each face is still within a skin of where it was when it was padded. Asking the padded box itself whether it
 * holds the box means that no rounding can lose a pair. */
BP_INLINE bool bp_is_within_skin(const bp_padding *padding, const void *padded, const void *given, bool doubles) {
    const bp_any_box outer = bp_any_load(padded, doubles);
    const bp_any_box box = bp_any_grown(bp_any_load(given, doubles), padding->margin, doubles);
    return bp_any_contains(outer, box, doubles) &&
           bp_any_contains(box, bp_any_grown(outer, -2 * padding->skin, doubles), doubles);
}

/* The trees hold boxes as given. A box pairs with `pairing` only if its entry overlaps the result, or its image. */
bp_aabb bp_reach_of(const bp_padding *padding, bp_wide_box pairing);
bp_double_box bp_double_reach_of(const bp_padding *padding, const bp_double_box *pairing);

static inline bool bp_margin_has_changed(const bp_padding *padding) {
    return padding->margins[BP_THEN] != padding->margins[BP_NOW];
}

static inline void bp_padding_commit(bp_padding *padding) { padding->margins[BP_THEN] = padding->margins[BP_NOW]; }

#endif
