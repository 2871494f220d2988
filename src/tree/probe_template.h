/* Many boxes against many tree nodes. Part of kernel_template.h, after table_template.h. */

enum { PROBED_NODES_AHEAD = 24 };

BP_INLINE uint32_t node_overlapping(const bp_node *node, const bp_aabb *box) {
    const vector_box splat = splat_aabb(box);
    uint32_t bits = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES)
        bits |= overlap_bits(&splat, (const float *)(const void *)node->lows + lane,
                             (const float *)(const void *)node->highs + lane, BP_FANOUT)
                << lane;
    return bits;
}

/* Most leaves have nothing that changes, so their children are fetched only when they do. */
BP_INLINE void prefetch_for_probe(const bp_node *node, bool is_leaf) {
    for (size_t offset = 0; offset < offsetof(bp_node, children); offset += BP_CACHE_LINE)
        bp_prefetch((const char *)node + offset);
    if (!is_leaf) bp_prefetch(node->children);
}

BP_INLINE uint32_t visit_each(const bp_node *nodes, const bp_aabb *reaches, const bp_aabb *cores,
                              const bp_visits *visits, size_t to_fetch, uint32_t *findings) {
    const size_t count = visits->count;
    size_t found = 0;
    for (size_t i = 0; i < bp_min_size(to_fetch, PROBED_NODES_AHEAD); i++)
        prefetch_for_probe(&nodes[visits->targets[i]], cores);
    for (size_t i = 0; i < count; i++) {
        if (i + PROBED_NODES_AHEAD < to_fetch)
            prefetch_for_probe(&nodes[visits->targets[i + PROBED_NODES_AHEAD]], cores);
        const bp_node *node = &nodes[visits->targets[i]];
        uint32_t lanes = node_overlapping(node, &reaches[visits->probes[i]]);
        if (cores) lanes &= ~node_overlapping(node, &cores[visits->probes[i]]);
        if (cores && to_fetch > 0) bp_prefetch(lanes ? node->children : findings);
        findings[found] = (uint32_t)i << BP_FANOUT | lanes;
        found += lanes != 0;
    }
    return (uint32_t)found;
}

static uint32_t visit_nodes(const bp_node *nodes, const bp_aabb *reaches, const bp_aabb *cores, const bp_visits *visits,
                            bool cached, uint32_t *findings) {
    const size_t to_fetch = cached ? 0 : visits->count;
    return cores ? visit_each(nodes, reaches, cores, visits, to_fetch, findings)
                 : visit_each(nodes, reaches, NULL, visits, to_fetch, findings);
}
