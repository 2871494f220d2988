/* Moving boxes. A batch that names a run of slots in order, as resending every box does, needs no look-ups at all. */
#include "base/float_mode.h"
#include "world/counters.h"
#include "world/empties.h"
#include "world/failures.h"

enum { FETCH_AHEAD = 48, SLOTS_ON_STACK = 256 };

#define BOXES_PER_TASK BP_SHRINKABLE(8192U, 8U)

/* ---- Telling the index ---- */

static bool heeds_moves(const bp_layer *layer) { return layer->is_kept && !layer->needs_refit; }

/* No update reads the moving tree, so it may miss any move. The resting one may miss only those within the skin. */
BP_INLINE void note_move(bp_index *index, uint32_t slot, bool is_edit) {
    bp_layer *layer = bp_index_layer_of(index, slot);
    if (!layer->needs_refit || (is_edit && !layer->awake)) bp_layer_note(layer, slot, BP_BOX_MOVED);
}

static void expect_many_moves(bp_index *index, size_t count) {
    for (bp_layer *layer = index->layers; layer < index->layers + BP_LAYERS; layer++) {
        const size_t elsewhere = index->slots->live_count - layer->census.count;
        const bool may_miss_moves = layer->awake || bp_slots_have_skin(index->slots);
        if (may_miss_moves && count > elsewhere && bp_refit_beats_moves(count - elsewhere, layer->census.count))
            bp_layer_note_all_moved(layer);
    }
}

/* ---- One box ---- */

BP_INLINE bool set_box(bp_world *world, uint32_t slot, const void *box, bool doubles, bool *is_edit) {
    bp_slots *slots = &world->slots;
    *is_edit = true;
    if (!bp_slots_have_skin(slots)) return bp_slots_set_box(slots, slot, box, doubles);
    if (!bp_slots_set_given_box(slots, slot, box, doubles)) return false;
    *is_edit = !bp_is_within_skin(&world->padding, bp_stored_box_at(slots->boxes.data, slot, doubles), box, doubles);
    if (BP_UNLIKELY(*is_edit)) {
        bp_stored_box padded;
        bp_pad(&world->padding, box, doubles, &padded);
        bp_slots_set_box(slots, slot, &padded, doubles);
    }
    return true;
}

BP_INLINE void move_slot(bp_world *world, uint32_t slot, const void *box, bool doubles, bool at_once) {
    bool is_edit;
    if (!set_box(world, slot, box, doubles, &is_edit)) return;
    if (!at_once || !bp_layer_move_now(bp_index_layer_of(&world->index, slot), &world->slots, slot, box, doubles))
        note_move(&world->index, slot, is_edit);
}

BP_INLINE void move_row(bp_world *world, uint32_t slot, const bp_box_rows *rows, size_t row, bool doubles) {
    bp_stored_box spare;
    move_slot(world, slot, bp_row_as_stored(rows, row, doubles, &spare), doubles, bp_moves_go_in_at_once(rows->count));
}

/* ---- A run of slots ---- */

typedef struct slot_run {
    const uint32_t *ids;
    bp_box_rows rows;
    const bp_slots *slots;
    uint32_t first_slot;
    uint32_t tasks;
    bool swapped;
    bp_atomic broken;
} slot_run;

BP_INLINE bool are_valid_as(bp_box_rows rows, bp_range share, bool are_as_stored, bool doubles) {
    rows.are_as_stored = are_as_stored;
    bool valid = true;
    for (size_t i = share.begin; i < share.end; i++) valid &= bp_row_is_valid(&rows, i, doubles);
    return valid;
}

static bool are_valid(const bp_box_rows *rows, bp_range share, bool doubles) {
    if (!rows->are_as_stored) return are_valid_as(*rows, share, false, doubles);
    return doubles ? are_valid_as(*rows, share, true, true) : are_valid_as(*rows, share, true, false);
}

static bool are_live_ids(const uint32_t *live_ids, const uint32_t *ids, size_t count) {
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) faults |= (ids[i] ^ live_ids[i]) | (ids[i] == BP_UNUSED_ID);
    return faults == 0;
}

static void BP_CALL check_task(void *context, uint32_t task) {
    slot_run *run = context;
    const bp_range share = bp_task_range(run->rows.count, run->tasks, task);
    const uint32_t *live_ids = bp_live_ids(run->slots) + run->first_slot;
    if (!are_live_ids(live_ids + share.begin, run->ids + share.begin, share.end - share.begin) ||
        (!run->swapped && !are_valid(&run->rows, share, run->slots->holds_doubles)))
        bp_atomic_store(&run->broken, true);
}

