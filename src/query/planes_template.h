/* The test of a node's lanes against the planes of a convex region. Part of query_template.h. */

/* The lanes of which float leaves no doubt that they are so. */
typedef struct plane_sides {
    uint32_t wholly_outside, wholly_inside, partly_inside;
} plane_sides;

/* An axis that the plane runs along is left out, since an infinite edge there would make NaN, which decides nothing. */
BP_INLINE plane_sides sides_of_plane(const bp_node *node, const bp_rough_plane *plane) {
    vf inmost_above[NODE_VECTORS]; /* bounds on the plane's function at two corners */
    vf inmost_below[NODE_VECTORS];
    vf outmost_below[NODE_VECTORS];
    for (size_t part = 0; part < NODE_VECTORS; part++) {
        inmost_above[part] = vf_splat(plane->greatest_offset);
        inmost_below[part] = outmost_below[part] = vf_splat(plane->least_offset);
    }
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (plane->normal[axis] == 0) continue;
        const float *inmost = (plane->normal[axis] > 0 ? node->highs : node->lows)[axis];
        const float *outmost = (plane->normal[axis] > 0 ? node->lows : node->highs)[axis];
        const vf one = vf_splat(plane->normal_bounds[axis][0]);
        const vf other = vf_splat(plane->normal_bounds[axis][1]);
        for (size_t part = 0; part < NODE_VECTORS; part++) {
            const vf in = vf_load(inmost + part * LANES);
            const vf out = vf_load(outmost + part * LANES);
            inmost_above[part] = vf_add(inmost_above[part], vf_max(vf_mul(in, one), vf_mul(in, other)));
            inmost_below[part] = vf_add(inmost_below[part], vf_min(vf_mul(in, one), vf_mul(in, other)));
            outmost_below[part] = vf_add(outmost_below[part], vf_min(vf_mul(out, one), vf_mul(out, other)));
        }
    }
    vmask sides[3][NODE_VECTORS];
    for (size_t part = 0; part < NODE_VECTORS; part++) {
        sides[0][part] = vf_at_most(inmost_above[part], vf_splat(-FLT_MIN));
        sides[1][part] = vf_at_most(vf_splat(FLT_MIN), outmost_below[part]);
        sides[2][part] = vf_at_most(vf_splat(FLT_MIN), inmost_below[part]);
    }
    return (plane_sides){vmask_sixteen_bits(sides[0]), vmask_sixteen_bits(sides[1]), vmask_sixteen_bits(sides[2])};
}

/* Whether each image in the node is within a last place of its box. One near the end of float's range need not be. */
BP_INLINE bool has_close_images(const bp_forest *forest, const bp_node *node) {
    return !forest->doubles ||
           bp_is_within_images(bp_quad_of_point(node->bounds.min), bp_quad_of_point(node->bounds.max));
}

/* The lanes that may meet the planes that have a bit in *crossing, and in *certain some that do: those inside them all,
 * or all but one that they cross. Clears the bits of the planes that none of the lanes cross. */
BP_INLINE uint32_t lanes_in_convex(const bp_forest *forest, const bp_node *node, const bp_convex *convex,
                                   uint32_t *crossing, uint32_t *certain) {
    vmask used[NODE_VECTORS];
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) used[lane / LANES] = used_lanes(node, lane);
    uint32_t lanes = vmask_sixteen_bits(used);
    uint32_t crossed = 0;
    uint32_t doubtful = 0;
    for (uint32_t rest = *crossing; rest && lanes; rest &= rest - 1) {
        const plane_sides sides = sides_of_plane(node, &convex->planes[bp_lowest_bit(rest)]);
        lanes &= ~sides.wholly_outside;
        doubtful |= ~sides.wholly_inside & (crossed | ~sides.partly_inside);
        crossed |= ~sides.wholly_inside;
        if ((lanes & ~sides.wholly_inside) == 0) *crossing &= ~(1U << bp_lowest_bit(rest));
    }
    *certain = lanes & crossed && has_close_images(forest, node) ? ~doubtful : ~crossed;
    return lanes;
}
