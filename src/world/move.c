/* Moving boxes. A batch that names a run of slots in order, as resending every box does, needs no look-ups at all. */
#include "base/tasks.h"
#include "base/wide_box.h"
#include "world/edits.h"

enum { LEAST_RUN = 32, BOXES_PER_TASK = 8192, FETCH_AHEAD = 48, STREAM_AHEAD_BYTES = 2048 };

/* ---- The boxes of the last update ---- */

typedef struct copying {
    const bp_slots *slots;
    uint32_t tasks;
} copying;

static void BP_CALL copy_old_boxes_task(void *context, uint32_t task) {
    const copying *job = context;
    const bp_range share = bp_task_range(job->slots->count, job->tasks, task);
    if (share.begin == share.end) return;
    memcpy(bp_old_boxes(job->slots) + share.begin, bp_boxes(job->slots) + share.begin,
           (share.end - share.begin) * sizeof(bp_aabb));
}

void bp_world_copy_old_boxes(bp_world *world) {
    world->slots.old_boxes_implied = false;
    copying job = {&world->slots, bp_task_count(&world->context, world->slots.count, BOXES_PER_TASK)};
    bp_run_tasks(&world->context, copy_old_boxes_task, &job, job.tasks);
}

/* ---- A run of slots ---- */

/* Returns whether the box differs from the stored one, which may be at `to`. Bits are compared, so a change in the sign
 * of a zero is an edit, and harmless. */
BP_INLINE bool replace_box(const bp_aabb *stored, const bp_aabb *box, bp_aabb *to) {
    uint64_t before[3];
    uint64_t after[3];
    memcpy(before, stored, sizeof before);
    memcpy(after, box, sizeof after);
    memcpy(to, after, sizeof after);
    return ((before[0] ^ after[0]) | (before[1] ^ after[1]) | (before[2] ^ after[2])) != 0;
}

typedef struct run {
    const uint32_t *ids;
    const bp_aabb *boxes;
    const bp_slots *slots;
    uint32_t first_slot;
    size_t count;
    uint32_t tasks;
    bool in_place; /* otherwise the boxes go to the spare array, and need not be checked first */
    bp_atomic broken;
} run;

static void BP_CALL check_task(void *context, uint32_t task) {
    run *batch = context;
    const bp_range share = bp_task_range(batch->count, batch->tasks, task);
    const uint32_t *live_ids = bp_live_ids(batch->slots) + batch->first_slot;
    uint32_t faults = 0;
    for (size_t i = share.begin; i < share.end; i++)
        faults |= (batch->ids[i] ^ live_ids[i]) | (batch->ids[i] == BP_NO_ID);
    bool valid = faults == 0;
    for (size_t i = share.begin; batch->in_place && valid && i < share.end; i++)
        valid = bp_wide_is_valid(bp_wide_load(&batch->boxes[i]));
    if (!valid) bp_atomic_store(&batch->broken, true);
}

static void BP_CALL copy_task(void *context, uint32_t task) {
    run *batch = context;
    const bp_slots *slots = batch->slots;
    const bp_range share = bp_task_range(batch->count, batch->tasks, task);
    const bp_aabb *boxes = batch->boxes;
    const bp_aabb *stored = bp_boxes(slots) + batch->first_slot;
    bp_aabb *to = (bp_aabb *)(batch->in_place ? slots->boxes.data : slots->old_boxes.data) + batch->first_slot;
    uint8_t *states = bp_states(slots) + batch->first_slot;
    bool valid = true;
    for (size_t i = share.begin; i < share.end; i++) {
        bp_prefetch_after(&boxes[i], STREAM_AHEAD_BYTES);
        bp_prefetch_after(&stored[i], STREAM_AHEAD_BYTES);
        bp_prefetch_after(&to[i], STREAM_AHEAD_BYTES);
        valid &= bp_wide_is_valid(bp_wide_load(&boxes[i]));
        states[i] |= replace_box(&stored[i], &boxes[i], &to[i]) ? BP_MARKED : 0;
    }
    if (!valid) bp_atomic_store(&batch->broken, true);
}

