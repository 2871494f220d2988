/* The walk that finds every box in a region, in no order. Part of query_template.h.
 *
 * A recursive walk waits for each node's test before it knows the next, and mispredicts a loop at each. This one packs
 * the children that pass onto a list of branches or a list of leaves, with no branch for each lane, and works through
 * each list in a plain loop, so that the tests and the cache misses of several nodes overlap. It takes branches from
 * the front of their list while that is short, and from the back after that, which bounds the list and reaches the
 * first leaves of a large region soon. */

typedef enum region_kind { REGION_BOX, REGION_OUTER_BOX, REGION_SPHERE, REGION_CONVEX } region_kind;

/* Every function that takes one is inlined where its kind is a constant. */
typedef struct region {
    region_kind kind;
    bool sifts, is_flat;
    const bp_forest *forest;
    const bp_scope *scope;
    const vector_box *box;
    const bp_region_image *image;
    bp_convex *convex;
} region;

/* The lanes that may meet the region, and in *certain some of those that do. */
BP_STEP uint32_t lanes_in_region(const bp_node *node, const region *shape, uint32_t *crossing, uint32_t *certain) {
    BP_COUNT(bp_query_counts.nodes, 1);
    *certain = 0;
    if (shape->kind == REGION_BOX) return *certain = lanes_in_box(node, shape->box, !shape->is_flat);
    if (shape->kind == REGION_OUTER_BOX) {
        const vector_box core = splat_aabb(&shape->image->core);
        const uint32_t lanes = lanes_in_box(node, shape->box, !shape->is_flat);
        *certain = lanes_in_box(node, &core, !shape->is_flat);
        return lanes;
    }
    if (shape->kind == REGION_CONVEX) {
        bp_convex *convex = shape->convex;
        const uint32_t lanes =
            BP_UNLIKELY(convex->turn_to && *crossing) ? convex->turn_to(convex, node) : BP_PLANES_HOLD;
        return lanes == BP_PLANES_HOLD ? lanes_in_convex(shape->forest, node, convex, crossing, certain) : lanes;
    }
    lane_floats squares;
    const uint32_t lanes = lanes_near(node, shape->image->centre, shape->image->reach, &squares);
    *certain = lanes_at_most(&squares, shape->image->sure_reach);
    return lanes;
}

BP_INLINE bool lane_is_in_region(const bp_node *leaf, uint32_t lane, const region *shape) {
    if (shape->kind == REGION_BOX) return true;
    const bp_double_box box = bp_box_to_measure(shape->forest, leaf, lane);
    if (shape->kind == REGION_CONVEX) return shape->convex->meets(shape->convex, &box);
    const bp_question *question = shape->image->question;
    return question->shape == BP_SHAPE_BOX ? bp_double_boxes_overlap(&question->box, &box)
                                           : bp_sphere_meets(question, &box);
}

/* Stores the children in some lanes, each with the tag, and returns their number. May write BP_FANOUT of them. A small
 * region meets few, which are stored without a loop, and sooner than a vector could be packed. In a large one, that
 * choice would be mispredicted: see batches/box-16. */
BP_INLINE size_t store_children(uint32_t *to, const bp_node *node, uint32_t lanes, uint32_t tag, bool is_large) {
    enum { FEW = 3 };
    const size_t count = bp_count_bits(lanes);
    if (PACKS_IN_VECTORS && BP_UNLIKELY(is_large || count > FEW)) {
        for (size_t lane = 0; lane < BP_FANOUT; lane += LANES)
            to += vi32_store_selected(to, vi_or(vi_load(node->children + lane), vi32_splat(tag)),
                                      lanes >> lane & ALL_LANES);
        return count;
    }
    for (size_t i = 0; i < FEW; i++, lanes &= lanes - 1)
        *to++ = node->children[bp_lowest_bit(lanes | 1U << (BP_FANOUT - 1))] | tag;
    for (; !PACKS_IN_VECTORS && BP_UNLIKELY(lanes); lanes &= lanes - 1)
        *to++ = node->children[bp_lowest_bit(lanes)] | tag;
    return count;
}

BP_INLINE bool is_large_region(const bp_walk_cursor *at) {
    enum { FEW_LEAVES = 4 };
    return at->leaves_end > BP_WALK_BRANCHES + FEW_LEAVES;
}

/* Lists the children of a branch that may meet the region. */
BP_STEP void list_children(bp_walk *walk, bp_walk_cursor *at, const bp_node *node, uint32_t level, uint32_t tag,
                           uint32_t crossing, const region *shape) {
    uint32_t certain;
    uint32_t lanes = lanes_in_region(node, shape, &crossing, &certain);
    if (shape->sifts) lanes &= lanes_in_scope(node, shape->scope);
    const size_t holds_leaves = 0 - (size_t)(level == 1); /* as a mask */
    const size_t end = (at->leaves_end & holds_leaves) | (at->branches_end & ~holds_leaves);
    BP_ASSERT(end + BP_FANOUT <= (holds_leaves ? BP_WALK_PLACES : BP_WALK_BRANCHES));
    for (size_t lane = 0; shape->kind == REGION_CONVEX && lane < BP_FANOUT; lane += LANES)
        vi_store(walk->crossing + end + lane, vi32_splat(crossing));
    fetch_children(shape->forest, tag >> BP_TREE_SHIFT, node, lanes);
    const size_t count = store_children(walk->nodes + end, node, lanes, tag, is_large_region(at));
    at->leaves_end += count & holds_leaves;
    at->branches_end += count & ~holds_leaves;
}