static void BP_CALL copy_task(void *context, uint32_t task) {
    slot_run *run = context;
    const bp_range share = bp_task_range(run->rows.count, run->tasks, task);
    if (!bp_slots_copy_run(run->slots, run->first_slot, &run->rows, share, run->swapped))
        bp_atomic_store(&run->broken, true);
}

static void note_marked(bp_index *index, const slot_run *run) {
    const bp_layer *resting = &index->layers[BP_RESTING];
    const bool moving_heeds = heeds_moves(&index->layers[BP_MOVING]);
    if (!moving_heeds && !(resting->is_kept && resting->census.count > 0)) return;
    const bp_state *states = bp_states(run->slots);
    const bp_state untold = moving_heeds ? 0 : BP_AWAKE;
    const uint32_t end = run->first_slot + (uint32_t)run->rows.count;
    for (uint32_t slot = bp_slots_next(run->slots, run->first_slot, end, BP_MARKED, untold); slot < end; slot++)
        if (BP_UNLIKELY((states[slot] & (BP_MARKED | untold)) == BP_MARKED)) note_move(index, slot, true);
}

static bool copy_run(bp_world *world, slot_run *run) {
    if (!run->swapped) bp_slots_keep_old_boxes(&world->slots, &world->context);
    bp_run_tasks(&world->context, copy_task, run, run->tasks);
    const bool valid = !bp_atomic_load(&run->broken);
    if (valid) note_marked(&world->index, run);
    bp_slots_finish_run(&world->slots, run->first_slot, run->rows.count, valid);
    return valid;
}

/* Most boxes stay within their skin, and then only their given box changes. */
BP_INLINE void pad_run(bp_world *world, const slot_run *run, bool doubles) {
    bp_slots *slots = &world->slots;
    bp_slots_keep_old_boxes(slots, &world->context);
    bool is_heeded = false;
    for (const bp_layer *layer = world->index.layers; layer < world->index.layers + BP_LAYERS; layer++)
        is_heeded |= heeds_moves(layer) && layer->census.count > 0;
    const bp_padding padding = world->padding;
    const bp_box_rows rows = run->rows;
    void *padded = bp_stored_box_at(slots->boxes.data, run->first_slot, doubles);
    void *given = bp_stored_box_at(slots->given_boxes.data, run->first_slot, doubles);
    for (uint32_t i = 0; i < rows.count; i++) {
        bp_stored_box spare;
        const void *box = bp_row_as_stored(&rows, i, doubles, &spare);
        if (is_heeded || BP_UNLIKELY(!bp_is_within_skin(&padding, bp_stored_box_at(padded, i, doubles), box, doubles)))
            move_slot(world, run->first_slot + i, box, doubles, false);
        else
            bp_stored_box_copy(bp_stored_box_at(given, i, doubles), box, doubles);
    }
}

static bool write_run(bp_world *world, slot_run *run) {
    BP_COUNT(bp_world_counts.runs_moved, 1);
    if (!bp_slots_have_skin(&world->slots)) return copy_run(world, run);
    if (world->slots.holds_doubles)
        pad_run(world, run, true);
    else
        pad_run(world, run, false);
    return true;
}

/* Changes no box and returns false unless the batch is a valid run. Needed by the row moving/uniform. */
static BP_NOINLINE bool move_run(bp_world *world, const uint32_t *ids, const bp_box_rows *rows) {
    bp_slots *slots = &world->slots;
    const size_t count = rows->count;
    const uint32_t first_slot = bp_slots_find(slots, ids[0], BP_NO_SLOT);
    if (first_slot == BP_NO_SLOT || count > slots->count - first_slot ||
        bp_live_ids(slots)[first_slot + count - 1] != ids[count - 1])
        return false;
    const uint32_t tasks = bp_task_count(&world->context, count, BOXES_PER_TASK);
    slot_run run = {ids, *rows, slots, first_slot, tasks, bp_slots_run_is_swapped(slots, count), {false}};
    bp_run_tasks(&world->context, check_task, &run, tasks);
    if (bp_atomic_load(&run.broken)) return false;
    expect_many_moves(&world->index, count);
    return write_run(world, &run);
}

/* ---- Any batch ---- */

