/* The events among anchored boxes, from testing only the candidates that may have changed.
 *
 * Each candidate has a grade, one byte: whether it overlaps, and its slack, which is how far it is from changing that.
 * Every update takes from each slack as much as any gap can have changed, and tests the pairs that run out. A list that
 * should last is sorted by slack, a chunk at a time. Its far pairs are dormant, and not even read, until the boxes have
 * strayed that far from their anchors, which trembling boxes never do. */
#ifndef BP_WORLD_SLACK_H
#define BP_WORLD_SLACK_H

#include "sweep/search.h"
#include "world/anchors.h"
#include "world/task_events.h"

typedef struct bp_slack {
    bp_buffer grades;
    bp_buffer active; /* for each chunk, how many pairs at its front are not dormant */
    bp_task_events events;
} bp_slack;

typedef struct bp_slack_job {
    bp_slack *slack;
    bp_pair_list *candidates;
    const bp_anchors *anchors;
    const bp_slots *slots;
    const bp_search *search;
} bp_slack_job;

/* These return false without memory. */

/* Grades the candidates as they were at the last update, and counts those that overlap. */
bool bp_slack_grade(const bp_slack_job *job, bool sorts, size_t *overlapping);

/* Brings the grades up to the present, appends the events to `changes`, and counts the pairs that it tests. */
bool bp_slack_spend(const bp_slack_job *job, bp_strain strain, bp_changes *changes, size_t *tested);

void bp_slack_free(bp_slack *slack, bp_heap *heap);

#endif
