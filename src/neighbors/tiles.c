#include "neighbors/tiles.h"

#include "neighbors/counters.h"
#include "neighbors/tile_choice.h"

/* The reach in codes. It leaves room for rounding both ends, and is no round number, so that lattices do not alias. */
#define CODES_PER_REACH ((double)BP_TILE_REACH - 4.381966011250105)
#define WIDEST_IN_CODES 0x1p46 /* beyond that, doubles would blur the codes */
#define MOST_SLACK_IN_CODES 0.25

enum {
    RECORDS_PER_TASK = 4096,
    FEW_HOSTS = 256,     /* records that are no guests: scanning for so many costs less than a further split */
    RECORDS_PER_BIN = 8, /* at least, or tile numbers wrap */
    TILES_IN_A_SCAN = 1 << (16 - BP_TILE_BITS),
    RECORDS_AT_ONCE = 4,
    RECORDS_PER_SCAN = 32768,

    /* Work is counted in candidates. */
    RECORDS_PER_WORK = 16,
    WORK_PER_SAMPLE = 1024,
    FREE_WORK_PER_RECORD = 32,
    WORK_PER_PAIR = 12
};

typedef struct tile_worker {
    _Alignas(BP_CACHE_LINE) bp_buffer records[BP_AXES], bins[BP_AXES]; /* of the split at each depth */
    bp_buffer columns, marks, candidates;
    bp_candidate_list list;
    bp_tile tile;
    size_t unjudged_work, reported_count;
    int64_t credit;
} tile_worker;

/* Records in tiles along one axis. Tile i ends at ends[i]. */
typedef struct tile_split {
    const bp_tile_record *records;
    const uint32_t *ends;
    uint32_t bins;
} tile_split;

typedef struct tiling {
    bp_heap *heap;
    const bp_neighbor_kernel *kernel;
    const bp_site_scene *scene;
    bp_tile_frame frame;
    int axes[BP_AXES];       /* the widest first */
    uint32_t spans[BP_AXES]; /* how many tiles have homes on each, or enough */
    size_t few_records;      /* have about FEW_HOSTS among them */

    bp_tile_record *records;
    uint32_t record_count;
    tile_split top;
    tile_worker *workers;
    uint32_t tasks;
    size_t most_candidates;
    bp_atomic candidate_count, outcome;
} tiling;

void bp_tile_memory_free(bp_tile_memory *memory, bp_heap *heap) {
    for (uint32_t i = 0; i < memory->worker_count; i++) {
        tile_worker *worker = (tile_worker *)memory->workers.data + i;
        for (int depth = 0; depth < BP_AXES; depth++) {
            bp_buffer_free(heap, &worker->records[depth]);
            bp_buffer_free(heap, &worker->bins[depth]);
        }
        bp_buffer_free(heap, &worker->columns);
        bp_buffer_free(heap, &worker->marks);
        bp_buffer_free(heap, &worker->candidates);
    }
    memory->worker_count = 0;
    bp_buffer_free(heap, &memory->workers);
    bp_buffer_free(heap, &memory->records);
    bp_buffer_free(heap, &memory->rows);
}

/* Returns false, for the caller to pass on. */
static bool end_tiling(tiling *job, bp_tile_outcome outcome) {
    if (outcome == BP_TILES_OUT_OF_MEMORY || bp_atomic_load(&job->outcome) == BP_TILES_DONE)
        bp_atomic_store(&job->outcome, outcome);
    return false;
}

/* ---- The frame ---- */

/* Where the homes begin on an axis, and how wide they lie. */
static double measure_homes(const bp_site_scene *scene, int axis, double *low) {
    const bp_ball_range *range = &scene->sides[0].range;
    const bool is_open = !scene->period || scene->period->rank < scene->dimensions;
    *low = is_open ? range->least.center[axis] : 0;
    double width = is_open ? range->greatest.center[axis] - *low : 0;
    for (int k = 0; scene->period && k < BP_AXES; k++) {
        *low += bp_min_double(scene->period->basis[k][axis], 0);
        width += fabs(scene->period->basis[k][axis]);
    }
    return width;
}

