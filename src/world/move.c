/* Moving boxes. A batch that names a run of slots in order, as resending every box does, needs no look-ups at all. */
#include "base/float_mode.h"
#include "world/counters.h"
#include "world/failures.h"
#include "world/padding.h"

enum {
    FETCH_AHEAD = 48,
    MOST_AT_ONCE = 4, /* so few boxes go straight into a tree that queries are reading */
    MOST_DIVISOR = 3  /* a batch of this part of a layer is noted as a move of it all */
};

#define LEAST_RUN BP_SHRINKABLE(32U, 5U)
#define BOXES_PER_TASK BP_SHRINKABLE(8192U, 8U)

/* ---- Telling the index ---- */

static bool heeds_moves(const bp_layer *layer) { return layer->is_kept && !layer->needs_refit; }

/* No update reads the moving tree, so it may miss any move. The resting one may miss only those within the skin. */
BP_INLINE void note_move(bp_world *world, uint32_t slot, bool is_edit) {
    bp_layer *layer = bp_index_layer_of(&world->index, slot);
    if (!layer->needs_refit || (is_edit && !layer->awake)) bp_layer_note(layer, slot, BP_BOX_MOVED);
}

static void expect_many_moves(bp_world *world, size_t count) {
    for (bp_layer *layer = world->index.layers; layer < world->index.layers + BP_LAYERS; layer++) {
        const size_t elsewhere = world->slots.live_count - layer->census.count;
        const bool may_miss_moves = layer->awake || bp_slots_have_skin(&world->slots);
        if (may_miss_moves && count > elsewhere + layer->census.count / MOST_DIVISOR) bp_layer_note_all_moved(layer);
    }
}

/* ---- One box ---- */

BP_INLINE bool set_box(bp_world *world, uint32_t slot, const bp_aabb *box, bool *is_edit) {
    bp_slots *slots = &world->slots;
    *is_edit = true;
    if (!bp_slots_have_skin(slots)) return bp_slots_set_box(slots, slot, box);
    if (!bp_slots_set_given_box(slots, slot, box)) return false;
    *is_edit = !bp_is_within_skin(&world->padding, &bp_boxes(slots, BP_NOW)[slot], box);
    if (BP_UNLIKELY(*is_edit)) {
        const bp_aabb padded = bp_padded(&world->padding, box);
        bp_slots_set_box(slots, slot, &padded);
    }
    return true;
}

BP_INLINE void move_slot(bp_world *world, uint32_t slot, const bp_aabb *box, bool at_once) {
    bool is_edit;
    if (!set_box(world, slot, box, &is_edit)) return;
    if (!at_once || !bp_layer_move_now(bp_index_layer_of(&world->index, slot), slot, box))
        note_move(world, slot, is_edit);
}

/* ---- A run of slots ---- */

typedef struct slot_run {
    const uint32_t *ids;
    const bp_aabb *boxes;
    const bp_slots *slots;
    uint32_t first_slot;
    size_t count;
    uint32_t tasks;
    bool swapped;
    bp_atomic broken;
} slot_run;

static bool are_valid(const bp_aabb *boxes, size_t count) {
    bool valid = true;
    for (size_t i = 0; i < count; i++) valid &= bp_wide_is_valid(bp_wide_load(&boxes[i]));
    return valid;
}

static bool are_live_ids(const uint32_t *live_ids, const uint32_t *ids, size_t count) {
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) faults |= (ids[i] ^ live_ids[i]) | (ids[i] == BP_UNUSED_ID);
    return faults == 0;
}

static void BP_CALL check_task(void *context, uint32_t task) {
    slot_run *run = context;
    const bp_range share = bp_task_range(run->count, run->tasks, task);
    const uint32_t *live_ids = bp_live_ids(run->slots) + run->first_slot;
    const size_t count = share.end - share.begin;
    if (!are_live_ids(live_ids + share.begin, run->ids + share.begin, count) ||
        (!run->swapped && !are_valid(run->boxes + share.begin, count)))
        bp_atomic_store(&run->broken, true);
}

static void BP_CALL copy_task(void *context, uint32_t task) {
    slot_run *run = context;
    const bp_range share = bp_task_range(run->count, run->tasks, task);
    if (!bp_slots_copy_run(run->slots, run->first_slot, run->boxes, share, run->swapped))
        bp_atomic_store(&run->broken, true);
}

