/* Partitions a region, then sweeps each cell or partitions it again. Cells are independent: they are the tasks. */
#include "sweep/tags.h"
#include "sweep/worker.h"

enum {
    BOXES_PER_PARTITION_TASK = 4096,
    CELL_OVERHEAD = 64, /* in records, when cells are shared out */
    USUAL_BLOCKS = 512
};

#define MAX_COPIES 8.0F /* of a box, over all the partitions that enclose it */

typedef struct descent {
    bp_team team;
    const bp_region *region;
    bp_grid grid;
    uint32_t shares; /* the first so many workers hold the partition */
    bp_atomic overflowed;
    size_t record_count;
    size_t most_for_a_task; /* a larger cell gets the whole team */
} descent;

static const bp_partition *share_of(const descent *state, uint32_t share) {
    return &state->team.workers[share].partitions[state->region->depth];
}

static size_t cell_size(const descent *state, uint32_t cell) {
    size_t size = 0;
    for (uint32_t share = 0; share < state->shares; share++)
        size += bp_chain_length(bp_partition_chain(share_of(state, share), cell));
    return size;
}

/* ---- Partitioning ---- */

static void BP_CALL partition_task(void *context, uint32_t task) {
    descent *state = context;
    const bp_region *region = state->region;
    bp_worker *worker = &state->team.workers[task];
    const bp_range share = bp_task_range(region->members.count, state->shares, task);
    const size_t box_count = share.end - share.begin;
    const size_t most_records = box_count * (size_t)bp_max_float(MAX_COPIES / region->copies, 2);
    if (!bp_partition_fill(&worker->partitions[region->depth], worker->job, region, share, &state->grid, most_records,
                           &worker->partition_scratch))
        bp_atomic_store(&state->overflowed, true);
}

/* A sample can miss the large boxes that make a grid too costly. The grid is then halved, at worst to one cell. */
static bool partition(descent *state) {
    const bp_job *job = state->team.workers->job;
    for (;;) {
        bp_atomic_store(&state->overflowed, false);
        bp_run_tasks(job->context, partition_task, state, state->shares);
        if (bp_job_is_over(job)) return false;
        if (!bp_atomic_load(&state->overflowed)) return true;
        for (uint32_t axis = 0; axis < BP_AXES; axis++) state->grid.cells[axis] = (state->grid.cells[axis] + 1) / 2;
    }
}

/* ---- One cell ---- */

static size_t count_blocks(const descent *state, uint32_t cell) {
    size_t count = 0;
    for (uint32_t share = 0; share < state->shares; share++)
        count += bp_partition_chain(share_of(state, share), cell)->blocks;
    return count;
}

static void write_blocks(const descent *state, uint32_t cell, bp_block *next) {
    for (uint32_t share = 0; share < state->shares; share++) {
        bp_partition_list_blocks(share_of(state, share), cell, next);
        next += bp_partition_chain(share_of(state, share), cell)->blocks;
    }
}

static bool list_blocks(const descent *state, uint32_t cell, bp_worker *worker, bp_block_list *list) {
    const size_t count = count_blocks(state, cell);
    size_t upcoming = cell + 1 < bp_grid_size(&state->grid) ? count_blocks(state, cell + 1) : 0;
    if (upcoming > USUAL_BLOCKS / 2) upcoming = 0; /* they would not stay in the cache */
    if (!bp_buffer_reserve(&worker->job->context->heap, &worker->blocks, bp_max_size(count + upcoming, USUAL_BLOCKS),
                           sizeof(bp_block), 0))
        return bp_job_end(worker->job, BP_OUT_OF_MEMORY);
    bp_block *blocks = worker->blocks.data;
    write_blocks(state, cell, blocks);
    if (upcoming > 0) write_blocks(state, cell + 1, blocks + count);
    *list = (bp_block_list){blocks, count, upcoming};
    return true;
}

static void sample_records(bp_block_list list, uint32_t count, bp_sample *sample) {
    const uint32_t samples = sample->count = bp_sample_size(count);
    const bp_record *picked[BP_SAMPLE_MAX];
    const bp_block *block = list.blocks;
    size_t block_begin = 0;
    for (uint32_t i = 0; i < samples; i++) {
        const uint32_t index = bp_sample_index(i, samples, count);
        while (index - block_begin >= block->count) block_begin += block++->count;
        picked[i] = &block->records[index - block_begin];
        bp_prefetch(picked[i]);
    }
    for (uint32_t i = 0; i < samples; i++) {
        for (uint32_t axis = 0; axis < BP_AXES; axis++) {
            sample->lows[axis][i] = (float)bp_record_low(picked[i], axis);
            sample->highs[axis][i] = (float)bp_record_high(picked[i], axis);
        }
    }
}

