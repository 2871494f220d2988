/* The walk that finds every box in a region, in no order. Part of query_template.h.
 *
 * A recursive walk waits for each node's test before it knows the next, and mispredicts a loop at each. This one packs
 * the children that pass onto a list of branches or a list of leaves, with no branch for each lane, and works through
 * each list in a plain loop, so that the tests and the cache misses of several nodes overlap. It takes branches from
 * the front of their list while that is short, and from the back after that, which bounds the list and reaches the
 * first leaves of a large region soon. */

enum {
    BLOCKER_LEAVES = 8, /* in place of BP_WALK_LEAVES, where one hit is enough */
    TREE_SHIFT = 31     /* a listed node is its index, with its tree in this bit */
};

typedef enum region_kind { REGION_BOX, REGION_SPHERE, REGION_CONVEX, REGION_PATH } region_kind;

/* Every function that takes one is inlined where its kind is a constant. */
typedef struct region {
    region_kind kind;
    bool sifts; /* a constant too, for the kinds whose test is so cheap that the question would show */
    const bp_forest *forest;
    const bp_scope *scope;
    const vector_box *box;
    const bp_sphere *sphere;
    const bp_convex *convex;
    const aimed_cast *aim;
    float limit; /* a sphere's squared radius, or a cast's max_t */
} region;

/* The lanes that may meet the region, and in *certain some of those that do. */
BP_STEP uint32_t lanes_in_region(const bp_node *node, const region *shape, uint32_t *crossing, uint32_t *certain) {
    lane_floats bounds;
    BP_COUNT(bp_query_counts.nodes, 1);
    *certain = 0;
    if (shape->kind == REGION_BOX) return *certain = lanes_in_box(node, shape->box);
    if (shape->kind == REGION_CONVEX) return lanes_in_convex(node, shape->convex, crossing, certain);
    if (shape->kind == REGION_PATH) {
        lane_floats exits;
        const uint32_t met = lanes_on_path(node, shape->aim, shape->limit, &bounds, &exits);
        if (met) *certain = lanes_surely_met(shape->aim, &bounds, &exits);
        return met;
    }
    const uint32_t lanes = lanes_near(node, shape->sphere->center, shape->limit, &bounds);
    *certain = lanes_at_most(&bounds, bp_min_float(shape->limit, FLT_MAX) * (1 - 32 * FLT_EPSILON) - 4 * FLT_MIN);
    return lanes;
}

BP_INLINE bool lane_is_in_region(const bp_node *leaf, uint32_t lane, const region *shape) {
    if (shape->kind == REGION_PATH)
        return measure_cast(leaf, lane, &shape->aim->start, shape->aim->direction, shape->limit) < INFINITY;
    if (shape->kind == REGION_SPHERE) {
        const double radius = shape->sphere->radius;
        return measure_square(leaf, lane, shape->sphere->center) <= radius * radius * (1 + 8 * DBL_EPSILON);
    }
    const bp_aabb box = bp_node_box(leaf, lane);
    BP_COUNT(bp_query_counts.measures, 1);
    return shape->kind == REGION_BOX || shape->convex->meets(shape->convex, &box);
}

/* Stores the children in some lanes, each with the tag, and returns their number. May write BP_FANOUT of them. */
BP_INLINE size_t store_children(uint32_t *to, const bp_node *node, uint32_t lanes, uint32_t tag) {
    size_t count = 0;
    for (uint32_t rest = PACKS_IN_VECTORS ? 0 : lanes; rest; rest &= rest - 1)
        to[count++] = node->children[bp_lowest_bit(rest)] | tag;
    for (size_t lane = 0; PACKS_IN_VECTORS && lane < BP_FANOUT; lane += LANES)
        count += vi32_store_selected(to + count, vi_or(vi_load(node->children + lane), vi32_splat(tag)),
                                     lanes >> lane & ALL_LANES);
    return count;
}

