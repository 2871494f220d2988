/* Sorts one cell along its axis and sweeps it, on a work budget. What that leaves goes to the fallback. */
#include "sweep/counters.h"
#include "sweep/worker.h"

enum {
    USUAL_RECORDS = 8192, /* room for so many from the start, so that a change of plan does not allocate */
    BYTE_COLUMNS = 7,
    PLACES_AT_ONCE = 4,

    /* The work budget, in the units of BP_HIT_COST. A record may cost about what the fallback would spend on it. */
    WORK_PER_RECORD = 8192,
    ADVANCE_PER_RECORD = 512,
    WORK_PER_PAIR = 16 * BP_HIT_COST,
    COST_PER_FLOAT_TEST = 2 * BP_HIT_COST,

    STEP_COST_IN_HITS = 8 /* of taking one more record in a merge */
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

static bool has_two_sides(const bp_cell *cell) { return cell->first_side_count < cell->count; }

/* bp_ramp_apply, in 16 bits so that compilers vectorise it. */
static void codes_to_buckets(uint16_t *keys, size_t count, bp_ramp ramp, uint16_t first_bucket) {
    for (size_t i = 0; i < count; i++) {
        const uint16_t above = keys[i] > ramp.base ? (uint16_t)(keys[i] - ramp.base) : 0;
        const uint16_t offset = above < ramp.range ? above : ramp.range;
        keys[i] = (uint16_t)(first_bucket + (uint16_t)((uint32_t)offset * ramp.scale >> 16));
    }
}

/* Writes each record's bucket to the keys. The second side's buckets follow the first's. */
static void find_buckets(bp_block_list list, const bp_cell *cell) {
    const uint32_t axis = cell->axis;
    uint16_t *key = cell->keys;
    for (size_t index = 0; index < list.count; index++) {
        bp_prefetch_block(list, index + BP_BLOCKS_AHEAD);
        const bp_block block = list.blocks[index];
        for (const bp_record *record = block.records; record < block.records + block.count; record++)
            *key++ = (uint16_t)bp_record_low(record, axis);
    }
    const size_t first = cell->first_side_count;
    codes_to_buckets(cell->keys, first, cell->ramps[axis], 0);
    codes_to_buckets(cell->keys + first, cell->count - first, cell->ramps[axis], (uint16_t)cell->bucket_count);
}

/* Leaves each bucket's start in its place in bucket_ends. */
static void count_buckets(const bp_cell *cell) {
    const uint32_t buckets = cell->bucket_count * (has_two_sides(cell) ? 2 : 1);
    BP_ASSERT(buckets <= UINT16_MAX + 1 && buckets <= padded_length(cell->count));
    uint32_t *ends = cell->bucket_ends;
    memset(ends, 0, buckets * sizeof *ends);
    for (const uint16_t *key = cell->keys, *end = key + cell->count; key < end; key++) ends[*key]++;
    for (uint32_t bucket = 0, sum = 0; bucket < buckets; bucket++) {
        const uint32_t size = ends[bucket];
        ends[bucket] = sum;
        sum += size;
    }
}

/* A few places are taken before any record is stored, so that taking one seldom waits for a store's address. */
BP_INLINE void place_records(const bp_record *records, size_t count, const uint16_t *keys, uint32_t *ends,
                             bp_record *sorted) {
    size_t i = 0;
    for (; count - i >= PLACES_AT_ONCE; i += PLACES_AT_ONCE) {
        size_t places[PLACES_AT_ONCE];
        for (size_t k = 0; k < PLACES_AT_ONCE; k++) places[k] = keys[i + k];
        for (size_t k = 0; k < PLACES_AT_ONCE; k++) places[k] = ends[places[k]]++;
        for (size_t k = 0; k < PLACES_AT_ONCE; k++) sorted[places[k]] = records[i + k];
    }
    for (; i < count; i++) sorted[ends[keys[i]]++] = records[i];
}

static void sort_into_buckets(bp_block_list list, const bp_cell *cell) {
    find_buckets(list, cell);
    count_buckets(cell);
    const uint16_t *keys = cell->keys;
    for (size_t index = 0; index < list.count; index++) {
        bp_prefetch_block(list, list.count + index);
        const bp_block block = list.blocks[index];
        place_records(block.records, block.count, keys, cell->bucket_ends, cell->records);
        keys += block.count;
    }
    for (size_t i = 0; i < BP_OVERSHOOT; i++)
        cell->records[cell->count + i] =
            (bp_record){{BP_CODE_MAX, BP_CODE_MAX, BP_CODE_MAX}, {BP_CODE_MAX, BP_CODE_MAX, BP_CODE_MAX}, 0};
}

static void add_tags(const bp_cell *given, const uint8_t *tags, uint32_t tags_in_use) {
    const bp_cell cell = *given;
    for (uint32_t i = 0; i < cell.count; i++) cell.conflicts[i] |= (uint8_t)(tags[cell.records[i].id] & tags_in_use);
}

/* Changes to the work budget that are not the kernel's are counted too, so that what it has spent can be told. */
static void grant(bp_sweep *sweep, int64_t amount) {
    sweep->work_budget += amount;
    BP_COUNT(bp_sweep_counters.compared, (size_t)amount);
}

static void deliver(bp_sweep *sweep, uint32_t pair_count, uint32_t tie_count) {
    const bp_worker *worker = (const bp_worker *)sweep;
    bp_job *job = worker->job;
    const size_t count =
        pair_count + bp_input_keep_overlapping(job->source, sweep->ties, tie_count, sweep->pairs + pair_count);
    grant(sweep, (int64_t)bp_output_pairs(job, worker->out, sweep->pairs, count) * BP_SHRINKABLE(WORK_PER_PAIR, 0));
    sweep->work_budget -= (int64_t)(tie_count + (job->check_filters ? count : 0)) * COST_PER_FLOAT_TEST;
    sweep->stopped = bp_job_is_over(job);
}

static uint32_t count_left(bp_unswept side) { return side.end - side.next; }

/* Whether the records of the smaller side alone can find the pairs more quickly. They look back as far as the longest
 * of the others needs, and every shorter one that they pass on the way may be a false hit. */
static bool looking_back_pays(const bp_cell *cell, bp_unswept smaller, bp_unswept others, uint32_t *longest) {
    uint8_t most = 0;
    uint32_t sum = 0;
    _Static_assert(BP_CELL_MAX <= UINT32_MAX / UINT8_MAX, "the spans add up in 32 bits");
    for (const uint8_t *span = cell->spans + others.next; span < cell->spans + others.end; span++) {
        most = *span > most ? *span : most;
        sum += *span;
    }
    *longest = most;
    const uint64_t shortfall = (most + UINT64_C(1)) * count_left(others) - sum; /* in buckets, of all the others */
    return most < UINT8_MAX &&
           count_left(smaller) * shortfall <= (uint64_t)STEP_COST_IN_HITS * cell->bucket_count * count_left(others);
}

static void sweep_two_sides(const bp_kernel *kernel, const bp_cell *cell, bp_sweep *sweep, bp_unswept sides[2]) {
    const size_t smaller = count_left(sides[1]) < count_left(sides[0]);
    uint32_t longest;
    if (looking_back_pays(cell, sides[smaller], sides[1 - smaller], &longest)) {
        BP_COUNT(bp_sweep_counters.cells_looking_back, 1);
        sweep->work_per_record *= cell->count / bp_max_u32(count_left(sides[smaller]), 1);
        kernel->sweep_looking_back(cell, sweep, &sides[smaller], longest);
    } else {
        BP_COUNT(bp_sweep_counters.cells_merged, 1);
        kernel->sweep_merging(cell, sweep, sides);
    }
}

static void sweep_on_work_budget(bp_worker *worker, const bp_cell *cell, bp_unswept sides[2]) {
    const bp_kernel *kernel = worker->job->kernel;
    bp_sweep *sweep = &worker->sweep;
    sweep->deliver = deliver;
    sweep->work_budget = 0;
    sweep->work_per_record = BP_SHRINKABLE(WORK_PER_RECORD, BP_HIT_COST);
    sweep->stopped = false;
    grant(sweep, (int64_t)cell->count * BP_SHRINKABLE(ADVANCE_PER_RECORD, 0));
    if (has_two_sides(cell))
        sweep_two_sides(kernel, cell, sweep, sides);
    else
        sides[0].next = kernel->sweep(cell, sweep);
    BP_COUNT(bp_sweep_counters.compared,
             (cell->count - count_left(sides[0]) - count_left(sides[1])) * sweep->work_per_record - sweep->work_budget);
}

void bp_sweep_cell(bp_worker *worker, bp_block_list records, bp_cell *cell, uint32_t tags_in_use) {
    const bp_job *job = worker->job;
    if (!lay_out(worker, cell)) return;
    BP_COUNT(bp_sweep_counters.cells, 1);
    cell->bucket_count = bp_ramp_apply(cell->ramps[cell->axis], UINT16_MAX) + 1;
    sort_into_buckets(records, cell);
    job->kernel->make_columns(cell);
    bp_input_prefetch(job->source, cell->records, cell->count);
    if (tags_in_use) add_tags(cell, job->tags, tags_in_use);

    bp_unswept sides[2] = {{0, cell->first_side_count}, {cell->first_side_count, cell->count}};
    if (cell->count <= BP_CELL_MAX) sweep_on_work_budget(worker, cell, sides);
    const bool pairs_remain =
        has_two_sides(cell) ? count_left(sides[0]) > 0 && count_left(sides[1]) > 0 : count_left(sides[0]) > 1;
    if (pairs_remain && !bp_job_is_over(job)) bp_search_by_segments(worker, cell, sides);
}
