#include "world/slots.h"

#include "world/counters.h"
#include "world/free_slots.h"

#ifdef BP_CHECKED
bp_world_counters bp_world_counts;
#endif

enum { FETCH_AHEAD = 32, STATES_AT_ONCE = 32 };

#define BOXES_PER_TASK BP_SHRINKABLE(8192U, 8U)

static bp_state *states_of(const bp_slots *slots) { return slots->states.data; }

BP_INLINE void erase_box(const bp_slots *slots, const bp_buffer *boxes, uint32_t slot) {
    static const bp_double_box no_doubles = {{NAN, NAN, NAN}, {NAN, NAN, NAN}};
    static const bp_aabb no_floats = {{NAN, NAN, NAN}, {NAN, NAN, NAN}};
    const bool doubles = slots->holds_doubles;
    bp_stored_box_copy(bp_stored_box_at(boxes->data, slot, doubles), doubles ? (const void *)&no_doubles : &no_floats,
                       doubles);
}

/* ---- Lists ---- */

static bool four_match(const bp_state *states, uint32_t wanted, uint32_t unwanted) {
    const uint64_t every_state = 0x0001000100010001U;
    uint64_t four;
    memcpy(&four, states, sizeof four);
    return (four & (wanted | unwanted) * every_state) == wanted * every_state;
}

uint32_t bp_slots_list_range(const bp_slots *slots, uint32_t first, uint32_t end, uint32_t wanted, uint32_t unwanted,
                             uint32_t *out) {
    BP_COUNT(bp_world_counts.slots_scanned, end - first);
    const bp_state *states = bp_states(slots);
    uint32_t leading = 0;
    while (end - first - leading >= 4 && four_match(states + first + leading, wanted, unwanted)) leading += 4;
    for (uint32_t i = 0; i < leading; i++) out[i] = first + i;
    /* Each slot is written before it is judged, so end on one that has a place. */
    while (end > first + leading && (states[end - 1] & (wanted | unwanted)) != wanted) end--;
    size_t count = leading;
    for (uint32_t slot = first + leading; slot < end; slot++) {
        out[count] = slot;
        count += (states[slot] & (wanted | unwanted)) == wanted;
    }
    return (uint32_t)count;
}

uint32_t bp_slots_list(const bp_slots *slots, uint32_t wanted, uint32_t unwanted, uint32_t *out) {
    return bp_slots_list_range(slots, 0, slots->count, wanted, unwanted, out);
}

uint32_t bp_slots_next(const bp_slots *slots, uint32_t first, uint32_t end, uint32_t wanted, uint32_t unwanted) {
    const bp_state *states = bp_states(slots);
    for (; end - first >= STATES_AT_ONCE; first += STATES_AT_ONCE) {
        bp_state matches = 0;
        for (size_t i = 0; i < STATES_AT_ONCE; i++)
            matches |= (bp_state)(states[first + i] & (wanted | unwanted)) == (bp_state)wanted;
        if (matches) break;
    }
    while (first < end && (states[first] & (wanted | unwanted)) != wanted) first++;
    return first;
}

uint32_t bp_slots_pick(const bp_slots *slots, const uint32_t *list, uint32_t count, uint32_t wanted, uint32_t unwanted,
                       uint32_t *out) {
    BP_COUNT(bp_world_counts.slots_scanned, count);
    const bp_state *states = bp_states(slots);
    size_t picked = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = out[picked] = list[i];
        picked += (states[slot] & (wanted | unwanted)) == wanted;
    }
    return (uint32_t)picked;
}

void bp_slots_name_pairs(const bp_slots *slots, const bp_pair *pairs, size_t count, bp_pair *out) {
    const uint32_t *ids = bp_ids(slots);
    if (slots->renamed)
        for (size_t i = 0; i < count; i++) out[i] = bp_ordered_pair(ids[pairs[i].a], ids[pairs[i].b]);
    else
        for (size_t i = 0; i < count; i++) out[i] = bp_ordered_pair(pairs[i].a, pairs[i].b);
}

/* ---- Edits ---- */

typedef struct copying {
    const bp_slots *slots;
    uint32_t tasks;
} copying;

static void BP_CALL copy_old_boxes_task(void *context, uint32_t task) {
    const copying *job = context;
    const bp_range share = bp_task_range(job->slots->count, job->tasks, task);
    if (share.begin == share.end) return;
    const bool doubles = job->slots->holds_doubles;
    memcpy(bp_stored_box_at(job->slots->old_boxes.data, share.begin, doubles),
           bp_stored_box_at(job->slots->boxes.data, share.begin, doubles),
           (share.end - share.begin) * bp_stored_box_size(doubles));
}

void bp_slots_copy_old_boxes(bp_slots *slots, const bp_context *context) {
    BP_COUNT(bp_world_counts.slots_scanned, slots->count);
    slots->old_boxes_implied = false;
    copying job = {slots, bp_task_count(context, slots->count, BOXES_PER_TASK)};
    bp_run_tasks(context, copy_old_boxes_task, &job, job.tasks);
}