/* Turns the marks into edits, or just clears them. */
static void take_marks(bp_world *world, uint32_t first_slot, uint32_t end, bool as_edits) {
    bp_slots *slots = &world->slots;
    uint8_t *states = bp_states(slots);
    for (uint32_t slot = first_slot; as_edits && slot < end && world->moving.can_be_patched; slot++)
        if (states[slot] & BP_MARKED) bp_world_note_for_queries(world, slot);
    if (as_edits)
        slots->edited_count +=
            bp_slots_list_range(slots, first_slot, end, BP_MARKED, BP_EDITED, bp_edited(slots) + slots->edited_count);
    const uint8_t edited = as_edits ? BP_EDITED : 0;
    for (size_t slot = first_slot; slot < end; slot++)
        states[slot] = (uint8_t)((states[slot] & ~BP_MARKED) | (states[slot] & BP_MARKED ? edited : 0));
}

/* Changes nothing and returns false unless the batch is a valid run. */
static BP_NOINLINE bool move_run(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count) {
    bp_slots *slots = &world->slots;
    const uint32_t first_slot = bp_slots_find(slots, ids[0], BP_NO_SLOT);
    if (first_slot == BP_NO_SLOT || count > slots->count - first_slot ||
        bp_live_ids(slots)[first_slot + count - 1] != ids[count - 1])
        return false;
    const bool in_place = count < slots->count || !slots->old_boxes_implied;
    const uint32_t tasks = bp_task_count(&world->context, count, BOXES_PER_TASK);
    run batch = {ids, boxes, slots, first_slot, count, tasks, in_place, {false}};
    bp_run_tasks(&world->context, check_task, &batch, tasks);
    if (bp_atomic_load(&batch.broken)) return false;
    if (in_place) bp_world_keep_old_boxes(world);
    bp_run_tasks(&world->context, copy_task, &batch, tasks);
    const bool valid = !bp_atomic_load(&batch.broken);
    take_marks(world, first_slot, first_slot + (uint32_t)count, valid);
    if (valid && !in_place) {
        bp_buffer_swap(&slots->boxes, &slots->old_boxes);
        slots->old_boxes_implied = false;
    }
    return valid;
}

/* ---- Any batch ---- */

bp_status BP_CALL bp_world_move(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    const bp_status status = bp_check_batch(&world->context, count, ids && boxes);
    if (status != BP_OK || (count >= LEAST_RUN && move_run(world, ids, boxes, count))) return status;

    /* The slots are kept in the unused end of the edited list, which grows no faster than they are read again. */
    const bp_slots *slots = &world->slots;
    const size_t kept = bp_min_size(count, slots->capacity - slots->edited_count);
    uint32_t *found = kept > 0 ? bp_edited(slots) + slots->edited_count : NULL;
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0; i < count; i++) {
        const uint32_t previous = slot;
        slot = bp_slots_find(slots, ids[i], previous);
        if (slot == BP_NO_SLOT) return bp_fail_unknown_id(world, i);
        if (!bp_wide_is_valid(bp_wide_load(&boxes[i])))
            return bp_fail_at(&world->context, BP_ERR_BOX, bp_box_fault(&boxes[i]), i);
        if (slot != previous + 1) bp_slots_prefetch_ids(slots, ids + i, count - i);
        if (i < kept) found[i] = slot;
    }
    if (count > 0) bp_world_keep_old_boxes(world);
    bp_aabb *stored = bp_boxes(slots);
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < kept) bp_prefetch_box(&stored[found[i + FETCH_AHEAD]]);
        slot = i < kept ? found[i] : bp_slots_find(slots, ids[i], slot);
        if (replace_box(&stored[slot], &boxes[i], &stored[slot])) bp_world_note_edit(world, slot);
    }
    return BP_OK;
}
