/* The sweep of one cell. Part of kernel_template.h. It has three stages, each a loop that hardly ever branches:
 *
 *   scan      compares a vector of records with the records 1, 2, 3... places later, as bytes, and queues the masks
 *   extract   takes one bit from each queued mask and turns it into a hit: two records
 *   confirm   compares the hits' 16-bit codes, and sorts them into pairs, ties and misses */

enum {
    MASK_BITS = 32,
    LONG_SPAN = 32, /* buckets */
    FEW_LONG_WINDOWS = VECTOR_BYTES / 4,
    DISTANCE_BITS = 8,             /* a mask's place is its first record << DISTANCE_BITS | the distance */
    RECORD_SHIFT = 4,              /* hits hold byte offsets */
    STRAGGLERS = VECTOR_BYTES / 16 /* so few records are cheaper to finish one at a time */
};
_Static_assert(sizeof(bp_record) == 1 << RECORD_SHIFT, "a shift makes a record's offset");
_Static_assert(BP_LONG_WINDOW < 1 << DISTANCE_BITS, "a distance fits its part of a place");
_Static_assert(BP_CELL_MAX + BP_CELL_PADDING <= 1 << (32 - DISTANCE_BITS), "a record fits the rest");

typedef struct sweeper {
    const bp_cell *cell;
    bp_sweep *sweep;
    uint32_t queued, hits, ties;
} sweeper;

/* ---- confirm ---- */

typedef struct verdicts {
    vi gap; /* the widest on any axis, in the top half of each lane: negative for a pair, 0 for a tie */
    vi first_ids, second_ids;
} verdicts;

BP_INLINE verdicts compare_codes(const bp_record *records, const uint32_t *firsts, const uint32_t *seconds) {
    vi gaps[4];
    vi others[4];
    for (int i = 0; i < 4; i++) {
        others[i] = vi_gather_rows(records, seconds + i);
        gaps[i] = vi16_add_saturated(vi_gather_rows(records, firsts + i), vi_swap_edges(others[i]));
    }
    /* Transposed, three vectors hold the six gaps and the fourth the id, which was added to 0. */
    const vi low01 = vi32_zip_low(gaps[0], gaps[1]);
    const vi low23 = vi32_zip_low(gaps[2], gaps[3]);
    const vi high01 = vi32_zip_high(gaps[0], gaps[1]);
    const vi high23 = vi32_zip_high(gaps[2], gaps[3]);
    const vi two_widest = vi16_max_signed(vi16_max_signed(vi64_zip_low(low01, low23), vi64_zip_high(low01, low23)),
                                          vi64_zip_low(high01, high23));
    return (verdicts){
        .gap = vi16_max_signed(two_widest, vi32_shift_left(two_widest, 16)),
        .first_ids = vi64_zip_high(high01, high23),
        .second_ids = vi64_zip_high(vi32_zip_high(others[0], others[1]), vi32_zip_high(others[2], others[3])),
    };
}

/* Stores the hits in whose lanes `signs` is negative, and returns their number. */
BP_INLINE size_t store_pairs_if_negative(bp_pair *to, const verdicts *found, vi signs) {
    const vi a = vi32_min(found->first_ids, found->second_ids);
    const vi b = vi_xor(a, vi_xor(found->first_ids, found->second_ids));
    const size_t low = vi64_store_if_negative(to, vi32_zip_low(a, b), vi32_zip_low(signs, signs));
    return low + vi64_store_if_negative(to + low, vi32_zip_high(a, b), vi32_zip_high(signs, signs));
}

/* Ties are usually rare, so the vectors of hits that have any are simply compared again. */
static void list_ties(sweeper *state, const uint32_t *first_hits, size_t count) {
    bp_sweep *sweep = state->sweep;
    const bp_record *records = state->cell->records;
    const vi end = vi32_splat(state->cell->count << RECORD_SHIFT);
    bp_pair *next = sweep->ties + state->ties;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *seconds = sweep->hit_seconds + first_hits[i];
        const verdicts found = compare_codes(records, sweep->hit_firsts + first_hits[i], seconds);
        const vi tied = vi32_sub(vi32_shift_right(found.gap, 16), vi32_splat(1));
        const vi real = vi32_sub(vi_load(seconds), end); /* a box that spans every code ties even with the padding */
        next += store_pairs_if_negative(next, &found, vi_and(tied, real));
    }
    state->ties = (uint32_t)(next - sweep->ties);
}

