/* What slot_renumbering.c needs of slot_memory.c. */
#ifndef BP_WORLD_SLOT_MEMORY_H
#define BP_WORLD_SLOT_MEMORY_H

#include "world/slots.h"

typedef struct bp_slot_array {
    bp_buffer *buffer;
    size_t element_size;
    bool is_needed; /* otherwise it exists only once something has enabled it */
} bp_slot_array;

/* The lists of slots come first, and then the arrays by slot. */
enum { BP_SLOT_LISTS = 2, BP_SLOT_ARRAYS = 12 };
bp_slot_array bp_slot_array_at(bp_slots *slots, int index);

/* Enters every live id that is not its own slot into the table, which is empty and has the room. */
void bp_slots_fill_table(bp_slots *slots);

#endif
