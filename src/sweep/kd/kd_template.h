/* The k-d search's passes over a list. Part of kernel_template.h. A list is padded with a halo that overlaps nothing.
 */

/* Narrow vectors pack their lanes one at a time, and plain C never catches up. */
enum { KD_LEAST_PAIRS_PER_BOX = VECTOR_BYTES > 16 ? 9 : (int)KERNEL_ID == BP_KERNEL_PLAIN ? INT_MAX : 28 };

BP_INLINE vf kd_load(const bp_kd_list *list, size_t column, size_t place) {
    return vf_load(bp_kd_column(list, column) + place);
}

BP_INLINE vmask kd_owners(const bp_kd_list *list, size_t place) {
    return vf_at_most(vf_splat(0), kd_load(list, BP_KD_ID_COLUMN, place));
}

static inline bp_interval kd_range_of_lanes(vf lows, vf highs) {
    float low[LANES];
    float high[LANES];
    vf_store(low, lows);
    vf_store(high, highs);
    bp_interval range = {low[0], high[0]};
    for (int lane = 1; lane < LANES; lane++)
        range = (bp_interval){bp_min_float(low[lane], range.low), bp_max_float(high[lane], range.high)};
    return range;
}

static bp_kd_extent kd_measure(const bp_kd_list *given) {
    const bp_kd_list list = *given;
    const vf greatest_size = vf_splat(1e28F); /* so that no sum overflows */
    bp_kd_extent extent;
    vf lows[BP_AXES];
    vf highs[BP_AXES];
    vf sizes[BP_AXES];
    for (size_t axis = 0; axis < BP_AXES; axis++) {
        lows[axis] = vf_splat(INFINITY);
        highs[axis] = vf_splat(-INFINITY);
        sizes[axis] = vf_splat(0);
    }
    for (size_t i = 0; i < (list.between ? list.owners : list.count); i += LANES) {
        const vf nan_in_halo = vf_select(kd_owners(&list, i), vf_splat(0), vf_splat(BP_NAN));
        for (size_t axis = 0; axis < BP_AXES; axis++) {
            const vf low = vf_add(kd_load(&list, axis, i), nan_in_halo);
            const vf high = vf_add(kd_load(&list, BP_AXES + axis, i), nan_in_halo);
            lows[axis] = vf_min(low, lows[axis]);
            highs[axis] = vf_max(high, highs[axis]);
            sizes[axis] = vf_add(sizes[axis], vf_min(vf_max(vf_sub(high, low), vf_splat(0)), greatest_size));
        }
    }
    for (size_t axis = 0; axis < BP_AXES; axis++) {
        const bp_interval range = kd_range_of_lanes(lows[axis], highs[axis]);
        extent.bounds.min[axis] = range.low;
        extent.bounds.max[axis] = range.high;
        float lanes[LANES];
        vf_store(lanes, sizes[axis]);
        extent.total_sizes[axis] = 0;
        for (int lane = 0; lane < LANES; lane++) extent.total_sizes[axis] += lanes[lane];
    }
    return extent;
}

/* One vector of a list, as a cut sees it. */
typedef struct kd_verdict {
    vf low, high;
    vmask is_owner, goes_to[2];
} kd_verdict;

BP_INLINE kd_verdict kd_judge(const bp_kd_list *list, const bp_kd_cut *cut, size_t place) {
    const vf low = kd_load(list, cut->axis, place);
    const vf high = kd_load(list, BP_AXES + cut->axis, place);
    const vf sum = vf_add(low, high);
    const vmask is_owner = kd_owners(list, place);
    const vmask moves = vmask_and(is_owner, vf_at_most(vf_sub(high, low), vf_splat(cut->longest)));
    return (kd_verdict){low,
                        high,
                        is_owner,
                        {vmask_and(moves, vf_at_most(sum, vf_splat(cut->sums[0]))),
                         vmask_and(moves, vf_at_most(vf_splat(cut->sums[1]), sum))}};
}

