/* The work of every tree, in checked builds. */
#ifndef BP_TREE_COUNTERS_H
#define BP_TREE_COUNTERS_H

#include "base/check.h"

typedef struct bp_tree_counters {
    bp_atomic boxes_built, boxes_refitted, boxes_inserted;
    bp_atomic stretches, splits, grafts;
    bp_atomic whole_repairs, treelet_repairs;
    bp_atomic nodes_probed, nodes_measured;
} bp_tree_counters;

#ifdef BP_CHECKED
extern bp_tree_counters bp_tree_counts;
#endif

#endif