/* Also what the update will need, since here the misses of many slots overlap. */
BP_INLINE void prefetch_slot(const bp_world *world, uint32_t slot, bool doubles) {
    const bp_slots *slots = &world->slots;
    const bp_layer *resting = &world->index.layers[BP_RESTING];
    bp_prefetch_stored_box(bp_stored_box_at(bp_given_stored_boxes(slots), slot, doubles), doubles);
    bp_prefetch(&bp_states(slots)[slot]);
    if (slots->awake_count > slots->edited_count || !resting->is_kept) return;
    bp_prefetch((const uint8_t *)resting->notes.data + slot);
    bp_prefetch_stored_box(bp_stored_box_at(bp_stored_boxes(slots, BP_THEN), slot, doubles), doubles);
}

/* The slots of the first `kept` rows go to `found`. The others are looked up twice. */
typedef struct batch {
    const uint32_t *ids;
    bp_box_rows rows;
    uint32_t *found;
    size_t kept;
    bool fetches;
} batch;

/* Moves the boxes from `first` on in a checked batch if their slots are a run, and returns their number or 0. So a
 * batch that skips a few boxes, or has a few out of their own slots, is still mostly runs. Needed by history/holes. */
static BP_NOINLINE size_t move_leading_run(bp_world *world, const batch *all, size_t first) {
    const uint32_t *found = all->found + first;
    size_t count = 1;
    while (first + count < all->kept && found[count] == found[0] + count) count++;
    if (count < bp_least_run()) return 0;
    const uint32_t tasks = bp_task_count(&world->context, count, BOXES_PER_TASK);
    slot_run run = {NULL, all->rows, &world->slots, found[0], tasks, false, {false}};
    run.rows.rows.data = bp_row(&all->rows.rows, first);
    run.rows.count = count;
    write_run(world, &run);
    return count;
}

static BP_NOINLINE bp_status check_batch(bp_world *world, const batch *given) {
    const batch all = *given;
    const bp_slots slots = world->slots; /* a copy, which the stores below cannot alias */
    size_t valid = all.rows.count;
    if (!are_valid(&given->rows, (bp_range){0, valid}, slots.holds_doubles))
        for (valid = 0; bp_row_is_valid(&given->rows, valid, slots.holds_doubles);) valid++;
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0, end = bp_min_size(valid + 1, all.rows.count); i < end; i++) {
        const uint32_t previous = slot;
        slot = bp_slots_find(&slots, all.ids[i], previous);
        if (BP_UNLIKELY(slot == BP_NO_SLOT)) return bp_fail_unknown_id(world, i);
        if (!BP_UNLIKELY(i >= all.kept)) all.found[i] = slot;
        if (BP_UNLIKELY(slot != previous + 1) && all.fetches) bp_slots_prefetch_ids(&slots, all.ids + i, end - i);
    }
    return valid < all.rows.count ? bp_fail_row(&world->context, &given->rows, valid) : BP_OK;
}

BP_INLINE bp_status check_and_write(bp_world *world, const batch *given, bool doubles) {
    const batch all = *given;
    const bp_status status = check_batch(world, given);
    if (status != BP_OK) return status;
    for (size_t i = 0; all.fetches && i < FETCH_AHEAD && i < all.kept; i++) prefetch_slot(world, all.found[i], doubles);
    bp_slots_keep_old_boxes(&world->slots, &world->context);
    if (all.rows.count >= bp_least_run()) expect_many_moves(&world->index, all.rows.count);
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0; i < all.rows.count; i++) {
        if (i + bp_least_run() <= all.kept && all.found[i + bp_least_run() - 1] - all.found[i] == bp_least_run() - 1) {
            const size_t moved = move_leading_run(world, given, i);
            i += moved - (moved > 0);
            if (moved > 0) continue;
        }
        if (all.fetches && i + FETCH_AHEAD < all.kept) prefetch_slot(world, all.found[i + FETCH_AHEAD], doubles);
        slot = i < all.kept ? all.found[i] : bp_slots_find(&world->slots, all.ids[i], slot);
        move_row(world, slot, &all.rows, i, doubles);
    }
    return BP_OK;
}

