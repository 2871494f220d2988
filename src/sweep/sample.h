/* A few boxes that stand for a region or a cell while it is planned. */
#ifndef BP_SWEEP_SAMPLE_H
#define BP_SWEEP_SAMPLE_H

#include "base/check.h"
#include "sweep/sweep_data.h"

enum { BP_SAMPLE_MAX = 256 };
_Static_assert(BP_SAMPLE_MAX / 4 % (2 * BP_SAMPLE_STEP) == 0, "each side takes whole steps of every size of sample");

typedef struct bp_sample {
    float lows[BP_AXES][BP_SAMPLE_MAX], highs[BP_AXES][BP_SAMPLE_MAX];
    uint32_t ids[BP_SAMPLE_MAX];
    uint32_t count; /* an equal number from each side, one side after the other */
    uint32_t side_count;
    uint32_t populations[2]; /* how many boxes each side has */
} bp_sample;

/* Sets the counts. `second` is 0 if there is one side. Returns how many boxes to take from each. */
static inline uint32_t bp_sample_begin(bp_sample *sample, uint32_t first, uint32_t second) {
    const uint32_t boxes = first + second;
    sample->populations[0] = first;
    sample->populations[1] = second;
    sample->side_count = second > 0 ? 2 : 1;
    sample->count = boxes < 8192     ? BP_SAMPLE_STEP * sample->side_count
                    : boxes < 32768  ? BP_SAMPLE_MAX / 4
                    : boxes < 262144 ? BP_SAMPLE_MAX / 2
                                     : BP_SAMPLE_MAX;
    return sample->count / sample->side_count;
}

/* The pairs that there could be, for each box. */
static inline float bp_sample_rivals(const bp_sample *sample) {
    const float first = (float)sample->populations[0];
    const float second = (float)sample->populations[1];
    return sample->side_count == 1 ? first / 2 : first * second / (first + second);
}

/* How many times range / samples the true extremes may lie beyond a sample's. */
#define BP_SAMPLE_SHORTFALL 2.0F

typedef struct bp_interval {
    float low, high;
} bp_interval;

/* The stretch of an axis that a grid would cut. Only what lies within it counts towards a box's size. */
static inline bp_interval bp_sample_stretch(const bp_sample *sample, bp_axis_survey survey) {
    const float half_range = survey.greatest_low / 2 - survey.least_high / 2; /* halves cannot overflow */
    const float padding = half_range * (2 * BP_SAMPLE_SHORTFALL / (float)sample->count);
    return (bp_interval){survey.least_high - padding, survey.greatest_low + padding};
}

static inline float bp_half_size_within(bp_interval stretch, float low, float high) {
    return bp_min_float(high, stretch.high) / 2 - bp_max_float(low, stretch.low) / 2;
}

/* One hashed index from each of `samples` equal strata: a fixed stride would alias with tiled input. */
static inline uint32_t bp_sample_index(uint32_t stratum, uint32_t samples, uint32_t count) {
    enum { FRACTION_BITS = 16 };
    BP_ASSERT((samples & (samples - 1)) == 0 && stratum < samples);
    const uint64_t fraction = bp_mix((uint64_t)count << 32 | stratum) >> (64 - FRACTION_BITS);
    const uint64_t position = (uint64_t)stratum << FRACTION_BITS | fraction;
    return (uint32_t)(position * count >> (FRACTION_BITS + bp_lowest_bit(samples)));
}

#endif
