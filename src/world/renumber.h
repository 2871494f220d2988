/* Giving boxes other slots, so that no work is sized by the past. No edit may be pending. Each returns false, having
 * changed nothing, without memory. */
#ifndef BP_WORLD_RENUMBER_H
#define BP_WORLD_RENUMBER_H

#include "world/state.h"

/* Closes the gaps that removed boxes have left, keeping the order. */
bool bp_close_gaps(bp_world *world, bp_buffer *scratch);

/* Does that once most slots are free, or gives dense ids their own slots back once many have lost them. Either is paid
 * for by the edits that called for it. */
bool bp_renumber_if_due(bp_world *world, bp_buffer *scratch);

#endif
