#include "world/zones.h"

#include "kernels/kernel.h"
#include "world/counters.h"

enum { FETCH_AHEAD = 32, WORD = 64 };

void bp_zones_free(bp_zones *zones, bp_heap *heap) {
    bp_buffer_free(heap, &zones->limits);
    bp_buffer_free(heap, &zones->slots);
    bp_buffer_free(heap, &zones->lists);
    bp_zones_forget(zones);
}

/* ---- Making a zone ---- */

static double at_least(double value, double least) { return value > least ? value : least; }

/* Of the faces that part the two boxes, it takes the one that leaves the box the greatest share of its room. */
void bp_zone_keep_apart(void *zone, const bp_double_box *box, const bp_double_box *partner, bool doubles) {
    const bp_double_box outer = bp_stored_box_in_double(zone, doubles);
    double shares[2 * BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double below = (box->min[axis] - partner->max[axis]) / (box->min[axis] - outer.min[axis]);
        const double above = (partner->min[axis] - box->max[axis]) / (outer.max[axis] - box->max[axis]);
        shares[axis] = partner->max[axis] < box->min[axis] ? at_least(below, 0) : -1;
        shares[BP_AXES + axis] = partner->min[axis] > box->max[axis] ? at_least(above, 0) : -1;
    }
    int face = 0;
    for (int other = 1; other < 2 * BP_AXES; other++) face = shares[other] > shares[face] ? other : face;
    BP_ASSERT(shares[face] >= 0);
    const int axis = face % BP_AXES;
    const double edge = face < BP_AXES ? partner->max[axis] : partner->min[axis];
    const double clearance =
        doubles ? fabs(edge) * (2 * DBL_EPSILON) + DBL_MIN : fabs(edge) * (2 * FLT_EPSILON) + FLT_MIN;
    const double limit =
        face < BP_AXES ? -at_least(-edge - clearance, -box->min[axis]) : at_least(edge - clearance, box->max[axis]);
    if (doubles)
        ((double *)zone)[face] = limit;
    else
        ((float *)zone)[face] = (float)limit;
}

/* ---- Arrivals ---- */

BP_INLINE void widen_overflow(bp_zones *zones, const bp_contents *contents, const uint32_t *list, size_t count,
                              bool doubles) {
    const bp_snapshot now = bp_snapshot_at(contents, BP_NOW);
    const bp_state *states = bp_states(contents->slots);
    bp_any_box overflow = zones->arrival_count == BP_TABLE_MAX ? bp_snapshot_box(now, *list, doubles)
                                                               : bp_any_load(&zones->overflow, doubles);
    for (size_t i = 0; i < count; i++)
        if (states[list[i]] & BP_LIVE)
            overflow = bp_any_union(overflow, bp_snapshot_box(now, list[i], doubles), doubles);
    bp_any_store(&zones->overflow, overflow, doubles);
    zones->arrival_count = BP_TABLE_MAX + 1;
}

void bp_zones_note_arrivals(bp_zones *zones, const bp_contents *contents, const uint32_t *list, size_t count) {
    for (size_t i = 0; zones->count > 0 && i < count; i++) {
        if (!(bp_states(contents->slots)[list[i]] & BP_LIVE)) continue;
        if (zones->arrival_count < BP_TABLE_MAX) {
            zones->arrivals[zones->arrival_count++] = list[i];
            continue;
        }
        if (contents->slots->holds_doubles)
            widen_overflow(zones, contents, list + i, count - i, true);
        else
            widen_overflow(zones, contents, list + i, count - i, false);
        return;
    }
}

/* Each arrival is where the last update left it, or is edited and will arrive again. */
BP_INLINE void end_zones_that_are_cut(bp_zones *zones, const bp_contents *contents, const bp_kernel *kernel,
                                      const bp_mapping *mapping, bool doubles) {
    const bp_snapshot then = bp_snapshot_at(contents, BP_THEN);
    const bool has_overflow = zones->arrival_count > BP_TABLE_MAX;
    const bp_any_box overflow = bp_any_load(&zones->overflow, doubles);
    bp_any_box bounds = has_overflow ? overflow : bp_snapshot_box(then, zones->arrivals[0], doubles);
    bp_box_table table;
    table.count = 0;
    for (uint32_t i = 0; i < zones->arrival_count - has_overflow; i++) {
        const bp_any_box box = bp_snapshot_box(then, zones->arrivals[i], doubles);
        const bp_aabb image = bp_outer_image(mapping, box, doubles);
        bp_box_table_add(&table, &image);
        bounds = bp_any_union(box, bounds, doubles);
    }
    for (uint32_t i = 0; i < zones->count; i++) {
        void *zone = bp_zone_at(zones->limits.data, i, doubles);
        const bp_any_box outer = bp_any_load(zone, doubles);
        if (!bp_any_overlap(outer, bounds, doubles)) continue;
        if (has_overflow && bp_any_overlap(outer, overflow, doubles)) {
            bp_zone_end(zone);
            continue;
        }
        const bp_aabb image = bp_outer_image(mapping, outer, doubles);
        const bp_any_box inner = bp_any_load(bp_stored_box_at(zone, BP_INNER, doubles), doubles);
        for (uint64_t near = kernel->overlapping(&table, 0, &image); near; near &= near - 1)
            if (!bp_any_overlap(inner, bp_snapshot_box(then, zones->arrivals[bp_lowest_bit(near)], doubles), doubles))
                bp_zone_end(zone);
    }
    zones->arrival_count = 0;
}

/* ---- Using the zones ---- */

