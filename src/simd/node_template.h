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

BP_INLINE vmask lanes_in_use(const bp_node *node, size_t lane) {
    const vf edge = vf_load(node->lows[0] + lane);
    return vf_at_most(edge, edge);
}

BP_INLINE const float *row_at(const bp_node *node, uint32_t offset) {
    return (const void *)((const char *)node + offset);
}

static uint32_t node_cast(const bp_node *node, const bp_ray *ray, float max_t, float entries[BP_FANOUT]) {
    uint32_t bits = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        vf entry = vf_splat(0);
        vf exit = vf_splat(max_t);
        for (int axis = 0; axis < BP_AXES; axis++) {
            const vf near_edge = vf_load(row_at(node, ray->near_row[axis]) + lane);
            const vf far_edge = vf_load(row_at(node, ray->far_row[axis]) + lane);
            const vf to_near = vf_sub(near_edge, vf_splat(ray->near_origin[axis]));
            const vf to_far = vf_sub(far_edge, vf_splat(ray->far_origin[axis]));
            entry = vf_max(vf_mul(to_near, vf_splat(ray->near_rate[axis])), entry);
            exit = vf_min(vf_mul(to_far, vf_splat(ray->far_rate[axis])), exit);
        }
        /* FLT_MIN covers the rounding of products that underflow. */
        entry = vf_sub(vf_max(entry, vf_splat(FLT_MIN)), vf_splat(FLT_MIN));
        vf_store(entries + lane, vf_min(entry, vf_splat(FLT_MAX)));
        bits |= vmask_bits(vmask_and(vf_at_most(entry, exit), lanes_in_use(node, lane))) << lane;
    }
    return bits;
}

static uint32_t node_within(const bp_node *node, const float point[BP_AXES], float limit, float squares[BP_FANOUT]) {
    const vf just_under_one = vf_splat(1 - 8 * FLT_EPSILON);
    uint32_t bits = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        vf sum = vf_splat(-FLT_MIN);
        for (int axis = 0; axis < BP_AXES; axis++) {
            const vf below = vf_sub(vf_load(node->lows[axis] + lane), vf_splat(point[axis]));
            const vf above = vf_sub(vf_splat(point[axis]), vf_load(node->highs[axis] + lane));
            const vf gap = vf_max(below, vf_max(above, vf_splat(0)));
            sum = vf_add(sum, vf_mul(gap, gap));
        }
        sum = vf_mul(vf_min(vf_max(sum, vf_splat(0)), vf_splat(FLT_MAX)), just_under_one);
        vf_store(squares + lane, sum);
        bits |= vmask_bits(vmask_and(vf_at_most(sum, vf_splat(limit)), lanes_in_use(node, lane))) << lane;
    }
    return bits;
}

/* A bound on the plane's function at one corner of each box: from above if sign is 1, from below if it is -1. */
BP_INLINE vf plane_bound(const bp_node *node, size_t lane, const bp_float_plane *plane, float sign) {
    vf value = vf_splat(plane->offset);
    vf error = vf_splat(plane->error_offset);
    for (int axis = 0; axis < BP_AXES; axis++) {
        const vf edge = vf_load((sign * plane->normal[axis] > 0 ? node->highs : node->lows)[axis] + lane);
        const vf magnitude = vf_max(vf_sub(vf_splat(0), edge), vf_max(edge, vf_splat(0)));
        value = vf_add(value, vf_mul(edge, vf_splat(plane->normal[axis])));
        error = vf_add(error, vf_mul(magnitude, vf_splat(plane->error_weights[axis])));
    }
    return vf_add(value, vf_mul(error, vf_splat(sign)));
}

static bp_plane_sides node_sides(const bp_node *node, const bp_float_plane *plane) {
    bp_plane_sides sides = {0, 0};
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        sides.outside |= vmask_bits(vf_at_most(plane_bound(node, lane, plane, 1), vf_splat(-FLT_MIN))) << lane;
        sides.inside |= vmask_bits(vf_at_most(vf_splat(FLT_MIN), plane_bound(node, lane, plane, -1))) << lane;
    }
    return sides;
}
