/* Statistics of a sample on one axis. Part of kernel_template.h. */

enum { GROUPS = BP_WIDEST_LANES, GROUP_SIZE = 8, OUTLIER_DIVISOR = 32 };

BP_INLINE uint32_t count_at_most(const float *values, uint32_t count, float limit) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < count; lane += LANES)
        bits |= vmask_bits(vf_at_most(vf_load(values + lane), vf_splat(limit))) << lane;
    return bp_count_bits(bits);
}

/* In how many ways one of the high edges reaches one of the low edges. */
static float count_reaches(const float *lows, const float *highs, uint32_t count) {
    uint32_t reaches = 0;
    for (uint32_t j = 0; j < count; j += BP_SAMPLE_STEP)
        for (uint32_t i = 0; i < count; i++) reaches += count_at_most(lows + j, BP_SAMPLE_STEP, highs[i]);
    return (float)reaches;
}

/* Of two boxes, one reaches the other's low edge. Both do if they overlap. Each box also reaches its own. */
static float overlap_chance(const float *lows, const float *highs, uint32_t count, bool two_sided) {
    const uint32_t half = count / 2;
    const float pairs = (float)(two_sided ? half * half : half * (count - 1));
    const float reaches = two_sided ? count_reaches(lows, highs + half, half) + count_reaches(lows + half, highs, half)
                                    : count_reaches(lows, highs, count) - (float)count;
    return (bp_max_float(reaches - pairs, 0) + 0.5F) / (pairs + 0.5F);
}

/* A value near the low end that a few outliers cannot move: the median of several small groups' least values.
 * A sign of -1 gives the negated high end. */
static float typical_least(const float *values, uint32_t count, float sign) {
    const uint32_t step = GROUPS * bp_max_u32(1, count / (GROUPS * GROUP_SIZE));
    float least[GROUPS];
    for (uint32_t lane = 0; lane < GROUPS; lane += LANES) {
        vf so_far = vf_splat(INFINITY);
        for (uint32_t i = lane; i < count; i += step)
            so_far = vf_min(vf_mul(vf_load(values + i), vf_splat(sign)), so_far);
        vf_store(least + lane, so_far);
    }
    float by_rank[GROUPS + 1];
    uint32_t ranks = 0;
    for (uint32_t group = 0; group < GROUPS; group++) {
        const uint32_t rank = count_at_most(least, GROUPS, least[group]);
        by_rank[rank] = least[group];
        ranks |= 1U << rank;
    }
    return by_rank[GROUPS / 2 + bp_lowest_bit(ranks >> GROUPS / 2)];
}

/* The least value within the fence, unless too many lie beyond it to be ignored. */
static float least_within(const float *values, uint32_t count, float sign, float fence) {
    vf fenced = vf_splat(INFINITY);
    vf unfenced = fenced;
    uint32_t within = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        const vf value = vf_mul(vf_load(values + i), vf_splat(sign));
        const vmask is_within = vf_at_most(vf_splat(fence), value);
        fenced = vf_select(is_within, vf_min(value, fenced), fenced);
        unfenced = vf_min(value, unfenced);
        within += bp_count_bits(vmask_bits(is_within));
    }
    float lanes[LANES];
    vf_store(lanes, count - within <= count / OUTLIER_DIVISOR ? fenced : unfenced);
    float least = lanes[0];
    for (uint32_t lane = 1; lane < LANES; lane++) least = bp_min_float(lanes[lane], least);
    return least;
}

static bp_axis_survey survey(const float *lows, const float *highs, uint32_t count, bool two_sided) {
    const float inner_low = typical_least(highs, count, 1);
    const float inner_high = -typical_least(lows, count, -1);
    const float reach = 2 * fabsf(inner_high - inner_low);
    return (bp_axis_survey){
        .overlap_chance = overlap_chance(lows, highs, count, two_sided),
        .least_high = least_within(highs, count, 1, inner_low - reach),
        .greatest_low = -least_within(lows, count, -1, -inner_high - reach),
    };
}
