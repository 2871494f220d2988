/* The one way out of a search. Overlapping pairs pass the filters, then the request's sieve, and only then are counted
 * and stored, or streamed. */
#ifndef BP_SWEEP_OUTPUT_H
#define BP_SWEEP_OUTPUT_H

#include "sweep/job.h"

/* Takes overlapping pairs with a < b, and overwrites them. `out` is the task's list, or NULL when streaming. Returns
 * how many passed the filters. */
size_t bp_output_pairs(bp_job *job, bp_pair_list *out, bp_pair *pairs, size_t count);

/* The first steps of that alone, which keep the order. Moves the pairs to report to the front, and returns their
 * number. */
size_t bp_output_sift(const bp_job *job, bp_pair *pairs, size_t count, size_t *accepted_count);

/* Collects single pairs whose bp_input_box overlap. */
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

/* Drops the pairs that overlap only through rounding, and outputs the rest. */
void bp_outbox_flush(bp_outbox *outbox);

static inline void bp_outbox_add_if(bp_outbox *outbox, uint32_t a, uint32_t b, bool wanted) {
    outbox->pairs[outbox->count] = bp_ordered_pair(a, b);
    outbox->count += wanted;
    if (outbox->count == BP_OUTBOX_SIZE) bp_outbox_flush(outbox);
}

#endif
