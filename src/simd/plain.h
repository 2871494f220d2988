/* The vector operations in plain C, which is also the definition of each. Part of kernels/plain.c. */

typedef struct vf {
    float f32[4];
} vf;

typedef struct vd {
    double f64[2];
} vd;

typedef uint32_t vmask;

typedef union vi {
    uint8_t u8[16];
    uint16_t u16[8];
    int16_t i16[8];
    uint32_t u32[4];
    int32_t i32[4];
    uint64_t u64[2];
    float f32[4];
} vi;

/* The body of a function that returns `expression` in each lane i. */
#define EACH_LANE(type, view, expression)                                                                              \
    type result;                                                                                                       \
    for (size_t i = 0; i < sizeof result.view / sizeof result.view[0]; i++) result.view[i] = (expression);             \
    return result

/* The body of a function that returns `condition` in each bit i. */
#define EACH_BIT(lanes, condition)                                                                                     \
    uint32_t bits = 0;                                                                                                 \
    for (int i = 0; i < (lanes); i++) bits |= (uint32_t)(condition) << i;                                              \
    return bits

static inline int clamp_to_int16(int value) {
    return value < INT16_MIN ? INT16_MIN : value > INT16_MAX ? INT16_MAX : value;
}

static inline vf vf_load(const float *from) { EACH_LANE(vf, f32, from[i]); }
static inline void vf_store(float *to, vf a) { memcpy(to, &a, sizeof a); }
static inline vf vf_splat(float value) { EACH_LANE(vf, f32, value); }
static inline vf vf_add(vf a, vf b) { EACH_LANE(vf, f32, a.f32[i] + b.f32[i]); }
static inline vf vf_sub(vf a, vf b) { EACH_LANE(vf, f32, a.f32[i] - b.f32[i]); }
static inline vf vf_mul(vf a, vf b) { EACH_LANE(vf, f32, a.f32[i] * b.f32[i]); }
/* Both give b where a is NaN. b is never NaN. */
static inline vf vf_min(vf a, vf b) { EACH_LANE(vf, f32, bp_min_float(a.f32[i], b.f32[i])); }
static inline vf vf_max(vf a, vf b) { EACH_LANE(vf, f32, bp_max_float(a.f32[i], b.f32[i])); }
static inline vi vf_truncate(vf a) { EACH_LANE(vi, i32, (int32_t)a.f32[i]); }
static inline vi vf_bits(vf a) { EACH_LANE(vi, f32, a.f32[i]); }
static inline vmask vf_at_most(vf a, vf b) { EACH_BIT(4, a.f32[i] <= b.f32[i]); }
static inline vf vf_select(vmask mask, vf a, vf b) { EACH_LANE(vf, f32, mask >> i & 1 ? a.f32[i] : b.f32[i]); }
static inline vmask vmask_and(vmask a, vmask b) { return a & b; }
static inline uint32_t vmask_bits(vmask a) { return a; }
/* Of as many masks as have sixteen lanes. */
static inline uint32_t vmask_sixteen_bits(const vmask *a) { return a[0] | a[1] << 4 | a[2] << 8 | a[3] << 12; }

static inline vd vd_load(const double *from) { EACH_LANE(vd, f64, from[i]); }
static inline vd vd_splat(double value) { EACH_LANE(vd, f64, value); }
static inline vd vd_add(vd a, vd b) { EACH_LANE(vd, f64, a.f64[i] + b.f64[i]); }
static inline vd vd_sub(vd a, vd b) { EACH_LANE(vd, f64, a.f64[i] - b.f64[i]); }
static inline vd vd_mul(vd a, vd b) { EACH_LANE(vd, f64, a.f64[i] * b.f64[i]); }
/* Neither takes a NaN. */
static inline vd vd_min(vd a, vd b) { EACH_LANE(vd, f64, bp_min_double(a.f64[i], b.f64[i])); }
static inline vd vd_max(vd a, vd b) { EACH_LANE(vd, f64, bp_max_double(a.f64[i], b.f64[i])); }
/* In each row, a's lanes and then b's: the high 32 bits of each, as the bits of a float. */
static inline vf vd_high_words(vd a, vd b) {
    uint64_t bits[4];
    memcpy(bits, &a, sizeof a);
    memcpy(bits + 2, &b, sizeof b);
    vi words;
    for (size_t i = 0; i < 4; i++) words.u32[i] = (uint32_t)(bits[i] >> 32);
    return vf_load(words.f32);
}

static inline vi vi_load(const void *from) {
    vi result;
    memcpy(&result, from, sizeof result);
    return result;
}
static inline void vi_store(void *to, vi a) { memcpy(to, &a, sizeof a); }
static inline vi vi_and(vi a, vi b) { EACH_LANE(vi, u8, a.u8[i] & b.u8[i]); }
static inline vi vi_or(vi a, vi b) { EACH_LANE(vi, u8, a.u8[i] | b.u8[i]); }
static inline vi vi_xor(vi a, vi b) { EACH_LANE(vi, u8, a.u8[i] ^ b.u8[i]); }
/* In each row, swaps a record's low and high edges and zeroes its id. */
static inline vi vi_swap_edges(vi a) { EACH_LANE(vi, u16, i < BP_EDGES ? a.u16[(i + BP_AXES) % BP_EDGES] : 0); }

