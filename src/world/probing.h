/* The events between a list of boxes and those of a tree. */
#ifndef BP_WORLD_PROBING_H
#define BP_WORLD_PROBING_H

#include "world/anchors.h"
#include "world/task_events.h"
#include "world/zones.h"

/* The memory of each task. */
typedef struct bp_probers {
    bp_buffer tasks, levels;
    bp_task_events events;
} bp_probers;

typedef struct bp_probe_request {
    const bp_tree *tree;
    const bp_anchors *anchors; /* whose tree it is; or NULL for the resting tree, whose edited boxes are passed over */
    const bp_mapping *mapping;
    bp_probe_list list;
    uint64_t budget; /* in visits to nodes */
} bp_probe_request;

typedef struct bp_probe_report {
    uint64_t judged; /* boxes that the tree gave */
    bool too_slow;   /* it gave up, with only some of the events */
} bp_probe_report;

/* Appends the events to `changes`. The tree is not empty. */
bp_status bp_probe(const bp_contents *contents, bp_search *search, bp_probers *probers, const bp_probe_request *request,
                   bp_changes *changes, bp_probe_report *report);

void bp_probers_free(bp_probers *probers, bp_heap *heap);

#endif
