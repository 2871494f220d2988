/* From sorted records to columns of bytes. Part of kernel_template.h. */

enum { RECORD_WORDS = 8 };

/* Transposes eight records in each row, where row r has those from 16 * r on, into unsigned codes. */
BP_INLINE void load_edges(const bp_record *records, vi edges[BP_EDGES]) {
    vi words[RECORD_WORDS];
    for (int i = 0; i < RECORD_WORDS; i++) words[i] = vi_load_rows(records + i, ROW_BYTES * sizeof *records);
    for (int round = 0; round < 3; round++) {
        vi zipped[RECORD_WORDS];
        for (size_t i = 0; i < RECORD_WORDS / 2; i++) {
            zipped[2 * i] = vi16_zip_low(words[i], words[i + RECORD_WORDS / 2]);
            zipped[2 * i + 1] = vi16_zip_high(words[i], words[i + RECORD_WORDS / 2]);
        }
        for (int i = 0; i < RECORD_WORDS; i++) words[i] = zipped[i];
    }
    for (int axis = 0; axis < BP_AXES; axis++) {
        edges[axis] = vi16_add(vi16_splat(BP_CODE_BIAS), words[axis]);
        edges[BP_AXES + axis] = vi16_sub(vi16_splat(BP_CODE_BIAS), words[BP_AXES + axis]);
    }
}

BP_INLINE vi began_earlier(const vi start[BP_AXES], const vi edges[BP_EDGES]) {
    vi bits = vi16_splat(0);
    for (int axis = BP_AXES - 1; axis >= 0; axis--)
        bits = vi16_add(vi16_add(bits, bits), vi16_min(vi16_sub_or_zero(start[axis], edges[axis]), vi16_splat(1)));
    return bits;
}

typedef struct window {
    vi bucket, span;
} window;

BP_INLINE window window_of(const vector_ramp *ramp, vi low, vi high) {
    const vi first = apply_ramp(ramp, low);
    const vi byte = vi16_splat(UINT8_MAX);
    return (window){vi_and(first, byte), vi16_min(vi16_sub_or_zero(apply_ramp(ramp, high), first), byte)};
}

BP_INLINE void make_columns_along(const bp_cell *given, const uint32_t sweep_axis) {
    const bp_cell cell = *given;
    vector_ramp ramps[BP_AXES];
    vi start[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        const bp_ramp ramp = cell.ramps[axis];
        ramps[axis] = (vector_ramp){vi16_splat(ramp.base), vi16_splat(ramp.range), vi16_splat(ramp.scale)};
        start[axis] = vi16_splat(cell.start[axis]);
    }
    for (uint32_t first = 0; first < cell.count; first += VECTOR_BYTES) {
        vi front[BP_EDGES];
        vi back[BP_EDGES];
        load_edges(cell.records + first, front);
        load_edges(cell.records + first + RECORD_WORDS, back);
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t low = (sweep_axis + 1 + side) % BP_AXES;
            const uint32_t high = BP_AXES + low;
            const vector_ramp *ramp = &ramps[low];
            vi_store(cell.lows[side] + first, vi16_narrow(apply_ramp(ramp, front[low]), apply_ramp(ramp, back[low])));
            vi_store(cell.highs[side] + first,
                     vi16_narrow(apply_ramp(ramp, front[high]), apply_ramp(ramp, back[high])));
        }
        vi_store(cell.conflicts + first, vi16_narrow(began_earlier(start, front), began_earlier(start, back)));
        const window front_window = window_of(&ramps[sweep_axis], front[sweep_axis], front[BP_AXES + sweep_axis]);
        const window back_window = window_of(&ramps[sweep_axis], back[sweep_axis], back[BP_AXES + sweep_axis]);
        vi_store(cell.buckets + first, vi16_narrow(front_window.bucket, back_window.bucket));
        vi_store(cell.spans + first, vi16_narrow(front_window.span, back_window.span));
    }
}

/* A constant axis keeps the edges in registers. */
static void make_columns(const bp_cell *cell) {
    if (cell->axis == 0)
        make_columns_along(cell, 0);
    else if (cell->axis == 1)
        make_columns_along(cell, 1);
    else
        make_columns_along(cell, 2);
}
