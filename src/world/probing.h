/* The events between edited boxes and resting ones that are not edited. */
#ifndef BP_WORLD_PROBING_H
#define BP_WORLD_PROBING_H

#include "world/calm.h"

/* Appends them to `changes`. Sets *too_slow, with BP_OK, if it gave up after about `budget` visits to nodes. */
bp_status bp_probe_resting(bp_world *world, const bp_probe_list *list, uint64_t budget, bp_changes *changes,
                           bool *too_slow);

/* How many nodes that will visit, judged by a few of the edited boxes. Returns false without memory. */
bool bp_estimate_probing(bp_world *world, uint64_t budget, uint64_t *visits);

void bp_probers_free(bp_probers *probers, bp_heap *heap);

#endif
