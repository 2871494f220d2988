/* Which ways the sort of pairs has taken, in a checked build. */
#ifndef BP_SORT_COUNTERS_H
#define BP_SORT_COUNTERS_H

#include "base/check.h"

typedef struct bp_sort_counts {
    bp_atomic threaded_splits, inner_splits;
    bp_atomic estimates_met, estimates_missed;
    bp_atomic keys_by_quicksort, keys_by_rank, keys_by_digits;
    bp_atomic short_runs, short_runs_on_every_digit; /* of pairs that do not fit a key */
} bp_sort_counts;

#ifdef BP_CHECKED
extern bp_sort_counts bp_sort_counters;
#endif

#endif