/* Ties wait for a batch of their own, unless these hits are the last. */
static void confirm_hits(sweeper *state, bool last) {
    bp_sweep *sweep = state->sweep;
    const bp_record *records = state->cell->records;
    const uint32_t hits = state->hits;
    BP_ASSERT(hits + LANES <= BP_HITS_MAX && hits + state->ties <= BP_HITS_MAX);
    const vi nothing = vi32_splat(state->cell->count << RECORD_SHIFT);
    vi_store(sweep->hit_firsts + hits, nothing);
    vi_store(sweep->hit_seconds + hits, nothing);

    bp_pair *next = sweep->pairs;
    uint32_t tied_groups[BP_HITS_MAX / LANES + 1];
    size_t group_count = 0;
    for (size_t hit = 0; hit < hits; hit += LANES) {
        const verdicts found = compare_codes(records, sweep->hit_firsts + hit, sweep->hit_seconds + hit);
        next += store_pairs_if_negative(next, &found, found.gap);
        tied_groups[group_count] = (uint32_t)hit;
        group_count += vi32_nonzero_bits(vi32_shift_right(found.gap, 16)) != ALL_LANES;
    }
    list_ties(state, tied_groups, group_count);
    const uint32_t tie_count = last || state->ties >= BP_TIE_BATCH ? state->ties : 0;
    state->ties -= tie_count;
    sweep->work_budget -= (int64_t)hits * BP_HIT_COST;
    state->hits = 0;
    if (!sweep->stopped) sweep->deliver(sweep, (uint32_t)(next - sweep->pairs), tie_count);
}

/* ---- extract ---- */

/* The index of each lane's only set bit, read from its exponent as a float. */
BP_INLINE vi bit_index(vi single_bit) {
    const vi exponent = vi32_shift_right(vi32_shift_left(vi32_float_bits(single_bit), 1), 24);
    return vi32_sub(exponent, vi32_splat(127));
}

/* Masks that have more bits stay in the queue. */
static void extract_one_hit_per_mask(sweeper *state) {
    uint32_t *masks = state->sweep->queued_masks;
    uint32_t *places = state->sweep->queued_places;
    uint32_t *firsts = state->sweep->hit_firsts + state->hits;
    uint32_t *seconds = state->sweep->hit_seconds + state->hits;
    const size_t queued = state->queued;
    vi_store(masks + queued, vi32_splat(0));
    size_t kept = 0;
    for (size_t i = 0; i < queued; i += LANES) {
        const vi mask = vi_load(masks + i);
        const vi place = vi_load(places + i);
        const vi rest = vi_and(mask, vi32_sub(mask, vi32_splat(1)));
        const vi first = vi32_add(vi32_shift_right(place, DISTANCE_BITS), bit_index(vi_xor(mask, rest)));
        const vi second = vi32_add(first, vi_and(place, vi32_splat((1U << DISTANCE_BITS) - 1)));
        vi_store(firsts + i, vi32_shift_left(first, RECORD_SHIFT));
        vi_store(seconds + i, vi32_shift_left(second, RECORD_SHIFT));
        const uint32_t unfinished = vi32_nonzero_bits(rest);
        vi32_store_selected(places + kept, place, unfinished);
        kept += vi32_store_selected(masks + kept, rest, unfinished);
    }
    state->hits += (uint32_t)queued;
    state->queued = (uint32_t)kept;
    if (state->hits >= BP_HIT_BATCH) confirm_hits(state, false);
}

/* ---- scan ---- */

typedef struct byte_columns {
    const uint8_t *lows[2], *highs[2], *conflicts;
} byte_columns;

typedef struct byte_boxes {
    vi lows[2], highs[2], conflicts;
} byte_boxes;

BP_INLINE byte_columns columns_of(const bp_cell *cell) {
    return (byte_columns){{cell->lows[0], cell->lows[1]}, {cell->highs[0], cell->highs[1]}, cell->conflicts};
}

BP_INLINE byte_boxes load_boxes(const byte_columns *columns, size_t first) {
    return (byte_boxes){{vi_load(columns->lows[0] + first), vi_load(columns->lows[1] + first)},
                        {vi_load(columns->highs[0] + first), vi_load(columns->highs[1] + first)},
                        vi_load(columns->conflicts + first)};
}

BP_INLINE byte_boxes splat_box(const byte_columns *columns, size_t index) {
    return (byte_boxes){{vi8_splat(columns->lows[0][index]), vi8_splat(columns->lows[1][index])},
                        {vi8_splat(columns->highs[0][index]), vi8_splat(columns->highs[1][index])},
                        vi8_splat(columns->conflicts[index])};
}

