/* The steps of the walk that finds the first k boxes along a cast or around a point. Part of query_template.h.
 *
 * It goes depth first, into the nearest child first, and drops whatever lies beyond the k-th hit so far. Children are
 * never sorted. Those that pass are packed onto a stack, each with a key that orders by tree, then level, then lower
 * bound. The children of the latest node are among the top BP_FANOUT entries and have the lowest level there, so the
 * least key of those entries is the node to open next. */

enum {
    KEY_LANE_BITS = 4,
    KEY_LEVEL_SHIFT = 27,
    KEY_TREE_SHIFT = 31,
    KEY_BOUND_SHIFT = KEY_TREE_SHIFT - KEY_LEVEL_SHIFT, /* a bound loses its last bits, and so stays a lower one */
    KEY_BOUND = (1 << KEY_LEVEL_SHIFT) - BP_FANOUT
};
_Static_assert(BP_FANOUT == 1 << KEY_LANE_BITS && BP_TREE_MAX_LEVELS == 1 << KEY_BOUND_SHIFT && BP_FOREST_TREES == 2,
               "a key has room for a lane, a level and a tree");

/* The entries that a stack needs: a floor of keys that never win, the other root, and what each level adds. */
#define STACK_ENTRIES(levels) (BP_FANOUT + 1 + (BP_FANOUT - 1) * (levels) + BP_FANOUT)

static const uint32_t node_lanes[BP_FANOUT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

typedef enum ranking_kind { BY_TIME, BY_DISTANCE } ranking_kind;

/* One query on its way. */
typedef struct flight {
    const bp_node *node; /* to open next */
    uint32_t key;        /* of that node */
    float reach;         /* no hit lies beyond this t, or this squared distance */
    uint32_t *keys, *children;
    size_t height;     /* of the stack */
    size_t candidates; /* the boxes of the leaf just opened, which lie above the stack */
    const bp_scope *scope;
    float limit; /* the caller's */
    float point[BP_AXES];
    aimed_cast aim;
    bp_podium podium;
    size_t query;
    bp_hit any_hit;
} flight;

BP_INLINE uint32_t key_level(uint32_t key) { return key >> KEY_LEVEL_SHIFT & (BP_TREE_MAX_LEVELS - 1); }

BP_INLINE uint32_t key_bound_of(float reach) { return float_bits(reach) >> KEY_BOUND_SHIFT & KEY_BOUND; }

BP_INLINE void lend_stack(flight *query, uint32_t *words, size_t entries) {
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) vi_store(words + lane, vi32_splat(UINT32_MAX));
    query->keys = words + BP_FANOUT;
    query->children = words + entries + BP_FANOUT;
}

BP_STEP void aim_flight(flight *query, const bp_forest *forest, const bp_ranking *job, size_t index,
                        ranking_kind kind) {
    query->scope = job->scopes + index * job->scope_step;
    if (kind == BY_TIME) {
        query->limit = aim_cast(&query->aim, &job->casts[index], job->start);
        query->reach = query->limit;
    } else {
        memcpy(query->point, job->points + index * BP_AXES, sizeof query->point);
        query->limit = job->max_distance;
        query->reach = query->limit * query->limit;
    }
    size_t height = 0;
    for (uint32_t tree = BP_FOREST_TREES; tree-- > 0;) {
        if (!(forest->categories[tree] & query->scope->mask)) continue;
        query->keys[height] = tree << KEY_TREE_SHIFT | forest->root_levels[tree] << KEY_LEVEL_SHIFT;
        query->children[height++] = forest->roots[tree];
    }
    query->height = height;
}

BP_STEP void take_off(flight *query, const bp_forest *forest, const bp_ranking *job, size_t index, ranking_kind kind) {
    query->query = index;
    query->podium = bp_podium_open(job->flags ? &query->any_hit : job->hits + index * job->k, job->k);
    aim_flight(query, forest, job, index, kind);
}

