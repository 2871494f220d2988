#include "world/task_events.h"

bp_changes *bp_task_events_open(bp_task_events *events, uint32_t tasks, bp_changes *changes) {
    if (tasks <= 1) return changes;
    bp_heap *heap = changes->begun.heap;
    if (!bp_buffer_reserve(heap, &events->lists, tasks, sizeof *changes, events->count)) return NULL;
    bp_changes *lists = events->lists.data;
    for (; events->count < tasks; events->count++) lists[events->count] = (bp_changes){{.heap = heap}, {.heap = heap}};
    for (uint32_t task = 0; task < tasks; task++) lists[task].ended.count = lists[task].begun.count = 0;
    return lists;
}

bool bp_task_events_gather(const bp_task_events *events, uint32_t tasks, bp_changes *changes) {
    for (uint32_t task = 0; tasks > 1 && task < tasks; task++) {
        const bp_changes *own = (const bp_changes *)events->lists.data + task;
        if (!bp_pair_list_append(&changes->begun, bp_pair_list_data(&own->begun), own->begun.count) ||
            !bp_pair_list_append(&changes->ended, bp_pair_list_data(&own->ended), own->ended.count))
            return false;
    }
    return true;
}

void bp_task_events_free(bp_task_events *events, bp_heap *heap) {
    bp_changes *lists = events->lists.data;
    for (; events->count > 0; events->count--) {
        bp_pair_list_free(&lists[events->count - 1].ended);
        bp_pair_list_free(&lists[events->count - 1].begun);
    }
    bp_buffer_free(heap, &events->lists);
}