/* Returns whether the codes are exact enough. */
static bool choose_frame(tiling *job) {
    const bp_scene_side *sides = job->scene->sides;
    const double scale = CODES_PER_REACH / (sides[0].range.greatest.radius + sides[1].range.greatest.radius);
    job->frame.scale = scale;
    if (!(scale > 0 && job->scene->most_slack * scale < MOST_SLACK_IN_CODES)) return false;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double low = bp_min_double(sides[0].range.least.center[axis], sides[1].range.least.center[axis]);
        const double high = bp_max_double(sides[0].range.greatest.center[axis], sides[1].range.greatest.center[axis]);
        if (!((high - low) * scale < WIDEST_IN_CODES)) return false;
        const double tiles = measure_homes(job->scene, axis, &job->frame.origin[axis]) * scale / (2 * BP_TILE_REACH);
        job->spans[axis] = (uint32_t)bp_min_double(tiles + 1, UINT16_MAX);
        int depth = axis;
        for (; depth > 0 && job->spans[job->axes[depth - 1]] <= job->spans[axis]; depth--)
            job->axes[depth] = job->axes[depth - 1];
        job->axes[depth] = axis;
    }
    return true;
}

/* ---- Scanning ---- */

/* Judges one candidate of an asker, which stands for the work since the last one. Returns whether to go on. */
static bool judge_work(tiling *job, tile_worker *worker, uint32_t asker) {
    const bp_candidate_list *list = &worker->list;
    const bp_candidate_row row = list->rows[asker];
    const bool meets =
        row.count > 0 &&
        bp_sites_meet(job->scene, (bp_pair){asker, list->sites[row.first + bp_mix(list->count) % row.count]});
    worker->credit += (int64_t)worker->unjudged_work * (meets ? WORK_PER_PAIR - 1 : -1);
    worker->unjudged_work = 0;
    const size_t total = bp_atomic_add(&job->candidate_count, list->count - worker->reported_count);
    worker->reported_count = list->count;
    if (worker->credit < 0 || total > job->most_candidates) return end_tiling(job, BP_TILES_DECLINED);
    return bp_atomic_load(&job->outcome) == BP_TILES_DONE;
}

static bool search_tile(tiling *job, tile_worker *worker, const bp_tile_record *records, uint32_t count) {
    enum { COLUMN_WORDS = 4 }; /* for three codes, an id and an asker */
    bp_tile *tile = &worker->tile;
    const size_t stride = ((size_t)count + BP_TILE_PADDING) & ~(size_t)31;
    if (!bp_buffer_reserve(job->heap, &worker->columns, stride, COLUMN_WORDS * sizeof(uint32_t), 0))
        return end_tiling(job, BP_TILES_OUT_OF_MEMORY);
    tile->records = records;
    tile->count = count;
    tile->ids = worker->columns.data;
    tile->askers = tile->ids + stride;
    for (size_t axis = 0; axis < BP_AXES; axis++)
        tile->codes[axis] = (uint16_t *)(tile->askers + stride) + axis * stride;

    const uint32_t askers = job->kernel->open_tile(tile);
    bp_candidate_list *list = &worker->list;
    for (uint32_t first = 0, batch; first < askers; first += batch) {
        batch = askers - first;
        if ((uint64_t)batch * count > RECORDS_PER_SCAN) batch = bp_max_u32(RECORDS_PER_SCAN / count, 1);
        const size_t before = list->count;
        const size_t scanned = (size_t)batch * count;
        if (!bp_buffer_reserve(job->heap, &worker->marks, scanned / 64 + batch, sizeof(uint64_t), 0) ||
            !bp_buffer_reserve(job->heap, &worker->candidates, before + scanned + BP_TILE_PADDING, sizeof(uint32_t),
                               before))
            return end_tiling(job, BP_TILES_OUT_OF_MEMORY);
        tile->marks = worker->marks.data;
        list->sites = worker->candidates.data;
        job->kernel->scan_tile(tile, job->scene->pairing, tile->askers + first, batch, list);
        BP_COUNT(bp_neighbor_counters.scanned, scanned);
        worker->unjudged_work += list->count - before + scanned / RECORDS_PER_WORK;
        if (worker->unjudged_work >= BP_SHRINKABLE(WORK_PER_SAMPLE, 16U) &&
            !judge_work(job, worker, tile->ids[tile->askers[first]]))
            return false;
    }
    return true;
}

/* ---- Splitting ---- */

static bool is_worth_splitting(const tiling *job, int depth, uint32_t count) {
    if (depth == BP_AXES) return false;
    /* Left whole, a longer row of tiles would have false candidates, since a scan's codes wrap. */
    const uint32_t span = job->spans[job->axes[depth]];
    return span > 1 && count > (span <= TILES_IN_A_SCAN ? job->few_records : job->few_records / 4);
}

/* These two read a few records before they store anything. A CPU that may not let a load pass a store whose address is
 * yet unknown, as in most virtual machines, would otherwise take them one at a time. */

BP_INLINE void count_some(const bp_tile_record *records, size_t count, int axis, uint32_t last, uint32_t *sizes) {
    uint32_t bins[RECORDS_AT_ONCE];
    for (size_t i = 0; i < count; i++) bins[i] = records[i].codes[axis] >> BP_TILE_BITS & last;
    for (size_t i = 0; i < count; i++) sizes[bins[i]]++;
}

