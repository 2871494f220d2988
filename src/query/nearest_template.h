/* The k nearest boxes. Part of query_template.h.
 *
 * The traversal goes depth first, into the nearest child first. Each level keeps the keys of one node, and the least
 * that is not yet taken. It measures no box on its way. It lists candidates, and counts how many lie below each rung of
 * a ladder of distances. The lowest rung with k below it is the reach:
 *
 *     rungs        |      |      |      |
 *     candidates  .  ..  .  . ...  .  .     .      with k = 5, the third rung from the left
 *
 * Only what lies within the last reach is measured. Those are the k nearest if no box beyond the reach could beat the
 * k-th. Where that is not certain, or too many candidates tie, the row is left to best_first.c. */
#include "query/best_first.h"

enum {
    SEEKERS = 6,           /* interleaved in a batch; more would crowd a small stack */
    WIDEST_STEP = 1 << 21, /* between rungs: four to each doubling of a square */
    KEY_SLACK = 128,       /* in last places: more than all the roundings between a key and a reported distance */
    NO_KEY = INT32_MAX,
    FEW_PLACES = BP_SHORTLIST_PLACES(BP_FEW_NEAREST)
};

/* One query on its way. A key is the bits of a lower bound on a squared distance, with a lane for its lowest. */
typedef struct seeker {
    const bp_node *node; /* to open next */
    uint32_t level, tree;
    uint32_t reach; /* the greatest key that can matter */
    bool has_ladder, has_given_up;
    size_t count; /* of candidates */
    size_t row;
    bp_point_image point;
    bp_question question;
    uint32_t next[BP_TREE_MAX_LEVELS];
    uint32_t rungs[BP_FANOUT], below[BP_FANOUT]; /* from the highest down */
    const bp_node *path[BP_TREE_MAX_LEVELS];
    uint32_t rows[BP_TREE_MAX_LEVELS][BP_FANOUT];
    uint32_t *keys, *leaves; /* of the candidates */
} seeker;

BP_INLINE uint32_t reach_of(float square) { return float_bits(bp_min_float(square, FLT_MAX)) | (BP_FANOUT - 1); }

BP_INLINE uint32_t keys_at_most(const uint32_t *keys, uint32_t limit) {
    uint32_t bits = 0;
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES)
        bits |= vi32_nonzero_bits(vi32_count_if_less(vi32_splat(0), vi_load(keys + lane), vi32_splat(limit + 1)))
                << lane;
    return bits;
}

/* ---- The walk ---- */

/* Goes to the root of the first tree from this one on that the scope may see. Returns false if there is none. */
BP_INLINE bool enter_tree(seeker *self, const bp_forest *forest, uint32_t tree) {
    while (tree < BP_FOREST_TREES && !(forest->categories[tree] & self->question.scope.mask)) tree++;
    if (tree >= BP_FOREST_TREES || self->has_given_up) return false;
    self->tree = tree;
    self->level = forest->root_levels[tree];
    self->node = forest->nodes[tree] + forest->roots[tree];
    for (size_t level = 0; level < BP_TREE_MAX_LEVELS; level += LANES) vi_store(self->next + level, vi32_splat(NO_KEY));
    return true;
}

BP_INLINE uint32_t reach_of_distance(const seeker *self, const bp_forest *forest, double distance) {
    return reach_of(bp_square_to_reach(&self->point, forest->mapping, &self->question, distance));
}

/* Returns false if there is nothing to walk. */
BP_INLINE bool begin_seeking(seeker *self, const bp_batch *batch, size_t row) {
    const bp_forest *forest = &batch->forest;
    self->row = row;
    batch->read(batch, row, &self->question);
    bp_map_point(&self->point, forest->mapping, forest->doubles != NULL, self->question.box.min);
    self->reach = reach_of_distance(self, forest, bp_min_double(self->question.limit, self->point.horizon));
    self->count = 0;
    self->has_ladder = false;
    self->has_given_up = self->point.horizon < 0;
    return enter_tree(self, forest, 0);
}

