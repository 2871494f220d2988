/* The steps of a cast's traversal, none of which branches on a node. Part of query_template.h.
 *
 * It goes depth first, into the nearest child first, and drops whatever lies beyond the first hit so far. Children are
 * never sorted. Those that pass are packed onto a stack, each with a key that orders by tree, then level, then lower
 * bound. The children of the latest node are among the top BP_FANOUT entries and have the lowest level there, so the
 * least key of those entries is the node to open next. */

enum {
    KEY_LANE_BITS = 4,
    KEY_LEVEL_SHIFT = 27,
    KEY_BOUND_SHIFT = BP_TREE_SHIFT - KEY_LEVEL_SHIFT, /* a bound loses its last bits, and so stays a lower one */
    KEY_BOUND = (1 << KEY_LEVEL_SHIFT) - BP_FANOUT
};
_Static_assert(BP_FANOUT == 1 << KEY_LANE_BITS && BP_TREE_MAX_LEVELS == 1 << KEY_BOUND_SHIFT && BP_FOREST_TREES == 2,
               "a key has room for a lane, a level and a tree");

/* The entries that a stack needs: a floor of keys that never win, the other root, and what each level adds. */
#define STACK_ENTRIES(levels) (BP_FANOUT + 1 + (BP_FANOUT - 1) * (levels) + BP_FANOUT)

/* One cast on its way. */
typedef struct traversal {
    const bp_node *node; /* to open next */
    uint32_t key;        /* of that node */
    float reach;         /* no hit that matters is entered later */
    uint32_t *keys, *children;
    size_t height;     /* of the stack */
    size_t candidates; /* the boxes of the leaf just opened, which lie above the stack */
    aimed_cast aim;
} traversal;

BP_INLINE uint32_t key_level(uint32_t key) { return key >> KEY_LEVEL_SHIFT & (BP_TREE_MAX_LEVELS - 1); }

BP_INLINE uint32_t key_bound_of(float reach) { return float_bits(reach) >> KEY_BOUND_SHIFT & KEY_BOUND; }

BP_INLINE void lend_stack(traversal *self, uint32_t *words, size_t entries) {
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) vi_store(words + lane, vi32_splat(UINT32_MAX));
    self->keys = words + BP_FANOUT;
    self->children = words + entries + BP_FANOUT;
}

/* Returns false if the cast has no image. */
BP_STEP bool begin_traversal(traversal *self, const bp_forest *forest, const bp_question *cast) {
    if (!aim_cast(&self->aim, forest, cast)) return false;
    self->reach = reach_of_cast(&self->aim.image, cast);
    size_t height = 0;
    for (uint32_t tree = BP_FOREST_TREES; tree-- > 0;) {
        if (!(forest->categories[tree] & cast->scope.mask)) continue;
        self->keys[height] = tree << BP_TREE_SHIFT | forest->root_levels[tree] << KEY_LEVEL_SHIFT;
        self->children[height++] = forest->roots[tree];
    }
    self->height = height;
    return true;
}

/* The least of BP_FANOUT keys, with its place among them for its lane. */
BP_INLINE uint32_t least_key(const uint32_t *keys) {
    vi least = vi32_splat(UINT32_MAX);
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        const vi placed = vi_or(vi_and(vi_load(keys + lane), vi32_splat(0U - BP_FANOUT)), vi_load(node_lanes + lane));
        least = lane == 0 ? placed : vi32_min(least, placed);
    }
    return vi32_least(least);
}

/* Takes an entry off the stack, to be opened next. */
BP_INLINE void take_node(traversal *self, const bp_forest *forest, size_t place, uint32_t key) {
    const size_t top = --self->height;
    self->key = key;
    self->node = forest->nodes[key >> BP_TREE_SHIFT] + self->children[place];
    self->keys[place] = self->keys[top];
    self->children[place] = self->children[top];
}

/* The stack must not be empty. */
BP_STEP void choose_node(traversal *self, const bp_forest *forest) {
    const uint32_t key = least_key(self->keys + self->height - BP_FANOUT);
    take_node(self, forest, self->height + key % BP_FANOUT - BP_FANOUT, key);
}

BP_INLINE void fetch_node(const traversal *self, const bp_forest *forest) {
    bp_node_prefetch(self->node);
    if (!forest->filters) return;
    bp_prefetch(self->node->least_spaces);
    bp_prefetch(&self->node->categories);
}

