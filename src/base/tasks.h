/* Splitting work into independent tasks for the caller's scheduler. */
#ifndef BP_BASE_TASKS_H
#define BP_BASE_TASKS_H

#include "base/context.h"
#include "base/numbers.h"

enum {
    BP_MAX_TASKS = 128,
    BP_TASKS_PER_THREAD = 4 /* so that a thread which falls behind holds up little */
};

typedef void(BP_CALL *bp_task)(void *job, uint32_t index);

typedef struct bp_range {
    size_t begin, end;
} bp_range;

/* How many tasks to split `count` items into so that each has at least `grain`: 1 to BP_MAX_TASKS. */
static inline uint32_t bp_task_count(const bp_context *context, size_t count, size_t grain) {
    if (context->threads <= 1 || count < 2 * grain) return 1;
    const size_t threads = bp_min_size(context->threads, BP_MAX_TASKS);
    const size_t tasks = bp_min_size(bp_min_size(threads * BP_TASKS_PER_THREAD, BP_MAX_TASKS), count / grain);
    return (uint32_t)(tasks > threads ? tasks - tasks % threads : tasks);
}

/* The even share of `count` items that falls to one task. */
static inline bp_range bp_task_range(size_t count, uint32_t tasks, uint32_t index) {
    if (tasks <= 1) return (bp_range){0, count};
    return (bp_range){(size_t)((uint64_t)count * index / tasks), (size_t)((uint64_t)count * (index + 1) / tasks)};
}

/* Each task runs in the default floating-point mode, whatever its worker's is. */
void bp_schedule_tasks(const bp_context *context, bp_task task, void *job, uint32_t tasks);

/* A single task runs on the calling thread. */
static inline void bp_run_tasks(const bp_context *context, bp_task task, void *job, uint32_t tasks) {
    if (tasks > 1)
        bp_schedule_tasks(context, task, job, tasks);
    else if (tasks == 1)
        task(job, 0);
}

#endif
