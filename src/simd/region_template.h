/* The walk that finds every box in a region, in no order. Part of query_template.h.
 *
 * A recursive walk waits for each node's test before it knows the next, and mispredicts a loop at each. This one packs
 * the children that pass onto a list of branches or a list of leaves, with no branch for each lane, and works through
 * each list in a plain loop, so that the tests and the cache misses of several nodes overlap. It takes branches from
 * the front of their list while that is short, and from the back after that, which bounds the list and reaches the
 * first leaves of a large region soon. */

enum {
    WALK_BREADTH = 32,
    WALK_BRANCHES = WALK_BREADTH + BP_FOREST_LEVELS * BP_FANOUT,
    WALK_LEAVES = 24,   /* are gathered before any is tested */
    BLOCKER_LEAVES = 8, /* the same, where one hit is enough */
    WALK_PLACES = WALK_BRANCHES + WALK_LEAVES + BP_FANOUT,
    TREE_SHIFT = 31 /* a listed node is its index, with its tree in this bit */
};

typedef enum region_kind { REGION_BOX, REGION_SPHERE, REGION_CONVEX, REGION_PATH } region_kind;

/* Every function that takes one is inlined where its kind is a constant. */
typedef struct region {
    region_kind kind;
    const vector_box *box;
    const bp_sphere *sphere;
    const bp_convex *convex;
    const aimed_cast *aim;
    float limit; /* a sphere's squared radius, or a cast's max_t */
} region;

typedef struct region_walk {
    uint32_t *nodes;    /* the branches, and from WALK_BRANCHES on the leaves */
    uint32_t *crossing; /* for each of those, the planes of a convex region that it may cross */
    size_t next_branch, branches_end, leaves_end;
} region_walk;

/* The lanes that may meet the region, and in *certain some of those that do. */
BP_INLINE uint32_t lanes_in_region(const bp_node *node, const region *shape, uint32_t *crossing, uint32_t *certain) {
    lane_floats bounds;
    BP_COUNT(bp_query_counts.nodes, 1);
    *certain = 0;
    if (shape->kind == REGION_BOX) return *certain = lanes_in_box(node, shape->box);
    if (shape->kind == REGION_CONVEX) return lanes_in_convex(node, shape->convex, crossing, certain);
    if (shape->kind == REGION_PATH) return lanes_on_path(node, shape->aim, shape->limit, &bounds);
    const uint32_t lanes = lanes_near(node, shape->sphere->center, shape->limit, &bounds);
    *certain = lanes_at_most(&bounds, bp_min_float(shape->limit, FLT_MAX) * (1 - 32 * FLT_EPSILON) - 4 * FLT_MIN);
    return lanes;
}

BP_INLINE bool lane_is_in_region(const bp_node *leaf, uint32_t lane, const region *shape) {
    if (shape->kind == REGION_PATH) return measure_cast(leaf, lane, shape->aim, shape->limit) < INFINITY;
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
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES)
        count += vi32_store_selected(to + count, vi_or(vi_load(node->children + lane), vi32_splat(tag)),
                                     lanes >> lane & ALL_LANES);
    return count;
}

BP_INLINE const bp_node *listed_node(const bp_forest *forest, uint32_t listed) {
    return forest->nodes[listed >> TREE_SHIFT] + (listed & ~(1U << TREE_SHIFT));
}

BP_INLINE void list_roots(region_walk *walk, const bp_forest *forest, const bp_scope *scope, const region *shape) {
    for (uint32_t tree = 0; tree < BP_FOREST_TREES; tree++) {
        if (!(forest->categories[tree] & scope->mask)) continue;
        const size_t place = forest->root_levels[tree] > 0 ? walk->branches_end++ : walk->leaves_end++;
        walk->nodes[place] = forest->roots[tree] | tree << TREE_SHIFT;
        if (shape->kind == REGION_CONVEX) walk->crossing[place] = (uint32_t)(((uint64_t)1 << shape->convex->count) - 1);
    }
}