BP_INLINE void copy_some(const bp_tile_record *records, size_t count, int axis, uint32_t last, uint32_t *next,
                         bp_tile_record *to) {
    bp_tile_record held[RECORDS_AT_ONCE];
    uint32_t bins[RECORDS_AT_ONCE];
    uint32_t places[RECORDS_AT_ONCE][2];
    for (size_t i = 0; i < count; i++) {
        held[i] = records[i];
        bins[i] = records[i].codes[axis] >> BP_TILE_BITS;
    }
    for (size_t i = 0; i < count; i++)
        for (uint32_t copy = 0; copy < 2; copy++) places[i][copy] = next[(bins[i] + copy) & last]++;
    for (size_t i = 0; i < count; i++) to[places[i][0]] = to[places[i][1]] = held[i];
}

/* Copies each record to the tile of its code and to the next. */
static bool split_records(tiling *job, tile_worker *worker, int depth, const bp_tile_record *records, uint32_t count,
                          tile_split *out) {
    const int axis = job->axes[depth];
    const uint32_t bins = 1U << bp_bit_length(bp_min_u32(job->spans[axis] + 1, count / RECORDS_PER_BIN + 1));
    if (!bp_buffer_reserve(job->heap, &worker->bins[depth], bins, sizeof(uint32_t), 0) ||
        !bp_buffer_reserve(job->heap, &worker->records[depth], 2 * (size_t)count + BP_TILE_PADDING, sizeof *records, 0))
        return end_tiling(job, BP_TILES_OUT_OF_MEMORY);
    uint32_t *next = worker->bins[depth].data;
    bp_tile_record *to = worker->records[depth].data;
    const uint32_t last = bins - 1;
    const size_t whole = count - count % RECORDS_AT_ONCE;
    memset(next, 0, bins * sizeof *next);
    for (size_t i = 0; i < whole; i += RECORDS_AT_ONCE) count_some(records + i, RECORDS_AT_ONCE, axis, last, next);
    for (size_t i = whole; i < count; i++) count_some(records + i, 1, axis, last, next);
    for (uint32_t bin = 0, sum = 0, before = next[last]; bin < bins; bin++) {
        const uint32_t own = next[bin];
        next[bin] = sum;
        sum += own + before;
        before = own;
    }
    for (size_t i = 0; i < whole; i += RECORDS_AT_ONCE) copy_some(records + i, RECORDS_AT_ONCE, axis, last, next, to);
    for (size_t i = whole; i < count; i++) copy_some(records + i, 1, axis, last, next, to);
    *out = (tile_split){to, next, bins};
    return true;
}

static bool search_records(tiling *job, tile_worker *worker, int depth, const bp_tile_record *records, uint32_t count);

/* A record is in one even and one odd tile, so one bit of its code tells which is its home. */
static bool search_bin(tiling *job, tile_worker *worker, int depth,
                       const tile_split *split, /* NOLINT(misc-no-recursion) */
                       uint32_t bin) {
    const uint32_t begin = bin > 0 ? split->ends[bin - 1] : 0;
    worker->tile.home_masks[job->axes[depth]] = 1U << BP_TILE_BITS;
    worker->tile.home_offsets[job->axes[depth]] = BP_TILE_REACH + ((bin & 1) << BP_TILE_BITS);
    return split->ends[bin] == begin ||
           search_records(job, worker, depth + 1, split->records + begin, split->ends[bin] - begin);
}

static bool search_records(tiling *job, tile_worker *worker, int depth, /* NOLINT(misc-no-recursion) */
                           const bp_tile_record *records, uint32_t count) {
    if (!is_worth_splitting(job, depth, count)) {
        for (int deeper = depth; deeper < BP_AXES; deeper++) worker->tile.home_masks[job->axes[deeper]] = 0;
        return search_tile(job, worker, records, count);
    }
    tile_split split;
    bool goes_on = split_records(job, worker, depth, records, count, &split);
    for (uint32_t bin = 0; goes_on && bin < split.bins; bin++) goes_on = search_bin(job, worker, depth, &split, bin);
    return goes_on;
}

/* ---- Tasks ---- */

static void BP_CALL make_records_task(void *context, uint32_t task) {
    const tiling *job = context;
    const bp_site_scene *scene = job->scene;
    bp_tile_record *records = job->records;
    for (size_t i = 0; i <= !scene->shares_sites; records += scene->sides[i++].site_count) {
        const bp_range share = bp_task_range(scene->sides[i].site_count, job->tasks, task);
        job->kernel->make_records(scene, &scene->sides[i], &job->frame, (uint32_t)share.begin, (uint32_t)share.end,
                                  i == 1 || scene->homes ? BP_GUEST : 0, records + share.begin);
    }
}

