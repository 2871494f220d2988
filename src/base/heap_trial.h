/* Growing several buffers as one: all of them or none. While a trial runs, its heap puts off every release, so a copy
 * of the buffers from before the trial stays good. */
#ifndef BP_BASE_HEAP_TRIAL_H
#define BP_BASE_HEAP_TRIAL_H

#include "base/memory.h"

enum { BP_MOST_TRIAL_BLOCKS = 40 };

typedef struct bp_heap_trial {
    bp_heap *heap;
    bp_heap before;
    bp_buffer taken[BP_MOST_TRIAL_BLOCKS], released[BP_MOST_TRIAL_BLOCKS];
    uint32_t taken_count, released_count;
} bp_heap_trial;

void bp_heap_trial_begin(bp_heap_trial *trial, bp_heap *heap);

/* Carries out the releases; or, after a failure, forgets them and releases what the trial took instead. */
void bp_heap_trial_end(bp_heap_trial *trial, bool succeeded);

#endif
