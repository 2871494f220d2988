/* What slots.c needs of slot_memory.c. */
#ifndef BP_WORLD_SLOT_MEMORY_H
#define BP_WORLD_SLOT_MEMORY_H

#include "world/slots.h"

/* Moves all that the live slots hold to their new slots. Overwrites the old boxes, and whatever is in between. */
void bp_slots_permute(bp_slots *slots, const uint32_t *new_slots, uint32_t new_count);

/* Enters every live id that is not its own slot into the table, which is empty and has the room. */
void bp_slots_fill_table(bp_slots *slots);

#endif
