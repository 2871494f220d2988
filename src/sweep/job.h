/* One run of a search: what its tasks share. */
#ifndef BP_SWEEP_JOB_H
#define BP_SWEEP_JOB_H

#include "kernels/kernel.h"
#include "sweep/input.h"
#include "sweep/search.h"

typedef enum bp_outcome {
    BP_RUNNING,
    BP_STOPPED_BY_VISITOR,
    BP_BAD_INPUT,
    BP_OUT_OF_MEMORY,
    BP_TOO_MANY_PAIRS,
    BP_GAVE_UP /* only the k-d search does, and leaves the job to the sweep */
} bp_outcome;

typedef struct bp_job {
    const bp_request *request;
    const bp_source *source;
    bp_context *context;
    const bp_kernel *kernel;
    bp_members members;

    const uint8_t *tags;              /* by id; see tags.h */
    uint32_t tags_in_use;             /* 0 if there are no tags */
    bool check_filters;               /* the tags alone do not decide who may pair */
    const uint8_t *palette_numbers;   /* by id; NULL if there is no palette */
    const uint32_t *palette_accepted; /* for each number, a bit for each that it may pair with */

    /* Tasks then claim places in the output by adding to pair_count. What does not fit goes to lists of their own. */
    bool shares_output;
    bp_atomic pair_count;
    bp_atomic outcome;
} bp_job;

static inline bp_job bp_job_for(const bp_search *search, const bp_request *request) {
    const bp_members members = bp_request_members(request);
    return (bp_job){.request = request,
                    .source = &request->source,
                    .context = search->context,
                    .kernel = bp_search_kernel_for(search, members.count),
                    .members = members};
}

/* The two halves of bp_search_run. The first may overlook bad input in a small search, and records no failure. */
bp_outcome bp_search_unchecked(bp_search *search, const bp_request *request);
bp_status bp_search_status(bp_search *search, const bp_request *request, bp_outcome outcome);

static inline bool bp_job_is_over(const bp_job *job) { return bp_atomic_load(&job->outcome) != BP_RUNNING; }

/* Returns false, for the caller to pass on. */
static inline bool bp_job_end(bp_job *job, bp_outcome outcome) {
    if (outcome == BP_BAD_INPUT || !bp_job_is_over(job)) bp_atomic_store(&job->outcome, outcome);
    return false;
}

#endif
