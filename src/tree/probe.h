/* Looking up many moving boxes together, so that one's cache misses overlap with another's work. */
#ifndef BP_TREE_PROBE_H
#define BP_TREE_PROBE_H

#include "kernels/kernel.h"
#include "tree/state.h"

enum { BP_PROBES_MAX = 96 };
_Static_assert((int)BP_PROBES_MAX <= (int)BP_VISITS_MAX, "every probe visits the root");

/* A probe finds the boxes that overlap its reach but not its core. The reach holds a box both where it was and where it
 * is. The core has the inner edges of the two, and may be inverted: to overlap it is to overlap both. So steady
 * partners never leave the kernel. A core of NaN hides nothing. */
typedef struct bp_probes bp_probes;
struct bp_probes {
    bp_aabb reaches[BP_PROBES_MAX], cores[BP_PROBES_MAX];
    bp_filter filters[BP_PROBES_MAX];
    uint32_t count;
    bool use_filters;         /* to skip the nodes that they reject */
    bool use_spaces;          /* some filter has one */
    uint64_t visited, budget; /* in nodes */
    /* Takes the places of the boxes found. May add to the work or the budget; returns false to stop. */
    bool (*deliver)(bp_probes *probes, const bp_visits *found);
};

typedef struct bp_probe_level {
    bp_visits visits;
    uint32_t findings[BP_VISITS_MAX];
} bp_probe_level;

static inline uint32_t bp_probe_levels_needed(const bp_tree *tree) { return bp_tree_root(tree)->level + 2U; }

/* The tree is not empty. Returns false if it was stopped or went over the budget. */
bool bp_tree_probe(const bp_tree *tree, const bp_kernel *kernel, bp_probes *probes, bp_probe_level *levels);

#endif
