/* Work done on spheres, in checked builds. */
#ifndef BP_NEIGHBORS_COUNTERS_H
#define BP_NEIGHBORS_COUNTERS_H

#include "base/check.h"

#ifdef BP_CHECKED
extern struct bp_neighbor_counters {
    bp_atomic sites;       /* made in periodic cells */
    bp_atomic scanned;     /* records of tiles that askers looked at, at most */
    bp_atomic tiled;       /* candidates that tiles found */
    bp_atomic abandoned;   /* searches that tiles began and left to the sweep */
    bp_atomic sifted;      /* candidates of the sweep that went through the kernel */
    bp_atomic doubtful;    /* those of them that it left to the formula */
    bp_atomic cells_asked; /* for the nearest points, beyond one question for each asker */
    bp_atomic measured;    /* nodes and points of a point tree, by a packet or by one asker */
    bp_atomic reordered;   /* places by which a packet's hits were moved */
} bp_neighbor_counters;
#endif

#endif
