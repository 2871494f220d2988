/* Walks the tree a level at a time for a batch of boxes, so that nothing branches on a single test. */
#include "tree/tree.h"

static void drop_rejected(const bp_node *nodes, const bp_probes *probes, bp_visits *visits) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < visits->count; i++) {
        const uint32_t node = visits->targets[i];
        const uint32_t probe = visits->probes[i];
        visits->targets[kept] = node;
        visits->probes[kept] = probe;
        kept += bp_filters_accept(&probes->filters[probe], &nodes[node].summary);
    }
    visits->count = kept;
}

static bool walk(const bp_node *nodes, const bp_kernel *kernel, bp_probes *probes, bp_visits *visits, uint32_t level) {
    /* A leaf's summary would cost a cache miss to save little more than one. */
    if (probes->use_filters && level > 0) drop_rejected(nodes, probes, visits);
    bp_visits next;
    for (uint32_t done = 0; done < visits->count;) {
        done = kernel->visit_nodes(nodes, probes->boxes, visits, done, &next);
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
