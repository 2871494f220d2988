/* Where the boxes of a hidden skin were when its candidates were listed, and how far they have strayed since.
 *
 * A box is anchored while each of its edges is within the skin of its anchor, once the move that the boxes have in
 * common is taken away. So two anchored boxes that were more than two skins apart cannot meet. A box that strays
 * further, leaves the group or gets other rules is released for good. */
#ifndef BP_WORLD_ANCHORS_H
#define BP_WORLD_ANCHORS_H

#include "base/gaps.h"
#include "sweep/source.h"
#include "tree/state.h"
#include "world/contents.h"

typedef struct bp_anchors {
    bp_buffer slots, boxes; /* of each box that was anchored */
    uint32_t count, anchored_count;
    bp_buffer flags; /* a byte for each slot: whether it is anchored */
    bp_state awake;  /* BP_AWAKE if a box must be so to stay, or 0 */

    double skin;
    double scale;         /* from lengths to the floats that measure them */
    double search_margin; /* that finds every two anchors within two skins of each other */
    uint32_t still_axes;  /* a bit for each on which a box may not move at all */
    bp_edge_format format;

    bp_double_box offsets[2]; /* by moment: the least and the greatest of any edge from its anchor */

    bp_tree tree; /* of the anchors, by their number; empty until it is asked for */
    uint32_t mapping_edition;
} bp_anchors;

/* In skins. */
typedef struct bp_strain {
    float step, total; /* by how much a gap can have changed: since the last update, and since the anchoring */
    float usual;       /* how far most boxes have strayed; infinite if the anchors are too far behind to measure by */
} bp_strain;

static inline bool bp_is_anchored(const bp_anchors *anchors, uint32_t slot) {
    return slot < anchors->flags.bytes && ((const uint8_t *)anchors->flags.data)[slot];
}

static inline bp_members bp_anchors_slots(const bp_anchors *anchors) {
    return (bp_members){anchors->slots.data, anchors->count};
}

/* Anchors those of the members that can be, where they were at the last update. The margin must be the same now.
 * Returns false, with none anchored, without memory or for a skin that their number type cannot measure. */
bool bp_anchors_drop(bp_anchors *anchors, const bp_contents *contents, bp_members members, bp_state awake, double skin,
                     uint32_t still_axes);

/* Call in every update. Releases the boxes that cannot stay, and measures the moves of the rest. */
bp_strain bp_anchors_follow(bp_anchors *anchors, const bp_slots *slots, const bp_context *context);

/* Builds the tree unless it is there. Returns false without memory. */
bool bp_anchors_ready_tree(bp_anchors *anchors, const bp_slots *slots, const bp_mapping *mapping, uint32_t edition);

/* What the entry of an anchored box overlaps, if at that moment the box pairs with this one. */
bp_aabb bp_anchors_reach(const bp_anchors *anchors, const bp_mapping *mapping, bp_moment moment, bp_double_box box);

void bp_anchors_release_all(bp_anchors *anchors);
void bp_anchors_free(bp_anchors *anchors, bp_heap *heap);

#endif
