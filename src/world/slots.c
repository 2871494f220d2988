#include "world/slot_memory.h"

#include "world/counters.h"

#ifdef BP_CHECKED
bp_world_counters bp_world_counts;
#endif

enum {
    FETCH_AHEAD = 32,
    STREAM_AHEAD_BYTES = 2048,
    STATES_AT_ONCE = 32,
    FREE_END_DIVISOR = 3,
    SLOTS_SCANNED_PER_EDIT = 16,
    SCAN_DIVISOR = 2 /* once this part of the slots is edited, a pass over all is quicker than following the list */
};

#define BOXES_PER_TASK BP_SHRINKABLE(8192U, 8U)

static bp_state *states_of(const bp_slots *slots) { return slots->states.data; }
static bp_aabb *boxes_of(const bp_slots *slots) { return slots->boxes.data; }
static bp_aabb *old_boxes_of(const bp_slots *slots) { return slots->old_boxes.data; }
static bp_aabb no_box(void) { return (bp_aabb){{NAN, NAN, NAN}, {NAN, NAN, NAN}}; }

/* ---- Lists ---- */

static bool four_match(const bp_state *states, uint32_t wanted, uint32_t unwanted) {
    const uint64_t every_state = 0x0001000100010001U;
    uint64_t four;
    memcpy(&four, states, sizeof four);
    return (four & (wanted | unwanted) * every_state) == wanted * every_state;
}

static uint32_t list_range(const bp_state *states, uint32_t first, uint32_t end, uint32_t wanted, uint32_t unwanted,
                           uint32_t *out) {
    BP_COUNT(bp_world_counts.slots_scanned, end - first);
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
    return list_range(bp_states(slots), 0, slots->count, wanted, unwanted, out);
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

/* ---- Free slots form a ring, oldest first, so that boxes which come and go in order stay in order ---- */

enum { PREVIOUS, NEXT };

static uint32_t link_of(const bp_slots *slots, uint32_t slot, int way) {
    uint32_t link;
    memcpy(&link, &boxes_of(slots)[slot].min[way], sizeof link);
    return link;
}

static void join(const bp_slots *slots, uint32_t previous, uint32_t next) {
    memcpy(&boxes_of(slots)[previous].min[NEXT], &next, sizeof next);
    memcpy(&boxes_of(slots)[next].min[PREVIOUS], &previous, sizeof previous);
}

static void release_slot(bp_slots *slots, uint32_t slot) {
    if (slots->free_count++ == 0)
        slots->first_free = slot;
    else
        join(slots, link_of(slots, slots->first_free, PREVIOUS), slot);
    join(slots, slot, slots->first_free);
}

static void take_free_slot(bp_slots *slots, uint32_t slot) {
    const uint32_t next = link_of(slots, slot, NEXT);
    join(slots, link_of(slots, slot, PREVIOUS), next);
    if (slots->first_free == slot) slots->first_free = next;
    slots->free_count--;
}

static bool is_free(const bp_slots *slots, uint32_t slot) { return !(bp_states(slots)[slot] & (BP_LIVE | BP_EXISTED)); }

/* ---- Edits ---- */

typedef struct copying {
    const bp_slots *slots;
    uint32_t tasks;
} copying;

static void BP_CALL copy_old_boxes_task(void *context, uint32_t task) {
    const copying *job = context;
    const bp_range share = bp_task_range(job->slots->count, job->tasks, task);
    if (share.begin == share.end) return;
    memcpy(old_boxes_of(job->slots) + share.begin, boxes_of(job->slots) + share.begin,
           (share.end - share.begin) * sizeof(bp_aabb));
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
        slot = id < slots->count && is_free(slots, id) ? id : slots->first_free;
        take_free_slot(slots, slot);
    } else {
        BP_ASSERT(slots->count < slots->capacity);
        states_of(slots)[slots->count++] = 0;
    }
    old_boxes_of(slots)[slot] = no_box();
    slots->new_count++;
    return slot;
}