/* Keeps the keys of the node, and returns the least. */
BP_STEP uint32_t key_node(seeker *self, bool sifts) {
    const bp_node *node = self->node;
    lane_floats squares;
    BP_COUNT(bp_query_counts.nodes, 1);
    lanes_near(node, self->point.at, 0, &squares);
    const vi unseen = vi32_splat(sifts ? ~lanes_in_scope(node, &self->question.scope) : 0);
    vi least = vi32_splat(NO_KEY);
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES) {
        static const uint32_t bits[BP_FANOUT] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
        vi keys = vf_bits(vf_select(used_lanes(node, lane), squares.parts[lane / LANES], vf_splat(INFINITY)));
        if (sifts) {
            const vi is_unseen = vi32_min(vi_and(unseen, vi_load(bits + lane)), vi32_splat(1));
            keys = vi_or(keys, vi32_shift_right(vi32_sub(vi32_splat(0), is_unseen), 1));
        }
        keys = vi_or(vi_and(keys, vi32_splat(0U - BP_FANOUT)), vi_load(node_lanes + lane));
        vi_store(self->rows[self->level] + lane, keys);
        least = vi32_min(least, keys);
    }
    self->path[self->level] = node;
    return vi32_least(least);
}

BP_INLINE uint32_t key_after(const uint32_t *keys, uint32_t key) {
    vi least = vi32_splat(NO_KEY - key - 1);
    for (size_t lane = 0; lane < BP_FANOUT; lane += LANES)
        least = vi32_min(least, vi32_sub(vi_load(keys + lane), vi32_splat(key + 1)));
    return key + 1 + vi32_least(least);
}

BP_INLINE void go_to_child(seeker *self, const bp_forest *forest, uint32_t level, uint32_t key) {
    self->node = forest->nodes[self->tree] + self->path[level]->children[key % BP_FANOUT];
    self->level = level - 1;
    bp_node_prefetch(self->node);
    if (forest->filters) bp_prefetch(&self->node->categories);
    self->next[level] = key_after(self->rows[level], key);
}

/* ---- The candidates ---- */

BP_INLINE void drop_candidates_above(seeker *self, uint32_t limit) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        const uint32_t key = self->keys[i];
        self->keys[kept] = key;
        self->leaves[kept] = self->leaves[i];
        kept += key <= limit;
    }
    self->count = kept;
}

/* Counts the candidates from `first` on, and returns how many rungs have k below them. */
BP_INLINE uint32_t count_rungs(seeker *self, size_t first, size_t k) {
    vi rungs[NODE_VECTORS];
    vi below[NODE_VECTORS];
    for (size_t part = 0; part < NODE_VECTORS; part++) {
        rungs[part] = vi_load(self->rungs + part * LANES);
        below[part] = first > 0 ? vi_load(self->below + part * LANES) : vi32_splat(0);
    }
    for (size_t i = first; i < self->count; i++)
        for (size_t part = 0; part < NODE_VECTORS; part++)
            below[part] = vi32_count_if_less(below[part], vi32_splat(self->keys[i]), rungs[part]);
    for (size_t part = 0; part < NODE_VECTORS; part++) vi_store(self->below + part * LANES, below[part]);
    return bp_lowest_bit(keys_at_most(self->below, (uint32_t)k - 1) | 1U << BP_FANOUT);
}

BP_INLINE void set_ladder(seeker *self, uint32_t top, uint32_t step) {
    for (uint32_t rung = 0; rung < BP_FANOUT; rung++) self->rungs[rung] = top - rung * step;
    self->has_ladder = true;
}

/* Spans the candidates below a key. */
BP_INLINE void fit_ladder(seeker *self, uint32_t limit) {
    uint32_t least = NO_KEY;
    uint32_t greatest = 0;
    for (size_t i = 0; i < self->count; i++) {
        least = bp_min_u32(least, self->keys[i]);
        greatest = bp_max_u32(greatest, self->keys[i] < limit ? self->keys[i] : 0);
    }
    set_ladder(self, greatest + 1, bp_min_u32((greatest - least) / (BP_FANOUT / 2) + KEY_SLACK, WIDEST_STEP));
}

/* Returns a key that k candidates are below, and not many more. Seen from afar they are all much alike, and the rungs
 * have to close up. */
BP_INLINE uint32_t climb_down(seeker *self, size_t first_new, size_t k) {
    uint32_t rungs = self->has_ladder ? count_rungs(self, first_new, k) : BP_FANOUT;
    for (; rungs == BP_FANOUT; rungs = count_rungs(self, 0, k))
        fit_ladder(self, self->has_ladder ? self->rungs[BP_FANOUT - 1] : NO_KEY);
    while (BP_UNLIKELY(self->below[rungs - 1] > k + k / 2 + 4) && self->rungs[0] - self->rungs[1] > KEY_SLACK) {
        set_ladder(self, self->rungs[rungs - 1], (self->rungs[0] - self->rungs[1]) / (BP_FANOUT / 2));
        drop_candidates_above(self, self->reach);
        rungs = count_rungs(self, 0, k);
    }
    return self->rungs[rungs - 1];
}