BP_INLINE void open_branch(region_walk *walk, const bp_forest *forest, const bp_scope *scope, const region *shape) {
    const size_t place = BP_UNLIKELY(walk->branches_end > WALK_BREADTH) ? --walk->branches_end : walk->next_branch++;
    const uint32_t listed = walk->nodes[place];
    const bp_node *node = listed_node(forest, listed);
    uint32_t crossing = shape->kind == REGION_CONVEX ? walk->crossing[place] : 0;
    uint32_t certain;
    uint32_t lanes = lanes_in_region(node, shape, &crossing, &certain);
    if (forest->filters) lanes &= bp_node_lanes_in_scope(node, scope);

    const size_t holds_leaves = 0 - (size_t)(node->level == 1); /* as a mask */
    const size_t end = (walk->leaves_end & holds_leaves) | (walk->branches_end & ~holds_leaves);
    BP_ASSERT(end + BP_FANOUT <= (holds_leaves ? WALK_PLACES : WALK_BRANCHES));
    const size_t count = store_children(walk->nodes + end, node, lanes, listed & 1U << TREE_SHIFT);
    for (size_t lane = 0; shape->kind == REGION_CONVEX && lane < BP_FANOUT; lane += LANES)
        vi_store(walk->crossing + end + lane, vi32_splat(crossing));
    walk->leaves_end += count & holds_leaves;
    walk->branches_end += count & ~holds_leaves;
}

/* Stores the slots of a leaf that are in the region and the scope, and returns their number. */
BP_INLINE size_t open_leaf(const region_walk *walk, size_t place, const bp_forest *forest, const bp_scope *scope,
                           const region *shape, uint32_t *slots) {
    const uint32_t listed = walk->nodes[place];
    const bp_node *leaf = listed_node(forest, listed);
    uint32_t crossing = shape->kind == REGION_CONVEX ? walk->crossing[place] : 0;
    uint32_t certain;
    uint32_t lanes = lanes_in_region(leaf, shape, &crossing, &certain);
    if (must_sift(forest)) {
        if (forest->filters) lanes &= bp_node_lanes_in_scope(leaf, scope);
        for (uint32_t rest = lanes; rest; rest &= rest - 1) {
            const uint32_t lane = bp_lowest_bit(rest);
            lanes ^= (uint32_t)!bp_forest_shows(forest, listed >> TREE_SHIFT, leaf->children[lane], scope) << lane;
        }
    }
    for (uint32_t rest = lanes & ~certain; rest; rest &= rest - 1) {
        const bool is_in = lane_is_in_region(leaf, bp_lowest_bit(rest), shape);
        if (shape->kind == REGION_PATH && is_in) return 1;
        lanes ^= (uint32_t)!is_in << bp_lowest_bit(rest);
    }
    return shape->kind == REGION_PATH ? 0 : store_children(slots, leaf, lanes, 0);
}

/* A path needs no sink: the result is 1 at its first hit. */
BP_INLINE size_t walk_region(const bp_forest *forest, const bp_scope *scope, const region *shape, bp_sink *sink) {
    const bool is_path = shape->kind == REGION_PATH;
    uint32_t nodes[WALK_PLACES];
    uint32_t crossing[WALK_PLACES];
    region_walk walk = {nodes, crossing, 0, 0, WALK_BRANCHES};
    size_t found = 0;
    list_roots(&walk, forest, scope, shape);
    do {
        while (walk.next_branch < walk.branches_end &&
               walk.leaves_end < WALK_BRANCHES + (is_path ? BLOCKER_LEAVES : WALK_LEAVES))
            open_branch(&walk, forest, scope, shape);
        for (size_t place = WALK_BRANCHES; place < walk.leaves_end; place++) {
            found += open_leaf(&walk, place, forest, scope, shape, is_path ? NULL : sink->slots + found);
            if (found < (is_path ? 1 : sink->enough)) continue;
            if (is_path || !sink->drain) return found;
            if (!sink->drain(sink, found)) return 0;
            found = 0;
        }
        walk.leaves_end = WALK_BRANCHES;
    } while (walk.next_branch < walk.branches_end);
    return found;
}

static size_t find_in_box(const bp_forest *forest, const bp_scope *scope, const bp_aabb *box, bp_sink *sink) {
    const vector_box splat = splat_aabb(box);
    return walk_region(forest, scope, &(region){.kind = REGION_BOX, .box = &splat}, sink);
}

static size_t find_in_sphere(const bp_forest *forest, const bp_scope *scope, const bp_sphere *sphere, bp_sink *sink) {
    const bp_sphere own = *sphere;
    const region shape = {.kind = REGION_SPHERE, .sphere = &own, .limit = own.radius * own.radius};
    return walk_region(forest, scope, &shape, sink);
}

static size_t find_in_convex(const bp_forest *forest, const bp_scope *scope, const bp_convex *convex, bp_sink *sink) {
    return walk_region(forest, scope, &(region){.kind = REGION_CONVEX, .convex = convex}, sink);
}

static bool is_blocked(const bp_forest *forest, const bp_scope *scope, const bp_cast *cast) {
    aimed_cast aim;
    const float max_t = aim_cast(&aim, cast, NULL);
    return walk_region(forest, scope, &(region){.kind = REGION_PATH, .aim = &aim, .limit = max_t}, NULL) != 0;
}
