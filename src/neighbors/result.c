#include "neighbors/result.h"

#include "base/check.h"
#include "base/tasks.h"

enum { PAIRS_PER_TASK = 16384 };

bp_status BP_CALL bp_neighbors_create(const bp_config *config, bp_neighbors **out) {
    if (!out) return BP_ERR_ARGUMENT;
    bp_status status;
    bp_neighbors *neighbors = *out = bp_object_create(config, sizeof *neighbors, &status);
    if (!neighbors) return status;
    neighbors->found.pairs.heap = &neighbors->context.heap;
    for (size_t side = 0; side < 2; side++) neighbors->lists[side].entries.pairs.heap = &neighbors->context.heap;
    return BP_OK;
}

static void free_table(bp_neighbor_table *table) {
    bp_buffer_free(table->pairs.heap, &table->shifts);
    bp_buffer_free(table->pairs.heap, &table->distances);
    bp_pair_list_free(&table->pairs);
}

void BP_CALL bp_neighbors_destroy(bp_neighbors *neighbors) {
    if (!neighbors) return;
    for (size_t side = 0; side < 2; side++) {
        free_table(&neighbors->lists[side].entries);
        bp_buffer_free(&neighbors->context.heap, &neighbors->lists[side].starts);
    }
    free_table(&neighbors->found);
    bp_object_destroy(&neighbors->context, sizeof *neighbors);
}

bp_neighbor_span BP_CALL bp_neighbors_span(const bp_neighbors *neighbors) {
    if (!neighbors) return (bp_neighbor_span){NULL, NULL, NULL, 0};
    return bp_neighbor_table_span(&neighbors->found, neighbors->shift_size);
}

bp_error BP_CALL bp_neighbors_error(const bp_neighbors *neighbors) {
    return bp_context_error(neighbors ? &neighbors->context : NULL);
}

bool bp_neighbor_table_reserve(bp_neighbor_table *table, uint32_t shift_size) {
    const bp_pair_list *pairs = &table->pairs;
    return bp_buffer_reserve(pairs->heap, &table->distances, pairs->count, sizeof(double), 0) &&
           (!shift_size ||
            bp_buffer_reserve(pairs->heap, &table->shifts, pairs->count, shift_size * sizeof(int32_t), 0));
}

bp_pair_list *bp_neighbors_refill(bp_neighbors *neighbors) {
    for (size_t side = 0; side < 2; side++) {
        neighbors->counts[side] = 0;
        neighbors->lists[side].current = false;
    }
    neighbors->found.pairs.count = 0;
    return &neighbors->found.pairs;
}

typedef struct describing {
    const bp_site_scene *scene;
    bp_neighbor_arrays arrays;
    size_t count;
    uint32_t tasks;
} describing;

static void BP_CALL describe_task(void *context, uint32_t task) {
    const describing *work = context;
    const bp_range share = bp_task_range(work->count, work->tasks, task);
    bp_describe_meetings(work->scene, work->arrays, share.begin, share.end);
}

bp_status bp_neighbors_complete(bp_neighbors *neighbors, bp_context *searcher, const bp_site_scene *scene) {
    bp_neighbor_table *found = &neighbors->found;
    neighbors->shift_size = scene->period ? scene->sides[0].spheres.dimensions : 0;
    if (!bp_neighbor_table_reserve(found, neighbors->shift_size)) return bp_fail_memory(searcher);
    neighbors->between = scene->between;
    for (size_t side = 0; side < 2; side++) neighbors->counts[side] = scene->sides[side].spheres.count;
    const size_t count = found->pairs.count;
    describing work = {scene, bp_neighbor_table_arrays(found, neighbors->shift_size), count,
                       bp_task_count(searcher, count, BP_SHRINKABLE(PAIRS_PER_TASK, 4))};
    bp_run_tasks(searcher, describe_task, &work, work.tasks);
    return BP_OK;
}
