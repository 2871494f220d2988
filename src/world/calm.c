#include "world/calm.h"

#include "world/counters.h"
#include "world/pairing.h"

enum {
    FETCH_AHEAD = 32,
    MOST_JUDGED_PER_PROBE = 6, /* among more resting faces than this, a zone is too narrow to last */
    COST_OF_A_PROBE = 8,
    COST_OF_A_LONG_PROBE = 12,
    COST_OF_NARROWING = 4, /* a zone, by one resting box */
    MOST_FAILURES = 3,     /* more updates in which zones cost more than plain probes, than in which they cost less */
    LEAST_PAUSE = 16,
    MOST_PAUSE = 1024
};

void bp_calm_free(bp_calm *calm, bp_heap *heap) {
    bp_buffer_free(heap, &calm->zones);
    bp_buffer_free(heap, &calm->lists);
    bp_calm_forget(calm);
}

/* ---- Making a zone ---- */

/* Of the faces that part the two boxes, the one that leaves the box the greatest share of its room. */
static void keep_apart(bp_aabb *outer, const bp_aabb *box, const bp_aabb *partner) {
    float shares[2 * BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        const float below = (box->min[axis] - partner->max[axis]) / (box->min[axis] - outer->min[axis]);
        const float above = (partner->min[axis] - box->max[axis]) / (outer->max[axis] - box->max[axis]);
        shares[axis] = partner->max[axis] < box->min[axis] ? bp_max_float(below, 0) : -1;
        shares[BP_AXES + axis] = partner->min[axis] > box->max[axis] ? bp_max_float(above, 0) : -1;
    }
    int face = 0;
    for (int other = 1; other < 2 * BP_AXES; other++) face = shares[other] > shares[face] ? other : face;
    BP_ASSERT(shares[face] >= 0);
    const int axis = face % BP_AXES;
    const float edge = face < BP_AXES ? partner->max[axis] : partner->min[axis];
    const float clearance = fabsf(edge) * 2 * FLT_EPSILON + FLT_MIN;
    if (face < BP_AXES)
        outer->min[axis] = bp_min_float(edge + clearance, box->min[axis]);
    else
        outer->max[axis] = bp_max_float(edge - clearance, box->max[axis]);
}

void bp_zone_avoid(bp_zone *zone, bp_wide_box box, bp_wide_box partner) {
    if (!bp_wide_apart(box, partner)) {
        zone->inner = bp_wide_narrow(bp_wide_union(bp_wide_load(&zone->inner), bp_wide_inverted(partner)));
    } else if (!bp_wide_apart(bp_wide_load(&zone->outer), partner)) {
        const bp_aabb present = bp_wide_narrow(box);
        const bp_aabb other = bp_wide_narrow(partner);
        keep_apart(&zone->outer, &present, &other);
    }
}

/* ---- Using the zones ---- */

void bp_calm_note_arrival(bp_world *world, uint32_t slot) {
    bp_calm *calm = &world->calm;
    if (calm->zone_count == 0) return;
    const bp_wide_box box = bp_pairing_box(world, slot, BP_NOW);
    const bp_aabb narrow = bp_wide_narrow(box);
    if (calm->arrivals.count < BP_TABLE_MAX) {
        bp_box_table_add(&calm->arrivals, &narrow);
        calm->overflow = narrow;
    } else {
        calm->overflow = bp_wide_narrow(bp_wide_union(bp_wide_load(&calm->overflow), box));
    }
}

/* Gives the zones the order of the awake list, which only loses slots, and gains them at its end. */
static void follow_awake_list(bp_calm *calm, const bp_slots *slots) {
    bp_zone *zones = calm->zones.data;
    const uint32_t *awake = bp_awake(slots);
    uint32_t place = 0;
    for (uint32_t old = 0; old < calm->zone_count && place < slots->awake_count; old++) {
        if (zones[old].slot != awake[place]) continue;
        if (old != place) zones[place] = zones[old];
        place++;
    }
    for (; place < slots->awake_count; place++) {
        zones[place] = (bp_zone){.slot = awake[place]};
        bp_zone_end(&zones[place]);
    }
    calm->zone_count = slots->awake_count;
}

static bp_aabb bounds_of_arrivals(const bp_calm *calm) {
    bp_aabb bounds = calm->overflow;
    for (int axis = 0; axis < BP_AXES; axis++) {
        for (uint32_t i = 0; i < calm->arrivals.count; i++) {
            bounds.min[axis] = bp_min_float(bounds.min[axis], calm->arrivals.lows[axis][i]);
            bounds.max[axis] = bp_max_float(bounds.max[axis], calm->arrivals.highs[axis][i]);
        }
    }
    return bounds;
}

static void end_zones_that_are_cut(bp_calm *calm, const bp_kernel *kernel) {
    bp_zone *zones = calm->zones.data;
    const bool has_overflow = calm->arrivals.count == BP_TABLE_MAX;
    const bp_aabb bounds = bounds_of_arrivals(calm);
    for (uint32_t i = 0; i < calm->zone_count; i++) {
        const bp_wide_box outer = bp_wide_load(&zones[i].outer);
        if (bp_wide_apart(outer, bp_wide_load(&bounds))) continue;
        if (has_overflow && !bp_wide_apart(outer, bp_wide_load(&calm->overflow))) bp_zone_end(&zones[i]);
        const uint64_t near = kernel->overlapping(&calm->arrivals, 0, &zones[i].outer);
        if (near && (near & ~kernel->overlapping(&calm->arrivals, 0, &zones[i].inner))) bp_zone_end(&zones[i]);
    }
    calm->arrivals.count = 0;
}

