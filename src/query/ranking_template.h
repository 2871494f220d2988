/* Rankings: the first k boxes of each of many casts or points. Part of query_template.h, after flight_template.h.
 *
 * Each step of a walk waits for the one before, and often for memory. So a batch keeps several queries in flight, and
 * takes them through each kind of step together: no branch depends on a node, and each node is fetched a round ahead.
 */

enum {
    MOST_FLIGHTS = 16,
    FLIGHT_WORDS = 2816 /* for the stacks of them all */
};
_Static_assert(2 * STACK_ENTRIES(BP_TREE_MAX_LEVELS) <= FLIGHT_WORDS, "the deepest tree allows one flight");

BP_STEP void fly_alone(const bp_forest *forest, const bp_ranking *job, ranking_kind kind) {
    uint32_t words[2 * STACK_ENTRIES(BP_TREE_MAX_LEVELS)];
    flight query;
    lend_stack(&query, words, STACK_ENTRIES(BP_TREE_MAX_LEVELS));
    take_off(&query, forest, job, 0, kind);
    while (query.height > 0) {
        choose_node(&query, forest);
        fetch_node(&query, forest);
        if (open_node(&query, forest, kind, true, kind == BY_TIME)) measure_candidates(&query, forest, job, kind);
    }
    touch_down(&query, job);
}

/* The queries that have yet to take off. */
typedef struct waiting_line {
    size_t next;
    fan_patience fans;
} waiting_line;

/* Gives a flight the next query that has anything to walk. Returns false if there is none. */
BP_INLINE bool board(flight *query, const bp_forest *forest, const bp_ranking *job, waiting_line *line,
                     ranking_kind kind) {
    while (line->next < job->count) {
        if (kind == BY_TIME && may_start_fan(job, line->next, &line->fans)) {
            line->next += try_fan(query, forest, job, line->next, &line->fans);
            continue;
        }
        take_off(query, forest, job, line->next++, kind);
        if (query->height > 0) return true;
        touch_down(query, job);
    }
    return false;
}

/* Lists the flights that have candidates, and returns their number. */
BP_INLINE size_t open_nodes(flight *flights, size_t flying, const bp_forest *forest, ranking_kind kind, bool sifts,
                            flight **listed) {
    size_t count = 0;
    for (size_t i = 0; i < flying; i++) {
        listed[count] = &flights[i];
        count += open_node(&flights[i], forest, kind, sifts, false);
    }
    return count;
}

BP_STEP void fly_together(const bp_forest *forest, const bp_ranking *job, ranking_kind kind) {
    uint32_t words[FLIGHT_WORDS];
    const size_t entries = STACK_ENTRIES(bp_max_u32(forest->root_levels[0], forest->root_levels[1]));
    flight flights[MOST_FLIGHTS];
    size_t flying = 0;
    waiting_line line = {0};
    for (; flying < bp_min_size(MOST_FLIGHTS, FLIGHT_WORDS / (2 * entries)); flying++) {
        lend_stack(&flights[flying], words + flying * 2 * entries, entries);
        if (!board(&flights[flying], forest, job, &line, kind)) break;
    }
    while (flying > 0) {
        for (size_t i = 0; i < flying; i++) {
            choose_node(&flights[i], forest);
            fetch_node(&flights[i], forest);
        }
        flight *listed[MOST_FLIGHTS];
        size_t count = forest->filters ? open_nodes(flights, flying, forest, kind, true, listed)
                                       : open_nodes(flights, flying, forest, kind, false, listed);
        for (size_t i = 0; i < count; i++) measure_candidates(listed[i], forest, job, kind);
        count = 0;
        for (size_t i = 0; i < flying; i++) {
            listed[count] = &flights[i];
            count += flights[i].height == 0;
        }
        while (count-- > 0) {
            touch_down(listed[count], job);
            if (board(listed[count], forest, job, &line, kind)) continue;
            *listed[count] = flights[--flying];
            if (job->flags) listed[count]->podium.places = &listed[count]->any_hit;
        }
    }
}

static BP_NOINLINE void rank_many_casts(const bp_forest *forest, const bp_ranking *job) {
    fly_together(forest, job, BY_TIME);
}

static BP_NOINLINE void rank_many_points(const bp_forest *forest, const bp_ranking *job) {
    fly_together(forest, job, BY_DISTANCE);
}

static void rank_casts(const bp_forest *forest, const bp_ranking *job) {
    if (job->stream)
        job->stream->ran_to_end = stream_hits(forest, job);
    else if (job->count == 1)
        fly_alone(forest, job, BY_TIME);
    else
        rank_many_casts(forest, job);
}

static void rank_points(const bp_forest *forest, const bp_ranking *job) {
    if (job->count == 1)
        fly_alone(forest, job, BY_DISTANCE);
    else
        rank_many_points(forest, job);
}