static void note_marked(bp_world *world, const slot_run *run) {
    const bp_layer *resting = &world->index.layers[BP_RESTING];
    const bool moving_heeds = heeds_moves(&world->index.layers[BP_MOVING]);
    if (!moving_heeds && !(resting->is_kept && resting->census.count > 0)) return;
    const bp_state *states = bp_states(&world->slots);
    const bp_state untold = moving_heeds ? 0 : BP_AWAKE;
    const uint32_t end = run->first_slot + (uint32_t)run->count;
    for (uint32_t slot = bp_slots_next(&world->slots, run->first_slot, end, BP_MARKED, untold); slot < end; slot++)
        if (BP_UNLIKELY((states[slot] & (BP_MARKED | untold)) == BP_MARKED)) note_move(world, slot, true);
}

static bool copy_run(bp_world *world, slot_run *run) {
    if (!run->swapped) bp_slots_keep_old_boxes(&world->slots, &world->context);
    bp_run_tasks(&world->context, copy_task, run, run->tasks);
    const bool valid = !bp_atomic_load(&run->broken);
    if (valid) note_marked(world, run);
    bp_slots_finish_run(&world->slots, run->first_slot, run->count, valid);
    return valid;
}

/* Most boxes stay within their skin, and then only their given box changes. */
static void pad_run(bp_world *world, const slot_run *run) {
    bp_slots *slots = &world->slots;
    bp_slots_keep_old_boxes(slots, &world->context);
    bool is_heeded = false;
    for (const bp_layer *layer = world->index.layers; layer < world->index.layers + BP_LAYERS; layer++)
        is_heeded |= heeds_moves(layer) && layer->census.count > 0;
    const bp_padding padding = world->padding;
    const bp_aabb *padded = bp_boxes(slots, BP_NOW) + run->first_slot;
    for (uint32_t i = 0; i < run->count; i++)
        if (is_heeded || BP_UNLIKELY(!bp_is_within_skin(&padding, &padded[i], &run->boxes[i])))
            move_slot(world, run->first_slot + i, &run->boxes[i], false);
    if (!is_heeded) bp_slots_set_given_run(slots, run->first_slot, run->boxes, run->count);
}

static bool write_run(bp_world *world, slot_run *run) {
    BP_COUNT(bp_world_counts.runs_moved, 1);
    if (!bp_slots_have_skin(&world->slots)) return copy_run(world, run);
    pad_run(world, run);
    return true;
}

/* Changes no box and returns false unless the batch is a valid run. */
static BP_NOINLINE bool move_run(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count) {
    bp_slots *slots = &world->slots;
    const uint32_t first_slot = bp_slots_find(slots, ids[0], BP_NO_SLOT);
    if (first_slot == BP_NO_SLOT || count > slots->count - first_slot ||
        bp_live_ids(slots)[first_slot + count - 1] != ids[count - 1])
        return false;
    const uint32_t tasks = bp_task_count(&world->context, count, BOXES_PER_TASK);
    slot_run run = {ids, boxes, slots, first_slot, count, tasks, bp_slots_run_is_swapped(slots, count), {false}};
    bp_run_tasks(&world->context, check_task, &run, tasks);
    if (bp_atomic_load(&run.broken)) return false;
    expect_many_moves(world, count);
    return write_run(world, &run);
}

/* ---- Any batch ---- */

/* Also what the update will need, since here the misses of many slots overlap. */
BP_INLINE void prefetch_slot(const bp_world *world, uint32_t slot) {
    const bp_layer *resting = &world->index.layers[BP_RESTING];
    bp_prefetch_box(&bp_given_boxes(&world->slots)[slot]);
    bp_prefetch(&bp_states(&world->slots)[slot]);
    if (world->slots.awake_count > world->slots.edited_count || !resting->is_kept) return;
    bp_prefetch((const uint8_t *)resting->notes.data + slot);
    bp_prefetch_box(&bp_boxes(&world->slots, BP_THEN)[slot]);
}

/* Moves the boxes at the start of a checked batch if their slots are a run, and returns their number or 0. So a batch
 * that skips a few boxes, or has a few out of their own slots, is still mostly runs. */
static BP_NOINLINE size_t move_leading_run(bp_world *world, const uint32_t *found, const bp_aabb *boxes, size_t most) {
    size_t count = 1;
    while (count < most && found[count] == found[0] + count) count++;
    if (count < LEAST_RUN) return 0;
    const uint32_t tasks = bp_task_count(&world->context, count, BOXES_PER_TASK);
    slot_run run = {NULL, boxes, &world->slots, found[0], count, tasks, false, {false}};
    write_run(world, &run);
    return count;
}

/* Lists the slots of the whole blocks at the start of a batch that are valid runs from `slot` on. Returns how many. */
static BP_NOINLINE size_t check_leading_run(const bp_slots *slots, uint32_t slot, const uint32_t *ids,
                                            const bp_aabb *boxes, size_t most, uint32_t *found) {
    most = bp_min_size(most, slots->count - slot);
    size_t count = 0;
    for (; count + LEAST_RUN <= most; count += LEAST_RUN) {
        if (!are_live_ids(bp_live_ids(slots) + slot + count, ids + count, LEAST_RUN) ||
            !are_valid(boxes + count, LEAST_RUN))
            break;
        for (size_t i = count; i < count + LEAST_RUN; i++) found[i] = slot + (uint32_t)i;
    }
    return count;
}