BP_STEP void touch_down(flight *query, const bp_ranking *job) {
    bp_podium_close(&query->podium);
    if (job->flags) job->flags[query->query] = query->any_hit.id != BP_NO_ID;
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
BP_INLINE void take_node(flight *query, const bp_forest *forest, size_t place, uint32_t key) {
    const size_t top = --query->height;
    query->key = key;
    query->node = forest->nodes[key >> KEY_TREE_SHIFT] + query->children[place];
    query->keys[place] = query->keys[top];
    query->children[place] = query->children[top];
}

/* The stack must not be empty. */
BP_STEP void choose_node(flight *query, const bp_forest *forest) {
    const uint32_t key = least_key(query->keys + query->height - BP_FANOUT);
    take_node(query, forest, query->height + key % BP_FANOUT - BP_FANOUT, key);
}

BP_INLINE void fetch_node(const flight *query, const bp_forest *forest) {
    bp_node_prefetch(query->node);
    if (!forest->filters) return;
    bp_prefetch(query->node->least_spaces);
    bp_prefetch(&query->node->categories);
}

/* Writes the keys and the children of some lanes above the stack, and returns their number. */
BP_INLINE size_t pack_lanes(const flight *query, uint32_t lanes, const lane_floats *bounds) {
    const vi tag = vi32_splat((query->key & (0U - (1U << KEY_LEVEL_SHIFT))) - (1U << KEY_LEVEL_SHIFT));
    const uint32_t *all_children = query->node->children;
    uint32_t *keys = query->keys + query->height;
    uint32_t *children = query->children + query->height;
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

/* Returns whether it has left candidates. A lone cast has no other work to do while it waits for its next node. */
BP_STEP bool open_node(flight *query, const bp_forest *forest, ranking_kind kind, bool sifts, bool is_lone_cast) {
    const bp_node *node = query->node;
    const bool is_leaf = key_level(query->key) == 0;
    lane_floats bounds;
    lane_floats exits;
    uint32_t lanes = kind == BY_TIME ? lanes_on_path(node, &query->aim, query->reach, &bounds, &exits)
                                     : lanes_near(node, query->point, query->reach, &bounds);
    BP_COUNT(bp_query_counts.nodes, 1);
    if (sifts && forest->filters) lanes &= lanes_in_scope(node, query->scope);
    if (is_lone_cast && !is_leaf) fetch_children(forest, query->key >> KEY_TREE_SHIFT, node, lanes);
    const size_t count = pack_lanes(query, lanes, &bounds);
    query->candidates = count & (0 - (size_t)is_leaf);
    query->height += count - query->candidates;
    return query->candidates != 0;
}

BP_STEP void drop_beyond_reach(flight *query) {
    const vi past_reach = vi32_splat(key_bound_of(query->reach) + 1);
    uint32_t *keys = query->keys;
    uint32_t *children = query->children;
    const size_t height = query->height;
    size_t kept = 0;
    for (size_t first = 0; first < height; first += LANES) {
        const vi some = vi_load(keys + first);
        const vi within = vi32_count_if_less(vi32_splat(0), vi_and(some, vi32_splat(KEY_BOUND)), past_reach);
        const uint32_t chosen = vi32_nonzero_bits(within) & ((1U << bp_min_size(height - first, LANES)) - 1);
        vi32_store_selected(keys + kept, some, chosen);
        kept += vi32_store_selected(children + kept, vi_load(children + first), chosen);
    }
    query->height = kept;
}

BP_INLINE float measure_lane(const flight *query, uint32_t lane, ranking_kind kind) {
    if (kind == BY_TIME) return measure_cast(query->node, lane, &query->aim.start, query->aim.direction, query->limit);
    const double square = measure_square(query->node, lane, query->point);
    /* A box that lies at infinity is still among the nearest if there is no limit. */
    return bp_reported(square < INFINITY ? sqrt(square) : DBL_MAX, query->limit);
}

BP_INLINE uint32_t id_of_slot(const bp_forest *forest, uint32_t slot) { return forest->ids ? forest->ids[slot] : slot; }

/* The distance is infinity for a miss. */
BP_STEP bp_hit measure_candidate(const flight *query, const bp_forest *forest, size_t candidate, ranking_kind kind) {
    const uint32_t lane = query->keys[query->height + candidate] % BP_FANOUT;
    if (!lane_is_in_scope(forest, query->node, lane, query->scope)) return BP_NO_HIT;
    return (bp_hit){id_of_slot(forest, query->children[query->height + candidate]), measure_lane(query, lane, kind)};
}

BP_STEP void measure_candidates(flight *query, const bp_forest *forest, const bp_ranking *job, ranking_kind kind) {
    uint64_t to_beat = bp_hit_order(BP_NO_HIT);
    for (size_t i = 0; i < query->candidates; i++) {
        const bp_hit hit = measure_candidate(query, forest, i, kind);
        if (hit.distance < INFINITY && bp_hit_order(hit) >= job->least_order)
            to_beat = bp_podium_offer(&query->podium, bp_hit_order(hit));
    }
    const float last = bp_hit_of_order(to_beat).distance;
    if (job->flags && last < INFINITY) {
        query->height = 0;
    } else if (last < FLT_MAX) { /* which stands for anything farther too */
        query->reach = kind == BY_TIME ? last : last * last;
        drop_beyond_reach(query);
    }
}
