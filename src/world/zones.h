/* Sparing awake boxes their probes.
 *
 * A box that moves steadily among resting ones has an event with them only now and then. So its probe also covers the
 * path ahead, and leaves a zone: limits for each edge, within which no resting box starts or stops overlapping it.
 * While the box stays within them it needs no probe. A box that comes to rest, or is edited there, ends the zones that
 * it cuts. Where zones end too soon to pay, they are given up for a while. They steer costs, never results. */
#ifndef BP_WORLD_ZONES_H
#define BP_WORLD_ZONES_H

#include "sweep/search.h"
#include "sweep/sweep_data.h"
#include "world/contents.h"
#include "world/policy.h"

/* A zone is two stored boxes. Its box lies within the outer one, and the inner one, which may be inverted, lies within
 * its box. */
enum { BP_OUTER, BP_INNER, BP_ZONE_BOXES };

BP_INLINE void *bp_zone_at(void *limits, size_t place, bool doubles) {
    return bp_stored_box_at(limits, place * BP_ZONE_BOXES, doubles);
}

/* These bits are NaN in either type. */
static inline void bp_zone_end(void *zone) { memset(zone, 0xFF, sizeof(double)); }

typedef struct bp_zones {
    bp_buffer limits, slots; /* for each box of the awake list, as that was when they were last used */
    uint32_t count;
    uint32_t arrivals[BP_TABLE_MAX]; /* slots that have come into the resting tree since then */
    uint32_t arrival_count;
    bp_stored_box overflow; /* around those that did not fit */
    bp_buffer lists;        /* of the latest bp_probe_list */
    bp_zone_counts latest;
    bp_zone_record record;
} bp_zones;

/* The boxes that need a probe. The first `zoned` of them are to leave a zone, at places[i] of `limits`. */
typedef struct bp_probe_list {
    const uint32_t *slots, *places;
    uint32_t count, zoned;
    void *limits;
} bp_probe_list;

/* Lists the edited boxes but those that their zones spare. Returns false without memory. */
bool bp_zones_list_probes(bp_zones *zones, const bp_contents *contents, const bp_search *search,
                          const bp_mapping *mapping, bp_members resting_edits, bp_probe_list *list);

static inline bool bp_zones_are_paused(const bp_zones *zones) { return zones->record.pause.left > 0; }

/* Call for boxes that are, or are about to be, in the resting tree, where the zones have not seen them. Those that are
 * not live are passed over. */
void bp_zones_note_arrivals(bp_zones *zones, const bp_contents *contents, const uint32_t *list, size_t count);

/* Call after the probes and the changes of sleep, with how many boxes the tree gave to judge. */
void bp_zones_finish_update(bp_zones *zones, const bp_contents *contents, uint64_t judged);

static inline void bp_zones_forget(bp_zones *zones) { zones->count = zones->arrival_count = 0; }
void bp_zones_free(bp_zones *zones, bp_heap *heap);

/* Widens `outer` and narrows `inner`, which hold a box at both moments, as far as is worth asking for if it goes on as
 * it came. */
BP_INLINE void bp_zone_ahead(uint32_t slot, bp_any_box then, bp_any_box now, bp_any_box *outer, bp_any_box *inner,
                             bool doubles) {
    const bp_any_box ahead = bp_any_extrapolated(then, now, bp_zone_steps_ahead(slot), doubles);
    const bp_any_box behind = bp_any_extrapolated(then, now, -(float)BP_ZONE_STEPS_BACK, doubles);
    *outer = bp_any_union(ahead, bp_any_union(behind, *outer, doubles), doubles);
    *inner = bp_any_shared(ahead, bp_any_shared(behind, *inner, doubles), doubles);
}

void bp_zone_keep_apart(void *zone, const bp_double_box *box, const bp_double_box *partner, bool doubles);

/* Narrows a zone so that a resting box overlaps everything in it, or nothing, as it does the present box. */
BP_INLINE void bp_zone_avoid(void *zone, bp_any_box box, bp_any_box partner, bool overlaps, bool doubles) {
    void *inner = bp_stored_box_at(zone, BP_INNER, doubles);
    if (overlaps) {
        bp_any_store(inner, bp_any_union(bp_any_load(inner, doubles), bp_any_inverted(partner, doubles), doubles),
                     doubles);
    } else if (bp_any_overlap(bp_any_load(zone, doubles), partner, doubles)) {
        const bp_double_box boxes[2] = {bp_any_in_double(box, doubles), bp_any_in_double(partner, doubles)};
        bp_zone_keep_apart(zone, &boxes[0], &boxes[1], doubles);
    }
}

#endif
