#include "py_runner.h"

#include "base/memory.h" /* for the default allocator, and its huge pages */
#include "py_errors.h"

#include <time.h>

/* Beside a busy thread, each poll waits 5 ms for the GIL. */
#define SECONDS_BETWEEN_POLLS 0.05

static bool is_time_to_poll(bpy_runner *runner) {
    struct timespec time;
    (void)timespec_get(&time, TIME_UTC);
    const double now = (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
    if (now >= runner->latest_poll && now < runner->latest_poll + SECONDS_BETWEEN_POLLS) return false;
    runner->latest_poll = now;
    return true;
}

static bool is_interrupted(bpy_runner *runner) {
    if (!runner->state || PyThread_get_thread_ident() != runner->caller) return false;
    if (!runner->was_interrupted && is_time_to_poll(runner)) {
        PyEval_RestoreThread(runner->state);
        runner->was_interrupted =
            runner->is_private ? PyErr_Occurred() || PyErr_CheckSignals() < 0 : PyOS_InterruptOccurred() != 0;
        PyEval_SaveThread();
    }
    return runner->was_interrupted;
}

static void *BP_CALL allocate_unless_interrupted(void *user, size_t size, size_t alignment) {
    return is_interrupted(user) ? NULL : bp_default_allocator().allocate(NULL, size, alignment);
}

bool bpy_open_runner(bpy_runner *runner, bpy_limits limits, bool is_private) {
    *runner = (bpy_runner){.limits = limits,
                           .config = {sizeof runner->config, 1, limits.max_pairs, &runner->allocator, NULL},
                           .allocator = {allocate_unless_interrupted, bp_default_allocator().release, runner},
                           .is_private = is_private};
    if (limits.threads == 1) return true;
    if (!bpy_check(bp_pool_create((uint32_t)limits.threads, &runner->pool))) return false;
    runner->config.threads = bp_pool_threads(&runner->pool);
    runner->config.scheduler = &runner->pool;
    return true;
}

void bpy_close_runner(bpy_runner *runner) { bp_pool_destroy(&runner->pool); }

void bpy_begin_run(bpy_runner *runner) {
    runner->caller = PyThread_get_thread_ident();
    runner->state = PyEval_SaveThread();
}

bool bpy_end_run(bpy_runner *runner, bp_status *status) {
    PyEval_RestoreThread(runner->state);
    runner->state = NULL;
    if (!runner->was_interrupted) return false;
    runner->was_interrupted = false;
    if (runner->is_private) {
        *status = BP_ERR_MEMORY;
        return false;
    }
    PyErr_SetInterrupt(); /* the poll took it without running its handler */
    return *status == BP_ERR_MEMORY && PyErr_CheckSignals() == 0;
}
