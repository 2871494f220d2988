/* Brute force in vectors, for inputs too small to be worth planning. It needs no working memory. */
#ifndef BP_SWEEP_SMALL_H
#define BP_SWEEP_SMALL_H

#include "sweep/job.h"

enum {
    BP_SMALL_SEARCH = 128,
    BP_SMALL_SET = 32 /* against another set of any size */
};

static inline bool bp_job_is_small(const bp_job *job) {
    const bp_source *source = job->source;
    return job->members.count <= BP_SMALL_SEARCH ||
           (source->between && bp_min_u32(source->first.count, source->second.count) <= BP_SMALL_SET);
}

/* The input must be valid. */
void bp_search_small(bp_job *job);

#endif
