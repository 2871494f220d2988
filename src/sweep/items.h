/* The fallback's boxes, and summaries that rule out whole groups of them at once. */
#ifndef BP_SWEEP_ITEMS_H
#define BP_SWEEP_ITEMS_H

#include "sweep/output.h"

typedef struct bp_item {
    bp_aabb box; /* the effective one, its axes in any order */
    uint32_t id;
    uint32_t conflicts; /* as in bp_cell */
} bp_item;

/* Every function may reorder the items that it is given. */
typedef struct bp_items {
    bp_item *data;
    size_t count;
} bp_items;

/* Moves `item` to the end of `front` if it belongs there. Called on each item in turn, this partitions an array. */
static inline void bp_items_take_if(bp_items *front, bp_item *item, bool belongs) {
    const bp_item held = *item;
    *item = front->data[front->count];
    front->data[front->count] = held;
    front->count += belongs;
}

/* What is left of `all` after its front. */
static inline bp_items bp_items_after(bp_items all, bp_items front) {
    return (bp_items){all.data + front.count, all.count - front.count};
}

/* Those of the items that the bounds, conflicts and filters of `others`, taken together, do not rule out. */
bp_items bp_items_cull(const bp_job *job, bp_items items, bp_items others);

/* Whether, by a sample, conflicts and filters rule out most pairs of an item from each side. */
bool bp_items_mostly_reject(const bp_job *job, bp_items first, bp_items second);

/* Splits one side by a bit of its conflicts or filters that matters to the other, and returns that side's front.
 * Returns no items if there is no such bit. */
bp_items bp_items_split_a_side(const bp_job *job, const bp_items sides[2], size_t *side);

/* Reports the pairs of an item from each side that conflicts and filters allow, given that all of them overlap. Takes
 * time near-linear in the items and in those pairs. */
void bp_items_join(bp_outbox *outbox, bp_items first, bp_items second);

#endif
