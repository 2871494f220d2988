/* Writing the boxes of a run of slots in one pass. */
#include "world/box_rows.h"

enum { STREAM_AHEAD_BYTES = 2048 };

BP_INLINE bool copy_rows(const bp_slots *slots, uint32_t first_slot, bp_box_rows rows, bp_range share, bool swapped,
                         bool doubles) {
    void *stored_boxes = bp_stored_box_at(slots->boxes.data, first_slot, doubles);
    void *new_boxes = bp_stored_box_at((swapped ? slots->old_boxes : slots->boxes).data, first_slot, doubles);
    bp_state *states = (bp_state *)slots->states.data + first_slot;
    bool valid = true;
    for (size_t i = share.begin; i < share.end; i++) {
        const void *stored = bp_stored_box_at(stored_boxes, i, doubles);
        void *to = bp_stored_box_at(new_boxes, i, doubles);
        bp_prefetch_after(bp_row(&rows.rows, i), STREAM_AHEAD_BYTES);
        bp_prefetch_after(stored, STREAM_AHEAD_BYTES);
        bp_prefetch_after(to, STREAM_AHEAD_BYTES);
        bp_stored_box spare;
        valid &= bp_row_is_valid(&rows, i, doubles);
        states[i] |= bp_replace_box(stored, bp_row_as_stored(&rows, i, doubles, &spare), to, doubles) ? BP_MARKED : 0;
    }
    return valid;
}

bool bp_slots_copy_run(const bp_slots *slots, uint32_t first_slot, const bp_box_rows *rows, bp_range share,
                       bool swapped) {
    return slots->holds_doubles ? copy_rows(slots, first_slot, *rows, share, swapped, true)
                                : copy_rows(slots, first_slot, *rows, share, swapped, false);
}

void bp_slots_finish_run(bp_slots *slots, uint32_t first_slot, size_t count, bool as_edits) {
    bp_state *states = slots->states.data;
    const uint32_t end = first_slot + (uint32_t)count;
    if (as_edits)
        slots->edited_count += bp_slots_list_range(slots, first_slot, end, BP_MARKED, BP_EDITED,
                                                   (uint32_t *)slots->edited.data + slots->edited_count);
    const bp_state edited = as_edits ? BP_EDITED : 0;
    for (size_t slot = first_slot; slot < end; slot++)
        states[slot] = (bp_state)((states[slot] & ~BP_MARKED) | (states[slot] & BP_MARKED ? edited : 0));
    if (as_edits && bp_slots_run_is_swapped(slots, count)) {
        bp_buffer_swap(&slots->boxes, &slots->old_boxes);
        slots->old_boxes_implied = false;
    }
}
