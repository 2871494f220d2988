/* The first hit of each of many casts. Part of query_template.h, after packet_template.h.
 *
 * Each step of a traversal waits for the one before, and often for memory. So a batch interleaves several, and takes
 * them through each kind of step together: no branch depends on a node, and each node is fetched a round ahead. */

enum {
    MOST_INTERLEAVED = 16,
    INTERLEAVED_WORDS = 2560 /* for the stacks of them all */
};
_Static_assert(2 * STACK_ENTRIES(BP_TREE_MAX_LEVELS) <= INTERLEAVED_WORDS, "the deepest tree allows one traversal");

typedef struct running_cast {
    traversal walk;
    bp_question question;
    bp_ranked first;
    size_t row;
} running_cast;

/* The casts that have yet to begin. */
typedef struct waiting_casts {
    size_t next;
    packet_patience packets;
} waiting_casts;

BP_INLINE void finish_cast(running_cast *cast, bp_ranking *ranking) {
    answer_cast(ranking, cast->row, &cast->question, cast->walk.aim.image.horizon, &cast->first);
}

/* Begins the next row that has anything to walk. Returns false if there is none. */
static BP_NOINLINE bool begin_next_cast(running_cast *cast, bp_ranking *ranking, waiting_casts *waiting) {
    const bp_batch *batch = ranking->batch;
    while (waiting->next < ranking->end) {
        if (may_start_packet(ranking, waiting->next, &waiting->packets)) {
            waiting->next += try_packet(&cast->walk, ranking, waiting->next, &waiting->packets);
            continue;
        }
        cast->row = waiting->next++;
        cast->first = BP_NOTHING_RANKED;
        batch->read(batch, cast->row, &cast->question);
        if (begin_traversal(&cast->walk, &batch->forest, &cast->question) && cast->walk.height > 0) return true;
        finish_cast(cast, ranking);
    }
    return false;
}

/* Lists the casts that have candidates, and returns their number. */
BP_INLINE size_t open_nodes(running_cast *casts, size_t running, const bp_forest *forest, bool sifts,
                            running_cast **listed) {
    size_t count = 0;
    for (running_cast *cast = casts; cast < casts + running; cast++) {
        listed[count] = cast;
        count += open_node(&cast->walk, forest, sifts ? &cast->question.scope : NULL, false);
    }
    return count;
}

/* A box cast has several, and takes a third longer among doubles if only the first is fetched. */
BP_INLINE void fetch_candidates(const traversal *walk, const bp_forest *forest) {
    for (size_t i = 0; i < walk->candidates; i++)
        bp_prefetch_double_box(&forest->doubles[walk->children[walk->height + i]]);
}

BP_INLINE void measure_candidates(running_cast *cast, const bp_forest *forest) {
    traversal *walk = &cast->walk;
    for (size_t i = 0; i < walk->candidates && walk->reach >= 0; i++)
        keep_if_first(forest, &cast->question, &walk->aim.image, walk->node, lane_of_candidate(walk, i), &cast->first,
                      &walk->reach);
    if (walk->reach < 0)
        walk->height = 0;
    else
        drop_beyond_reach(walk);
}

static void first_hits(bp_ranking *ranking) {
    const bp_forest *forest = &ranking->batch->forest;
    uint32_t words[INTERLEAVED_WORDS];
    const size_t entries = STACK_ENTRIES(bp_max_u32(forest->root_levels[0], forest->root_levels[1]));
    running_cast casts[MOST_INTERLEAVED];
    size_t running = 0;
    waiting_casts waiting = {.next = ranking->begin};
    for (; running < bp_min_size(MOST_INTERLEAVED, INTERLEAVED_WORDS / (2 * entries)); running++) {
        lend_stack(&casts[running].walk, words + running * 2 * entries, entries);
        if (!begin_next_cast(&casts[running], ranking, &waiting)) break;
    }
    while (running > 0) {
        for (size_t i = 0; i < running; i++) {
            choose_node(&casts[i].walk, forest);
            fetch_node(&casts[i].walk, forest);
        }
        running_cast *listed[MOST_INTERLEAVED];
        size_t count = forest->filters ? open_nodes(casts, running, forest, true, listed)
                                       : open_nodes(casts, running, forest, false, listed);
        for (size_t i = 0; forest->doubles && i < count; i++) fetch_candidates(&listed[i]->walk, forest);
        for (size_t i = 0; i < count; i++) measure_candidates(listed[i], forest);
        count = 0;
        for (size_t i = 0; i < running; i++) {
            listed[count] = &casts[i];
            count += casts[i].walk.height == 0;
        }
        while (count-- > 0) {
            finish_cast(listed[count], ranking);
            if (!begin_next_cast(listed[count], ranking, &waiting)) *listed[count] = casts[--running];
        }
    }
}
