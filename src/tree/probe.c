/* Walks the tree a level at a time for a batch of boxes, so that nothing branches on a single test. */
#include "tree/tree.h"

enum { LOWEST_CACHED_LEVEL = 2 }; /* it has about a thousandth as many nodes as there are boxes */

static void drop_rejected(const bp_node *nodes, const bp_probes *probes, bp_visits *visits) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < visits->count; i++) {
        const uint32_t node = visits->targets[i];
        const uint32_t probe = visits->probes[i];
        visits->targets[kept] = node;
        visits->probes[kept] = probe;
        kept += bp_summary_accepts(&nodes[node].summary, &probes->filters[probe]);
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

static bool walk(const bp_node *nodes, const bp_kernel *kernel, bp_probes *probes, bp_visits *visits, uint32_t level) {
    /* A leaf's summary costs a cache miss to save little more than one, except among overlapping spaces. */
    if (probes->use_filters && (level > 0 || probes->use_spaces)) drop_rejected(nodes, probes, visits);
    uint32_t findings[BP_VISITS_MAX];
    uint32_t count = kernel->visit_nodes(nodes, probes->boxes, visits, level >= LOWEST_CACHED_LEVEL, findings);
    while (count > 0) {
        bp_visits next;
        next.count = 0;
        while (count > 0 && next.count + count <= BP_VISITS_MAX)
            count = level > 0 ? take_one_lane_each(nodes, visits, findings, count, false, &next)
                              : take_one_lane_each(nodes, visits, findings, count, true, &next);
        probes->credit -= next.count;
        const bool go_on = level > 0 ? walk(nodes, kernel, probes, &next, level - 1) : probes->deliver(probes, &next);
        if (!go_on || probes->credit < 0) return false;
    }
    return true;
}

bool bp_tree_probe(const bp_tree *tree, const bp_kernel *kernel, bp_probes *probes) {
    if (tree->box_count == 0) return true;
    bp_visits at_root;
    at_root.count = probes->count;
    for (uint32_t probe = 0; probe < probes->count; probe++) {
        at_root.targets[probe] = tree->root;
        at_root.probes[probe] = probe;
    }
    return walk(bp_tree_nodes(tree), kernel, probes, &at_root, bp_tree_nodes(tree)[tree->root].level);
}
