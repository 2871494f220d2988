/* The hits of one cast, one by one, for a visitor that may stop at any. Part of query_template.h, after
 * traversal_template.h.
 *
 * It takes the steps of a traversal, but best first: of all the nodes that it has come across it opens the one that the
 * cast enters soonest, and it hands a hit over once every such node lies beyond it. A cast has few nodes and hits
 * waiting at a time, so plain lists do better than a heap. One that has too many is left to best_first.c. */

enum { STREAM_PLACE_BITS = 8, STREAM_NODES = 160, STREAM_HITS = 64, STREAM_ENTRIES = BP_FANOUT + STREAM_NODES };
_Static_assert(STREAM_ENTRIES <= 1 << STREAM_PLACE_BITS && STREAM_PLACE_BITS - KEY_LANE_BITS <= KEY_BOUND_SHIFT,
               "a bound and a place fit 32 bits");

typedef struct waiting_hits {
    bp_ranked hits[STREAM_HITS]; /* the first hit is the last */
    size_t count;
} waiting_hits;

/* The least bound on the stack, as key_bound_of gives it, and in *place where that is. The stack must not be empty. */
BP_INLINE uint32_t soonest_node(const traversal *self, size_t *place) {
    const uint32_t *keys = self->keys - BP_FANOUT; /* from the floor up */
    vi least = vi32_splat(UINT32_MAX);
    for (size_t end = BP_FANOUT + self->height; end > BP_FANOUT; end -= LANES) {
        const vi bounds = vi_and(vi_load(keys + end - LANES), vi32_splat(KEY_BOUND));
        const vi places = vi32_add(vi_load(node_lanes), vi32_splat((uint32_t)(end - LANES)));
        least = vi32_min(least, vi_or(vi32_shift_left(bounds, STREAM_PLACE_BITS - KEY_LANE_BITS), places));
    }
    const uint32_t soonest = vi32_least(least);
    *place = soonest % (1U << STREAM_PLACE_BITS) - BP_FANOUT;
    return soonest >> (STREAM_PLACE_BITS - KEY_LANE_BITS) & KEY_BOUND;
}

BP_INLINE void queue_candidates(const traversal *self, const bp_forest *forest, const bp_question *cast,
                                waiting_hits *waiting) {
    for (size_t i = 0; i < self->candidates; i++) {
        bp_ranked hit;
        if (!measure_cast(forest, cast, self->node, lane_of_candidate(self, i), &hit)) continue;
        size_t place = waiting->count++;
        for (; place > 0 && bp_ranks_before(&waiting->hits[place - 1], &hit); place--)
            waiting->hits[place] = waiting->hits[place - 1];
        waiting->hits[place] = hit;
    }
}

static double stream_hits(const bp_forest *forest, bp_hit_stream *stream) {
    const bp_question *cast = stream->question;
    uint32_t words[2 * STREAM_ENTRIES];
    waiting_hits waiting;
    traversal self;
    const bp_cast_image *image = &self.aim.image;
    waiting.count = 0;
    lend_stack(&self, words, STREAM_ENTRIES);
    if (!begin_traversal(&self, forest, cast)) return BP_NOTHING_SETTLED;
    for (;;) {
        size_t place = 0;
        const uint32_t bound = self.height > 0 ? soonest_node(&self, &place) : UINT32_MAX;
        for (; waiting.count > 0; waiting.count--) {
            const bp_ranked *hit = &waiting.hits[waiting.count - 1];
            if (hit->distance > image->horizon || key_bound_of(bp_time_to_reach(image, cast, hit->distance)) >= bound)
                break;
            if (!bp_stream_offer(stream, hit)) return BP_ALL_SETTLED;
            self.reach = reach_of_cast(image, cast);
        }
        if (bound > key_bound_of(self.reach)) return cast->limit <= image->horizon ? BP_ALL_SETTLED : image->horizon;
        if (self.height + BP_FANOUT > STREAM_NODES || waiting.count + BP_FANOUT > STREAM_HITS)
            return stream->last.distance;
        take_node(&self, forest, place, self.keys[place]);
        fetch_node(&self, forest);
        if (open_node(&self, forest, &cast->scope, true)) queue_candidates(&self, forest, cast, &waiting);
    }
}
