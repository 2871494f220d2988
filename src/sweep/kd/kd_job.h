/* One run of the k-d search: what its steps and tasks share. */
#ifndef BP_SWEEP_KD_JOB_H
#define BP_SWEEP_KD_JOB_H

#include "sweep/job.h"
#include "sweep/kd/kd_search.h"

#define BP_KD_CLAIM BP_SHRINKABLE(4096U, 4U) /* partners that a task takes room for at a time */

typedef struct bp_kd_task {
    bp_buffer memory;
    bp_kd_list list;    /* at the start of its memory */
    uint32_t *places;   /* one for each box of that list */
    float *spare, *end; /* room for the halves that it sets aside */
    uint32_t helper;    /* the task that gets half of its list in this round, or 0 */
    bp_kd_writer writer;
    int64_t work_budget;           /* in lanes tested */
    size_t first_pair, pair_count; /* its share of the output */
    char apart[BP_CACHE_LINE];     /* from the next task's fields */
} bp_kd_task;

typedef struct bp_kd_job {
    bp_job *search; /* its outcome is BP_GAVE_UP if the sweep has to take over */
    bp_kd_task *tasks;
    uint32_t task_count;
    bool rounded; /* as in bp_kd_list */
    bp_kd_row *rows;
    uint32_t *partners;
    size_t partner_room;
    bp_atomic partners_claimed;
} bp_kd_job;

/* density.c: estimates how many pairs of boxes overlap. Returns BP_RUNNING if so many are reported that the k-d search
 * pays, and otherwise BP_GAVE_UP or a failure. */
bp_outcome bp_kd_estimate_overlaps(bp_search *search, const bp_request *request, bp_buffer *memory, size_t *estimate);
bool bp_kd_is_dense(const bp_search *search, const bp_request *request, double pairs);

/* The steps, in order. Each may end the job. */

/* kd_lists.c: puts all boxes in the first task's list. */
void bp_kd_load(bp_kd_job *job);

/* kd_lists.c: writes every row. */
void bp_kd_write_rows(bp_kd_job *job);

/* kd_pairs.c: fills the request's list from the rows. */
void bp_kd_output(bp_kd_job *job);

#endif
