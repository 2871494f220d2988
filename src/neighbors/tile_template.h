/* Finding candidates within one tile. Part of kernel_template.h. */

/* Added to a double below 2^51 in size, this leaves the nearest integer in its low bits. */
#define ROUNDING_BIAS 0x1.8p52

static void make_records(const bp_site_scene *scene, const bp_scene_side *side, const bp_tile_frame *frame,
                         uint32_t begin, uint32_t end, uint32_t flags, bp_tile_record *records) {
    const vd4 origin = vd4_load(frame->origin);
    const vd4 scale = vd4_splat(frame->scale);
    const vd4 bias = vd4_splat(ROUNDING_BIAS + (double)BP_TILE_REACH);
    const bp_ball *balls = side->balls;
    const bp_site *sites = side->sites;
    for (uint32_t id = begin; id < end; id++) {
        vd4 place = vd4_sub_but_add_last(vd4_load(&balls[sites ? sites[id].sphere : id]), origin);
        if (sites)
            for (int k = 0; k < BP_AXES; k++)
                place = vd4_add(place, vd4_mul(vd4_splat(sites[id].shift[k]), vd4_load(scene->period->vectors[k])));
        vi4_store(&records[id - begin], vd4_low_words(vd4_add(vd4_mul(place, scale), bias), id | flags));
    }
}

enum { SCAN_BLOCK = 64 };

BP_INLINE uint64_t first_bits(size_t count) { return count < SCAN_BLOCK ? ((uint64_t)1 << count) - 1 : UINT64_MAX; }

/* One vector for each field of so many records as there are lanes. */
BP_INLINE void load_record_fields(const bp_tile_record *records, vi fields[4]) {
    vi rows[4];
    for (size_t i = 0; i < 4; i++) rows[i] = vi_load_rows(records + i, 4 * sizeof *records);
    transpose_rows(rows, fields);
}

static uint32_t open_tile(bp_tile *out) {
    const bp_tile tile = *out;
    uint32_t asker_count = 0;
    uint32_t host_count = 0;
    for (uint32_t first = 0; first < tile.count; first += SCAN_BLOCK) {
        uint64_t guests = 0;
        uint64_t away = 0;
        for (uint32_t i = 0; i < SCAN_BLOCK && first + i < tile.count; i += 2 * LANES) {
            vi fields[2][4];
            for (uint32_t half = 0; half < 2; half++) {
                const uint32_t lane = i + half * LANES;
                load_record_fields(tile.records + first + lane, fields[half]);
                vi elsewhere = vi32_splat(0);
                for (int axis = 0; axis < BP_AXES; axis++)
                    elsewhere =
                        vi_or(elsewhere, vi_and(vi32_add(fields[half][axis], vi32_splat(tile.home_offsets[axis])),
                                                vi32_splat(tile.home_masks[axis])));
                away |= (uint64_t)vi32_nonzero_bits(elsewhere) << lane;
                guests |= (uint64_t)vi32_nonzero_bits(vi32_shift_right(fields[half][BP_AXES], 31)) << lane;
                vi_store(tile.ids + first + lane, vi_and(fields[half][BP_AXES], vi32_splat(~BP_GUEST)));
            }
            /* Narrowing takes signed values, so each is moved down by 2^15. That changes no difference. */
            for (int axis = 0; axis < BP_AXES; axis++) {
                vi low[2];
                for (size_t half = 0; half < 2; half++)
                    low[half] = vi32_sub(vi_and(fields[half][axis], vi32_splat(UINT16_MAX)), vi32_splat(1U << 15));
                vi_store(tile.codes[axis] + first + i, vi32_narrow_in_order(low[0], low[1]));
            }
        }
        const uint64_t hosts = ~guests & first_bits(tile.count - first);
        host_count += bp_count_bits(hosts);
        for (uint64_t bits = hosts & ~away; bits; bits &= bits - 1)
            tile.askers[asker_count++] = first + bp_lowest_bit(bits);
    }
    out->first_target = host_count;
    return asker_count;
}

/* Negative in each lane whose squared distance, with each term rounded down, is below the reach's. */
BP_INLINE vi excess_of(uint16_t *const codes[BP_AXES], size_t first, const vi asker[BP_AXES]) {
    vi sum = vi16_splat((uint16_t) - (BP_TILE_REACH * BP_TILE_REACH >> 16));
    for (int axis = 0; axis < BP_AXES; axis++)
        sum = vi16_add_saturated(sum, vi16_square_high(vi16_sub(vi_load(codes[axis] + first), asker[axis])));
    return sum;
}

