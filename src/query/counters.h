/* The work of the queries' kernels, in a checked build. */
#ifndef BP_QUERY_COUNTERS_H
#define BP_QUERY_COUNTERS_H

#include "base/check.h"

typedef struct bp_query_counters {
    bp_atomic nodes;    /* tested against a query */
    bp_atomic measures; /* boxes measured in double precision */
    bp_atomic tasks;    /* of batches */
} bp_query_counters;

extern bp_query_counters bp_query_counts;

#endif
