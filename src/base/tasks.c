#include "base/tasks.h"

#include "base/float_mode.h"

typedef struct scheduled_work {
    bp_task task;
    void *job;
} scheduled_work;

static void BP_CALL run_in_default_mode(void *argument, uint32_t index) {
    const scheduled_work *work = argument;
    const bool switched = bp_mode_enter();
    work->task(work->job, index);
    bp_mode_leave(switched);
}

BP_NOINLINE void bp_schedule_tasks(const bp_context *context, bp_task task, void *job, uint32_t tasks) {
    scheduled_work work = {task, job};
    const bool suspended = bp_mode_suspend();
    context->scheduler.run(context->scheduler.user, run_in_default_mode, &work, tasks);
    bp_mode_resume(suspended);
}
