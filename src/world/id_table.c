#include "world/id_table.h"

#include "world/counters.h"

enum { LEAST_BUCKETS = 64 };

bool bp_id_table_reset(bp_id_table *table, bp_heap *heap, size_t count) {
    if (count > SIZE_MAX / 16) return false;
    const size_t size = count > 0 ? bp_max_size((size_t)2 << bp_bit_length(count - 1), LEAST_BUCKETS) : 0;
    if (size > table->buckets.bytes / sizeof(uint32_t)) {
        uint32_t *buckets = bp_allocate(heap, size, sizeof *buckets);
        if (!buckets) return false;
        bp_buffer_free(heap, &table->buckets);
        table->buckets = (bp_buffer){buckets, size * sizeof *buckets};
    }
    for (size_t bucket = 0; bucket < size; bucket++) ((uint32_t *)table->buckets.data)[bucket] = BP_NO_SLOT;
    table->mask = size > 0 ? size - 1 : 0;
    table->count = 0;
    return true;
}

/* Where the id is, or the empty bucket where it would go. */
static size_t bucket_of(const bp_id_table *table, const uint32_t *ids, uint32_t id) {
    const uint32_t *buckets = table->buckets.data;
    size_t bucket = (size_t)(bp_id_table_home(table, id) - buckets);
    while (buckets[bucket] != BP_NO_SLOT && ids[buckets[bucket]] != id) bucket = (bucket + 1) & table->mask;
    return bucket;
}

uint32_t bp_id_table_find(const bp_id_table *table, const uint32_t *ids, uint32_t id) {
    if (table->count == 0) return BP_NO_SLOT;
    BP_COUNT(bp_world_counts.id_look_ups, 1);
    return ((const uint32_t *)table->buckets.data)[bucket_of(table, ids, id)];
}

void bp_id_table_insert(bp_id_table *table, const uint32_t *ids, uint32_t slot) {
    BP_ASSERT(table->count < bp_id_table_room(table));
    ((uint32_t *)table->buckets.data)[bucket_of(table, ids, ids[slot])] = slot;
    table->count++;
}

/* Later ids move up into the gap, so that no tombstones build up. */
void bp_id_table_remove(bp_id_table *table, const uint32_t *ids, uint32_t slot) {
    uint32_t *buckets = table->buckets.data;
    const size_t mask = table->mask;
    size_t gap = bucket_of(table, ids, ids[slot]);
    BP_ASSERT(buckets[gap] == slot);
    for (size_t bucket = (gap + 1) & mask; buckets[bucket] != BP_NO_SLOT; bucket = (bucket + 1) & mask) {
        const size_t home = (size_t)(bp_id_table_home(table, ids[buckets[bucket]]) - buckets);
        if (((bucket - home) & mask) < ((bucket - gap) & mask)) continue;
        buckets[gap] = buckets[bucket];
        gap = bucket;
    }
    buckets[gap] = BP_NO_SLOT;
    table->count--;
}
