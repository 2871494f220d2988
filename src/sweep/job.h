/* One run of a search: what its tasks share, and how they hand pairs on. */
#ifndef BP_SWEEP_JOB_H
#define BP_SWEEP_JOB_H

#include "simd/kernel.h"
#include "sweep/search.h"

typedef enum bp_outcome {
    BP_RUNNING,
    BP_STOPPED_BY_VISITOR,
    BP_BAD_INPUT,
    BP_OUT_OF_MEMORY,
    BP_TOO_MANY_PAIRS
} bp_outcome;

typedef struct bp_job {
    const bp_request *request;
    const bp_source *source;
    bp_context *context;
    const bp_kernel *kernel;
    bp_members members;

    const uint8_t *tags;  /* by id; see tags.h */
    uint32_t tags_in_use; /* 0 if there are no tags */
    bool check_filters;   /* the tags alone do not decide who may pair */

    /* Tasks then claim places in the output by adding to pair_count. What does not fit goes to lists of their own. */
    bool shares_output;
    bp_atomic pair_count;
    bp_atomic outcome;
} bp_job;

static inline bool bp_job_is_over(const bp_job *job) { return bp_atomic_load(&job->outcome) != BP_RUNNING; }

/* Returns false, for the caller to pass on. */
static inline bool bp_job_end(bp_job *job, bp_outcome outcome) {
    if (outcome == BP_BAD_INPUT || !bp_job_is_over(job)) bp_atomic_store(&job->outcome, outcome);
    return false;
}

/* Filters overlapping pairs with a < b, then appends them to `out` or streams them. Overwrites the array. Returns how
 * many passed the filters. */
size_t bp_job_report(bp_job *job, bp_pair_list *out, bp_pair *pairs, size_t count);

/* Collects single pairs for bp_job_report. */
enum { BP_OUTBOX_SIZE = 256 };
typedef struct bp_outbox {
    bp_job *job;
    bp_pair_list *out;
    size_t count;
    bp_pair pairs[BP_OUTBOX_SIZE];
} bp_outbox;

static inline void bp_outbox_open(bp_outbox *outbox, bp_job *job, bp_pair_list *out) {
    outbox->job = job;
    outbox->out = out;
    outbox->count = 0;
}

static inline void bp_outbox_flush(bp_outbox *outbox) {
    if (outbox->count > 0) bp_job_report(outbox->job, outbox->out, outbox->pairs, outbox->count);
    outbox->count = 0;
}

static inline void bp_outbox_add_if(bp_outbox *outbox, uint32_t a, uint32_t b, bool wanted) {
    outbox->pairs[outbox->count] = bp_ordered_pair(a, b);
    outbox->count += wanted;
    if (outbox->count == BP_OUTBOX_SIZE) bp_outbox_flush(outbox);
}

#endif
