/* Sparing awake boxes their probes.
 *
 * A box that moves steadily among resting ones has an event with them only now and then. So its probe also covers the
 * path ahead, and leaves a zone: limits for each edge, within which no resting box starts or stops overlapping it.
 * While the box stays within them it needs no probe. A box that comes to rest, or is edited there, ends the zones that
 * it cuts. Where zones end too soon to pay, they are given up for a while. They steer costs, never results. */
#ifndef BP_WORLD_CALM_H
#define BP_WORLD_CALM_H

#include "world/state.h"

/* The box lies within `outer`, and `inner`, which may be inverted, lies within the box. NaN for no zone. */
typedef struct bp_zone {
    bp_aabb outer, inner;
    uint32_t slot;
} bp_zone;

static inline void bp_zone_end(bp_zone *zone) { zone->outer.min[0] = NAN; }

/* The edited boxes that need a probe. The first `zoned` of them are to leave a zone, at zones[places[i]]. */
typedef struct bp_probe_list {
    const uint32_t *slots, *places;
    uint32_t count, zoned;
    bp_zone *zones;
} bp_probe_list;

/* Returns false without memory. */
bool bp_calm_list_probes(bp_world *world, bp_members resting_edits, bp_probe_list *list);

static inline bool bp_calm_is_paused(const bp_calm *calm) { return calm->pause_left > 0; }

/* Call for a live box that is, or is about to be, in the resting tree, where the zones have not seen it. */
void bp_calm_note_arrival(bp_world *world, uint32_t slot);

/* Call after the probes and the changes of sleep, with how many boxes the tree gave to judge. */
void bp_calm_finish_update(bp_world *world, uint64_t judged);

static inline void bp_calm_forget(bp_calm *calm) { calm->zone_count = calm->arrivals.count = 0; }
void bp_calm_free(bp_calm *calm, bp_heap *heap);

/* The widest zone that is worth asking for, if the box goes on as it came. It holds the box at both moments. */
BP_INLINE void bp_zone_ahead(uint32_t slot, const bp_wide_box boxes[2], bp_wide_box *outer, bp_wide_box *inner) {
    enum {
        LEAST_STEPS = 10,
        STEP_CHOICES = 16 /* so that zones made together do not all end together */,
        STEPS_BACK = 2
    };
    const bp_wide_box back = bp_wide_less(boxes[BP_THEN], boxes[BP_NOW]);
    const bp_wide_box ahead =
        bp_wide_less(boxes[BP_NOW], bp_wide_times(back, (float)(LEAST_STEPS + slot % STEP_CHOICES)));
    const bp_wide_box behind = bp_wide_less(boxes[BP_NOW], bp_wide_times(back, -(float)STEPS_BACK));
    /* An infinite edge gives NaN, which these pass over in their first operand. */
    *outer = bp_wide_union(ahead, bp_wide_union(behind, bp_wide_union(boxes[BP_THEN], boxes[BP_NOW])));
    *inner = bp_wide_shared(ahead, bp_wide_shared(behind, bp_wide_shared(boxes[BP_THEN], boxes[BP_NOW])));
}

/* Narrows a zone so that a resting box overlaps everything in it, or nothing, as it does the present box. */
void bp_zone_avoid(bp_zone *zone, bp_wide_box box, bp_wide_box partner);

#endif