static uint32_t kd_assign(const bp_kd_list *given, bp_kd_cut *out, uint32_t *places) {
    const bp_kd_list list = *given;
    const bp_kd_cut cut = *out;
    vf first_reach = vf_splat(-INFINITY);
    vf second_reach = vf_splat(INFINITY);
    uint32_t in_first = 0;
    size_t staying = 0;
    for (uint32_t i = 0; i < (list.between ? list.owners : list.count); i += LANES) {
        const kd_verdict lanes = kd_judge(&list, &cut, i);
        first_reach = vf_max(vf_select(lanes.goes_to[0], lanes.high, vf_splat(-INFINITY)), first_reach);
        second_reach = vf_min(vf_select(lanes.goes_to[1], lanes.low, vf_splat(INFINITY)), second_reach);
        const uint32_t first = vmask_bits(lanes.goes_to[0]);
        const uint32_t neither = vmask_bits(lanes.is_owner) ^ first ^ vmask_bits(lanes.goes_to[1]);
        in_first += bp_count_bits(first);
        staying += vi32_store_selected(places + staying, vi32_add(lane_numbers(), vi32_splat(i)), neither);
    }
    const bp_interval reaches = kd_range_of_lanes(second_reach, first_reach);
    out->reaches[0] = reaches.high;
    out->reaches[1] = reaches.low;
    out->owners[0] = in_first;
    out->owners[1] = list.owners - in_first - (uint32_t)staying;
    return (uint32_t)staying;
}

static void kd_split(const bp_kd_list *given, const bp_kd_cut *given_cut, bp_kd_list halves[2]) {
    const bp_kd_list list = *given;
    const bp_kd_cut cut = *given_cut;
    const vector_box bounds = splat_aabb(&cut.bounds);
    const uint32_t may_join_halo = list.between ? 0 : ALL_LANES;
    const size_t stride = list.stride;
    const size_t strides[2] = {halves[0].stride, halves[1].stride};
    float *next[2] = {halves[0].columns, halves[1].columns};
    uint32_t owners_seen[2] = {0, 0}; /* a row holds only later boxes, so none before the first owner is needed */
    for (size_t i = 0; i < list.count; i += LANES) {
        const kd_verdict lanes = kd_judge(&list, &cut, i);
        const uint32_t near = overlap_bits(&bounds, list.columns + i, bp_kd_column(&list, BP_AXES) + i, stride) &
                              (~vmask_bits(lanes.is_owner) | may_join_halo);
        const uint32_t reaching[2] = {vmask_bits(vf_at_most(lanes.low, vf_splat(cut.reaches[0]))),
                                      vmask_bits(vf_at_most(vf_splat(cut.reaches[1]), lanes.high))};
        vi numbers[BP_KD_COLUMNS];
        for (size_t column = 0; column < BP_KD_COLUMNS; column++) numbers[column] = vf_bits(kd_load(&list, column, i));
        for (size_t side = 0; side < 2; side++) {
            const uint32_t owners = vmask_bits(lanes.goes_to[side]);
            owners_seen[side] |= owners;
            const uint32_t kept = owners_seen[side] ? owners | (near & reaching[side]) : 0;
            if (kept == 0) continue;
            const vi signs = vf_bits(vf_select(lanes.goes_to[side], vf_splat(0), vf_splat(-0.0F)));
            for (size_t column = 0; column < BP_EDGES; column++)
                vi32_store_selected((void *)(next[side] + column * strides[side]), numbers[column], kept);
            next[side] += vi32_store_selected((void *)(next[side] + BP_KD_ID_COLUMN * strides[side]),
                                              vi_or(numbers[BP_KD_ID_COLUMN], signs), kept);
        }
    }
    for (size_t side = 0; side < 2; side++) halves[side].count = (uint32_t)(next[side] - halves[side].columns);
}

/* Appends those of one vector's `wanted` lanes that overlap the box. */
BP_INLINE size_t kd_append_partners(const bp_kd_list *list, bool rounded, const vector_box *box, size_t place,
                                    uint32_t wanted, uint32_t *to) {
    const vi ids = vi_and(vf_bits(kd_load(list, BP_KD_ID_COLUMN, place)), vi32_splat(BP_KD_ID_LIMIT - 1));
    if (!rounded) {
        const uint32_t hits =
            overlap_bits(box, list->columns + place, bp_kd_column(list, BP_AXES) + place, list->stride);
        return vi32_store_selected(to, ids, hits & wanted);
    }
    vf gaps[BP_AXES];
    for (size_t axis = 0; axis < BP_AXES; axis++)
        gaps[axis] = vf_max(vf_sub(kd_load(list, axis, place), box->highs[axis]),
                            vf_sub(box->lows[axis], kd_load(list, BP_AXES + axis, place)));
    const vf gap = vf_max(vf_max(gaps[0], gaps[1]), gaps[2]);
    return vi32_store_selected(to, vi_or(ids, vi_and(vf_bits(gap), vi32_splat(BP_KD_SIGN))),
                               vmask_bits(vf_at_most(gap, vf_splat(0))) & wanted);
}