/* Writes the keys and the children of some lanes above the stack, and returns their number. */
BP_INLINE size_t pack_lanes(const traversal *self, uint32_t lanes, const lane_floats *bounds) {
    const vi tag = vi32_splat((self->key & (0U - (1U << KEY_LEVEL_SHIFT))) - (1U << KEY_LEVEL_SHIFT));
    const uint32_t *all_children = self->node->children;
    uint32_t *keys = self->keys + self->height;
    uint32_t *children = self->children + self->height;
    uint32_t all_keys[BP_FANOUT];
    size_t count = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        const vi bound = vi32_shift_right(vf_bits(bounds->parts[lane / LANES]), KEY_BOUND_SHIFT);
        const vi some = vi_or(vi_and(bound, vi32_splat(KEY_BOUND)), vi_or(tag, vi_load(node_lanes + lane)));
        if (PACKS_IN_VECTORS) {
            vi32_store_selected(keys + count, some, lanes >> lane & ALL_LANES);
            count += vi32_store_selected(children + count, vi_load(all_children + lane), lanes >> lane & ALL_LANES);
        } else {
            vi_store(all_keys + lane, some);
        }
    }
    for (uint32_t rest = PACKS_IN_VECTORS ? 0 : lanes; rest; rest &= rest - 1) {
        keys[count] = all_keys[bp_lowest_bit(rest)];
        children[count++] = all_children[bp_lowest_bit(rest)];
    }
    return count;
}

/* Returns whether it has left candidates. The scope is NULL if it sees all. A cast that is alone has no other work to
 * do while it waits for its next node. */
BP_STEP bool open_node(traversal *self, const bp_forest *forest, const bp_scope *scope, bool is_alone) {
    const bp_node *node = self->node;
    const bool is_leaf = key_level(self->key) == 0;
    lane_floats bounds;
    lane_floats exits;
    uint32_t lanes = lanes_on_path(node, &self->aim, BP_AXES, self->reach, &bounds, &exits);
    BP_COUNT(bp_query_counts.nodes, 1);
    if (scope && forest->filters) lanes &= lanes_in_scope(node, scope);
    if (is_alone && !is_leaf) fetch_children(forest, self->key >> BP_TREE_SHIFT, node, lanes);
    const size_t count = pack_lanes(self, lanes, &bounds);
    self->candidates = count & (0 - (size_t)is_leaf);
    self->height += count - self->candidates;
    return self->candidates != 0;
}

BP_STEP void drop_beyond_reach(traversal *self) {
    const vi past_reach = vi32_splat(key_bound_of(self->reach) + 1);
    uint32_t *keys = self->keys;
    uint32_t *children = self->children;
    const size_t height = self->height;
    size_t kept = 0;
    for (size_t first = 0; first < height; first += LANES) {
        const vi some = vi_load(keys + first);
        const vi within = vi32_count_if_less(vi32_splat(0), vi_and(some, vi32_splat(KEY_BOUND)), past_reach);
        const uint32_t chosen = vi32_nonzero_bits(within) & ((1U << bp_min_size(height - first, LANES)) - 1);
        vi32_store_selected(keys + kept, some, chosen);
        kept += vi32_store_selected(children + kept, vi_load(children + first), chosen);
    }
    self->height = kept;
}

BP_INLINE uint32_t lane_of_candidate(const traversal *self, size_t candidate) {
    return self->keys[self->height + candidate] % BP_FANOUT;
}

/* Returns whether a lane on a cast's path is a hit. */
BP_STEP bool measure_cast(const bp_forest *forest, const bp_question *cast, const bp_node *leaf, uint32_t lane,
                          bp_ranked *hit) {
    return bp_scope_sees_lane(&cast->scope, forest, leaf, lane) && bp_rank_lane(forest, cast, true, leaf, lane, hit);
}

/* Keeps such a lane if it is hit before the first so far, and then narrows the reach: to below 0 if any hit will do. */
BP_INLINE void keep_if_first(const bp_forest *forest, const bp_question *cast, const bp_cast_image *image,
                             const bp_node *leaf, uint32_t lane, bp_ranked *first, float *reach) {
    bp_ranked hit;
    if (!measure_cast(forest, cast, leaf, lane, &hit) || !bp_ranks_before(&hit, first)) return;
    *first = hit;
    *reach = cast->flags & BP_ANY_HIT ? -1 : bp_min_float(bp_time_to_reach(image, cast, hit.distance), *reach);
}
