/* What decides a world's pairs at either moment, as the steps of an update read it; and the events that they find. */
#ifndef BP_WORLD_CONTENTS_H
#define BP_WORLD_CONTENTS_H

#include "tree/mapping.h"
#include "world/any_box.h"
#include "world/padding.h"
#include "world/rules.h"

typedef struct bp_contents {
    const bp_slots *slots;
    const bp_rules *rules;
    const bp_padding *padding;
} bp_contents;

/* As ids. */
typedef struct bp_changes {
    bp_pair_list ended, begun;
} bp_changes;

/* The state that a slot has if its box is there at that moment. */
static inline bp_state bp_presence_at(bp_moment moment) { return moment == BP_NOW ? BP_LIVE : BP_EXISTED; }

/* Whether a slot has the same box, under the same rules, at both moments. It may have moved. */
static inline bool bp_is_lasting(bp_state state) {
    return (state & (BP_LIVE | BP_EXISTED | BP_NEW_RULES)) == (BP_LIVE | BP_EXISTED);
}

/* The boxes of one moment, and the margin that makes them the boxes that pair. */
typedef struct bp_snapshot {
    void *boxes;
    double margin;
} bp_snapshot;

static inline bp_snapshot bp_snapshot_at(const bp_contents *contents, bp_moment moment) {
    return (bp_snapshot){bp_stored_boxes(contents->slots, moment), contents->padding->margins[moment]};
}

BP_INLINE bp_any_box bp_snapshot_box(bp_snapshot snapshot, uint32_t slot, bool doubles) {
    return bp_any_grown(bp_any_load(bp_stored_box_at(snapshot.boxes, slot, doubles), doubles), snapshot.margin,
                        doubles);
}

BP_INLINE void bp_snapshot_prefetch(bp_snapshot snapshot, uint32_t slot, bool doubles) {
    bp_prefetch_stored_box(bp_stored_box_at(snapshot.boxes, slot, doubles), doubles);
}

/* A box in the floats of the trees. Boxes that overlap have images that do. */
BP_INLINE bp_aabb bp_outer_image(const bp_mapping *mapping, bp_any_box box, bool doubles) {
    return doubles ? bp_map_box(mapping, &box.doubles) : bp_wide_narrow(box.floats);
}

/* What the entry of a box overlaps if it pairs with anything in `reach`. */
BP_INLINE bp_aabb bp_reach_in_tree(const bp_padding *padding, const bp_mapping *mapping, bp_any_box reach,
                                   bool doubles) {
    if (padding->margin + padding->skin == 0) return bp_outer_image(mapping, reach, doubles);
    if (!doubles) return bp_reach_of(padding, reach.floats);
    const bp_double_box wider = bp_double_reach_of(padding, &reach.doubles);
    return bp_map_box(mapping, &wider);
}

/* The converse of an outer image: a box whose outer image overlaps this one overlaps the box, which may be inverted.
 * Images that only touch prove nothing, except on the axes whose bits are in `exact_axes`. */
BP_INLINE bp_aabb bp_inner_image(const bp_mapping *mapping, bp_any_box box, uint32_t exact_axes, bool doubles) {
    if (!doubles) return bp_wide_narrow(box.floats);
    const bp_aabb inverted = bp_outer_image(mapping, bp_any_inverted(box, true), true);
    bp_aabb image;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float low = inverted.max[axis];
        const float high = inverted.min[axis];
        const float doubt = exact_axes >> axis & 1 ? 0.0F : 1.0F;
        /* An edge beyond the range of float becomes NaN, which overlaps nothing. */
        image.min[axis] = low + low * 0 + doubt * (fabsf(low) * (2 * FLT_EPSILON) + FLT_MIN);
        image.max[axis] = high + high * 0 - doubt * (fabsf(high) * (2 * FLT_EPSILON) + FLT_MIN);
    }
    return image;
}

/* In 2 dimensions, every box overlaps every other on z. */
static inline uint32_t bp_unused_axes(const bp_slots *slots) { return slots->dimensions == 2 ? 1U << 2 : 0; }

/* Room in `scratch` for so many slots, or NULL. */
static inline uint32_t *bp_slot_list(bp_heap *heap, bp_buffer *scratch, size_t count) {
    return bp_buffer_reserve(heap, scratch, count + 1, sizeof(uint32_t), 0) ? scratch->data : NULL;
}

#endif
