/* Divides a region into classes or partitions it, then sweeps each cell or searches it as a region in turn. Cells are
 * independent: they are the tasks. */
#include "sweep/counters.h"
#include "sweep/tags.h"
#include "sweep/worker.h"

#ifdef BP_CHECKED
bp_sweep_counts bp_sweep_counters;
#endif

enum {
    BOXES_PER_PARTITION_TASK = 4096,
    TASKS_FOR_A_TEAM = 8, /* a cell that makes fewer is not worth the whole team */
    CELL_OVERHEAD = 64,   /* in records, when cells are shared out */
    USUAL_BLOCKS = 512
};
_Static_assert(BP_MAX_CELLS <= UINT16_MAX && BP_MAX_TASKS <= UINT8_MAX + 1, "cell_tasks numbers them in so many bits");

#define MAX_COPIES 8.0F /* of a box, over all the partitions that enclose it */

typedef struct partitioned_region {
    bp_team team;
    const bp_region *region;
    bp_grid grid;
    uint32_t shares; /* the first so many workers hold the partition */
    bp_atomic overflowed;
    size_t record_count;
    size_t most_for_a_task; /* a larger cell gets the whole team */
} partitioned_region;

static size_t partition_grain(void) { return BP_SHRINKABLE(BOXES_PER_PARTITION_TASK, 8); }

static const bp_partition *share_of(const partitioned_region *state, uint32_t share) {
    return &state->team.workers[share].partitions[state->region->depth];
}

static uint32_t chain_number(const partitioned_region *state, uint32_t cell, uint32_t side) {
    return side * bp_grid_size(&state->grid) + cell;
}

static size_t side_size(const partitioned_region *state, uint32_t cell, uint32_t side) {
    size_t size = 0;
    for (uint32_t share = 0; side < state->region->side_count && share < state->shares; share++)
        size += bp_chain_length(bp_partition_chain(share_of(state, share), chain_number(state, cell, side)));
    return size;
}

/* The records of a cell, or 0 if they can make no pair. */
static size_t cell_size(const partitioned_region *state, uint32_t cell) {
    const size_t first = side_size(state, cell, 0);
    const size_t second = side_size(state, cell, 1);
    return (state->region->side_count == 1 ? first > 1 : first > 0 && second > 0) ? first + second : 0;
}

/* ---- Partitioning ---- */

static void BP_CALL partition_task(void *context, uint32_t task) {
    partitioned_region *state = context;
    const bp_region *region = state->region;
    bp_worker *worker = &state->team.workers[task];
    bp_share share = {.region = region, .grid = &state->grid};
    for (uint32_t side = 0; side < region->side_count; side++)
        share.ranges[side] = bp_task_range(region->sides[side].members.count, state->shares, task);
    share.most_records = bp_share_count(&share) * (size_t)bp_max_float(MAX_COPIES / region->copies, 2);
    if (!bp_partition_fill(&worker->partitions[region->depth], worker->job, &share, &worker->partition_scratch))
        bp_atomic_store(&state->overflowed, true);
}

/* A sample can miss the large boxes that make a grid too costly. The grid is then halved, at worst to one cell. */
static bool partition(partitioned_region *state) {
    const bp_job *job = state->team.workers->job;
    BP_COUNT(bp_sweep_counters.threaded_partitions, state->shares > 1);
    BP_COUNT(bp_sweep_counters.partitions_by_space, state->grid.by_space);
    for (;;) {
        bp_atomic_store(&state->overflowed, false);
        bp_run_tasks(job->context, partition_task, state, state->shares);
        if (bp_job_is_over(job)) return false;
        if (!bp_atomic_load(&state->overflowed)) break;
        BP_ASSERT(bp_grid_size(&state->grid) > 1);
        BP_COUNT(bp_sweep_counters.halved_grids, 1);
        for (uint32_t axis = 0; axis < BP_AXES; axis++) state->grid.cells[axis] = (state->grid.cells[axis] + 1) / 2;
    }
    for (uint32_t cell = 0; cell < bp_grid_size(&state->grid); cell++)
        state->record_count += side_size(state, cell, 0) + side_size(state, cell, 1);
    BP_COUNT(bp_sweep_counters.records, state->record_count);
    return true;
}

