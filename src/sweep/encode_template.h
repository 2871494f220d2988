/* From floats to codes and cells. Part of kernel_template.h.
 *
 * Boxes are read as a flat run of floats. Three vectors hold a whole number of boxes, so each of the three "phases"
 * always has the same edge in the same lane and nothing needs shuffling. */

enum { PHASES = 3 };

typedef struct vector_ramp {
    vi base, range, scale;
} vector_ramp;

BP_INLINE vi apply_ramp(const vector_ramp *ramp, vi codes) {
    return vi16_mul_high(vi16_min(vi16_sub_or_zero(codes, ramp->base), ramp->range), ramp->scale);
}

/* The lanes of a phase that hold a low edge. */
static inline uint32_t low_edge_lanes(uint32_t phase) {
    const uint64_t three_on_three_off = 0x71C71C71C71C71C7U;
    return (uint32_t)(three_on_three_off >> (phase * LANES)) & ALL_LANES;
}

static bool encode(const bp_encoding *encoding, const bp_aabb *boxes, uint32_t count, bp_encoded_batch *out) {
    const float *edges = (const float *)(const void *)boxes;
    int16_t *codes = (int16_t *)(void *)out->codes;
    uint16_t *cells = (uint16_t *)(void *)out->cells;

    vmask in_order[PHASES];
    for (uint32_t phase = 0; phase < PHASES; phase++) in_order[phase] = vf_at_most(vf_splat(0), vf_splat(0));
    for (size_t first = 0; first < (size_t)count * BP_EDGES; first += BP_EDGES * LANES) {
        vi rounded[2 * PHASES];
        for (size_t step = 0; step < 2 * PHASES; step++) {
            const size_t phase = step % PHASES;
            const size_t lane = phase * LANES;
            const float *at = edges + first + step * LANES;
            const vf edge = vf_load(at);
            in_order[phase] = vmask_and(in_order[phase], vf_at_most(edge, vf_load(at + BP_AXES)));
            const vf grown = vf_add(edge, vf_load(encoding->margin + lane));
            const vf scaled = vf_mul(vf_sub(grown, vf_load(encoding->origin + lane)), vf_load(encoding->scale + lane));
            rounded[step] = vf_truncate(vf_min(vf_max(scaled, vf_splat(-BP_CODE_MAX)), vf_splat(BP_CODE_MAX)));
        }
        for (size_t phase = 0; phase < PHASES; phase++) {
            const size_t lane = phase * 2 * LANES;
            const vi code = vi32_narrow_in_order(rounded[2 * phase], rounded[2 * phase + 1]);
            const vi negated = vi_load(encoding->negated + lane);
            const vi unsigned_code = vi16_add(vi_xor(code, negated), vi16_sub(vi16_splat(BP_CODE_BIAS), negated));
            vi_store(codes + first + lane, code);
            const vector_ramp to_cells = {vi_load(encoding->cell_base + lane), vi_load(encoding->cell_range + lane),
                                          vi_load(encoding->cell_scale + lane)};
            vi_store(cells + first + lane,
                     vi16_mul(apply_ramp(&to_cells, unsigned_code), vi_load(encoding->stride + lane)));
        }
    }
    uint32_t bad = 0;
    for (uint32_t phase = 0; phase < PHASES; phase++) bad |= ~vmask_bits(in_order[phase]) & low_edge_lanes(phase);
    return bad == 0;
}
