/* Moving boxes. A batch that names a run of slots in order, as resending every box does, needs no look-ups at all. */
#include "base/tasks.h"
#include "base/wide_box.h"
#include "world/edits.h"

enum { LEAST_RUN = 32, BOXES_PER_TASK = 8192, FETCH_AHEAD = 16 };

/* Returns whether the box changed. Bits are compared, so a change in the sign of a zero is an edit, and harmless. */
BP_INLINE bool replace_box(bp_aabb *stored, const bp_aabb *box) {
    uint64_t before[3];
    uint64_t after[3];
    memcpy(before, stored, sizeof before);
    memcpy(after, box, sizeof after);
    memcpy(stored, after, sizeof after);
    return ((before[0] ^ after[0]) | (before[1] ^ after[1]) | (before[2] ^ after[2])) != 0;
}

typedef struct run {
    const uint32_t *ids;
    const bp_aabb *boxes;
    const bp_slots *slots;
    uint32_t first_slot;
    size_t count;
    uint32_t tasks;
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
    for (size_t i = share.begin; valid && i < share.end; i++) valid = bp_wide_is_valid(bp_wide_load(&batch->boxes[i]));
    if (!valid) bp_atomic_store(&batch->broken, true);
}

static void BP_CALL copy_task(void *context, uint32_t task) {
    const run *batch = context;
    const bp_range share = bp_task_range(batch->count, batch->tasks, task);
    const bp_aabb *boxes = batch->boxes;
    bp_aabb *stored = bp_boxes(batch->slots) + batch->first_slot;
    uint8_t *states = bp_states(batch->slots) + batch->first_slot;
    for (size_t i = share.begin; i < share.end; i++) states[i] |= replace_box(&stored[i], &boxes[i]) ? BP_MARKED : 0;
}

static void note_marked(bp_world *world, uint32_t first_slot, uint32_t end) {
    uint8_t *states = bp_states(&world->slots);
    for (uint32_t slot = first_slot; slot < end && world->moving.can_be_patched; slot++)
        if (states[slot] & BP_MARKED) bp_world_note_for_queries(world, slot);

    uint32_t *edited = bp_edited(&world->slots);
    size_t count = world->slots.edited_count;
    for (uint32_t slot = first_slot; slot < end && count < world->slots.capacity; slot++) {
        edited[count] = slot;
        count += (states[slot] & (BP_MARKED | BP_EDITED)) == BP_MARKED;
    }
    world->slots.edited_count = (uint32_t)count;
    for (size_t slot = first_slot; slot < end; slot++)
        states[slot] = (uint8_t)((states[slot] & ~BP_MARKED) | (states[slot] & BP_MARKED ? BP_EDITED : 0));
}

/* Does nothing and returns false unless the batch is a valid run. */
static BP_NOINLINE bool move_run(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count) {
    const bp_slots *slots = &world->slots;
    const uint32_t first_slot = bp_slots_find(slots, ids[0], BP_NO_SLOT);
    if (first_slot == BP_NO_SLOT || count > slots->count - first_slot ||
        bp_live_ids(slots)[first_slot + count - 1] != ids[count - 1])
        return false;
    run batch = {ids, boxes, slots, first_slot, count, bp_task_count(&world->context, count, BOXES_PER_TASK), {false}};
    bp_run_tasks(&world->context, check_task, &batch, batch.tasks);
    if (bp_atomic_load(&batch.broken)) return false;
    bp_run_tasks(&world->context, copy_task, &batch, batch.tasks);
    note_marked(world, first_slot, first_slot + (uint32_t)count);
    return true;
}

bp_status BP_CALL bp_world_move(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    const bp_status status = bp_check_batch(&world->context, count, ids && boxes);
    if (status != BP_OK || (count >= LEAST_RUN && move_run(world, ids, boxes, count))) return status;

    const bp_slots *slots = &world->slots;
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count) bp_slots_prefetch_id(slots, ids[i + FETCH_AHEAD]);
        slot = bp_slots_find(slots, ids[i], slot);
        if (slot == BP_NO_SLOT) return bp_fail_unknown_id(world, i);
        if (!bp_wide_is_valid(bp_wide_load(&boxes[i])))
            return bp_fail_at(&world->context, BP_ERR_BOX, bp_box_fault(&boxes[i]), i);
        bp_prefetch_box(&bp_boxes(slots)[slot]);
    }
    for (size_t i = 0; i < count; i++) {
        if (count > 1) slot = bp_slots_find(slots, ids[i], slot);
        if (replace_box(&bp_boxes(slots)[slot], &boxes[i])) bp_world_note_edit(world, slot);
    }
    return BP_OK;
}