/* Gives the zones the order of the awake list, which only loses slots, and gains them at its end. */
BP_INLINE void follow_awake_list(bp_zones *zones, const bp_slots *slots, bool doubles) {
    const size_t size = BP_ZONE_BOXES * bp_stored_box_size(doubles);
    char *limits = zones->limits.data;
    uint32_t *owners = zones->slots.data;
    const uint32_t *awake = bp_awake(slots);
    const uint32_t awake_count = slots->awake_count;
    size_t place = 0;
    for (size_t old = 0, count = zones->count; old < count && place < awake_count; old++) {
        if (owners[old] != awake[place]) continue;
        if (old != place) memcpy(limits + place * size, limits + old * size, size);
        place++;
    }
    memset(limits + place * size, 0xFF, (awake_count - place) * size); /* ended */
    memcpy(owners, awake, awake_count * sizeof *awake);
    zones->count = awake_count;
}

/* Lists the edited boxes that are not within their zones, and returns their number. */
BP_INLINE uint32_t list_strays(const bp_zones *zones, const bp_contents *contents, uint32_t *strays, uint32_t *places,
                               bool doubles) {
    const bp_state *states = bp_states(contents->slots);
    const uint32_t *awake = bp_awake(contents->slots);
    const bp_snapshot now = bp_snapshot_at(contents, BP_NOW);
    void *limits = zones->limits.data;
    const uint32_t zone_count = zones->count;
    size_t count = 0;
    for (uint32_t first = 0; first < zone_count; first += WORD) {
        uint64_t strayed = 0;
        for (uint32_t i = first, end = bp_min_u32(first + WORD, zone_count); i < end; i++) {
            bp_snapshot_prefetch(now, awake[bp_min_u32(i + FETCH_AHEAD, zone_count - 1)], doubles);
            const bp_state state = states[awake[i]];
            const bp_any_box box = bp_snapshot_box(now, awake[i], doubles);
            void *zone = bp_zone_at(limits, i, doubles);
            const bool is_inside = bp_any_contains(bp_any_load(zone, doubles), box, doubles);
            const bool holds_inner =
                bp_any_contains(box, bp_any_load(bp_stored_box_at(zone, BP_INNER, doubles), doubles), doubles);
            strayed |= (uint64_t)(((state & BP_EDITED) != 0) & !(is_inside & holds_inner & bp_is_lasting(state)))
                       << (i - first);
        }
        for (; strayed; strayed &= strayed - 1, count++) {
            const uint32_t place = places[count] = first + bp_lowest_bit(strayed);
            strays[count] = awake[place];
        }
    }
    return (uint32_t)count;
}

BP_INLINE uint32_t review_zones(bp_zones *zones, const bp_contents *contents, const bp_kernel *kernel,
                                const bp_mapping *mapping, uint32_t *strays, uint32_t *places, bool doubles) {
    follow_awake_list(zones, contents->slots, doubles);
    if (zones->arrival_count > 0) end_zones_that_are_cut(zones, contents, kernel, mapping, doubles);
    return list_strays(zones, contents, strays, places, doubles);
}

bool bp_zones_list_probes(bp_zones *zones, const bp_contents *contents, const bp_search *search,
                          const bp_mapping *mapping, bp_members resting_edits, bp_probe_list *list) {
    const bp_slots *slots = contents->slots;
    *list = (bp_probe_list){.slots = bp_edited(slots), .count = slots->edited_count};
    if (bp_zones_are_paused(zones) || slots->awake_count == 0) {
        bp_zones_forget(zones);
        return true;
    }
    const size_t room = (size_t)slots->edited_count + 1;
    const size_t zone_size = BP_ZONE_BOXES * bp_stored_box_size(slots->holds_doubles);
    if (!bp_buffer_reserve(slots->heap, &zones->limits, slots->awake_count, zone_size, zones->count) ||
        !bp_buffer_reserve(slots->heap, &zones->slots, slots->awake_count, sizeof(uint32_t), zones->count) ||
        !bp_buffer_reserve(slots->heap, &zones->lists, room, 2 * sizeof(uint32_t), 0))
        return false;
    const bool had_zones = zones->count > 0;
    const bp_kernel *kernel = bp_search_kernel_for(search, slots->awake_count);
    uint32_t *strays = zones->lists.data;
    uint32_t *places = strays + room;
    const uint32_t zoned = slots->holds_doubles ? review_zones(zones, contents, kernel, mapping, strays, places, true)
                                                : review_zones(zones, contents, kernel, mapping, strays, places, false);
    const uint32_t resting = resting_edits.count;
    if (resting > 0) memcpy(strays + zoned, resting_edits.ids, resting * sizeof *strays);
    BP_COUNT(bp_world_counts.probes_spared, slots->edited_count - zoned - resting);
    zones->latest = (bp_zone_counts){zones->count, zoned, resting, had_zones ? slots->edited_count - resting : 0, 0};
    *list = (bp_probe_list){strays, places, zoned + resting, zoned, zones->limits.data};
    return true;
}

void bp_zones_finish_update(bp_zones *zones, const bp_contents *contents, uint64_t judged) {
    bp_pause_count_update(&zones->record.pause);
    if (zones->count == 0) return;
    const uint32_t *resting = (const uint32_t *)zones->lists.data + zones->latest.remade;
    bp_zones_note_arrivals(zones, contents, resting, (size_t)zones->latest.other_probes);
    zones->latest.judged = judged;
    bp_weigh_zones(&zones->record, &zones->latest);
    if (bp_zones_are_paused(zones)) bp_zones_forget(zones);
}