uint32_t bp_slots_add(bp_slots *slots, uint32_t id, const bp_aabb *box, const bp_filter *filter) {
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
    boxes_of(slots)[slot] = *box;
    if (bp_slots_have_skin(slots)) ((bp_aabb *)slots->given_boxes.data)[slot] = *box;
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
    boxes_of(slots)[slot] = no_box();
    bp_slots_mark_edited(slots, slot);
    bp_state *state = &states_of(slots)[slot];
    *state &= (bp_state)~BP_LIVE;
    slots->any_awake_removed |= (*state & BP_AWAKE) != 0;
    if (*state & BP_EXISTED) return;
    /* No update has seen the box, so the slot is free at once. It stays in its lists. */
    *state &= BP_EDITED | BP_AWAKE;
    slots->new_count--;
    release_slot(slots, slot);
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

/* ---- Runs ---- */

bool bp_slots_copy_run(const bp_slots *slots, uint32_t first_slot, const bp_aabb *boxes, bp_range share, bool swapped) {
    const bp_aabb *stored = boxes_of(slots) + first_slot;
    bp_aabb *to = (swapped ? old_boxes_of(slots) : boxes_of(slots)) + first_slot;
    bp_state *states = states_of(slots) + first_slot;
    bool valid = true;
    for (size_t i = share.begin; i < share.end; i++) {
        bp_prefetch_after(&boxes[i], STREAM_AHEAD_BYTES);
        bp_prefetch_after(&stored[i], STREAM_AHEAD_BYTES);
        bp_prefetch_after(&to[i], STREAM_AHEAD_BYTES);
        valid &= bp_wide_is_valid(bp_wide_load(&boxes[i]));
        states[i] |= bp_replace_box(&stored[i], &boxes[i], &to[i]) ? BP_MARKED : 0;
    }
    return valid;
}

void bp_slots_finish_run(bp_slots *slots, uint32_t first_slot, size_t count, bool as_edits) {
    bp_state *states = states_of(slots);
    const uint32_t end = first_slot + (uint32_t)count;
    if (as_edits)
        slots->edited_count += list_range(states, first_slot, end, BP_MARKED, BP_EDITED,
                                          (uint32_t *)slots->edited.data + slots->edited_count);
    const bp_state edited = as_edits ? BP_EDITED : 0;
    for (size_t slot = first_slot; slot < end; slot++)
        states[slot] = (bp_state)((states[slot] & ~BP_MARKED) | (states[slot] & BP_MARKED ? edited : 0));
    if (as_edits && bp_slots_run_is_swapped(slots, count)) {
        bp_buffer_swap(&slots->boxes, &slots->old_boxes);
        slots->old_boxes_implied = false;
    }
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

static void commit_edited_slots(bp_slots *slots, bp_state stamp) {
    bp_state *states = states_of(slots);
    const uint32_t *edited = bp_edited(slots);
    const uint32_t count = slots->edited_count;
    for (uint32_t i = 0; i < count; i++) states[edited[i]] = committed(states[edited[i]], stamp);
    const bp_aabb *boxes = boxes_of(slots);
    bp_aabb *old_boxes = old_boxes_of(slots);
    for (uint32_t i = 0; i < count && !slots->old_boxes_implied; i++) {
        if (i + FETCH_AHEAD < count) {
            bp_prefetch_box(&boxes[edited[i + FETCH_AHEAD]]);
            bp_prefetch_box(&old_boxes[edited[i + FETCH_AHEAD]]);
        }
        if (states[edited[i]]) memcpy(&old_boxes[edited[i]], &boxes[edited[i]], sizeof *boxes);
    }
}

static void commit_removals_and_rules(bp_slots *slots) {
    bp_filter *old_filters = slots->old_filters.data;
    for (uint32_t i = 0; i < slots->edited_count; i++) {
        const uint32_t slot = bp_edited(slots)[i];
        const bp_state state = bp_states(slots)[slot];
        if ((state & (BP_LIVE | BP_EXISTED)) == BP_EXISTED) release_slot(slots, slot);
        if ((state & BP_NEW_RULES) && old_filters) old_filters[slot] = bp_filters(slots, BP_NOW)[slot];
    }
}

/* A few stay, since their ids may come back to them. */
static void drop_free_end(bp_slots *slots) {
    const uint32_t least = slots->count / FREE_END_DIVISOR;
    if (slots->free_count <= least || slots->edited_count < least / SLOTS_SCANNED_PER_EDIT) return;
    uint32_t end = slots->count;
    while (end > 0 && is_free(slots, end - 1)) end--;
    if (slots->count - end <= least) return;
    while (slots->count > end) take_free_slot(slots, --slots->count);
}

void bp_slots_commit(bp_slots *slots, const bp_context *context) {
    const bool any_removed = bp_slots_any_removed(slots);
    if (any_removed || (slots->any_new_rules && slots->old_filters.data)) commit_removals_and_rules(slots);
    const bp_state stamp = (bp_state)(++slots->update_number << BP_STAMP_SHIFT);
    if (slots->edited_count > slots->count / SCAN_DIVISOR)
        commit_every_slot(slots, stamp, context);
    else
        commit_edited_slots(slots, stamp);
    if (slots->any_awake_removed) bp_slots_tidy_awake_list(slots);
    if (any_removed) drop_free_end(slots);
    slots->edited_count = slots->new_count = 0;
    slots->existed_count = slots->live_count;
    slots->renamed = slots->table.count > 0;
    slots->any_new_rules = slots->any_awake_removed = false;
}

static void free_the_gaps(bp_slots *slots, const uint32_t *new_slots, uint32_t new_count) {
    uint32_t *is_taken = slots->edited.data;
    memset(is_taken, 0, new_count * sizeof *is_taken);
    for (uint32_t slot = 0; slot < slots->count; slot++)
        if (new_slots[slot] != BP_NO_SLOT) is_taken[new_slots[slot]] = true;
    slots->free_count = 0;
    for (uint32_t slot = 0; slot < new_count; slot++) {
        if (is_taken[slot]) continue;
        states_of(slots)[slot] = 0;
        ((uint32_t *)slots->live_ids.data)[slot] = BP_UNUSED_ID;
        release_slot(slots, slot);
    }
}

bool bp_slots_renumber(bp_slots *slots, const uint32_t *new_slots, uint32_t new_count, const bp_context *context) {
    BP_ASSERT(slots->edited_count == 0 && new_count <= slots->count);
    size_t renamed = 0;
    for (uint32_t slot = 0; slot < slots->count; slot++)
        renamed += !is_free(slots, slot) && bp_live_ids(slots)[slot] != new_slots[slot];
    const size_t room = renamed > 0 ? bp_max_u32(slots->live_count, slots->reserved) : 0;
    if (!bp_id_table_reset(&slots->table, slots->heap, room)) return false;
    bp_slots_permute(slots, new_slots, new_count);
    free_the_gaps(slots, new_slots, new_count);
    uint32_t *awake = slots->awake.data;
    for (uint32_t i = 0; i < slots->awake_count; i++) awake[i] = new_slots[awake[i]];
    slots->count = new_count;
    slots->filter_edition++;
    slots->renamed = renamed > 0;
    bp_slots_fill_table(slots);
    bp_slots_copy_old_boxes(slots, context);
    return true;
}