/* To what the box with this key is likely to measure. */
BP_INLINE void narrow_reach(seeker *self, uint32_t key) {
    const uint32_t bits = bp_min_u32(key + KEY_SLACK, float_bits(FLT_MAX));
    float square;
    memcpy(&square, &bits, sizeof square);
    if (self->point.blur > 0) {
        const float distance = sqrtf(square) + 2 * (float)self->point.blur;
        square = distance * distance;
    }
    self->reach = bp_min_u32(self->reach, reach_of(square + 8 * FLT_MIN));
}

BP_INLINE bool is_wanted(const seeker *self, const bp_forest *forest, uint32_t lane) {
    const bp_question *question = &self->question;
    return bp_scope_sees_lane(&question->scope, forest, self->node, lane) &&
           !(question->skip_count > 0 && bp_is_skipped(question, bp_id_of_slot(forest, self->node->children[lane])));
}

/* Takes in the leaf just keyed. */
BP_STEP void list_candidates(seeker *self, const bp_forest *forest, uint32_t least, size_t k) {
    const bp_node *leaf = self->node;
    const bool wants_all = !(forest->filters && leaf->mixed) && self->question.skip_count == 0;
    const uint32_t listed = (uint32_t)(leaf - forest->nodes[self->tree]) | self->tree << BP_TREE_SHIFT;
    if (k == 1 && wants_all) narrow_reach(self, least);
    if (k == 1 && forest->doubles) bp_prefetch_double_box(&forest->doubles[leaf->children[least % BP_FANOUT]]);
    const size_t first_new = self->count;
    size_t count = first_new;
    for (uint32_t rest = keys_at_most(self->rows[0], self->reach); rest; rest &= rest - 1) {
        self->keys[count] = self->rows[0][bp_lowest_bit(rest)];
        self->leaves[count] = listed;
        count += wants_all || is_wanted(self, forest, bp_lowest_bit(rest));
    }
    self->count = count;
    for (size_t i = first_new; k == 1 && !wants_all && i < count; i++) narrow_reach(self, self->keys[i]);
    if (k > 1 && count >= k) narrow_reach(self, climb_down(self, first_new, k));
    const size_t most = BP_SHORTLIST_PLACES(k) - BP_FANOUT;
    if (!BP_UNLIKELY(count > most)) return;
    drop_candidates_above(self, self->reach);
    self->has_ladder = false;
    self->has_given_up = self->count > most - BP_FANOUT;
    for (size_t level = 0; self->has_given_up && level < BP_TREE_MAX_LEVELS; level++) self->next[level] = NO_KEY;
}

/* ---- The k best ---- */

BP_INLINE const bp_node *leaf_of_candidate(const seeker *self, const bp_forest *forest, size_t place) {
    return bp_listed_node(forest, self->leaves[place]);
}

/* Stores where each candidate comes, about in the order of the keys. Both arrays have the shortlist's places. */
BP_INLINE void rank_keys(const seeker *self, uint32_t *keys, uint32_t *ranks) {
    const size_t count = self->count;
    const uint32_t places = (1U << bp_bit_length(count + LANES)) - 1;
    for (size_t first = 0; first < count; first += LANES)
        vi_store(keys + first, vi_or(vi_and(vi_load(self->keys + first), vi32_splat(~places)),
                                     vi32_add(vi_load(node_lanes), vi32_splat((uint32_t)first))));
    if (BP_UNLIKELY(count > FEW_PLACES)) {
        bp_sort_ids(keys, count);
        for (uint32_t rank = 0; rank < count; rank++) ranks[keys[rank] & places] = rank;
        return;
    }
    for (size_t first = 0; first < count; first += LANES) {
        const vi some = vi_load(keys + first);
        vi rank = vi32_splat(0);
        for (size_t i = 0; i < count; i++) rank = vi32_count_if_less(rank, vi32_splat(keys[i]), some);
        vi_store(ranks + first, rank);
    }
}

/* Measures the candidates into the order of their keys, which leaves next to nothing to sort. Returns false unless the
 * result is certain. */