/* A task takes the tiles of the first split that begin in its share of the records. */
static void BP_CALL search_bins_task(void *context, uint32_t task) {
    tiling *job = context;
    const tile_split *top = &job->top;
    const bp_range share = bp_task_range(2 * (size_t)job->record_count, job->tasks, task);
    for (uint32_t bin = 0, begin = 0; bin < top->bins && begin < share.end; begin = top->ends[bin++])
        if (begin >= share.begin && !search_bin(job, &job->workers[task], 0, top, bin)) return;
}

static bool prepare_workers(tiling *job, bp_tile_memory *memory) {
    if (!bp_buffer_reserve(job->heap, &memory->records, (size_t)job->record_count + BP_TILE_PADDING,
                           sizeof(bp_tile_record), 0) ||
        !bp_buffer_reserve(job->heap, &memory->rows, job->scene->sides[0].site_count, sizeof(bp_candidate_row), 0) ||
        !bp_buffer_reserve(job->heap, &memory->workers, job->tasks, sizeof(tile_worker), memory->worker_count))
        return false;
    job->records = memory->records.data;
    job->workers = memory->workers.data;
    for (; memory->worker_count < job->tasks; memory->worker_count++)
        memset(&job->workers[memory->worker_count], 0, sizeof(tile_worker));
    for (uint32_t task = 0; task < job->tasks; task++) {
        tile_worker *worker = &job->workers[task];
        worker->list = (bp_candidate_list){.task = task, .rows = memory->rows.data};
        worker->unjudged_work = worker->reported_count = 0;
        worker->credit = (int64_t)job->record_count * FREE_WORK_PER_RECORD / job->tasks +
                         (int64_t)BP_SHRINKABLE(WORK_PER_SAMPLE, 1) * FREE_WORK_PER_RECORD;
    }
    return true;
}

static void run_tiling(bp_context *context, tiling *job) {
    const bp_site_scene *scene = job->scene;
    bp_run_tasks(context, make_records_task, job, job->tasks);
    for (size_t i = 0; scene->homes && i < scene->sides[0].count; i++) job->records[scene->homes[i]].id &= ~BP_GUEST;
    if (!is_worth_splitting(job, 0, job->record_count))
        search_records(job, job->workers, 0, job->records, job->record_count);
    else if (split_records(job, job->workers, 0, job->records, job->record_count, &job->top))
        bp_run_tasks(context, search_bins_task, job, job->tasks);
}

bp_tile_outcome bp_find_candidates(bp_context *context, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                                   size_t most, bp_tile_memory *memory, bp_candidates *out) {
    const bp_scene_side *sides = scene->sides;
    const uint64_t records = (uint64_t)sides[0].site_count + (scene->shares_sites ? 0 : sides[1].site_count);
    /* The sweep passes over what filters reject in bulk. */
    if (sides[0].filters || sides[1].filters || records >= BP_GUEST / 2) return BP_TILES_DECLINED;
    tiling job = {.heap = &context->heap,
                  .kernel = kernel,
                  .scene = scene,
                  .few_records = (size_t)bp_min_double(
                      (double)BP_SHRINKABLE(FEW_HOSTS, 2) * (double)records / sides[0].count, (double)records),
                  .record_count = (uint32_t)records,
                  .tasks = bp_task_count(context, (size_t)records, BP_SHRINKABLE(RECORDS_PER_TASK, 8)),
                  .most_candidates = bp_min_size(most, BP_GUEST)};
    bool pays = false;
    if (choose_frame(&job) && !bp_tiles_pay(job.heap, kernel, scene, &job.frame, &memory->rows, &pays))
        return BP_TILES_OUT_OF_MEMORY;
    if (!pays) return BP_TILES_DECLINED;
    if (!prepare_workers(&job, memory)) return BP_TILES_OUT_OF_MEMORY;
    run_tiling(context, &job);

    out->rows = memory->rows.data;
    out->count = 0;
    for (uint32_t task = 0; task < job.tasks; task++) {
        out->lists[task] = job.workers[task].list.sites;
        out->count += job.workers[task].list.count;
    }
    if (out->count > job.most_candidates) end_tiling(&job, BP_TILES_DECLINED);
    const bp_tile_outcome outcome = (bp_tile_outcome)bp_atomic_load(&job.outcome);
    BP_COUNT(bp_neighbor_counters.tiled, out->count);
    BP_COUNT(bp_neighbor_counters.abandoned, outcome == BP_TILES_DECLINED);
    return outcome;
}