static uint32_t take_slot_for(bp_slots *slots, uint32_t id) {
    uint32_t slot = slots->count;
    if (slots->free_count > 0) {
        slot = id < slots->count && bp_slot_is_free(slots, id) ? id : slots->first_free;
        bp_take_free_slot(slots, slot);
    } else {
        BP_ASSERT(slots->count < slots->capacity);
        states_of(slots)[slots->count++] = 0;
    }
    erase_box(slots, &slots->old_boxes, slot);
    slots->new_count++;
    return slot;
}

uint32_t bp_slots_add(bp_slots *slots, uint32_t id, const void *box, const bp_filter *filter) {
    BP_ASSERT(!slots->old_boxes_implied);
    const bool revives = bp_slots_would_revive(slots, id);
    const uint32_t slot = revives ? id : take_slot_for(slots, id);
    slots->live_count++;
    ((uint32_t *)slots->live_ids.data)[slot] = ((uint32_t *)slots->ids.data)[slot] = id;
    if (id != slot) {
        bp_id_table_insert(&slots->table, bp_live_ids(slots), slot);
        slots->renamed = true;
        slots->renamings++;
    }
    const bool doubles = slots->holds_doubles;
    bp_stored_box_copy(bp_stored_box_at(slots->boxes.data, slot, doubles), box, doubles);
    if (bp_slots_have_skin(slots))
        bp_stored_box_copy(bp_stored_box_at(slots->given_boxes.data, slot, doubles), box, doubles);
    if (slots->given_filters.data) ((bp_filter *)slots->given_filters.data)[slot].flags = 0;
    if (slots->filters.data) ((bp_filter *)slots->filters.data)[slot] = *filter;
    slots->filter_edition++;
    if (slots->old_filters.data && !revives) ((bp_filter *)slots->old_filters.data)[slot] = *filter;
    states_of(slots)[slot] |= revives ? BP_LIVE | BP_REBORN : BP_LIVE;
    bp_slots_mark_edited(slots, slot);
    if (revives)
        bp_slots_mark_new_rules(slots, slot);
    else if (!(filter->flags & BP_FILTER_STATIC) && !(bp_states(slots)[slot] & BP_AWAKE))
        bp_slots_wake(slots, slot);
    return slot;
}

void bp_slots_remove(bp_slots *slots, uint32_t slot) {
    BP_ASSERT(!slots->old_boxes_implied);
    if (bp_live_ids(slots)[slot] != slot) bp_id_table_remove(&slots->table, bp_live_ids(slots), slot);
    slots->live_count--;
    ((uint32_t *)slots->live_ids.data)[slot] = BP_UNUSED_ID;
    erase_box(slots, &slots->boxes, slot);
    if (bp_slots_is_empty(slots, slot)) bp_slots_set_empty(slots, slot, NULL);
    bp_slots_mark_edited(slots, slot);
    bp_state *state = &states_of(slots)[slot];
    *state &= (bp_state)~BP_LIVE;
    slots->any_awake_removed |= (*state & BP_AWAKE) != 0;
    if (*state & BP_EXISTED) return;
    /* No update has seen the box, so the slot is free at once. It stays in its lists. */
    *state &= BP_EDITED | BP_AWAKE;
    slots->new_count--;
    bp_release_slot(slots, slot);
}

void bp_slots_mark_new_rules(bp_slots *slots, uint32_t slot) {
    bp_slots_mark_edited(slots, slot);
    states_of(slots)[slot] |= BP_NEW_RULES;
    slots->any_new_rules = true;
}

void bp_slots_set_filter(bp_slots *slots, uint32_t slot, const bp_filter *filter) {
    BP_ASSERT(slots->old_filters.data || !(bp_states(slots)[slot] & BP_EXISTED));
    ((bp_filter *)slots->filters.data)[slot] = *filter;
    slots->filter_edition++;
    bp_slots_mark_new_rules(slots, slot);
}

void bp_slots_set_empty(bp_slots *slots, uint32_t slot, const bp_filter *given) {
    bp_filter *kept = (bp_filter *)slots->given_filters.data + slot;
    slots->empty_count -= (kept->flags & BP_FILTER_OF_EMPTY) != 0;
    kept->flags = 0;
    if (!given) return;
    slots->empty_count++;
    *kept = *given;
    kept->flags |= BP_FILTER_OF_EMPTY;
}

/* ---- Updates ---- */

void bp_slots_wake(bp_slots *slots, uint32_t slot) {
    BP_ASSERT(!(bp_states(slots)[slot] & BP_AWAKE));
    states_of(slots)[slot] |= BP_AWAKE;
    ((uint32_t *)slots->awake.data)[slots->awake_count++] = slot;
}