static BP_NOINLINE bool take_k_best(seeker *self, bp_ranking *ranking, bp_ranked *hits, uint32_t *ranks) {
    const bp_forest *forest = &ranking->batch->forest;
    const bp_question *question = &self->question;
    drop_candidates_above(self, self->reach);
    size_t count = self->count;
    for (size_t i = 0; forest->doubles && i < count; i++)
        bp_prefetch_double_box(
            &forest->doubles[leaf_of_candidate(self, forest, i)->children[self->keys[i] % BP_FANOUT]]);
    ranks[0] = 0;
    if (count > 1) rank_keys(self, ranks + BP_SHORTLIST_PLACES(ranking->batch->max_hits), ranks);
    for (size_t i = 0; i < count; i++)
        if (!bp_rank_lane(forest, question, false, leaf_of_candidate(self, forest, i), self->keys[i] % BP_FANOUT,
                          &hits[ranks[i]]))
            hits[ranks[i]] = BP_NOTHING_RANKED;
    for (size_t i = 1; i < count; i++) {
        if (hits[i - 1].distance < hits[i].distance) continue;
        const bp_ranked hit = hits[i];
        size_t place = i;
        for (; place > 0 && bp_ranks_before(&hit, &hits[place - 1]); place--) hits[place] = hits[place - 1];
        hits[place] = hit;
    }
    const size_t k = ranking->batch->max_hits;
    count = bp_min_size(count, k);
    while (count > 0 && hits[count - 1].id == BP_NO_ID) count--;
    const double farthest = count == k ? hits[count - 1].distance : question->limit;
    if (farthest > self->point.horizon || reach_of_distance(self, forest, farthest) > self->reach) return false;
    ranking->take(ranking, self->row, question, hits, count);
    return true;
}

static BP_NOINLINE bool take_few_best(seeker *self, bp_ranking *ranking) {
    bp_ranked hits[FEW_PLACES];
    uint32_t words[2 * FEW_PLACES];
    return take_k_best(self, ranking, hits, words);
}

/* ---- Ties ---- */

/* The latest row of a batch that was left to the walk in double. Where many boxes are equal, so are often the rows that
 * ask among them, and each would take that walk again: see "Nearest of 20,000 points, half of them equal". */
typedef struct tied_row {
    bp_hit_stream stream;
    bp_question question; /* with a limit of NaN if there is none */
    size_t count;
    bp_ranked hits[BP_FEW_NEAREST];
} tied_row;

static double keep_tied_hit(bp_hit_stream *stream, const bp_ranked *hit) {
    tied_row *tied = (tied_row *)stream;
    tied->hits[tied->count++] = *hit;
    return INFINITY;
}

BP_INLINE bool asks_the_same(const bp_question *a, const bp_question *b) {
    return a->limit == b->limit && a->box.min[0] == b->box.min[0] && a->box.min[1] == b->box.min[1] &&
           a->box.min[2] == b->box.min[2] && (a->skip_count == 0 || a->skip == b->skip) &&
           memcmp(&a->scope, &b->scope, sizeof a->scope) == 0;
}

/* Any k candidates limit the walk in double, which then passes over most lanes. `tied` may be NULL. */
static BP_NOINLINE void hand_over(seeker *self, bp_ranking *ranking, tied_row *tied) {
    const bp_forest *forest = &ranking->batch->forest;
    const size_t k = ranking->batch->max_hits;
    double farthest = self->count >= k ? 0 : INFINITY;
    for (size_t i = 0; i < k && farthest < self->question.limit; i++) {
        bp_ranked hit;
        const bool is_hit = bp_rank_lane(forest, &self->question, false, leaf_of_candidate(self, forest, i),
                                         self->keys[i] % BP_FANOUT, &hit);
        farthest = is_hit ? bp_max_double(hit.distance, farthest) : INFINITY;
    }
    if (tied) tied->question = self->question;
    /* A short form reports FLT_MAX for greater distances too, but only without a limit. */
    if (farthest < FLT_MAX) self->question.limit = bp_min_double(farthest, self->question.limit);
    if (tied) {
        tied->stream = (bp_hit_stream){keep_tied_hit, &self->question, k, {BP_NOTHING_SETTLED, 0, 0}};
        tied->count = 0;
        if (bp_walk_best_first(forest, &tied->stream, BP_NOTHING_SETTLED)) {
            ranking->take(ranking, self->row, &self->question, tied->hits, tied->count);
            return;
        }
        tied->question.limit = BP_MISS;
    }
    ranking->take_over(ranking, self->row, &self->question, BP_NOTHING_SETTLED);
}