/* Zero where two boxes may be a pair. */
BP_INLINE vi apartness(const byte_boxes *a, const byte_boxes *b) {
    vi apart = vi_and(a->conflicts, b->conflicts);
    for (int side = 0; side < 2; side++)
        apart = vi_or(apart, vi_or(vi8_sub_or_zero(a->lows[side], b->highs[side]),
                                   vi8_sub_or_zero(b->lows[side], a->highs[side])));
    return apart;
}

BP_INLINE uint32_t last_bucket(const bp_cell *cell, uint32_t record) {
    return bp_ramp_apply(cell->ramps[cell->axis], bp_record_high(&cell->records[record], cell->axis));
}

/* Adds the hits of one record with those of the mask, whose lowest bit is record `first`. Returns the new count. */
BP_INLINE uint32_t list_hits(bp_sweep *sweep, size_t hits, uint32_t record, uint32_t first, uint64_t mask) {
    if (LANES > 4 && mask & (mask - 1)) {
        const vi offsets = vi32_shift_left(vi32_add(lane_numbers(), vi32_splat(first)), RECORD_SHIFT);
        for (uint32_t part = 0; part < VECTOR_BYTES; part += LANES) {
            vi_store(sweep->hit_firsts + hits, vi32_splat(record << RECORD_SHIFT));
            hits += vi32_store_selected(sweep->hit_seconds + hits, vi32_add(offsets, vi32_splat(part << RECORD_SHIFT)),
                                        (uint32_t)(mask >> part) & ALL_LANES);
        }
        return (uint32_t)hits;
    }
    for (; mask; mask &= mask - 1, hits++) {
        sweep->hit_firsts[hits] = record << RECORD_SHIFT;
        sweep->hit_seconds[hits] = (first + bp_lowest_bit(mask)) << RECORD_SHIFT;
    }
    return (uint32_t)hits;
}

/* Compares one record with those from `begin` to `end`. */
BP_INLINE void scan_window(sweeper *state, const bp_cell *cell, uint32_t record, uint32_t begin, uint32_t end) {
    bp_sweep *sweep = state->sweep;
    const byte_columns columns = columns_of(cell);
    const byte_boxes box = splat_box(&columns, record);
    sweep->work_budget -= (int64_t)end - begin;
    for (uint32_t first = begin; first < end; first += VECTOR_BYTES) {
        const byte_boxes others = load_boxes(&columns, first);
        uint64_t mask = vi8_zero_bits(apartness(&box, &others));
        if (end - first < VECTOR_BYTES) mask &= ((uint64_t)1 << (end - first)) - 1;
        if (!mask) continue;
        state->hits = list_hits(sweep, state->hits, record, first, mask);
        if (state->hits >= BP_HIT_BATCH) confirm_hits(state, false);
        if (sweep->stopped) return;
    }
}

/* Scans the rest of one record's window. */
static void scan_alone(sweeper *state, uint32_t record, uint32_t distance_done) {
    const bp_cell *cell = state->cell;
    scan_window(state, cell, record, record + distance_done + 1, cell->bucket_ends[last_bucket(cell, record)]);
}

/* The records from `first` on whose windows may reach the record `distance` later. Bucket numbers wrap around, which
 * can only make a window look longer. */
BP_INLINE uint64_t reaching(const bp_cell *cell, uint32_t first, size_t distance, vi buckets, vi spans) {
    const vi buckets_apart = vi8_sub(vi_load(cell->buckets + first + distance), buckets);
    const uint64_t lanes = vi8_zero_bits(vi8_sub_or_zero(buckets_apart, spans));
    const size_t other = first + distance;
    if (!BP_UNLIKELY(other + VECTOR_BYTES > cell->count)) return lanes;
    return other < cell->count ? lanes & (((uint64_t)1 << (cell->count - other)) - 1) : 0;
}

/* How many records to leave for scan_alone. A few large boxes among small ones would hold the vector up for long. */
BP_INLINE uint32_t count_stragglers(uint64_t unfinished, vi spans) {
    const uint32_t long_windows =
        bp_count_bits(unfinished & ~vi8_zero_bits(vi8_sub_or_zero(spans, vi8_splat(LONG_SPAN))));
    return long_windows <= FEW_LONG_WINDOWS ? bp_max_u32(long_windows, STRAGGLERS) : STRAGGLERS;
}