/* ---- One cell ---- */

static size_t count_blocks(const partitioned_region *state, uint32_t cell) {
    size_t count = 0;
    for (uint32_t side = 0; side < state->region->side_count; side++)
        for (uint32_t share = 0; share < state->shares; share++)
            count += bp_partition_chain(share_of(state, share), chain_number(state, cell, side))->blocks;
    return count;
}

static void write_blocks(const partitioned_region *state, uint32_t cell, bp_block *next) {
    for (uint32_t side = 0; side < state->region->side_count; side++) {
        const uint32_t chain = chain_number(state, cell, side);
        for (uint32_t share = 0; share < state->shares; share++) {
            bp_partition_list_blocks(share_of(state, share), chain, next);
            next += bp_partition_chain(share_of(state, share), chain)->blocks;
        }
    }
}

static bool list_blocks(const partitioned_region *state, uint32_t cell, bp_worker *worker, bp_block_list *list) {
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

static BP_NOINLINE void sample_records(bp_block_list list, const bp_cell *cell, bp_sample *sample) {
    const uint32_t taken = bp_sample_begin(sample, cell->first_side_count, cell->count - cell->first_side_count);
    const uint32_t samples = sample->count;
    const bp_record *picked[BP_SAMPLE_MAX];
    const bp_block *block = list.blocks;
    size_t block_begin = 0;
    for (uint32_t i = 0; i < samples; i++) {
        const uint32_t side = i >= taken;
        const uint32_t index =
            side * cell->first_side_count + bp_sample_index(i - side * taken, taken, sample->populations[side]);
        while (index - block_begin >= block->count) block_begin += block++->count;
        picked[i] = &block->records[index - block_begin];
        bp_prefetch(picked[i]);
    }
    for (uint32_t i = 0; i < samples; i++) {
        sample->ids[i] = picked[i]->id;
        for (uint32_t axis = 0; axis < BP_AXES; axis++) {
            sample->lows[axis][i] = (float)bp_record_low(picked[i], axis);
            sample->highs[axis][i] = (float)bp_record_high(picked[i], axis);
        }
    }
}

static void list_members(bp_block_list list, const bp_cell *cell, uint32_t *ids, uint8_t *began_earlier) {
    const uint32_t start[BP_AXES] = {cell->start[0], cell->start[1], cell->start[2]};
    for (const bp_block *block = list.blocks; block < list.blocks + list.count; block++) {
        bp_prefetch_block(list, (size_t)(block - list.blocks) + BP_BLOCKS_AHEAD);
        for (const bp_record *record = block->records, *end = record + block->count; record < end; record++) {
            uint32_t axes = 0;
            for (uint32_t axis = 0; axis < BP_AXES; axis++)
                axes |= (uint32_t)(bp_record_low(record, axis) < start[axis]) << axis;
            *ids++ = record->id;
            *began_earlier++ = (uint8_t)axes;
        }
    }
}

/* Searches a cell as a region of its own, with codes that are finer for covering less. */
static void refine(bp_team team, bp_region *region, bp_block_list list, const bp_cell *cell) {
    bp_job *job = team.workers->job;
    bp_buffer *memory = &team.workers->region_members[region->depth - 1];
    if (!bp_buffer_reserve(&job->context->heap, memory, cell->count, sizeof(uint32_t) + 1, 0)) {
        bp_job_end(job, BP_OUT_OF_MEMORY);
        return;
    }
    BP_COUNT(bp_sweep_counters.refinements, 1);
    BP_COUNT(bp_sweep_counters.whole_team_refinements, team.size > 1);
    BP_COUNT(bp_sweep_counters.forced_cuts, region->must_cut);
    uint32_t *ids = memory->data;
    uint8_t *began_earlier = (uint8_t *)(ids + cell->count);
    list_members(list, cell, ids, began_earlier);
    if (bp_input_sets_are_apart(job->source, (bp_members){ids, cell->count})) return;
    const uint32_t first = cell->first_side_count;
    region->sides[0] = (bp_region_side){{ids, first}, began_earlier};
    region->sides[1] = (bp_region_side){{ids + first, cell->count - first}, began_earlier + first};
    bp_search_region(team, region);
}

/* All but its boxes. */
static bp_region cell_as_region(const partitioned_region *state, uint32_t index, uint32_t count) {
    const bp_region *parent = state->region;
    return (bp_region){
        .side_count = parent->side_count,
        .depth = parent->depth + 1,
        .divisions = parent->divisions,
        .tags_in_use = parent->tags_in_use | (state->grid.by_space && index > 0 ? BP_TAG_SPACELESS : 0U),
        .copies = parent->copies * (float)state->record_count / (float)bp_region_count(parent),
        .must_cut = count == bp_region_count(parent),
    };
}

static void search_cell(const partitioned_region *state, uint32_t index, uint32_t count, bp_team team) {
    bp_worker *worker = team.workers;
    bp_block_list list;
    if (bp_job_is_over(worker->job) || !list_blocks(state, index, worker, &list)) return;

    bp_cell cell = {.count = count, .first_side_count = (uint32_t)side_size(state, index, 0)};
    bp_cell_start(&state->grid, index, cell.start);
    bp_region region = cell_as_region(state, index, count);
    bool crowded = false;
    if (state->grid.is_small || count <= BP_SHRINKABLE(BP_SAMPLE_STEP, 8U)) {
        bp_plan_small_cell(&state->grid, &cell);
    } else {
        sample_records(list, &cell, &worker->sample);
        crowded = bp_plan_cell(worker->job, &region, &worker->sample, &cell) || state->grid.parts_settlements;
    }
    const bool is_stuck = region.must_cut && state->region->must_cut;
    if (crowded && !is_stuck && region.depth < BP_MAX_DEPTH && region.copies < MAX_COPIES)
        refine(team, &region, list, &cell);
    else
        bp_sweep_cell(worker, list, &cell, region.tags_in_use);
}

/* ---- All cells ---- */

/* 0 for a cell that no task has to search. */
static size_t size_for_a_task(const partitioned_region *state, uint32_t cell) {
    const size_t size = cell_size(state, cell);
    return size <= state->most_for_a_task ? size : 0;
}

static void search_run_of_cells(const partitioned_region *state, uint32_t begin, uint32_t end, bp_worker *worker) {
    for (uint32_t cell = begin; cell < end; cell++) {
        const size_t size = size_for_a_task(state, cell);
        if (size > 0) search_cell(state, cell, (uint32_t)size, (bp_team){worker, 1});
    }
}

typedef struct cell_tasks {
    const partitioned_region *state;
    uint16_t first_cell[BP_MAX_TASKS + 1]; /* of each run */
    uint8_t run_of[BP_MAX_TASKS];          /* each task */
} cell_tasks;

static void BP_CALL cell_task(void *context, uint32_t task) {
    const cell_tasks *tasks = context;
    const uint16_t *run = &tasks->first_cell[tasks->run_of[task]];
    search_run_of_cells(tasks->state, run[0], run[1], &tasks->state->team.workers[task]);
}

static size_t weight_of(const partitioned_region *state, uint32_t cell) {
    const size_t size = size_for_a_task(state, cell);
    return size > 0 ? size + CELL_OVERHEAD : 0;
}

/* Makes runs of cells of about equal weight. */
static void cut_into_runs(const partitioned_region *state, uint32_t run_count, uint16_t *first_cell) {
    const uint32_t cells = bp_grid_size(&state->grid);
    size_t total = 0;
    for (uint32_t cell = 0; cell < cells; cell++) total += weight_of(state, cell);
    size_t given = 0;
    for (uint32_t run = 0, cell = 0; run < run_count; run++) {
        while (given < bp_task_range(total, run_count, run).begin) given += weight_of(state, cell++);
        first_cell[run] = (uint16_t)cell;
    }
    first_cell[run_count] = (uint16_t)cells;
}

/* The runs with the largest cells go to the first tasks. A task keeps memory for the largest cell that it has met, so
 * a crowd that drifts through the scene would otherwise leave its size behind in every one. */
static BP_NOINLINE void order_runs(cell_tasks *tasks, uint32_t run_count) {
    uint32_t largest[BP_MAX_TASKS] = {0};
    for (uint32_t run = 0; run < run_count; run++) {
        for (uint32_t cell = tasks->first_cell[run]; cell < tasks->first_cell[run + 1]; cell++)
            largest[run] = bp_max_u32(largest[run], (uint32_t)size_for_a_task(tasks->state, cell));
        uint32_t task = run;
        for (; task > 0 && largest[tasks->run_of[task - 1]] < largest[run]; task--)
            tasks->run_of[task] = tasks->run_of[task - 1];
        tasks->run_of[task] = (uint8_t)run;
    }
}

static BP_NOINLINE void share_out_cells(const partitioned_region *state, uint32_t task_count) {
    cell_tasks tasks = {.state = state};
    cut_into_runs(state, task_count, tasks.first_cell);
    order_runs(&tasks, task_count);
    bp_run_tasks(state->team.workers->job->context, cell_task, &tasks, task_count);
}

static void search_all_cells(partitioned_region *state) {
    bp_worker *leader = state->team.workers;
    const uint32_t cells = bp_grid_size(&state->grid);
    if (state->shares > 1) {
        const size_t fair_share = state->record_count / bp_min_u32(leader->job->context->threads, state->shares);
        state->most_for_a_task = bp_max_size(fair_share, TASKS_FOR_A_TEAM * partition_grain());
        for (uint32_t cell = 0; cell < cells; cell++) {
            const size_t size = cell_size(state, cell);
            if (size > state->most_for_a_task) search_cell(state, cell, (uint32_t)size, state->team);
        }
    }
    const uint32_t task_count = bp_min_u32(state->shares, cells);
    if (leader->out && task_count > 1) /* visitors run on the calling thread */
        share_out_cells(state, task_count);
    else
        search_run_of_cells(state, 0, cells, leader);
}

/* ---- Classes ---- */

static BP_NOINLINE void search_classes(bp_team team, const bp_region *region, const bp_division *division,
                                       const bp_frame *frame) {
    bp_job *job = team.workers->job;
    const bp_classes *classes = bp_divide(job, region, division, frame, &team.workers->classes[region->divisions]);
    for (uint32_t first = 0; classes && first < classes->first_side_count; first++) {
        for (uint32_t second = region->side_count == 1 ? first : classes->first_side_count; second < classes->count;
             second++) {
            bp_region joined;
            if (!bp_job_is_over(job) && bp_join_classes(region, &classes->list[first], &classes->list[second], &joined))
                bp_search_region(team, &joined);
        }
    }
}

void bp_search_region(bp_team team, const bp_region *region) {
    BP_ASSERT(region->depth < BP_MAX_DEPTH && region->divisions <= BP_MAX_DIVISIONS);
    BP_ASSERT(region->sides[0].members.count > 0 && (region->sides[1].members.count > 0) == (region->side_count == 2));
    const bp_job *job = team.workers->job;
    partitioned_region state = {.team = team, .region = region, .most_for_a_task = SIZE_MAX};
    bp_division division;
    if (bp_plan_region(job, region, &team.workers->sample, &state.grid, &division)) {
        search_classes(team, region, &division, &state.grid.frame);
        return;
    }
    if (state.grid.has_near_misses && bp_search_near_misses(team.workers, region, &state.grid.frame)) return;
    state.shares = bp_min_u32(team.size, bp_task_count(job->context, bp_region_count(region), partition_grain()));
    if (partition(&state)) search_all_cells(&state);
}