BP_INLINE const bp_node *listed_node(const bp_forest *forest, uint32_t listed) {
    return forest->nodes[listed >> TREE_SHIFT] + (listed & ~(1U << TREE_SHIFT));
}

/* Lists the children of a branch that may meet the region from `end` on, and returns their number. */
BP_STEP size_t list_children(bp_walk *walk, size_t end, const bp_node *node, uint32_t tag, uint32_t crossing,
                             const region *shape) {
    uint32_t certain;
    uint32_t lanes = lanes_in_region(node, shape, &crossing, &certain);
    if (shape->sifts) lanes &= lanes_in_scope(node, shape->scope);
    BP_ASSERT(end + BP_FANOUT <= (end < BP_WALK_BRANCHES ? BP_WALK_BRANCHES : BP_WALK_PLACES));
    for (size_t lane = 0; shape->kind == REGION_CONVEX && lane < BP_FANOUT; lane += LANES)
        vi_store(walk->crossing + end + lane, vi32_splat(crossing));
    fetch_children(shape->forest, tag >> TREE_SHIFT, node, lanes);
    return store_children(walk->nodes + end, node, lanes, tag);
}

BP_INLINE void open_root(bp_walk *walk, bp_walk_cursor *at, uint32_t tree, const region *shape) {
    const bp_forest *forest = shape->forest;
    if (!(forest->categories[tree] & shape->scope->mask)) return;
    const bp_node *root = forest->nodes[tree] + forest->roots[tree];
    const uint32_t planes = shape->kind == REGION_CONVEX ? (uint32_t)(((uint64_t)1 << shape->convex->count) - 1) : 0;
    if (forest->root_levels[tree] > 1) {
        at->branches_end += list_children(walk, at->branches_end, root, tree << TREE_SHIFT, planes, shape);
    } else if (forest->root_levels[tree] == 1) {
        at->leaves_end += list_children(walk, at->leaves_end, root, tree << TREE_SHIFT, planes, shape);
    } else {
        walk->crossing[at->leaves_end] = planes;
        walk->nodes[at->leaves_end++] = forest->roots[tree] | tree << TREE_SHIFT;
    }
}

BP_INLINE void open_branch(bp_walk *walk, bp_walk_cursor *at, const region *shape) {
    const size_t place = BP_UNLIKELY(at->branches_end > BP_WALK_BREADTH) ? --at->branches_end : at->next_branch++;
    const uint32_t listed = walk->nodes[place];
    const bp_node *node = listed_node(shape->forest, listed);
    const size_t holds_leaves = 0 - (size_t)(node->level == 1); /* as a mask */
    const size_t end = (at->leaves_end & holds_leaves) | (at->branches_end & ~holds_leaves);
    const uint32_t crossing = shape->kind == REGION_CONVEX ? walk->crossing[place] : 0;
    const size_t count = list_children(walk, end, node, listed & 1U << TREE_SHIFT, crossing, shape);
    at->leaves_end += count & holds_leaves;
    at->branches_end += count & ~holds_leaves;
}

/* Stores the slots of a leaf that are in the region and the scope, and returns their number. For a path it only says
 * whether there is any. */
BP_STEP size_t open_leaf(const bp_walk *walk, size_t place, const region *shape, uint32_t *slots) {
    const uint32_t listed = walk->nodes[place];
    const bp_node *leaf = listed_node(shape->forest, listed);
    uint32_t crossing = shape->kind == REGION_CONVEX ? walk->crossing[place] : 0;
    uint32_t certain;
    uint32_t lanes = lanes_in_region(leaf, shape, &crossing, &certain);
    if (shape->sifts && lanes) lanes &= lanes_in_scope(leaf, shape->scope);
    const bool is_mixed = shape->sifts && lanes && leaf->mixed;
    if (shape->kind == REGION_PATH && !is_mixed && (lanes & certain)) return 1;
    for (uint32_t rest = is_mixed ? lanes : lanes & ~certain; rest; rest &= rest - 1) {
        const uint32_t lane = bp_lowest_bit(rest);
        const bool is_in = (!is_mixed || lane_is_in_scope(shape->forest, leaf, lane, shape->scope)) &&
                           (certain >> lane & 1 || lane_is_in_region(leaf, lane, shape));
        if (shape->kind == REGION_PATH && is_in) return 1;
        lanes ^= (uint32_t)!is_in << lane;
    }
    return shape->kind == REGION_PATH ? 0 : store_children(slots, leaf, lanes, 0);
}

