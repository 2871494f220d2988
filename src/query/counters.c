#include "query/counters.h"

#ifdef BP_CHECKED
bp_query_counters bp_query_counts;
#endif