/* Scans a vector of records until all but a few of their windows are done. */
static void scan_together(sweeper *state, uint32_t first) {
    const bp_cell cell = *state->cell;
    const byte_columns columns = columns_of(&cell);
    const byte_boxes boxes = load_boxes(&columns, first);
    const vi buckets = vi_load(cell.buckets + first);
    const vi spans = vi_load(cell.spans + first);
    uint32_t *masks = state->sweep->queued_masks;
    uint32_t *places = state->sweep->queued_places;
    size_t queued = state->queued;
    size_t done = 0;
    uint64_t unfinished = reaching(&cell, first, 1, buckets, spans);
    const uint32_t stragglers = count_stragglers(unfinished, spans);
    while (bp_count_bits(unfinished) > stragglers && done + BP_OVERSHOOT < BP_LONG_WINDOW) {
        for (int step = 0; step < BP_OVERSHOOT; step++) {
            done++;
            const byte_boxes others = load_boxes(&columns, first + done);
            const uint64_t mask = vi8_zero_bits(apartness(&boxes, &others)) & unfinished;
            for (uint32_t part = 0; part < VECTOR_BYTES; part += MASK_BITS) {
                masks[queued] = (uint32_t)(mask >> part);
                places[queued] = ((first + part) << DISTANCE_BITS) + (uint32_t)done;
                queued += (uint32_t)(mask >> part) != 0;
            }
        }
        unfinished &= reaching(&cell, first, done + 1, buckets, spans);
    }
    BP_ASSERT(queued + LANES <= BP_QUEUE_MAX);
    state->queued = (uint32_t)queued;
    state->sweep->work_budget -= (int64_t)done * VECTOR_BYTES;
    for (; unfinished; unfinished &= unfinished - 1)
        scan_alone(state, first + bp_lowest_bit(unfinished), (uint32_t)done);
}

static uint32_t sweep_cell(const bp_cell *cell, bp_sweep *sweep) {
    sweeper state = {cell, sweep, 0, 0, 0};
    uint32_t first = 0;
    for (; first < cell->count && sweep->work_budget >= 0 && !sweep->stopped; first += VECTOR_BYTES) {
        sweep->work_budget += sweep->work_per_record * bp_min_u32(VECTOR_BYTES, cell->count - first);
        scan_together(&state, first);
        while (state.queued >= BP_QUEUE_BATCH) extract_one_hit_per_mask(&state);
    }
    while (state.queued > 0) extract_one_hit_per_mask(&state);
    confirm_hits(&state, true);
    return bp_min_u32(first, cell->count);
}

/* ---- Two sides ---- */

/* Whichever side's next record begins first is set against the other side from its next record on. */
static void sweep_merging(const bp_cell *given, bp_sweep *sweep, bp_unswept sides[2]) {
    const bp_cell cell = *given;
    sweeper state = {given, sweep, 0, 0, 0};
    uint32_t first = sides[0].next;
    uint32_t second = sides[1].next;
    while (first < sides[0].end && second < sides[1].end && sweep->work_budget >= 0 && !sweep->stopped) {
        const uint32_t first_leads = cell.records[first].low[cell.axis] <= cell.records[second].low[cell.axis];
        const uint32_t record = second ^ ((first ^ second) & (0 - first_leads)); /* a branch would mispredict */
        const uint32_t begin = first ^ second ^ record;
        const uint32_t end = cell.bucket_ends[first_leads * cell.bucket_count + last_bucket(&cell, record)];
        sweep->work_budget += sweep->work_per_record;
        scan_window(&state, &cell, record, begin, end);
        first += first_leads;
        second += 1 - first_leads;
    }
    confirm_hits(&state, true);
    sides[0].next = first;
    sides[1].next = second;
}

/* A window begins early enough to hold every record that can reach this one, so the other side scans nothing. */
static void sweep_looking_back(const bp_cell *given, bp_sweep *sweep, bp_unswept *side, uint32_t longest) {
    const bp_cell cell = *given;
    sweeper state = {given, sweep, 0, 0, 0};
    const bool is_first = side->next == 0;
    const uint32_t *ends = cell.bucket_ends + (is_first ? cell.bucket_count : 0);
    const uint32_t others_begin = is_first ? cell.first_side_count : 0;
    for (; side->next < side->end && sweep->work_budget >= 0 && !sweep->stopped; side->next++) {
        const uint32_t record = side->next;
        const uint32_t bucket = bp_ramp_apply(cell.ramps[cell.axis], bp_record_low(&cell.records[record], cell.axis));
        sweep->work_budget += sweep->work_per_record;
        scan_window(&state, &cell, record, bucket > longest ? ends[bucket - longest - 1] : others_begin,
                    ends[last_bucket(&cell, record)]);
    }
    confirm_hits(&state, true);
}
