/* Failures that several kinds of edit report. */
#ifndef BP_WORLD_FAILURES_H
#define BP_WORLD_FAILURES_H

#include "world/state.h"

static inline bp_status bp_fail_unknown_id(bp_world *world, size_t index) {
    return bp_fail_at(&world->context, BP_ERR_ID, "an id is not in the world", index);
}

#endif