static BP_NOINLINE bp_status move_batch(bp_world *world, const uint32_t *ids, const bp_box_rows *rows) {
    if (rows->count == 0 || (rows->count >= bp_least_run() && move_run(world, ids, rows))) return BP_OK;
    uint32_t on_stack[SLOTS_ON_STACK];
    batch all = {ids, *rows, on_stack, bp_min_size(rows->count, SLOTS_ON_STACK), bp_slots_need_fetching(&world->slots)};
    const size_t wanted = bp_min_size(rows->count, world->slots.count);
    if (wanted > SLOTS_ON_STACK && bp_buffer_reserve(&world->context.heap, &world->scratch, wanted, sizeof *ids, 0)) {
        all.found = world->scratch.data;
        all.kept = wanted;
    }
    return world->slots.holds_doubles ? check_and_write(world, &all, true) : check_and_write(world, &all, false);
}

/* A box that becomes empty keeps its place, and so is no move. */
static BP_NOINLINE bp_status move_among_empties(bp_world *world, const uint32_t *ids, const bp_box_rows *rows) {
    bp_slots *slots = &world->slots;
    const bool doubles = slots->holds_doubles;
    bool any_empty = false;
    bool any_changes = false;
    uint32_t slot = BP_NO_SLOT;
    for (size_t i = 0; i < rows->count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        if (slot == BP_NO_SLOT) return bp_fail_unknown_id(world, i);
        const bool is_empty = !bp_row_is_valid(rows, i, doubles);
        if (is_empty && !rows->may_be_empty) return bp_fail_row(&world->context, rows, i);
        any_empty |= is_empty;
        any_changes |= is_empty || bp_slots_is_empty(slots, slot);
    }
    if (!any_changes) return move_batch(world, ids, rows);
    if (any_empty && !bp_slots_enable_empties(slots)) return bp_fail_memory(&world->context);
    bp_slots_keep_old_boxes(slots, &world->context);
    for (size_t i = 0; i < rows->count; i++) {
        slot = bp_slots_find(slots, ids[i], slot);
        const bool is_empty = !bp_row_is_valid(rows, i, doubles);
        bp_set_emptiness(slots, &world->index, slot, is_empty);
        if (!is_empty) move_row(world, slot, rows, i, doubles);
    }
    return BP_OK;
}

BP_INLINE bp_status move_one(bp_world *world, uint32_t id, const bp_box_rows *rows, bool doubles) {
    const uint32_t slot = bp_slots_find(&world->slots, id, BP_NO_SLOT);
    if (BP_UNLIKELY(slot == BP_NO_SLOT)) return bp_fail_unknown_id(world, 0);
    if (BP_UNLIKELY(!bp_row_is_valid(rows, 0, doubles))) return bp_fail_row(&world->context, rows, 0);
    bp_slots_keep_old_boxes(&world->slots, &world->context);
    bp_stored_box spare;
    move_slot(world, slot, bp_row_as_stored(rows, 0, doubles, &spare), doubles, true);
    return BP_OK;
}

static BP_NOINLINE bp_status move_rows(bp_world *world, const uint32_t *ids, const bp_box_rows *rows) {
    const bool doubles = world->slots.holds_doubles;
    bp_status status;
    if (BP_UNLIKELY(rows->may_be_empty || world->slots.empty_count > 0))
        status = move_among_empties(world, ids, rows);
    else if (rows->count != 1)
        status = move_batch(world, ids, rows);
    else
        status = doubles ? move_one(world, *ids, rows, true) : move_one(world, *ids, rows, false);
    if (doubles && status == BP_OK) bp_index_heed_rows(&world->index, rows);
    return status;
}

BP_INLINE bp_status move_in_default_mode(bp_world *world, const uint32_t *ids, const bp_box_rows *rows) {
    const bool switched = bp_mode_enter();
    const bp_status status = move_rows(world, ids, rows);
    bp_mode_leave(switched);
    return status;
}

bp_status BP_CALL bp_world_move(bp_world *world, const uint32_t *ids, const bp_aabb *boxes, size_t count) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_box_rows rows;
    const bp_status status = bp_box_rows_of_aabbs(&world->context, &world->slots, ids, boxes, count, &rows);
    return status != BP_OK ? status : move_in_default_mode(world, ids, &rows);
}

bp_status BP_CALL bp_world_move_boxes(bp_world *world, const uint32_t *ids, const bp_box_array *boxes) {
    if (!world) return BP_ERR_ARGUMENT;
    bp_box_rows rows;
    const bp_status status = bp_box_rows_of_array(&world->context, &world->slots, ids, boxes, &rows);
    if (status != BP_OK) return status;
    if (rows.filters)
        return bp_fail(&world->context, BP_ERR_ARGUMENT, "a move takes no filters: call bp_world_set_filters");
    return move_in_default_mode(world, ids, &rows);
}
