/* Brute force in vectors, for inputs too small to be worth planning. It needs no working memory. */
#ifndef BP_SWEEP_SMALL_H
#define BP_SWEEP_SMALL_H

#include "sweep/output.h"

enum {
    BP_SMALL_SEARCH = 128,
    BP_SMALL_SET = BP_TABLE_MAX /* against another set of any size */
};

static inline bool bp_job_is_small(const bp_job *job) {
    if (job->members.count <= BP_SHRINKABLE(BP_SMALL_SEARCH, 12U)) return true;
    if (!job->source->between) return false;
    const uint32_t of_first = bp_members_of_first(job->source, job->members);
    return bp_min_u32(of_first, job->members.count - of_first) <= BP_SHRINKABLE(BP_SMALL_SET, 2U);
}

/* One table of ascending members gives its pairs in order. */
static inline bool bp_small_search_is_sorted(const bp_source *source, uint32_t count) {
    return !source->between && count <= BP_SHRINKABLE(BP_TABLE_MAX, 12U);
}

/* The input must be valid. */
void bp_search_small(bp_job *job);

#endif
