/* Where the tasks of a step put their events. A single task writes to the update's own lists. */
#ifndef BP_WORLD_TASK_EVENTS_H
#define BP_WORLD_TASK_EVENTS_H

#include "world/contents.h"

typedef struct bp_task_events {
    bp_buffer lists; /* a bp_changes for each task there has been */
    uint32_t count;
} bp_task_events;

/* Returns an array with a bp_changes for each task, or NULL without memory. */
bp_changes *bp_task_events_open(bp_task_events *events, uint32_t tasks, bp_changes *changes);

/* Appends the tasks' events to `changes`. Returns false without memory. */
bool bp_task_events_gather(const bp_task_events *events, uint32_t tasks, bp_changes *changes);

void bp_task_events_free(bp_task_events *events, bp_heap *heap);

#endif