BP_INLINE void open_root(bp_walk *walk, bp_walk_cursor *at, uint32_t tree, const region *shape) {
    const bp_forest *forest = shape->forest;
    if (!(forest->categories[tree] & shape->scope->mask)) return;
    const uint32_t planes = shape->kind == REGION_CONVEX ? (uint32_t)(((uint64_t)1 << shape->convex->count) - 1) : 0;
    if (forest->root_levels[tree] > 0) {
        list_children(walk, at, bp_forest_root(forest, tree), forest->root_levels[tree], tree << BP_TREE_SHIFT, planes,
                      shape);
    } else {
        walk->crossing[at->leaves_end] = planes;
        walk->nodes[at->leaves_end++] = forest->roots[tree] | tree << BP_TREE_SHIFT;
    }
}

BP_INLINE void open_branch(bp_walk *walk, bp_walk_cursor *at, const region *shape) {
    const size_t place = BP_UNLIKELY(at->branches_end > BP_WALK_BREADTH) ? --at->branches_end : at->next_branch++;
    const uint32_t listed = walk->nodes[place];
    const bp_node *node = bp_listed_node(shape->forest, listed);
    const uint32_t crossing = shape->kind == REGION_CONVEX ? walk->crossing[place] : 0;
    list_children(walk, at, node, node->level, listed & 1U << BP_TREE_SHIFT, crossing, shape);
}

/* Stores the slots of a leaf that are in the region and the scope, and returns their number. */
BP_STEP size_t open_leaf(const bp_walk *walk, bp_walk_cursor *at, const region *shape, uint32_t *slots) {
    const size_t place = at->next_leaf++;
    const uint32_t listed = walk->nodes[place];
    const bp_node *leaf = bp_listed_node(shape->forest, listed);
    uint32_t crossing = shape->kind == REGION_CONVEX ? walk->crossing[place] : 0;
    uint32_t certain;
    uint32_t lanes = lanes_in_region(leaf, shape, &crossing, &certain);
    if (shape->sifts && lanes) lanes &= lanes_in_scope(leaf, shape->scope);
    const bool is_mixed = shape->sifts && lanes && leaf->mixed;
    if (shape->kind == REGION_CONVEX) bp_prefetch_lanes(shape->forest, leaf, lanes & ~certain);
    for (uint32_t rest = is_mixed ? lanes : lanes & ~certain; rest; rest &= rest - 1) {
        const uint32_t lane = bp_lowest_bit(rest);
        const bool is_in = (!is_mixed || bp_scope_sees_lane(shape->scope, shape->forest, leaf, lane)) &&
                           (certain >> lane & 1 || lane_is_in_region(leaf, lane, shape));
        lanes ^= (uint32_t)!is_in << lane;
    }
    return store_children(slots, leaf, lanes, 0, is_large_region(at));
}

BP_STEP size_t walk_region(bp_walk *walk, const region *shape) {
    const size_t leaves_wanted = BP_WALK_BRANCHES + BP_WALK_LEAVES;
    bp_walk_cursor at = {0, 0, BP_WALK_BRANCHES, BP_WALK_BRANCHES};
    if (BP_UNLIKELY(walk->is_paused)) {
        at = walk->cursor;
        walk->is_paused = false;
    } else {
        for (uint32_t tree = 0; tree < BP_FOREST_TREES; tree++) open_root(walk, &at, tree, shape);
    }
    size_t found = 0;
    for (;;) {
        while (at.next_branch < at.branches_end && at.leaves_end < leaves_wanted) open_branch(walk, &at, shape);
        while (at.next_leaf < at.leaves_end) {
            found += open_leaf(walk, &at, shape, walk->slots + found);
            if (!BP_UNLIKELY(found >= walk->enough)) continue;
            walk->cursor = at;
            walk->is_paused = true;
            return found;
        }
        if (!BP_UNLIKELY(at.next_branch < at.branches_end)) return found;
        at.next_leaf = at.leaves_end = BP_WALK_BRANCHES;
    }
}

/* Testing z then rejects nothing, as in a 2D game. */
BP_INLINE bool spans_z_of_tree(const bp_forest *forest, uint32_t tree, const bp_aabb *box) {
    if (!forest->categories[tree]) return true;
    const bp_aabb *bounds = &bp_forest_root(forest, tree)->bounds;
    return box->min[2] <= bounds->min[2] && bounds->max[2] <= box->max[2];
}

static size_t find_in_box(const bp_forest *forest, const bp_scope *scope, const bp_aabb *box, bp_walk *walk) {
    const vector_box splat = splat_aabb(box);
    const bool is_flat = spans_z_of_tree(forest, 0, box) && spans_z_of_tree(forest, 1, box);
    return walk_region(walk, &(region){REGION_BOX, forest->filters != NULL, is_flat, forest, scope, .box = &splat});
}

static size_t find_in_outer_box(const bp_forest *forest, const bp_region_image *image, bp_walk *walk) {
    const vector_box splat = splat_aabb(&image->outer);
    return walk_region(walk, &(region){REGION_OUTER_BOX, forest->filters != NULL, image->is_flat, forest,
                                       &image->question->scope, .box = &splat, .image = image});
}

static size_t find_in_sphere(const bp_forest *forest, const bp_region_image *image, bp_walk *walk) {
    return walk_region(walk, &(region){REGION_SPHERE, forest->filters != NULL, false, forest, &image->question->scope,
                                       .image = image});
}

static size_t find_in_convex(const bp_forest *forest, const bp_scope *scope, bp_convex *convex, bp_walk *walk) {
    return walk_region(walk, &(region){REGION_CONVEX, forest->filters != NULL, false, forest, scope, .convex = convex});
}
