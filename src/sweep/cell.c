/* Sorts one cell along its axis and sweeps it, under a meter that hands hopeless work to the fallback. */
#include "sweep/worker.h"

enum {
    USUAL_RECORDS = 8192, /* room for so many from the start, so that a change of plan does not allocate */
    BYTE_COLUMNS = 7,
    BLOCKS_AHEAD = 2,

    /* The meter, in the units of BP_HIT_COST. A record may cost about what the fallback would spend on it. */
    CREDIT_PER_RECORD = 8192,
    ADVANCE_PER_RECORD = 512,
    CREDIT_PER_PAIR = 16 * BP_HIT_COST,
    COST_PER_FLOAT_TEST = 2 * BP_HIT_COST
};

/* The columns start at different offsets within a page, or they would compete for the same cache sets. */
static size_t padded_length(size_t count) {
    return ((count + BP_CELL_PADDING + BP_CACHE_LINE - 1) / BP_CACHE_LINE | 1) * BP_CACHE_LINE;
}

static bool lay_out(bp_worker *worker, bp_cell *cell) {
    const size_t record_bytes = sizeof(bp_record) + sizeof(uint32_t) + sizeof(uint16_t) + BYTE_COLUMNS;
    const size_t usual = bp_min_size(USUAL_RECORDS, worker->job->members.count);
    bp_buffer *memory = &worker->cell_memory;
    const size_t bytes_before = memory->bytes;
    if (!bp_buffer_reserve(&worker->job->context->heap, memory, padded_length(bp_max_size(cell->count, usual)),
                           record_bytes, 0))
        return bp_job_end(worker->job, BP_OUT_OF_MEMORY);
    /* The kernels read padding and discard it. Memory checkers cannot see that. */
    if (memory->bytes != bytes_before) memset(memory->data, 0, memory->bytes);

    const size_t length = padded_length(cell->count);
    cell->records = memory->data;
    cell->bucket_ends = (uint32_t *)(cell->records + length);
    cell->keys = (uint16_t *)(cell->bucket_ends + length);
    uint8_t *column = (uint8_t *)(cell->keys + length);
    uint8_t **columns[BYTE_COLUMNS] = {&cell->lows[0],   &cell->lows[1], &cell->highs[0], &cell->highs[1],
                                       &cell->conflicts, &cell->buckets, &cell->spans};
    for (size_t i = 0; i < BYTE_COLUMNS; i++) *columns[i] = column + i * length;
    return true;
}

static void prefetch_block(bp_block_list list, size_t index) {
    if (index >= list.count + list.upcoming) return;
    for (size_t i = 0; i < BP_BLOCK_RECORDS; i += BP_CACHE_LINE / sizeof(bp_record))
        bp_prefetch(list.blocks[index].records + i);
}

/* Writes each record's bucket to `keys`, and counts the buckets' sizes. */
static void count_buckets(bp_block_list list, const bp_cell *cell, uint16_t *keys, uint32_t *sizes) {
    const uint32_t axis = cell->axis;
    const bp_ramp ramp = cell->ramps[axis];
    for (size_t index = 0; index < list.count; index++) {
        prefetch_block(list, index + BLOCKS_AHEAD);
        const bp_block block = list.blocks[index];
        for (const bp_record *record = block.records; record < block.records + block.count; record++) {
            uint32_t offset = bp_record_low(record, axis) - ramp.base;
            if (BP_UNLIKELY(offset > ramp.range)) offset = bp_record_low(record, axis) < ramp.base ? 0 : ramp.range;
            const uint32_t bucket = offset * ramp.scale >> 16;
            *keys++ = (uint16_t)bucket;
            sizes[bucket]++;
        }
    }
}

static void sort_into_buckets(bp_block_list list, const bp_cell *cell) {
    const uint32_t buckets = bp_ramp_apply(cell->ramps[cell->axis], UINT16_MAX) + 1;
    uint32_t *ends = cell->bucket_ends;
    uint16_t *keys = cell->keys;
    memset(ends, 0, buckets * sizeof *ends);
    count_buckets(list, cell, keys, ends);
    for (uint32_t bucket = 0, sum = 0; bucket < buckets; bucket++) {
        const uint32_t size = ends[bucket];
        ends[bucket] = sum;
        sum += size;
    }
    bp_record *sorted = cell->records;
    for (size_t index = 0; index < list.count; index++) {
        prefetch_block(list, list.count + index);
        const bp_block block = list.blocks[index];
        for (const bp_record *record = block.records; record < block.records + block.count; record++)
            sorted[ends[*keys++]++] = *record;
    }
    for (size_t i = 0; i < BP_OVERSHOOT; i++)
        sorted[cell->count + i] =
            (bp_record){{BP_CODE_MAX, BP_CODE_MAX, BP_CODE_MAX}, {BP_CODE_MAX, BP_CODE_MAX, BP_CODE_MAX}, 0};
}

static void add_tags(const bp_cell *given, const uint8_t *tags, uint32_t tags_in_use) {
    const bp_cell cell = *given;
    for (uint32_t i = 0; i < cell.count; i++) cell.conflicts[i] |= (uint8_t)(tags[cell.records[i].id] & tags_in_use);
}

static void deliver(bp_sweep *sweep, uint32_t pair_count, uint32_t tie_count) {
    const bp_worker *worker = (const bp_worker *)sweep;
    bp_job *job = worker->job;
    const size_t count =
        pair_count + bp_input_keep_overlapping(job->source, sweep->ties, tie_count, sweep->pairs + pair_count);
    const size_t accepted = bp_output_pairs(job, worker->out, sweep->pairs, count);
    sweep->credit += (int64_t)accepted * CREDIT_PER_PAIR;
    sweep->credit -= (int64_t)(tie_count + (job->check_filters ? count : 0)) * COST_PER_FLOAT_TEST;
    sweep->stopped = bp_job_is_over(job);
}

void bp_sweep_cell(bp_worker *worker, bp_block_list records, bp_cell *cell, uint32_t tags_in_use) {
    const bp_job *job = worker->job;
    if (!lay_out(worker, cell)) return;
    sort_into_buckets(records, cell);
    job->kernel->make_columns(cell);
    if (tags_in_use) add_tags(cell, job->tags, tags_in_use);

    bp_sweep *sweep = &worker->sweep;
    sweep->deliver = deliver;
    sweep->credit = (int64_t)cell->count * ADVANCE_PER_RECORD;
    sweep->credit_per_record = CREDIT_PER_RECORD;
    sweep->stopped = false;
    const uint32_t done = cell->count <= BP_CELL_MAX ? job->kernel->sweep(cell, sweep) : 0;
    if (cell->count - done > 1 && !sweep->stopped) bp_search_by_segments(worker, cell, done);
}
