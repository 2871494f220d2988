/* Walks the tree a level at a time for a batch of boxes, so that nothing branches on a single test. */
#include "tree/probe.h"

#include "tree/counters.h"
#include "tree/summary.h"

enum { LOWEST_CACHED_LEVEL = 2 }; /* it has about a thousandth as many nodes as there are boxes */

static void drop_rejected(const bp_node *nodes, const bp_probes *probes, bp_visits *visits) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < visits->count; i++) {
        const uint32_t node = visits->targets[i];
        const uint32_t probe = visits->probes[i];
        visits->targets[kept] = node;
        visits->probes[kept] = probe;
        kept += bp_node_accepts(&nodes[node], &probes->filters[probe]);
    }
    visits->count = kept;
}

/* Turns one lane of each finding into a visit, and returns how many findings have more. */
BP_INLINE uint32_t take_one_lane_each(const bp_node *nodes, const bp_visits *visits, uint32_t *findings, uint32_t count,
                                      bool in_leaves, bp_visits *next) {
    uint32_t *targets = next->targets + next->count;
    uint32_t *probes = next->probes + next->count;
    size_t unfinished = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t finding = findings[i];
        const uint32_t node = visits->targets[finding >> BP_FANOUT];
        const uint32_t lane = bp_lowest_bit(finding);
        targets[i] = in_leaves ? node * BP_FANOUT + lane : nodes[node].children[lane];
        probes[i] = visits->probes[finding >> BP_FANOUT];
        findings[unfinished] = finding & (finding - 1);
        unfinished += (finding & (finding - 1) & ((1U << BP_FANOUT) - 1)) != 0;
    }
    next->count += count;
    return (uint32_t)unfinished;
}

static bool walk(const bp_node *nodes, const bp_kernel *kernel, bp_probes *probes, bp_probe_level *here,
                 uint32_t level) {
    bp_visits *visits = &here->visits;
    /* A leaf's summary costs a cache miss to save little more than one, except among overlapping spaces. */
    if (probes->use_filters && (level > 0 || probes->use_spaces)) drop_rejected(nodes, probes, visits);
    BP_COUNT(bp_tree_counts.nodes_probed, visits->count);
    probes->visited += visits->count;
    uint32_t count = kernel->visit_nodes(nodes, probes->reaches, level == 0 ? probes->cores : NULL, visits,
                                         level >= LOWEST_CACHED_LEVEL, here->findings);
    while (count > 0) {
        bp_visits *next = &here[1].visits;
        next->count = 0;
        while (count > 0 && next->count + count <= BP_VISITS_MAX)
            count = level > 0 ? take_one_lane_each(nodes, visits, here->findings, count, false, next)
                              : take_one_lane_each(nodes, visits, here->findings, count, true, next);
        if (!(level > 0 ? walk(nodes, kernel, probes, here + 1, level - 1) : probes->deliver(probes, next)))
            return false;
    }
    return probes->visited <= probes->budget;
}

bool bp_tree_probe(const bp_tree *tree, const bp_kernel *kernel, bp_probes *probes, bp_probe_level *levels) {
    levels->visits.count = probes->count;
    for (uint32_t probe = 0; probe < probes->count; probe++) {
        levels->visits.targets[probe] = tree->root;
        levels->visits.probes[probe] = probe;
    }
    return walk(tree->nodes.data, kernel, probes, levels, bp_tree_root(tree)->level);
}
