/* Tests against all the entries of a tree node. Part of kernel_template.h, after table_template.h. */

enum { NODES_AHEAD = 24 };

BP_INLINE uint32_t node_overlap_bits(const vector_box *box, const bp_node *node, size_t lane) {
    return overlap_bits(box, (const float *)(const void *)node->lows + lane,
                        (const float *)(const void *)node->highs + lane, BP_FANOUT);
}

BP_INLINE uint32_t node_overlapping(const bp_node *node, const bp_aabb *box) {
    const vector_box splat = splat_aabb(box);
    uint32_t bits = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) bits |= node_overlap_bits(&splat, node, lane) << lane;
    return bits;
}

static uint32_t visit_nodes(const bp_node *nodes, const bp_aabb *boxes, const bp_visits *visits, bool cached,
                            uint32_t *findings) {
    const size_t count = visits->count;
    const size_t to_fetch = cached ? 0 : count;
    size_t found = 0;
    for (size_t i = 0; i < bp_min_size(to_fetch, NODES_AHEAD); i++) bp_node_prefetch(&nodes[visits->targets[i]]);
    for (size_t i = 0; i < count; i++) {
        if (i + NODES_AHEAD < to_fetch) bp_node_prefetch(&nodes[visits->targets[i + NODES_AHEAD]]);
        const uint32_t lanes = node_overlapping(&nodes[visits->targets[i]], &boxes[visits->probes[i]]);
        findings[found] = (uint32_t)i << BP_FANOUT | lanes;
        found += lanes != 0;
    }
    return (uint32_t)found;
}