BP_INLINE void finish_seeking(seeker *self, bp_ranking *ranking, tied_row *tied) {
    if (self->has_given_up || !take_few_best(self, ranking)) hand_over(self, ranking, tied);
}

/* ---- One query, and many ---- */

static BP_NOINLINE void seek_alone(seeker *self, const bp_batch *batch, size_t row) {
    const bp_forest *forest = &batch->forest;
    const size_t k = batch->max_hits;
    for (bool goes_on = begin_seeking(self, batch, row); goes_on;) {
        uint32_t key = forest->filters ? key_node(self, true) : key_node(self, false);
        uint32_t level = self->level;
        if (level == 0 && key <= self->reach) list_candidates(self, forest, key, k);
        while ((level == 0 || key > self->reach) && level < forest->root_levels[self->tree]) key = self->next[++level];
        if (level > 0 && key <= self->reach)
            go_to_child(self, forest, level, key);
        else
            goes_on = enter_tree(self, forest, self->tree + 1);
    }
}

BP_INLINE void lend_lists(seeker *self, uint32_t *words, size_t places) {
    self->keys = words;
    self->leaves = words + places;
}

/* Begins the next row that has anything to walk. Returns false if there is none. */
static BP_NOINLINE bool seek_next_row(seeker *self, bp_ranking *ranking, size_t *next, tied_row *tied) {
    while (*next < ranking->end) {
        const bool has_walk = begin_seeking(self, ranking->batch, (*next)++);
        if (BP_UNLIKELY(asks_the_same(&self->question, &tied->question)))
            ranking->take(ranking, self->row, &self->question, tied->hits, tied->count);
        else if (has_walk)
            return true;
        else
            finish_seeking(self, ranking, tied);
    }
    return false;
}

static BP_NOINLINE void seek_together(bp_ranking *ranking) {
    const bp_forest *forest = &ranking->batch->forest;
    const size_t k = ranking->batch->max_hits;
    seeker all[SEEKERS];
    seeker *busy[SEEKERS];
    uint32_t words[SEEKERS][2 * FEW_PLACES];
    for (size_t i = 0; i < SEEKERS; i++) lend_lists(&all[i], words[i], FEW_PLACES);
    tied_row tied;
    tied.question.limit = BP_MISS;
    size_t count = 0;
    size_t next = ranking->begin;
    for (; count < SEEKERS && seek_next_row(&all[count], ranking, &next, &tied); count++) busy[count] = &all[count];
    while (count > 0) {
        size_t listed[SEEKERS];
        size_t at_leaves = 0;
        for (size_t i = 0; i < count; i++) {
            seeker *self = busy[i];
            const uint32_t least = forest->filters ? key_node(self, true) : key_node(self, false);
            self->next[self->level] = least;
            listed[at_leaves] = i;
            at_leaves += (self->level == 0) & (least <= self->reach);
        }
        for (size_t i = 0; i < at_leaves; i++) list_candidates(busy[listed[i]], forest, busy[listed[i]]->next[0], k);
        for (size_t i = count; i-- > 0;) {
            seeker *self = busy[i];
            const uint32_t levels = keys_at_most(self->next, self->reach) & ~1U;
            if (levels) {
                go_to_child(self, forest, bp_lowest_bit(levels), self->next[bp_lowest_bit(levels)]);
            } else if (!enter_tree(self, forest, self->tree + 1)) {
                finish_seeking(self, ranking, &tied);
                if (!seek_next_row(self, ranking, &next, &tied)) busy[i] = busy[--count];
            }
        }
    }
}

static BP_NOINLINE void seek_one_row(bp_ranking *ranking) {
    seeker self;
    uint32_t words[2 * FEW_PLACES];
    lend_lists(&self, words, FEW_PLACES);
    seek_alone(&self, ranking->batch, ranking->begin);
    finish_seeking(&self, ranking, NULL);
}

static void few_nearest(bp_ranking *ranking) {
    (ranking->begin + 1 == ranking->end ? seek_one_row : seek_together)(ranking);
}

static void many_nearest(bp_ranking *ranking, bp_ranked *room) {
    const size_t places = BP_SHORTLIST_PLACES(ranking->batch->max_hits);
    uint32_t *words = (uint32_t *)(room + places);
    seeker self;
    lend_lists(&self, words, places);
    for (size_t row = ranking->begin; row < ranking->end; row++) {
        seek_alone(&self, ranking->batch, row);
        if (self.has_given_up || !take_k_best(&self, ranking, room, words + 2 * places))
            hand_over(&self, ranking, NULL);
    }
}
