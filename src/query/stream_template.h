/* The hits of one cast, one by one, for a visitor that may stop at any. Part of query_template.h, after
 * flight_template.h.
 *
 * It takes the steps of a flight, but best first: of all the nodes that it has come across it opens the one that the
 * cast enters soonest, and it hands a hit over once every such node lies beyond it. A cast has few nodes and hits
 * waiting at a time, so plain lists do better than a heap. One that has too many is left to rankings. */

enum { STREAM_PLACE_BITS = 8, STREAM_NODES = 160, STREAM_HITS = 64, STREAM_ENTRIES = BP_FANOUT + STREAM_NODES };
_Static_assert(STREAM_ENTRIES <= 1 << STREAM_PLACE_BITS && STREAM_PLACE_BITS - KEY_LANE_BITS <= KEY_BOUND_SHIFT,
               "a bound and a place fit 32 bits");

typedef struct waiting_hits {
    uint64_t orders[STREAM_HITS]; /* the first hit is the last */
    size_t count;
} waiting_hits;

/* The least bound on the stack, as key_bound_of gives it, and in *place where that is. The stack must not be empty. */
BP_INLINE uint32_t soonest_node(const flight *query, size_t *place) {
    const uint32_t *keys = query->keys - BP_FANOUT; /* from the floor up */
    vi least = vi32_splat(UINT32_MAX);
    for (size_t end = BP_FANOUT + query->height; end > BP_FANOUT; end -= LANES) {
        const vi bounds = vi_and(vi_load(keys + end - LANES), vi32_splat(KEY_BOUND));
        const vi places = vi32_add(vi_load(node_lanes), vi32_splat((uint32_t)(end - LANES)));
        least = vi32_min(least, vi_or(vi32_shift_left(bounds, STREAM_PLACE_BITS - KEY_LANE_BITS), places));
    }
    const uint32_t soonest = vi32_least(least);
    *place = soonest % (1U << STREAM_PLACE_BITS) - BP_FANOUT;
    return soonest >> (STREAM_PLACE_BITS - KEY_LANE_BITS) & KEY_BOUND;
}

BP_INLINE void queue_candidates(const flight *query, const bp_forest *forest, waiting_hits *waiting) {
    for (size_t i = 0; i < query->candidates; i++) {
        const bp_hit hit = measure_candidate(query, forest, i, BY_TIME);
        if (hit.distance == INFINITY) continue;
        size_t place = waiting->count++;
        for (; place > 0 && waiting->orders[place - 1] < bp_hit_order(hit); place--)
            waiting->orders[place] = waiting->orders[place - 1];
        waiting->orders[place] = bp_hit_order(hit);
    }
}

/* Returns false if it has to give up. */
static BP_NOINLINE bool stream_hits(const bp_forest *forest, const bp_ranking *job) {
    uint32_t words[2 * STREAM_ENTRIES];
    waiting_hits waiting;
    flight query;
    waiting.count = 0;
    lend_stack(&query, words, STREAM_ENTRIES);
    aim_flight(&query, forest, job, 0, BY_TIME);
    for (;;) {
        size_t place = 0;
        /* Hits at FLT_MAX may lie below a node at infinity. */
        const uint32_t bound =
            query.height > 0 ? bp_min_u32(soonest_node(&query, &place), key_bound_of(FLT_MAX)) : UINT32_MAX;
        for (; waiting.count > 0; waiting.count--) {
            const bp_hit hit = bp_hit_of_order(waiting.orders[waiting.count - 1]);
            if (key_bound_of(hit.distance) >= bound) break;
            if (hit.distance > query.limit) return true;
            query.reach = query.limit = job->stream->take(job->stream, hit);
            if (!(query.limit >= hit.distance)) return true;
        }
        if (bound > key_bound_of(query.reach)) return true;
        if (query.height + BP_FANOUT > STREAM_NODES || waiting.count + BP_FANOUT > STREAM_HITS) return false;
        take_node(&query, forest, place, query.keys[place]);
        fetch_node(&query, forest);
        if (open_node(&query, forest, BY_TIME, true, true)) queue_candidates(&query, forest, &waiting);
    }
}
