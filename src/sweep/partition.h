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
    bp_buffer owners;  /* uint16_t: each block's chain */
    bp_buffer by_cell; /* uint32_t: the blocks of one chain after another */
    bp_buffer chains;  /* one for each cell, and then as many for the second side */
    size_t block_count;
} bp_partition;

typedef struct bp_partition_scratch {
    _Alignas(BP_CACHE_LINE) bp_encoding encoding;
    bp_encoded_batch batch;
    bp_aabb gathered[BP_BATCH + BP_WIDEST_LANES];
} bp_partition_scratch;

/* One task's part in partitioning a region. */
typedef struct bp_share {
    const bp_region *region;
    const bp_grid *grid;
    bp_range ranges[2]; /* of each side's members */
    size_t most_records;
} bp_share;

static inline size_t bp_share_count(const bp_share *share) {
    return share->ranges[0].end - share->ranges[0].begin + share->ranges[1].end - share->ranges[1].begin;
}

/* Returns false if the share takes too many records, or if it ended the job. */
bool bp_partition_fill(bp_partition *partition, bp_job *job, const bp_share *share, bp_partition_scratch *scratch);

void bp_partition_free(bp_partition *partition, bp_heap *heap);

typedef struct bp_block {
    const bp_record *records;
    size_t count;
} bp_block;

static inline const bp_chain *bp_partition_chain(const bp_partition *partition, uint32_t chain) {
    return (const bp_chain *)partition->chains.data + chain;
}

static inline size_t bp_chain_length(const bp_chain *chain) {
    return (size_t)chain->blocks * BP_BLOCK_RECORDS - (0 - chain->next_record) % BP_BLOCK_RECORDS;
}

/* Writes as many blocks as the chain has. */
void bp_partition_list_blocks(const bp_partition *partition, uint32_t number, bp_block *blocks);

/* The least unsigned low code, on each axis, of the boxes that begin in a cell. */
void bp_cell_start(const bp_grid *grid, uint32_t cell, uint16_t start[BP_AXES]);

#endif