BP_INLINE uint32_t kd_id_at(const bp_kd_list *list, size_t place) {
    uint32_t bits;
    memcpy(&bits, bp_kd_column(list, BP_KD_ID_COLUMN) + place, sizeof bits);
    return bits & (BP_KD_ID_LIMIT - 1);
}

BP_INLINE uint32_t kd_write_rows_as(bp_kd_list list, bool rounded, const uint32_t *places, uint32_t count,
                                    bp_kd_writer *out) {
    bp_kd_writer writer = *out;
    for (uint32_t i = 0; i < count; i++) bp_prefetch(&writer.rows[kd_id_at(&list, places[i])]);
    uint32_t done = 0;
    for (; done < count && writer.end - writer.next >= list.count + BP_KD_PADDING; done++) {
        const size_t place = places[done];
        vector_box box;
        for (size_t axis = 0; axis < BP_AXES; axis++) {
            box.lows[axis] = vf_splat(bp_kd_column(&list, axis)[place]);
            box.highs[axis] = vf_splat(bp_kd_column(&list, BP_AXES + axis)[place]);
        }
        const size_t first = list.between ? list.owners : place + 1;
        uint32_t *const row = writer.partners + writer.next;
        uint32_t *to = row;
        uint32_t wanted = ALL_LANES << first % LANES;
        for (size_t i = first / LANES * LANES; i < list.count; i += 2 * LANES, wanted = ALL_LANES) {
            to += kd_append_partners(&list, rounded, &box, i, wanted, to);
            to += kd_append_partners(&list, rounded, &box, i + LANES, ALL_LANES, to);
        }
        writer.rows[kd_id_at(&list, place)] = (bp_kd_row){(uint32_t)writer.next, (uint32_t)(to - row)};
        writer.next += (size_t)(to - row);
        writer.tested += list.count - first;
    }
    *out = writer;
    return done;
}

static uint32_t kd_write_rows(const bp_kd_list *list, const uint32_t *places, uint32_t count, bp_kd_writer *writer) {
    return list->rounded ? kd_write_rows_as(*list, true, places, count, writer)
                         : kd_write_rows_as(*list, false, places, count, writer);
}

static void kd_expand(const bp_kd_writer *writer, uint32_t first, uint32_t end, bp_pair *pairs, size_t count) {
    enum { ROWS_AHEAD = 16, STEP = 16, OUTPUT_AHEAD = 1024 };
    const bp_kd_row *rows = writer->rows;
    const uint32_t *partners = writer->partners;
    for (uint32_t id = first; id < end; id++) {
        const bp_kd_row row = rows[id];
        const uint32_t *from = partners + row.first;
        const uint32_t *upcoming = partners + rows[id + ROWS_AHEAD].first;
        bp_prefetch(upcoming);
        if (BP_UNLIKELY(count - row.count < STEP)) { /* what follows is another task's */
            for (size_t i = 0; i < row.count; i++) pairs[i] = (bp_pair){id, from[i]};
        } else {
            size_t i = 0;
            do {
                bp_prefetch_after(upcoming, (i + STEP) * sizeof *upcoming);
                bp_prefetch_after(pairs + i, OUTPUT_AHEAD);
                bp_prefetch_after(pairs + i, OUTPUT_AHEAD + BP_CACHE_LINE);
                for (const size_t stop = i + STEP; i < stop; i += LANES) {
                    /* Zips work within rows, so each row is loaded with the two ids that it will need. */
                    const size_t half_row = ROW_BYTES / 2;
                    vi_store(pairs + i, vi32_zip_low(vi32_splat(id), vi_load_rows(from + i, half_row)));
                    vi_store(pairs + i + LANES / 2,
                             vi32_zip_low(vi32_splat(id), vi_load_rows(from + i + LANES / 2, half_row)));
                }
            } while (i < row.count);
        }
        pairs += row.count;
        count -= row.count;
    }
}
