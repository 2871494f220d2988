/* What all batches of queries share: their scopes and their tasks. */
#ifndef BP_QUERY_BATCH_H
#define BP_QUERY_BATCH_H

#include "base/tasks.h"
#include "query/view.h"

static const bp_scope bp_default_scope = BP_SCOPE_DEFAULT;

/* Sets the count and the scopes. Returns false unless those are 0, 1 or one for each row. */
BP_INLINE bool bp_batch_begin(bp_batch *batch, size_t count, const bp_scope *scopes, size_t scope_count) {
    batch->count = count;
    batch->scopes = scope_count > 0 ? scopes : &bp_default_scope;
    batch->scope_step = scope_count > 1;
    return batch->scopes && (scope_count <= 1 || scope_count == count);
}

BP_INLINE const bp_scope *bp_batch_scope(const bp_batch *batch, size_t row) {
    return batch->scopes + row * batch->scope_step;
}

/* For a checked batch with rows. Returns false without memory. */
BP_INLINE bool bp_batch_open(bp_batch *batch, const bp_world *world) {
    enum { ROWS_PER_TASK = 256 };
    batch->tasks = bp_task_count(bp_view_context(world), batch->count, BP_SHRINKABLE(ROWS_PER_TASK, 2));
    BP_COUNT(bp_query_counts.tasks, batch->tasks);
    if (batch->scope_step == 0) return bp_view_forest(&batch->forest, world, batch->scopes, true);
    bp_scope widest = {0};
    for (size_t row = 0; row < batch->count; row++) widest.mask |= batch->scopes[row].mask;
    return bp_view_forest(&batch->forest, world, &widest, false);
}

BP_INLINE bp_range bp_batch_range(const bp_batch *batch, uint32_t task) {
    return bp_task_range(batch->count, batch->tasks, task);
}

BP_INLINE void bp_batch_run(const bp_batch *batch, bp_task task, void *job) {
    bp_run_tasks(bp_view_context(batch->forest.world), task, job, batch->tasks);
}

#endif