BP_STEP size_t walk_region(bp_walk *walk, const region *shape) {
    const bool is_path = shape->kind == REGION_PATH;
    const size_t leaves_wanted = BP_WALK_BRANCHES + (is_path ? BLOCKER_LEAVES : BP_WALK_LEAVES);
    bp_walk_cursor at = {0, 0, BP_WALK_BRANCHES, BP_WALK_BRANCHES};
    if (!is_path && BP_UNLIKELY(walk->is_paused)) {
        at = walk->cursor;
        walk->is_paused = false;
    } else {
        _Static_assert(BP_FOREST_TREES == 2, "each root is opened here");
        open_root(walk, &at, 0, shape);
        open_root(walk, &at, 1, shape);
    }
    size_t found = 0;
    for (;;) {
        while (at.next_branch < at.branches_end && at.leaves_end < leaves_wanted) open_branch(walk, &at, shape);
        while (at.next_leaf < at.leaves_end) {
            found += open_leaf(walk, at.next_leaf++, shape, walk->slots + found);
            if (is_path && found > 0) return found;
            if (is_path || !BP_UNLIKELY(found >= walk->enough)) continue;
            walk->cursor = at;
            walk->is_paused = true;
            return found;
        }
        if (!BP_UNLIKELY(at.next_branch < at.branches_end)) return found;
        at.next_leaf = at.leaves_end = BP_WALK_BRANCHES;
    }
}

BP_INLINE size_t walk_box(const bp_forest *forest, const bp_scope *scope, const bp_aabb *box, bp_walk *walk,
                          bool sifts) {
    const vector_box splat = splat_aabb(box);
    return walk_region(walk, &(region){REGION_BOX, sifts, forest, scope, .box = &splat});
}

static BP_NOINLINE size_t sift_box(const bp_forest *forest, const bp_scope *scope, const bp_aabb *box, bp_walk *walk) {
    return walk_box(forest, scope, box, walk, true);
}

static size_t find_in_box(const bp_forest *forest, const bp_scope *scope, const bp_aabb *box, bp_walk *walk) {
    return forest->filters ? sift_box(forest, scope, box, walk) : walk_box(forest, scope, box, walk, false);
}

static size_t find_in_sphere(const bp_forest *forest, const bp_scope *scope, const bp_sphere *sphere, bp_walk *walk) {
    const bp_sphere own = *sphere;
    return walk_region(walk, &(region){REGION_SPHERE, forest->filters != NULL, forest, scope, .sphere = &own,
                                       .limit = own.radius * own.radius});
}

static size_t find_in_convex(const bp_forest *forest, const bp_scope *scope, const bp_convex *convex, bp_walk *walk) {
    return walk_region(walk, &(region){REGION_CONVEX, forest->filters != NULL, forest, scope, .convex = convex});
}

BP_INLINE bool walk_path(const bp_forest *forest, const bp_scope *scope, const bp_cast *cast, bool sifts) {
    aimed_cast aim;
    bp_walk walk;
    const float max_t = aim_cast(&aim, cast, NULL);
    return walk_region(&walk, &(region){REGION_PATH, sifts, forest, scope, .aim = &aim, .limit = max_t}) != 0;
}

static BP_NOINLINE bool sift_path(const bp_forest *forest, const bp_scope *scope, const bp_cast *cast) {
    return walk_path(forest, scope, cast, true);
}

static bool is_blocked(const bp_forest *forest, const bp_scope *scope, const bp_cast *cast) {
    return forest->filters ? sift_path(forest, scope, cast) : walk_path(forest, scope, cast, false);
}
