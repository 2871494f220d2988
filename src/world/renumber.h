/* Closing the gaps that removed boxes leave among the slots, so that no work is sized by the past. */
#ifndef BP_WORLD_RENUMBER_H
#define BP_WORLD_RENUMBER_H

#include "world/state.h"

/* No edit may be pending. Returns false, having changed nothing, without memory. */
bool bp_renumber(bp_world *world, bp_buffer *scratch);

/* Whether so many slots are free that their removal has paid for it. */
static inline bool bp_wants_renumbering(const bp_slots *slots) {
    return slots->free_count > slots->live_count + BP_SHRINKABLE(64U, 0U);
}

#endif
