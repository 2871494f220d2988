/* Small arithmetic helpers. */
#ifndef BP_BASE_NUMBERS_H
#define BP_BASE_NUMBERS_H

#include "base/compiler.h"

#include <float.h>
#include <string.h>

static inline size_t bp_min_size(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t bp_max_size(size_t a, size_t b) { return a > b ? a : b; }
static inline uint32_t bp_min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t bp_max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }

/* Unlike fminf and fmaxf, these are one instruction. They give b if either is NaN. */
static inline float bp_min_float(float a, float b) { return a < b ? a : b; }
static inline float bp_max_float(float a, float b) { return a > b ? a : b; }
static inline double bp_min_double(double a, double b) { return a < b ? a : b; }
static inline double bp_max_double(double a, double b) { return a > b ? a : b; }
static inline float bp_clamp_float(float value, float low, float high) {
    return bp_min_float(bp_max_float(value, low), high);
}

static inline bool bp_is_finite(float value) { return value >= -FLT_MAX && value <= FLT_MAX; }

static inline bool bp_all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!bp_is_finite(values[i])) return false;
    return true;
}

/* What a margin or a jitter must be. */
static inline bool bp_is_length(float value) { return value >= 0 && value <= FLT_MAX; }

/* An integer that orders as the float does, with -0 equal to +0. */
static inline uint32_t bp_float_order(float value) {
    uint32_t bits;
    value += 0.0F;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

/* SplitMix64's finaliser: every bit of the result depends on every bit of the value. */
static inline uint64_t bp_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

#endif
