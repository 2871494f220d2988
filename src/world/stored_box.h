/* A box in the number type of its world. A loop over many boxes passes `doubles` as a constant. */
#ifndef BP_WORLD_STORED_BOX_H
#define BP_WORLD_STORED_BOX_H

#include "base/double_box.h"

typedef union bp_stored_box {
    bp_aabb floats;
    bp_double_box doubles;
} bp_stored_box;

BP_INLINE size_t bp_stored_box_size(bool doubles) { return doubles ? sizeof(bp_double_box) : sizeof(bp_aabb); }

BP_INLINE void *bp_stored_box_at(void *boxes, size_t index, bool doubles) {
    return (char *)boxes + index * bp_stored_box_size(doubles);
}

BP_INLINE void bp_stored_box_copy(void *to, const void *from, bool doubles) {
    if (doubles)
        memcpy(to, from, sizeof(bp_double_box));
    else
        memcpy(to, from, sizeof(bp_aabb));
}

BP_INLINE bool bp_stored_box_is_valid(const void *box, bool doubles) {
    return doubles ? bp_double_box_is_valid(box) : bp_wide_is_valid(bp_wide_load(box));
}

BP_INLINE bp_double_box bp_stored_box_in_double(const void *box, bool doubles) {
    return doubles ? *(const bp_double_box *)box : bp_double_box_of(box);
}

BP_INLINE void bp_prefetch_stored_box(const void *box, bool doubles) {
    bp_prefetch(box);
    bp_prefetch((const char *)box + bp_stored_box_size(doubles) - 1);
}

/* Returns whether the box differs from the stored one, which may be at `to`. Bits are compared, so a change in the sign
 * of a zero is an edit, and harmless. */
BP_INLINE bool bp_replace_box(const void *stored, const void *box, void *to, bool doubles) {
    uint64_t changes = 0;
    for (size_t offset = 0; offset < bp_stored_box_size(doubles); offset += sizeof changes) {
        uint64_t before;
        uint64_t after;
        memcpy(&before, (const char *)stored + offset, sizeof before);
        memcpy(&after, (const char *)box + offset, sizeof after);
        memcpy((char *)to + offset, &after, sizeof after);
        changes |= before ^ after;
    }
    return changes != 0;
}

#endif
