/* What slots.c needs of slot_memory.c. */
#ifndef BP_WORLD_SLOT_MEMORY_H
#define BP_WORLD_SLOT_MEMORY_H

#include "world/slots.h"

/* Copies all that one slot holds to a lower one. */
void bp_slots_copy_down(bp_slots *slots, uint32_t from, uint32_t to);

/* Enters every live id that is not its own slot into the table, which is empty and has the room. */
void bp_slots_fill_table(bp_slots *slots);

#endif
