/* The one pair search behind the sweep, the grid and the world. */
#ifndef BP_SWEEP_SEARCH_H
#define BP_SWEEP_SEARCH_H

#include "base/check.h"
#include "base/context.h"
#include "base/pair_list.h"
#include "sort/sort.h"
#include "sweep/source.h"

#include <bp/sap.h>

/* Keeps some of a batch of pairs, moves them to its front and returns their number. Tasks call it concurrently. */
typedef size_t (*bp_pair_sieve)(const void *user, bp_pair *pairs, size_t count);

typedef struct bp_request {
    bp_source source;
    const uint32_t *members; /* the boxes that take part, the first set's first; or NULL for all */
    uint32_t member_count;
    int32_t sweep_axis; /* BP_AXIS_X, Y or Z for a single sweep, or BP_AXIS_AUTO */
    /* Optional, without members. If the last search had the same number, it had these filters too, and maybe more. */
    uint64_t filter_edition;

    bp_pair_sieve sieve; /* optional */
    const void *sieve_user;

    bp_pair_list *out; /* pairs are appended here, or streamed if it is NULL */
    size_t max_pairs;  /* that `out` may hold */
    bp_pair_visitor visit;
    void *visit_user;
} bp_request;

static inline bp_members bp_request_members(const bp_request *request) {
    return (bp_members){request->members, request->members ? request->member_count : bp_source_count(&request->source)};
}

/* A kernel, and working memory that is kept from search to search. */
typedef struct bp_search {
    bp_context *context;
    const struct bp_kernel *kernel, *brief_kernel;
    bp_buffer workers;
    uint32_t worker_count;
    bp_buffer tags;
    bp_buffer sort_scratch;
} bp_search;

void bp_search_init(bp_search *search, bp_context *context);

/* Returns the working memory. The search stays usable. */
void bp_search_trim(bp_search *search);

bp_status bp_search_cap_kernel(bp_search *search, int32_t kernel);
int32_t bp_search_kernel_id(const bp_search *search);

/* The kernel for a call that handles so many boxes, pairs or queries. */
static inline const struct bp_kernel *bp_search_kernel_for(const bp_search *search, size_t items) {
    return items < BP_SHRINKABLE(4096U, 64U) ? search->brief_kernel : search->kernel;
}

/* Reports the members' pairs in no particular order. It checks all input first if there is no list of members, and
 * otherwise expects it to be valid. A failure is recorded in the context, and may leave part of the pairs in `out`. */
bp_status bp_search_run(bp_search *search, const bp_request *request);

/* Sorts a list with the search's scratch memory; see bp_sort_pairs. A failure is recorded in the context. */
bp_status bp_search_sort(bp_search *search, bp_pair_list *list, bp_pair limits);

/* A large buffer that others may fill and grow between searches. */
bp_buffer *bp_search_idle_memory(bp_search *search);

#endif