/* The slots of the first `kept` boxes go to `found`. */
typedef struct batch {
    const uint32_t *ids;
    const bp_aabb *boxes;
    uint32_t *found;
    size_t count, kept;
    bool fetches;
} batch;

static bp_status check_batch(bp_world *world, batch all) {
    const bp_slots *slots = &world->slots;
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0; i < all.count; i++) {
        const uint32_t previous = slot;
        slot = bp_slots_find(slots, all.ids[i], previous);
        if (slot == BP_NO_SLOT) return bp_fail_unknown_id(world, i);
        if (!bp_wide_is_valid(bp_wide_load(&all.boxes[i]))) return bp_fail_box(world, all.boxes, i);
        if (i < all.kept) all.found[i] = slot;
        if (all.fetches && i < FETCH_AHEAD) prefetch_slot(world, slot);
        if (all.fetches && slot != previous + 1) bp_slots_prefetch_ids(slots, all.ids + i, all.count - i);
        if (i % LEAST_RUN == 0 && slot == previous + 1 && i < all.kept) {
            const size_t next = i + 1;
            const size_t checked =
                check_leading_run(slots, slot + 1, all.ids + next, all.boxes + next, all.kept - next, all.found + next);
            i += checked;
            slot += (uint32_t)checked;
        }
    }
    return BP_OK;
}

/* A plain batch has no skin to keep, and only the resting tree to tell. */
BP_INLINE void write_batch(bp_world *world, batch all, bool is_plain) {
    bp_slots *slots = &world->slots;
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0; i < all.count; i++) {
        if (i + LEAST_RUN <= all.kept && all.found[i + LEAST_RUN - 1] - all.found[i] == LEAST_RUN - 1) {
            const size_t moved = move_leading_run(world, all.found + i, all.boxes + i, all.kept - i);
            i += moved - (moved > 0);
            if (moved > 0) continue;
        }
        if (all.fetches && i + FETCH_AHEAD < all.kept) prefetch_slot(world, all.found[i + FETCH_AHEAD]);
        slot = i < all.kept ? all.found[i] : bp_slots_find(slots, all.ids[i], slot);
        if (!is_plain)
            move_slot(world, slot, &all.boxes[i], all.count <= MOST_AT_ONCE);
        else if (bp_slots_set_box(slots, slot, &all.boxes[i]) && !(bp_states(slots)[slot] & BP_AWAKE))
            bp_layer_note(&world->index.layers[BP_RESTING], slot, BP_BOX_MOVED);
    }
}

static BP_NOINLINE bp_status move_batch(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count) {
    bp_status status = bp_check_batch(&world->context, count, ids && boxes);
    if (status != BP_OK || count == 0 || (count >= LEAST_RUN && move_run(world, ids, boxes, count))) return status;
    bp_slots *slots = &world->slots;
    size_t room;
    uint32_t *found = bp_slots_upcoming_edits(slots, &room);
    const batch all = {ids, boxes, found, count, bp_min_size(room, count), bp_slots_need_fetching(slots)};
    status = check_batch(world, all);
    if (status != BP_OK) return status;
    bp_slots_keep_old_boxes(slots, &world->context);
    if (count >= LEAST_RUN) expect_many_moves(world, count);
    if (count > MOST_AT_ONCE && !bp_slots_have_skin(slots) && !heeds_moves(&world->index.layers[BP_MOVING]))
        write_batch(world, all, true);
    else
        write_batch(world, all, false);
    return BP_OK;
}

static BP_NOINLINE bp_status move_one(bp_world *world, const uint32_t *id, const bp_aabb *box) {
    const uint32_t slot = bp_slots_find(&world->slots, *id, BP_NO_SLOT);
    if (BP_UNLIKELY(slot == BP_NO_SLOT)) return bp_fail_unknown_id(world, 0);
    if (BP_UNLIKELY(!bp_wide_is_valid(bp_wide_load(box)))) return bp_fail_box(world, box, 0);
    bp_slots_keep_old_boxes(&world->slots, &world->context);
    move_slot(world, slot, box, true);
    return BP_OK;
}

bp_status BP_CALL bp_world_move(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    const bool switched = bp_mode_enter();
    const bp_status status =
        count == 1 && ids && boxes ? move_one(world, ids, boxes) : move_batch(world, ids, boxes, count);
    bp_mode_leave(switched);
    return status;
}