void bp_slots_settle(bp_slots *slots, uint32_t slot) { states_of(slots)[slot] &= (bp_state)~BP_AWAKE; }

void bp_slots_tidy_awake_list(bp_slots *slots) {
    slots->awake_count = bp_slots_pick(slots, bp_awake(slots), slots->awake_count, BP_AWAKE, 0, slots->awake.data);
}

static inline bp_state committed(bp_state state, bp_state stamp) {
    /* A new box has not shown that it moves, so it settles unless the next update finds it edited. */
    const bp_state age = (state & (BP_EXISTED | BP_AWAKE)) == BP_AWAKE ? BP_MOST_IDLE_UPDATES << BP_STAMP_SHIFT : 0;
    const bp_state edited =
        (bp_state)((state & (BP_AWAKE | BP_EXCLUDING)) | BP_LIVE | BP_EXISTED | (bp_state)(stamp - age));
    return state & BP_LIVE ? (state & BP_EDITED ? edited : state) : 0;
}

static void commit_every_slot(bp_slots *slots, bp_state stamp, const bp_context *context) {
    bp_state *states = states_of(slots);
    const uint32_t count = slots->count;
    const bool all_moved = slots->edited_count == count && slots->awake_count == count && slots->live_count == count &&
                           slots->new_count == 0;
    const bp_state moved = (bp_state)(BP_LIVE | BP_EXISTED | BP_AWAKE | stamp);
    for (uint32_t slot = 0; all_moved && slot < count; slot++)
        states[slot] = (bp_state)((states[slot] & BP_EXCLUDING) | moved);
    for (uint32_t slot = 0; !all_moved && slot < count; slot++) states[slot] = committed(states[slot], stamp);
    slots->old_boxes_implied = true;
    /* If the boxes are to rest, the next update will be a quick one, and should not start with a copy. */
    if (slots->awake_count < slots->live_count) bp_slots_copy_old_boxes(slots, context);
}

BP_INLINE void commit_edited_slots(bp_slots *slots, bp_state stamp, bool doubles) {
    bp_state *states = states_of(slots);
    const uint32_t *edited = bp_edited(slots);
    const uint32_t count = slots->edited_count;
    for (uint32_t i = 0; i < count; i++) states[edited[i]] = committed(states[edited[i]], stamp);
    void *boxes = slots->boxes.data;
    void *old_boxes = slots->old_boxes.data;
    for (uint32_t i = 0; i < count && !slots->old_boxes_implied; i++) {
        if (i + FETCH_AHEAD < count) {
            bp_prefetch_stored_box(bp_stored_box_at(boxes, edited[i + FETCH_AHEAD], doubles), doubles);
            bp_prefetch_stored_box(bp_stored_box_at(old_boxes, edited[i + FETCH_AHEAD], doubles), doubles);
        }
        if (states[edited[i]])
            bp_stored_box_copy(bp_stored_box_at(old_boxes, edited[i], doubles),
                               bp_stored_box_at(boxes, edited[i], doubles), doubles);
    }
}

static void commit_removals_and_rules(bp_slots *slots) {
    bp_filter *old_filters = slots->old_filters.data;
    for (uint32_t i = 0; i < slots->edited_count; i++) {
        const uint32_t slot = bp_edited(slots)[i];
        const bp_state state = bp_states(slots)[slot];
        if ((state & (BP_LIVE | BP_EXISTED)) == BP_EXISTED) bp_release_slot(slots, slot);
        if ((state & BP_NEW_RULES) && old_filters) old_filters[slot] = bp_filters(slots, BP_NOW)[slot];
    }
}

static void drop_free_end(bp_slots *slots) {
    const uint32_t least = bp_least_free_end(slots->count, slots->edited_count);
    if (slots->free_count < least) return;
    uint32_t end = slots->count;
    while (end > 0 && bp_slot_is_free(slots, end - 1)) end--;
    if (slots->count - end < least) return;
    while (slots->count > end) bp_take_free_slot(slots, --slots->count);
}

void bp_slots_commit(bp_slots *slots, const bp_context *context) {
    const bool any_removed = bp_slots_any_removed(slots);
    if (any_removed || (slots->any_new_rules && slots->old_filters.data)) commit_removals_and_rules(slots);
    const bp_state stamp = (bp_state)(++slots->update_number << BP_STAMP_SHIFT);
    if (bp_pass_beats_list(slots->edited_count, slots->count))
        commit_every_slot(slots, stamp, context);
    else if (slots->holds_doubles)
        commit_edited_slots(slots, stamp, true);
    else
        commit_edited_slots(slots, stamp, false);
    if (slots->any_awake_removed) bp_slots_tidy_awake_list(slots);
    if (any_removed) drop_free_end(slots);
    slots->edited_count = slots->new_count = 0;
    slots->existed_count = slots->live_count;
    slots->renamed = slots->table.count > 0;
    slots->any_new_rules = slots->any_awake_removed = false;
}
