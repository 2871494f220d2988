/* From pairs of sites to results, in tasks that each write their own part of the table. */
#include "base/check.h"
#include "neighbors/result.h"

enum { PAIRS_PER_TASK = 16384, PAIRS_PER_CHUNK = 1024 };

typedef struct describing {
    const bp_neighbor_kernel *kernel;
    const bp_site_scene *scene;
    bp_neighbor_arrays arrays; /* without pairs while the tasks only count */
    size_t count;
    uint32_t tasks;

    const bp_candidates *candidates;
    bp_pair *chunks;
    size_t chunk_room;
    uint32_t spheres[BP_MAX_TASKS + 1]; /* where each task's rows begin */
    size_t places[BP_MAX_TASKS];        /* where its results go, and afterwards where they end */
} describing;

static void BP_CALL describe_in_place_task(void *job, uint32_t task) {
    const describing *work = job;
    const bp_range share = bp_task_range(work->count, work->tasks, task);
    const bp_neighbor_arrays arrays = bp_neighbor_arrays_from(work->arrays, share.begin, work->scene->dimensions);
    const size_t kept = work->kernel->describe(work->scene, arrays.pairs, share.end - share.begin, &arrays);
    BP_ASSERT(kept == share.end - share.begin);
    (void)kept;
}

static describing begin_describing(const bp_context *context, const bp_neighbor_kernel *kernel,
                                   const bp_site_scene *scene, size_t count) {
    return (describing){.kernel = kernel,
                        .scene = scene,
                        .count = count,
                        .tasks = bp_task_count(context, count, BP_SHRINKABLE(PAIRS_PER_TASK, 4))};
}

bool bp_describe_in_place(bp_context *context, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                          size_t first, bp_neighbor_table *table) {
    if (table->pairs.count == first) return true;
    describing work = begin_describing(context, kernel, scene, table->pairs.count - first);
    if (!bp_neighbor_table_reserve(table, first, work.count)) return false;
    work.arrays = bp_neighbor_table_arrays(table, first);
    bp_run_tasks(context, describe_in_place_task, &work, work.tasks);
    return true;
}

static void BP_CALL describe_rows_task(void *job, uint32_t task) {
    describing *work = job;
    bp_pair *chunk = work->chunks + task * work->chunk_room;
    const uint32_t end = work->spheres[task + 1];
    size_t place = work->places[task];
    for (uint32_t sphere = work->spheres[task]; sphere < end;) {
        const size_t count = work->kernel->spell_rows(work->scene, work->candidates->rows, work->candidates->lists,
                                                      &sphere, end, BP_SHRINKABLE(PAIRS_PER_CHUNK, 8U), chunk);
        const bp_neighbor_arrays arrays = work->arrays.pairs
                                              ? bp_neighbor_arrays_from(work->arrays, place, work->scene->dimensions)
                                              : (bp_neighbor_arrays){chunk, NULL, NULL, NULL};
        place += work->kernel->describe(work->scene, chunk, count, &arrays);
    }
    work->places[task] = place;
}

/* Gives the tasks about as many candidates each, and returns the length of the longest row. */
static size_t share_rows(describing *work) {
    const uint32_t count = work->scene->sides[0].count;
    size_t longest = 0;
    size_t before = 0;
    uint32_t sphere = 0;
    for (uint32_t task = 0; task < work->tasks; task++) {
        work->spheres[task] = sphere;
        work->places[task] = 0;
        for (const size_t end = bp_task_range(work->count, work->tasks, task).end; sphere < count && before < end;) {
            const size_t length = work->candidates->rows[bp_home_of(work->scene, sphere++)].count;
            longest = bp_max_size(longest, length);
            before += length;
        }
    }
    work->spheres[work->tasks] = sphere;
    return longest;
}

/* Some candidates fail, so tasks learn where their results go only by judging them all. Returns how many meet. */
static size_t count_results(bp_context *context, describing *work) {
    work->arrays.pairs = NULL;
    bp_run_tasks(context, describe_rows_task, work, work->tasks);
    size_t total = 0;
    for (uint32_t task = 0; task < work->tasks; task++) {
        const size_t own = work->places[task];
        work->places[task] = total;
        total += own;
    }
    return total;
}

bool bp_describe_candidates(bp_context *context, const bp_neighbor_kernel *kernel, const bp_site_scene *scene,
                            const bp_candidates *candidates, bp_buffer *scratch, bp_neighbor_table *table) {
    if (candidates->count == 0) return true;
    describing work = begin_describing(context, kernel, scene, candidates->count);
    work.candidates = candidates;
    work.chunk_room = share_rows(&work) + PAIRS_PER_CHUNK + BP_TILE_PADDING;
    if (!bp_buffer_reserve(&context->heap, scratch, work.tasks, work.chunk_room * sizeof(bp_pair), 0)) return false;
    work.chunks = scratch->data;
    const size_t most = work.tasks > 1 ? count_results(context, &work) : work.count;
    if (most == 0) return true;
    if (!bp_neighbor_table_reserve(table, table->pairs.count, most)) return false;
    work.arrays = bp_neighbor_table_arrays(table, table->pairs.count);
    bp_run_tasks(context, describe_rows_task, &work, work.tasks);
    table->pairs.count += work.places[work.tasks - 1];
    return true;
}
