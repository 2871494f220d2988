/* Runs the library without the GIL, on the threads that were asked for, and so that Ctrl-C stops it.
 *
 * A call that gets no memory changes nothing. So the way to stop one is to refuse its next allocation. */
#ifndef BP_PY_RUNNER_H
#define BP_PY_RUNNER_H

#include "py_settings.h"

/* It must not move while it is open. */
typedef struct bpy_runner {
    bpy_limits limits;
    bp_config config; /* for the objects that it runs */
    bp_allocator allocator;
    bp_scheduler pool;
    bool is_private;      /* no signal handler can reach its objects, so one may run in the middle of a call */
    bool was_interrupted; /* in this call */
    double latest_poll;   /* in seconds */
    unsigned long caller;
    PyThreadState *state; /* the caller's, during a call */
} bpy_runner;

bool bpy_open_runner(bpy_runner *runner, bpy_limits limits, bool is_private);
void bpy_close_runner(bpy_runner *runner);

void bpy_begin_run(bpy_runner *runner);

/* Whether to try again, since the handler of a Ctrl-C has raised nothing. If one has, the status is not BP_OK. */
bool bpy_end_run(bpy_runner *runner, bp_status *status);

#define BPY_RUN(runner, status, expression)                                                                            \
    do {                                                                                                               \
        bpy_begin_run(runner);                                                                                         \
        (status) = (expression);                                                                                       \
    } while (bpy_end_run(runner, &(status)))

#endif
