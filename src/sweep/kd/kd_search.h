/* Sorted pairs. Where they are many, sorting them costs more than finding them, so the k-d search finds them in order.
 *
 * A list holds boxes in the order of their ids. A split gives each owner to one half by its centre, and gives each half
 * every box that reaches its owners, still in order. In a short list, an owner's row is the later boxes that overlap
 * it. The rows are copied out by id at the end, so nothing is ever sorted. Without it, the benchmarks' row swept-faces
 * takes nearly three times as long. */
#ifndef BP_SWEEP_KD_SEARCH_H
#define BP_SWEEP_KD_SEARCH_H

#include "sweep/job.h"

/* Working memory, and what the last search showed. All zeros is an empty one. */
typedef struct bp_kd {
    bp_buffer tasks;
    uint32_t task_count;
    bp_buffer rows;
    uint32_t last_count; /* of boxes */
    bool was_sparse;
    uint32_t searches_to_sit_out; /* after giving up */
} bp_kd;

void bp_kd_trim(bp_kd *kd, bp_heap *heap);

/* The k-d search itself, for a job whose filters have their tags. It has room for `room` overlaps, and returns
 * BP_GAVE_UP, with no pair in the output, if that or its work budget runs out. */
bp_outcome bp_kd_run(bp_kd *kd, bp_job *search, uint32_t tasks, bp_buffer *partners, size_t room);

/* bp_search_run into an empty list, in order: by the k-d search if that pays, or else by a sweep and a sort. Any
 * members must ascend. A sieve must keep the order of its pairs, and may be shown some more than once. */
bp_status bp_search_in_order(bp_search *search, bp_kd *kd, const bp_request *request);

#ifdef BP_CHECKED
typedef struct bp_kd_counts {
    bp_atomic work; /* in lanes tested */
    bp_atomic samples, finished, given_up, handed_over;
} bp_kd_counts;
extern bp_kd_counts bp_kd_counters;
#endif

#endif
