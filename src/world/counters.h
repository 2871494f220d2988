/* The work of every world, in checked builds. */
#ifndef BP_WORLD_COUNTERS_H
#define BP_WORLD_COUNTERS_H

#include "base/check.h"

typedef struct bp_world_counters {
    bp_atomic routes_few, routes_all, routes_abandoned;
    bp_atomic boxes_searched, pairs_sifted, lanes_judged, probe_tasks, probes_spared;
    bp_atomic slots_scanned, slots_copied, buckets_scanned, renumberings;
    bp_atomic lists_made, lists_abandoned, skinned_steps, anchors_followed, loose_boxes;
    bp_atomic boxes_woken, boxes_settled;
    bp_atomic runs_moved, id_look_ups, mappings_fitted, mappings_adopted;
} bp_world_counters;

#ifdef BP_CHECKED
extern bp_world_counters bp_world_counts;
#endif

#endif
