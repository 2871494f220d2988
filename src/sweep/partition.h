/* Encodes boxes and copies each into every cell that it touches, in one pass. A cell is a chain of small blocks,
 * so nothing has to be counted first. */
#ifndef BP_SWEEP_PARTITION_H
#define BP_SWEEP_PARTITION_H

#include "base/tasks.h"
#include "sweep/plan.h"

enum { BP_BLOCK_RECORDS = 64 };

typedef struct bp_chain {
    size_t next_record; /* a multiple of BP_BLOCK_RECORDS when the last block is full, or there is none */
    uint32_t blocks;
    uint32_t first; /* where by_cell lists them */
} bp_chain;

/* One task's share of a partition. All zeros is an empty one. */
typedef struct bp_partition {
    bp_buffer records; /* in blocks; block 0 is in no chain */
    bp_buffer owners;  /* uint16_t: each block's cell */
    bp_buffer by_cell; /* uint32_t: the blocks of one chain after another */
    bp_buffer chains;
    size_t block_count;
} bp_partition;

/* The boxes to partition. */
typedef struct bp_region {
    bp_members members;
    const uint8_t *began_earlier; /* for each member, a bit per axis; NULL if there is no enclosing partition */
    uint32_t depth;
    uint32_t tags_in_use;
    float copies; /* how many times the enclosing partitions have multiplied the boxes */
} bp_region;

typedef struct bp_partition_scratch {
    _Alignas(BP_CACHE_LINE) bp_encoding encoding;
    bp_encoded_batch batch;
    bp_aabb gathered[BP_BATCH + BP_WIDEST_LANES];
} bp_partition_scratch;

/* Partitions a share of the region's members. Returns false if that takes more than `most_records`, or if it ended
 * the job. */
bool bp_partition_fill(bp_partition *partition, bp_job *job, const bp_region *region, bp_range share,
                       const bp_grid *grid, size_t most_records, bp_partition_scratch *scratch);

void bp_partition_free(bp_partition *partition, bp_heap *heap);

typedef struct bp_block {
    const bp_record *records;
    size_t count;
} bp_block;

static inline const bp_chain *bp_partition_chain(const bp_partition *partition, uint32_t cell) {
    return (const bp_chain *)partition->chains.data + cell;
}

static inline size_t bp_chain_length(const bp_chain *chain) {
    return (size_t)chain->blocks * BP_BLOCK_RECORDS - (0 - chain->next_record) % BP_BLOCK_RECORDS;
}

/* Writes as many blocks as the cell's chain has. */
void bp_partition_list_blocks(const bp_partition *partition, uint32_t cell, bp_block *blocks);

/* The least unsigned low code, on each axis, of the boxes that begin in a cell. */
void bp_cell_start(const bp_grid *grid, uint32_t cell, uint16_t start[BP_AXES]);

#endif
