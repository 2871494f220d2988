/* The hits of a batch, where their number is not known beforehand. Each task gathers its rows as records of words, and
 * once all have, each copies them to their place in the output:
 *
 *     row, count, ids ..., distances ..., normals ... */
#ifndef BP_QUERY_GATHER_H
#define BP_QUERY_GATHER_H

#include "query/batch.h"
#include "query/region.h"

enum { BP_RECORD_HEAD = 2, BP_WORDS_IN_DOUBLE = sizeof(double) / sizeof(uint32_t) };

/* One task's records. Those of regions are in the order of their rows. */
typedef struct bp_records {
    const uint32_t *words;
    size_t word_count;
    size_t first_hit; /* how many hits the tasks before it have */
    bp_range rows;
} bp_records;

typedef struct bp_gathering bp_gathering;
struct bp_gathering {
    const bp_batch *batch;
    size_t max_pairs;
    uint32_t normal_size; /* how many numbers each has; 0 for none */
    void (*begin_region)(const bp_batch *batch, size_t row, bp_region_query *region); /* unless it is ranked */
    bool (*make_room)(bp_gathering *gathering, size_t hit_count);
    void (*copy_out)(const bp_gathering *gathering, const bp_records *records);
};

/* The batch must be open. Returns BP_ERR_LIMIT above max_pairs, or BP_ERR_MEMORY. */
bp_status bp_gather(bp_gathering *gathering);

#endif
