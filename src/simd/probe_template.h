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

BP_INLINE uint32_t visit_each(const bp_node *nodes, const bp_aabb *reaches, const bp_aabb *cores,
                              const bp_visits *visits, size_t to_fetch, uint32_t *findings) {
    const size_t count = visits->count;
    size_t found = 0;
    for (size_t i = 0; i < bp_min_size(to_fetch, PROBED_NODES_AHEAD); i++) bp_node_prefetch(&nodes[visits->targets[i]]);
    for (size_t i = 0; i < count; i++) {
        if (i + PROBED_NODES_AHEAD < to_fetch) bp_node_prefetch(&nodes[visits->targets[i + PROBED_NODES_AHEAD]]);
        const bp_node *node = &nodes[visits->targets[i]];
        uint32_t lanes = node_overlapping(node, &reaches[visits->probes[i]]);
        if (cores) lanes &= ~node_overlapping(node, &cores[visits->probes[i]]);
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