static inline vi vi8_splat(uint8_t value) { EACH_LANE(vi, u8, value); }
static inline vi vi8_sub(vi a, vi b) { EACH_LANE(vi, u8, (uint8_t)(a.u8[i] - b.u8[i])); }
static inline vi vi8_sub_or_zero(vi a, vi b) {
    EACH_LANE(vi, u8, (uint8_t)((a.u8[i] > b.u8[i] ? a.u8[i] : b.u8[i]) - b.u8[i]));
}
static inline uint64_t vi8_zero_bits(vi a) { EACH_BIT(16, a.u8[i] == 0); }

static inline vi vi16_splat(uint16_t value) { EACH_LANE(vi, u16, value); }
static inline vi vi16_add(vi a, vi b) { EACH_LANE(vi, u16, (uint16_t)(a.u16[i] + b.u16[i])); }
static inline vi vi16_sub(vi a, vi b) { EACH_LANE(vi, u16, (uint16_t)(a.u16[i] - b.u16[i])); }
static inline vi vi16_add_saturated(vi a, vi b) { EACH_LANE(vi, i16, (int16_t)clamp_to_int16(a.i16[i] + b.i16[i])); }
static inline vi vi16_min(vi a, vi b) { EACH_LANE(vi, u16, (uint16_t)bp_min_u32(a.u16[i], b.u16[i])); }
static inline vi vi16_sub_or_zero(vi a, vi b) { return vi16_sub(a, vi16_min(a, b)); }
static inline vi vi16_max_signed(vi a, vi b) {
    EACH_LANE(vi, i16, (int16_t)(a.i16[i] > b.i16[i] ? a.i16[i] : b.i16[i]));
}
static inline vi vi16_mul(vi a, vi b) { EACH_LANE(vi, u16, (uint16_t)((uint32_t)a.u16[i] * b.u16[i])); }
static inline vi vi16_mul_high(vi a, vi b) { EACH_LANE(vi, u16, (uint16_t)((uint32_t)a.u16[i] * b.u16[i] >> 16)); }
/* Of signed values. */
static inline vi vi16_square_high(vi a) { EACH_LANE(vi, u16, (uint16_t)(a.i16[i] * a.i16[i] >> 16)); }
/* All of a's lanes and then all of b's, across rows. */
static inline uint64_t vi16_sign_bits(vi a, vi b) { EACH_BIT(16, (i < 8 ? a : b).i16[i % 8] < 0); }
/* In each row, a's lanes and then b's. The values must fit a byte. */
static inline vi vi16_narrow(vi a, vi b) { EACH_LANE(vi, u8, (uint8_t)(i < 8 ? a : b).u16[i % 8]); }
static inline vi vi16_zip_low(vi a, vi b) { EACH_LANE(vi, u16, (i % 2 ? b : a).u16[i / 2]); }
static inline vi vi16_zip_high(vi a, vi b) { EACH_LANE(vi, u16, (i % 2 ? b : a).u16[4 + i / 2]); }

static inline vi vi32_splat(uint32_t value) { EACH_LANE(vi, u32, value); }
static inline vi vi32_add(vi a, vi b) { EACH_LANE(vi, u32, a.u32[i] + b.u32[i]); }
static inline vi vi32_sub(vi a, vi b) { EACH_LANE(vi, u32, a.u32[i] - b.u32[i]); }
static inline vi vi32_min(vi a, vi b) { EACH_LANE(vi, u32, bp_min_u32(a.u32[i], b.u32[i])); }
static inline uint32_t vi32_least(vi a) {
    return bp_min_u32(bp_min_u32(a.u32[0], a.u32[1]), bp_min_u32(a.u32[2], a.u32[3]));
}
static inline vi vi32_count_if_less(vi count, vi a, vi b) { EACH_LANE(vi, u32, count.u32[i] + (a.i32[i] < b.i32[i])); }
static inline vi vi32_shift_left(vi a, int bits) { EACH_LANE(vi, u32, a.u32[i] << bits); }
static inline vi vi32_shift_right(vi a, int bits) { EACH_LANE(vi, u32, a.u32[i] >> bits); }
/* Converts signed integers to floats, and returns their bits. */
static inline vi vi32_float_bits(vi a) { EACH_LANE(vi, f32, (float)a.i32[i]); }
/* All of a's lanes and then all of b's, across rows. The values must fit 16 signed bits. */
static inline vi vi32_narrow_in_order(vi a, vi b) { EACH_LANE(vi, i16, (int16_t)(i < 4 ? a : b).i32[i % 4]); }
static inline vi vi32_zip_low(vi a, vi b) { EACH_LANE(vi, u32, (i % 2 ? b : a).u32[i / 2]); }
static inline vi vi32_zip_high(vi a, vi b) { EACH_LANE(vi, u32, (i % 2 ? b : a).u32[2 + i / 2]); }
static inline uint32_t vi32_sign_bits(vi a) { EACH_BIT(4, a.i32[i] < 0); }
static inline uint32_t vi32_nonzero_bits(vi a) { EACH_BIT(4, a.u32[i] != 0); }

static inline vi vi64_zip_low(vi a, vi b) { EACH_LANE(vi, u64, (i ? b : a).u64[0]); }
static inline vi vi64_zip_high(vi a, vi b) { EACH_LANE(vi, u64, (i ? b : a).u64[1]); }

#include "simd/one_row.h"
