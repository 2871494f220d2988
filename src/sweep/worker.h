/* The working memory of one task. Workers are numbered by task, not by thread, so a search needs the same memory
 * however its tasks are scheduled. */
#ifndef BP_SWEEP_WORKER_H
#define BP_SWEEP_WORKER_H

#include "sweep/kd/kd_search.h"
#include "sweep/output.h"
#include "sweep/partition.h"

typedef struct bp_near_miss_memory {
    bp_kd kd;
    bp_buffer partners;
    bp_pair_list pairs;
} bp_near_miss_memory;

typedef struct bp_worker {
    bp_sweep sweep; /* first: its callback finds the worker from it */
    bp_partition_scratch partition_scratch;
    bp_sample sample;

    bp_job *job;
    bp_pair_list *out; /* NULL when streaming */
    bp_pair_list own_pairs;

    bp_partition partitions[BP_MAX_DEPTH];
    bp_buffer region_members[BP_MAX_DEPTH];
    bp_buffer classes[BP_MAX_DIVISIONS];
    bp_buffer blocks;
    bp_buffer cell_memory;
    bp_buffer fallback_items; /* or the boxes of a search of near misses */
    bp_near_miss_memory near_misses;
} bp_worker;

/* Workers that may all be used at once. */
typedef struct bp_team {
    bp_worker *workers;
    uint32_t size;
} bp_team;

/* A cell's records before they are sorted, one side after the other. */
typedef struct bp_block_list {
    const bp_block *blocks;
    size_t count;
    size_t upcoming; /* blocks of the next cell, which follow in the array and are only prefetched */
} bp_block_list;

enum { BP_BLOCKS_AHEAD = 2 };

static inline void bp_prefetch_block(bp_block_list list, size_t index) {
    if (index >= list.count + list.upcoming) return;
    for (size_t i = 0; i < BP_BLOCK_RECORDS; i += BP_CACHE_LINE / sizeof(bp_record))
        bp_prefetch(list.blocks[index].records + i);
}

/* descend.c: reports every pair of a region. */
void bp_search_region(bp_team team, const bp_region *region);

/* cell.c: sorts a planned cell's records, and reports its pairs. */
void bp_sweep_cell(bp_worker *worker, bp_block_list records, bp_cell *cell, uint32_t tags_in_use);

/* near_misses.c: reports the pairs of a region with two sides, or returns false and reports none. */
bool bp_search_near_misses(bp_worker *worker, const bp_region *region, const bp_frame *frame);

/* fallback.c: reports the pairs that a sweep has left in a sorted cell, in near-linear time for any input. The second
 * side is unused if the cell has one. */
void bp_search_by_segments(bp_worker *worker, const bp_cell *cell, const bp_unswept sides[2]);

#endif