/* Searches a cell as a region of its own, with codes that are finer for covering less. */
static void refine(const descent *state, bp_team team, bp_block_list list, const bp_cell *cell, uint32_t tags_in_use) {
    const bp_region *parent = state->region;
    bp_job *job = team.workers->job;
    bp_buffer *memory = &team.workers->region_members[parent->depth];
    if (!bp_buffer_reserve(&job->context->heap, memory, cell->count, sizeof(uint32_t) + 1, 0)) {
        bp_job_end(job, BP_OUT_OF_MEMORY);
        return;
    }
    uint32_t *ids = memory->data;
    uint8_t *began_earlier = (uint8_t *)(ids + cell->count);
    const uint32_t start[BP_AXES] = {cell->start[0], cell->start[1], cell->start[2]};
    size_t next = 0;
    for (const bp_block *block = list.blocks; block < list.blocks + list.count; block++) {
        for (const bp_record *record = block->records, *end = record + block->count; record < end; record++) {
            uint32_t axes = 0;
            for (uint32_t axis = 0; axis < BP_AXES; axis++)
                axes |= (uint32_t)(bp_record_low(record, axis) < start[axis]) << axis;
            ids[next] = record->id;
            began_earlier[next++] = (uint8_t)axes;
        }
    }
    const float copies = parent->copies * (float)state->record_count / (float)parent->members.count;
    const bp_region region = {{ids, cell->count}, began_earlier, parent->depth + 1, tags_in_use, copies};
    bp_search_region(team, &region);
}

static void search_cell(const descent *state, uint32_t index, uint32_t count, bp_team team) {
    const bp_region *region = state->region;
    bp_worker *worker = team.workers;
    bp_block_list list;
    if (count < 2 || bp_job_is_over(worker->job) || !list_blocks(state, index, worker, &list)) return;

    bp_cell cell = {.count = count};
    bp_cell_start(&state->grid, index, cell.start);
    const uint32_t tags_in_use = region->tags_in_use | (state->grid.by_space && index > 0 ? BP_TAG_SPACELESS : 0U);
    bool crowded = false;
    if (count <= BP_SAMPLE_STEP) {
        bp_plan_tiny_cell(worker->job, &cell);
    } else {
        sample_records(list, count, &worker->sample);
        crowded = bp_plan_cell(worker->job, &worker->sample, &cell);
    }
    const bool may_refine = count < region->members.count && region->depth + 1 < BP_MAX_DEPTH &&
                            region->copies * (float)state->record_count < MAX_COPIES * (float)region->members.count;
    if (crowded && may_refine)
        refine(state, team, list, &cell, tags_in_use);
    else
        bp_sweep_cell(worker, list, &cell, tags_in_use);
}

/* ---- All cells ---- */

static size_t weight_of(const descent *state, size_t size) {
    return size < 2 || size > state->most_for_a_task ? 0 : size + CELL_OVERHEAD;
}

typedef struct cell_tasks {
    const descent *state;
    uint16_t first_cell[BP_MAX_TASKS + 1];
} cell_tasks;

static void BP_CALL cell_task(void *context, uint32_t task) {
    const cell_tasks *tasks = context;
    const descent *state = tasks->state;
    for (uint32_t cell = tasks->first_cell[task]; cell < tasks->first_cell[task + 1]; cell++) {
        const size_t size = cell_size(state, cell);
        if (weight_of(state, size) > 0)
            search_cell(state, cell, (uint32_t)size, (bp_team){&state->team.workers[task], 1});
    }
}

/* Gives each task a run of cells of about equal weight. */
static void share_out_cells(const descent *state, uint32_t task_count) {
    const uint32_t cells = bp_grid_size(&state->grid);
    cell_tasks tasks = {.state = state};
    size_t total = 0;
    for (uint32_t cell = 0; task_count > 1 && cell < cells; cell++) total += weight_of(state, cell_size(state, cell));
    size_t given = 0;
    uint32_t cell = 0;
    for (uint32_t task = 1; task < task_count; task++) {
        const size_t fair = bp_task_range(total, task_count, task).begin;
        while (given < fair) given += weight_of(state, cell_size(state, cell++));
        tasks.first_cell[task] = (uint16_t)cell;
    }
    tasks.first_cell[task_count] = (uint16_t)cells;
    bp_run_tasks(state->team.workers->job->context, cell_task, &tasks, task_count);
}

void bp_search_region(bp_team team, const bp_region *region) {
    bp_worker *leader = team.workers;
    const bp_job *job = leader->job;
    const uint32_t count = region->members.count;
    descent state = {.team = team, .region = region, .most_for_a_task = SIZE_MAX};
    state.grid = bp_plan_grid(job, region->members, region->depth, &leader->sample);
    state.shares = bp_min_u32(team.size, bp_task_count(job->context, count, BOXES_PER_PARTITION_TASK));
    if (!partition(&state)) return;

    const uint32_t cells = bp_grid_size(&state.grid);
    for (uint32_t cell = 0; cell < cells; cell++) state.record_count += cell_size(&state, cell);
    if (state.shares > 1) {
        const size_t fair_share = state.record_count / bp_min_u32(job->context->threads, state.shares);
        state.most_for_a_task = bp_max_size(fair_share, (size_t)8 * BOXES_PER_PARTITION_TASK);
        for (uint32_t cell = 0; cell < cells; cell++) {
            const size_t size = cell_size(&state, cell);
            if (size > state.most_for_a_task) search_cell(&state, cell, (uint32_t)size, team);
        }
    }
    /* Visitors run on the calling thread. */
    share_out_cells(&state, leader->out ? bp_min_u32(state.shares, cells) : 1);
}