/* Lists the edited boxes that are not within their zones, and returns their number. */
static uint32_t list_strays(const bp_world *world, uint32_t *strays, uint32_t *places) {
    const bp_slots *slots = &world->slots;
    const bp_zone *zones = world->calm.zones.data;
    const bp_state *states = bp_states(slots);
    const uint32_t *awake = bp_awake(slots);
    const bp_aabb *boxes = bp_boxes(slots, BP_NOW);
    const float margin = (float)world->padding.margins[BP_NOW];
    const uint32_t zone_count = world->calm.zone_count;
    size_t count = 0;
    for (uint32_t i = 0; i < zone_count; i++) {
        bp_prefetch_box(&boxes[awake[bp_min_u32(i + FETCH_AHEAD, zone_count - 1)]]);
        const uint32_t slot = awake[i];
        const bp_wide_box box = bp_wide_grown(bp_wide_load(&boxes[slot]), margin);
        const bool is_inside = bp_wide_contains(bp_wide_load(&zones[i].outer), box);
        const bool holds_inner = bp_wide_contains(box, bp_wide_load(&zones[i].inner));
        const bool is_same_box = (states[slot] & (BP_LIVE | BP_EXISTED | BP_NEW_RULES)) == (BP_LIVE | BP_EXISTED);
        strays[count] = slot;
        places[count] = i;
        count += ((states[slot] & BP_EDITED) != 0) & !(is_inside & holds_inner & is_same_box);
    }
    return (uint32_t)count;
}

static void take_pause(bp_calm *calm) {
    calm->pause_left = calm->next_pause = bp_min_u32(bp_max_u32(2 * calm->next_pause, LEAST_PAUSE), MOST_PAUSE);
    calm->failures = 0;
    bp_calm_forget(calm);
}

bool bp_calm_list_probes(bp_world *world, bp_members resting_edits, bp_probe_list *list) {
    const bp_slots *slots = &world->slots;
    bp_calm *calm = &world->calm;
    *list = (bp_probe_list){.slots = bp_edited(slots), .count = slots->edited_count};
    calm->zoned = 0;
    if (calm->pause_left > 0 || slots->awake_count == 0 || world->index.layers[BP_RESTING].tree.box_count == 0) {
        bp_calm_forget(calm);
        return true;
    }
    const size_t room = (size_t)slots->edited_count + 1;
    if (!bp_buffer_reserve(slots->heap, &calm->zones, slots->awake_count, sizeof(bp_zone), calm->zone_count) ||
        !bp_buffer_reserve(slots->heap, &calm->lists, room, 2 * sizeof(uint32_t), 0))
        return false;
    const bool had_zones = calm->zone_count > 0;
    follow_awake_list(calm, slots);
    if (calm->arrivals.count > 0)
        end_zones_that_are_cut(calm, bp_search_kernel_for(&world->search, slots->awake_count));

    uint32_t *strays = calm->lists.data;
    uint32_t *places = strays + room;
    const uint32_t zoned = list_strays(world, strays, places);
    const uint32_t resting = resting_edits.count;
    if (resting > 0) memcpy(strays + zoned, resting_edits.ids, resting * sizeof *strays);
    BP_COUNT(bp_world_counts.probes_spared, slots->edited_count - zoned - resting);
    calm->could_spare = had_zones ? slots->edited_count - resting : 0;
    calm->zoned = zoned;
    calm->resting_edits = resting;
    *list = (bp_probe_list){strays, places, zoned + resting, zoned, calm->zones.data};
    return true;
}

static void weigh_zones(bp_calm *calm, uint64_t judged) {
    const uint64_t probes = (uint64_t)calm->zoned + calm->resting_edits;
    const uint64_t judged_for_zones = probes > 0 ? judged * calm->zoned / probes : 0;
    const uint64_t cost = (uint64_t)calm->zoned * COST_OF_A_LONG_PROBE + judged_for_zones * COST_OF_NARROWING;
    if (calm->could_spare > 0) {
        const bool paid = cost <= (uint64_t)calm->could_spare * COST_OF_A_PROBE;
        calm->failures = paid ? calm->failures - (calm->failures > 0) : calm->failures + 1;
        calm->next_pause -= paid && calm->next_pause > 0;
    }
    if (calm->failures >= MOST_FAILURES ||
        judged > ((uint64_t)calm->zone_count + calm->resting_edits) * MOST_JUDGED_PER_PROBE)
        take_pause(calm);
}

void bp_calm_finish_update(bp_world *world, uint64_t judged) {
    bp_calm *calm = &world->calm;
    calm->pause_left -= calm->pause_left > 0;
    if (calm->zone_count == 0) return;
    const uint32_t *resting = (const uint32_t *)calm->lists.data + calm->zoned;
    const bp_state *states = bp_states(&world->slots);
    uint32_t i = 0;
    for (; i < calm->resting_edits && calm->arrivals.count < BP_TABLE_MAX; i++)
        if (states[resting[i]] & BP_LIVE) bp_calm_note_arrival(world, resting[i]);
    bp_wide_box overflow = bp_wide_load(&calm->overflow);
    for (; i < calm->resting_edits; i++)
        if (states[resting[i]] & BP_LIVE) overflow = bp_wide_union(overflow, bp_pairing_box(world, resting[i], BP_NOW));
    calm->overflow = bp_wide_narrow(overflow);
    weigh_zones(calm, judged);
}
