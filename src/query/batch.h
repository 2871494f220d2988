/* What all batches of queries share: their checks, their scopes and their tasks. */
#ifndef BP_QUERY_BATCH_H
#define BP_QUERY_BATCH_H

#include "base/tasks.h"
#include "query/checks.h"
#include "query/counters.h"
#include "query/view.h"

typedef struct bp_batch {
    const bp_world *world;
    size_t count;
    const bp_scope *scopes;
    size_t scope_step; /* 0 if all share the first */
    bp_scope widest;   /* sees all that any of them does */
    bp_forest forest;
    uint32_t tasks;
} bp_batch;

/* Checks all but the queries themselves. `arrays_given` is whether their array and the output are there. */
BP_INLINE bp_status bp_batch_check(bp_batch *batch, const bp_world *world, size_t count, bool arrays_given,
                                   const bp_scope *scopes, size_t scope_count) {
    if (!world) return BP_ERR_ARGUMENT;
    if (!bp_count_fits(count)) return BP_ERR_LIMIT;
    if ((count > 0 && !arrays_given) || (scope_count > 0 && !scopes) || (scope_count > 1 && scope_count != count))
        return BP_ERR_ARGUMENT;
    batch->world = world;
    batch->count = count;
    batch->scopes = scope_count > 0 ? scopes : &bp_default_scope;
    batch->scope_step = scope_count > 1;
    batch->widest = batch->scopes[0];
    for (size_t i = 1; i < scope_count; i++)
        batch->widest = (bp_scope){batch->widest.mask | scopes[i].mask, 0, 0, batch->widest.flags | scopes[i].flags};
    return batch->widest.flags == 0 ? BP_OK : BP_ERR_ARGUMENT;
}

/* Returns false without memory. */
BP_INLINE bool bp_batch_open(bp_batch *batch) {
    enum { QUERIES_PER_TASK = 256 };
    batch->tasks = bp_task_count(bp_view_context(batch->world), batch->count, BP_SHRINKABLE(QUERIES_PER_TASK, 2));
    BP_COUNT(bp_query_counts.tasks, batch->tasks);
    return bp_view_forest(&batch->forest, batch->world, &batch->widest, batch->scope_step == 0);
}

BP_INLINE const bp_scope *bp_batch_scope(const bp_batch *batch, size_t query) {
    return batch->scopes + query * batch->scope_step;
}

BP_INLINE bp_range bp_batch_range(const bp_batch *batch, uint32_t task) {
    return bp_task_range(batch->count, batch->tasks, task);
}

BP_INLINE void bp_batch_run(const bp_batch *batch, bp_task task, void *job) {
    bp_run_tasks(bp_view_context(batch->world), task, job, batch->tasks);
}

#endif
