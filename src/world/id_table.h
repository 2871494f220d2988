/* From ids to slots, for the boxes whose slot is not their id. The table holds only slots: `ids` gives each one's id.
 */
#ifndef BP_WORLD_ID_TABLE_H
#define BP_WORLD_ID_TABLE_H

#include "base/memory.h"
#include "base/numbers.h"

#define BP_NO_SLOT UINT32_MAX

/* At most half full. All zeros is an empty one. */
typedef struct bp_id_table {
    bp_buffer buckets;
    size_t mask;
    uint32_t count;
} bp_id_table;

static inline size_t bp_id_table_room(const bp_id_table *table) { return (table->mask + 1) / 2; }

static inline uint32_t *bp_id_table_home(const bp_id_table *table, uint32_t id) {
    return (uint32_t *)table->buckets.data + ((size_t)bp_mix(id) & table->mask);
}

/* Empties the table and gives it room for `count` ids, in as few buckets as will do. Failure changes nothing. */
bool bp_id_table_reset(bp_id_table *table, bp_heap *heap, size_t count);

uint32_t bp_id_table_find(const bp_id_table *table, const uint32_t *ids, uint32_t id);

/* Of the id ids[slot]. There must be room to insert it. */
void bp_id_table_insert(bp_id_table *table, const uint32_t *ids, uint32_t slot);
void bp_id_table_remove(bp_id_table *table, const uint32_t *ids, uint32_t slot);

#endif
