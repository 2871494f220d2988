/* One cast, for its first hit or for any. Part of query_template.h, after traversal_template.h.
 *
 * A traversal never branches on a node, so each of its steps waits for the whole of the one before, and only a batch
 * hides that. A cast alone does better to branch: it goes straight on into the nearest child, and stacks the others. */

/* Stacks the children in some lanes, each below its entry time, but for the nearest, which it returns. */
BP_INLINE uint32_t stack_farther(const bp_forest *forest, uint32_t tree, const bp_node *node, uint32_t lanes,
                                 const lane_floats *bounds, uint64_t *stack, size_t *height) {
    uint32_t entries[BP_FANOUT];
    for (size_t part = 0; part < NODE_VECTORS; part++) vi_store(entries + part * LANES, vf_bits(bounds->parts[part]));
    uint64_t nearest = 0;
    for (uint32_t rest = lanes; rest; rest &= rest - 1) {
        const uint32_t child = node->children[bp_lowest_bit(rest)];
        const uint64_t other = (uint64_t)entries[bp_lowest_bit(rest)] << 32 | child;
        if (forest->root_levels[tree] >= UNCACHED_LEVEL) {
            bp_node_prefetch(forest->nodes[tree] + child);
            bp_prefetch(&forest->nodes[tree][child].level);
        }
        stack[*height] = other > nearest ? other : nearest;
        *height += rest != lanes;
        nearest = rest == lanes || other < nearest ? other : nearest;
    }
    return (uint32_t)nearest;
}

/* Lanes in which a ray stays for longer than rounding can explain, if it is its own image and no rate has overflowed.
 */
BP_INLINE uint32_t lanes_surely_met(const lane_floats *entries, const lane_floats *exits) {
    uint32_t bits = 0;
    for (size_t part = 0; part < NODE_VECTORS; part++) {
        const vf latest_entry = vf_add(entries->parts[part], vf_splat(4 * FLT_MIN));
        const vf earliest_exit = vf_mul(vf_min(exits->parts[part], vf_splat(FLT_MAX)), vf_splat(1 - 64 * FLT_EPSILON));
        bits |= vmask_bits(vf_at_most(latest_entry, earliest_exit)) << part * LANES;
    }
    return bits;
}

/* Returns the reach that is left. */
BP_STEP float cast_through_tree(const bp_forest *forest, uint32_t tree, const bp_question *cast, const aimed_cast *aim,
                                int axes, float reach, bp_ranked *first) {
    /* The short form that asks for any hit needs neither its id nor its t. The benchmark's game needs this. */
    bool trusts_floats = cast->float_ray && (cast->flags & BP_ANY_HIT) && !forest->doubles;
    for (int axis = 0; axis < axes; axis++) trusts_floats &= fabsf(aim->far_rate[axis]) <= FLT_MAX / 2;
    uint64_t stack[BP_FANOUT * BP_TREE_MAX_LEVELS];
    size_t height = 0;
    for (uint32_t index = forest->roots[tree];;) {
        const bp_node *node = forest->nodes[tree] + index;
        lane_floats bounds;
        lane_floats exits;
        uint32_t lanes = lanes_on_path(node, aim, axes, reach, &bounds, &exits);
        BP_COUNT(bp_query_counts.nodes, 1);
        if (forest->filters) lanes &= lanes_in_scope(node, &cast->scope);
        if (lanes && node->level > 0) {
            index = lanes & (lanes - 1) ? stack_farther(forest, tree, node, lanes, &bounds, stack, &height)
                                        : node->children[bp_lowest_bit(lanes)];
            bp_prefetch(&forest->nodes[tree][index].level);
            continue;
        }
        if (trusts_floats && lanes && !(forest->filters && node->mixed) &&
            (lanes & lanes_surely_met(&bounds, &exits))) {
            first->id = 0;
            return -1;
        }
        for (; lanes; lanes &= lanes - 1) {
            keep_if_first(forest, cast, &aim->image, node, bp_lowest_bit(lanes), first, &reach);
            if (reach < 0) return reach;
        }
        while (height > 0 && stack[height - 1] >> 32 > float_bits(reach)) height--;
        if (height == 0) return reach;
        index = (uint32_t)stack[--height];
    }
}

static double first_hit(const bp_forest *forest, const bp_question *cast, bp_ranked *hit) {
    aimed_cast aim;
    *hit = BP_NOTHING_RANKED;
    if (!aim_cast(&aim, forest, cast)) return BP_NOTHING_SETTLED;
    float reach = reach_of_cast(&aim.image, cast);
    for (uint32_t tree = 0; tree < BP_FOREST_TREES && reach >= 0; tree++) {
        if (!(forest->categories[tree] & cast->scope.mask)) continue;
        /* Where the boxes and the cast keep to one z, testing it rejects nothing. The benchmark's game needs this. */
        const bp_aabb *bounds = &bp_forest_root(forest, tree)->bounds;
        const float z = aim.near_origin[2];
        const bool is_flat = cast->direction[2] == 0 && bounds->min[2] == z && bounds->max[2] == z;
        reach = is_flat ? cast_through_tree(forest, tree, cast, &aim, 2, reach, hit)
                        : cast_through_tree(forest, tree, cast, &aim, BP_AXES, reach, hit);
    }
    return settled_by(cast, aim.image.horizon, hit);
}
