/* The work that searches have done and the paths that they have taken, in a checked build. */
#ifndef BP_SWEEP_COUNTERS_H
#define BP_SWEEP_COUNTERS_H

#include "base/check.h"

typedef struct bp_sweep_counts {
    /* Work. */
    bp_atomic tagged;           /* boxes whose filters were read for their tags */
    bp_atomic classified;       /* boxes sorted into classes */
    bp_atomic records;          /* copies of boxes made by partitions */
    bp_atomic compared;         /* what sweeps have spent of their work budgets */
    bp_atomic fallback_visits;  /* items that the fallback has passed over, once for each pass */
    bp_atomic filters_compared; /* pairs whose two filters were fetched */
    bp_atomic looked_up;        /* pairs that were decided by a palette */

    /* Paths. */
    bp_atomic divisions_by_tag, divisions_by_shape;
    bp_atomic partitions_by_space, threaded_partitions, halved_grids;
    bp_atomic refinements, whole_team_refinements, forced_cuts;
    bp_atomic cells, cells_merged, cells_looking_back;
    bp_atomic fallbacks, two_sided_fallbacks, near_miss_searches;
} bp_sweep_counts;

#ifdef BP_CHECKED
extern bp_sweep_counts bp_sweep_counters;
#endif

#endif