BP_INLINE uint64_t near_bits(uint16_t *const codes[BP_AXES], size_t first, const vi asker[BP_AXES]) {
    uint64_t bits = 0;
    for (size_t i = 0; i < SCAN_BLOCK; i += VECTOR_BYTES)
        bits |= vi16_sign_bits(excess_of(codes, first + i, asker), excess_of(codes, first + i + 2 * LANES, asker)) << i;
    return bits;
}

/* Copies the ids of the set bits. It writes some more, since a branch on their number would cost more than they do. */
BP_INLINE uint32_t *copy_chosen(uint64_t bits, const uint32_t *ids, uint32_t *to) {
    uint32_t *const end = to + bp_count_bits(bits);
    do {
        for (size_t i = 0; i < 8; i++, bits &= bits - 1) to[i] = ids[lowest_bit_or_any(bits)];
        to += 8;
    } while (BP_UNLIKELY(bits));
    return end;
}

BP_INLINE size_t first_target_of(const bp_tile *tile, bp_pairing pairing, size_t asker) {
    return pairing == BP_HALF_LISTS ? asker + 1 : pairing == BP_TWO_SETS ? tile->first_target : 0;
}

/* Writes a bit for each target of an asker, and returns where the next asker's go. */
BP_INLINE uint64_t *mark_targets(const bp_tile *tile, bp_pairing pairing, size_t own, uint64_t *marks) {
    const vi asker[BP_AXES] = {vi16_splat(tile->codes[0][own]), vi16_splat(tile->codes[1][own]),
                               vi16_splat(tile->codes[2][own])};
    uint64_t *next = marks;
    size_t first = first_target_of(tile, pairing, own);
    for (; first < tile->count; first += SCAN_BLOCK) *next++ = near_bits(tile->codes, first, asker);
    if (next > marks) next[-1] &= UINT64_MAX >> (first - tile->count);
    if (pairing == BP_BOTH_WAYS) marks[own / SCAN_BLOCK] &= ~((uint64_t)1 << own % SCAN_BLOCK);
    return next;
}

/* In one loop, each block's loads would wait to learn where the block before it is stored. */
static void scan_tile(const bp_tile *given, bp_pairing pairing, const uint32_t *askers, uint32_t count,
                      bp_candidate_list *out) {
    const bp_tile tile = *given;
    const bp_candidate_list list = *out;
    uint64_t *marks = tile.marks;
    for (const uint32_t *asker = askers; asker < askers + count; asker++) {
        bp_prefetch(&list.rows[tile.ids[*asker]]);
        marks = mark_targets(&tile, pairing, *asker, marks);
    }
    marks = tile.marks;
    uint32_t *to = list.sites + list.count;
    for (const uint32_t *asker = askers; asker < askers + count; asker++) {
        uint32_t *const row = to;
        bp_candidate_row *const place = &list.rows[tile.ids[*asker]];
        for (size_t first = first_target_of(&tile, pairing, *asker); first < tile.count; first += SCAN_BLOCK)
            to = copy_chosen(*marks++, tile.ids + first, to);
        *place = (bp_candidate_row){(uint32_t)(row - list.sites), (uint32_t)(to - row), list.task};
    }
    out->count = (uint32_t)(to - list.sites);
}

static size_t spell_rows(const bp_site_scene *scene, const bp_candidate_row *rows, const uint32_t *const *lists,
                         uint32_t *next, uint32_t end, size_t enough, bp_pair *pairs) {
    enum { ROWS_AHEAD = 16, STEP = 16 };
    const uint32_t *homes = scene->homes;
    size_t count = 0;
    uint32_t sphere = *next;
    for (; sphere < end && count < enough; sphere++) {
        const uint32_t later = bp_min_u32(sphere + ROWS_AHEAD, end - 1);
        const bp_candidate_row ahead = rows[homes ? homes[later] : later];
        for (uint32_t part = 0; part < 3; part++)
            bp_prefetch(lists[ahead.task] + ahead.first + part * (ahead.count + STEP / 2) / 2);
        const uint32_t home = homes ? homes[sphere] : sphere;
        const bp_candidate_row row = rows[home];
        const uint32_t *from = lists[row.task] + row.first;
        size_t done = 0;
        do {
            for (size_t i = 0; i < STEP; i += 4, done += 4)
                vi4_store_pairs(pairs + count + done, home, vi4_load(from + done));
        } while (done < row.count);
        count += row.count;
    }
    *next = sphere;
    return count;
}

#undef ROUNDING_BIAS
