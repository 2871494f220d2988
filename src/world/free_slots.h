/* Free slots form a ring, oldest first, so that boxes which come and go in order stay in order. The links lie where the
 * slot's box would. For the files slot*.c alone. */
#ifndef BP_WORLD_FREE_SLOTS_H
#define BP_WORLD_FREE_SLOTS_H

#include "world/slots.h"

enum { BP_PREVIOUS_FREE, BP_NEXT_FREE };

static inline void *bp_link_place(const bp_slots *slots, uint32_t slot, int way) {
    return (uint32_t *)bp_stored_box_at(slots->boxes.data, slot, slots->holds_doubles) + way;
}

static inline uint32_t bp_free_link(const bp_slots *slots, uint32_t slot, int way) {
    uint32_t link;
    memcpy(&link, bp_link_place(slots, slot, way), sizeof link);
    return link;
}

static inline void bp_join_free_slots(const bp_slots *slots, uint32_t previous, uint32_t next) {
    memcpy(bp_link_place(slots, previous, BP_NEXT_FREE), &next, sizeof next);
    memcpy(bp_link_place(slots, next, BP_PREVIOUS_FREE), &previous, sizeof previous);
}

static inline void bp_release_slot(bp_slots *slots, uint32_t slot) {
    if (slots->free_count++ == 0)
        slots->first_free = slot;
    else
        bp_join_free_slots(slots, bp_free_link(slots, slots->first_free, BP_PREVIOUS_FREE), slot);
    bp_join_free_slots(slots, slot, slots->first_free);
}

static inline void bp_take_free_slot(bp_slots *slots, uint32_t slot) {
    const uint32_t next = bp_free_link(slots, slot, BP_NEXT_FREE);
    bp_join_free_slots(slots, bp_free_link(slots, slot, BP_PREVIOUS_FREE), next);
    if (slots->first_free == slot) slots->first_free = next;
    slots->free_count--;
}

static inline bool bp_slot_is_free(const bp_slots *slots, uint32_t slot) {
    return !(bp_states(slots)[slot] & (BP_LIVE | BP_EXISTED));
}

#endif
