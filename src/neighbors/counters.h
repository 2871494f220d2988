/* Work done on spheres, in checked builds. */
#ifndef BP_NEIGHBORS_COUNTERS_H
#define BP_NEIGHBORS_COUNTERS_H

#include "base/check.h"

#ifdef BP_CHECKED
extern struct bp_neighbor_counters {
    bp_atomic sifted;   /* candidates that went through the kernel */
    bp_atomic doubtful; /* those of them that it left to the formula */
} bp_neighbor_counters;
#endif

#endif
