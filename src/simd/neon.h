/* The vector operations in NEON; plain.h says what each does. Part of kernels/neon.c. */
#include <arm_neon.h>

typedef float32x4_t vf;
typedef float64x2_t vd;
typedef uint32x4_t vmask;
typedef uint8x16_t vi;

/* The body of a function that applies an intrinsic to a and b, viewed as lanes of another type. */
#define AS(type, intrinsic)                                                                                            \
    return vreinterpretq_u8_##type(intrinsic##_##type(vreinterpretq_##type##_u8(a), vreinterpretq_##type##_u8(b)))

BP_INLINE vf vf_load(const float *from) { return vld1q_f32(from); }
BP_INLINE void vf_store(float *to, vf a) { vst1q_f32(to, a); }
BP_INLINE vf vf_splat(float value) { return vdupq_n_f32(value); }
BP_INLINE vf vf_add(vf a, vf b) { return vaddq_f32(a, b); }
BP_INLINE vf vf_sub(vf a, vf b) { return vsubq_f32(a, b); }
BP_INLINE vf vf_mul(vf a, vf b) { return vmulq_f32(a, b); }
BP_INLINE vf vf_min(vf a, vf b) { return vminnmq_f32(a, b); }
BP_INLINE vf vf_max(vf a, vf b) { return vmaxnmq_f32(a, b); }
BP_INLINE vi vf_truncate(vf a) { return vreinterpretq_u8_s32(vcvtq_s32_f32(a)); }
BP_INLINE vi vf_bits(vf a) { return vreinterpretq_u8_f32(a); }
BP_INLINE vmask vf_at_most(vf a, vf b) { return vcleq_f32(a, b); }
BP_INLINE vf vf_select(vmask mask, vf a, vf b) { return vbslq_f32(mask, a, b); }
BP_INLINE vmask vmask_and(vmask a, vmask b) { return vandq_u32(a, b); }
BP_INLINE uint32_t vmask_bits(vmask a) {
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(a, vld1q_u32(weights)));
}
BP_INLINE uint32_t vmask_sixteen_bits(const vmask *a) {
    static const uint16_t weights[16] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const uint16x8_t front = vuzp1q_u16(vreinterpretq_u16_u32(a[0]), vreinterpretq_u16_u32(a[1]));
    const uint16x8_t back = vuzp1q_u16(vreinterpretq_u16_u32(a[2]), vreinterpretq_u16_u32(a[3]));
    return vaddvq_u16(vorrq_u16(vandq_u16(front, vld1q_u16(weights)), vandq_u16(back, vld1q_u16(weights + 8))));
}

BP_INLINE vd vd_load(const double *from) { return vld1q_f64(from); }
BP_INLINE vd vd_splat(double value) { return vdupq_n_f64(value); }
BP_INLINE vd vd_add(vd a, vd b) { return vaddq_f64(a, b); }
BP_INLINE vd vd_sub(vd a, vd b) { return vsubq_f64(a, b); }
BP_INLINE vd vd_mul(vd a, vd b) { return vmulq_f64(a, b); }
BP_INLINE vd vd_min(vd a, vd b) { return vminq_f64(a, b); }
BP_INLINE vd vd_max(vd a, vd b) { return vmaxq_f64(a, b); }
BP_INLINE vf vd_high_words(vd a, vd b) { return vuzp2q_f32(vreinterpretq_f32_f64(a), vreinterpretq_f32_f64(b)); }

BP_INLINE vi vi_load(const void *from) { return vld1q_u8(from); }
BP_INLINE void vi_store(void *to, vi a) { vst1q_u8(to, a); }
BP_INLINE vi vi_and(vi a, vi b) { return vandq_u8(a, b); }
BP_INLINE vi vi_or(vi a, vi b) { return vorrq_u8(a, b); }
BP_INLINE vi vi_xor(vi a, vi b) { return veorq_u8(a, b); }
BP_INLINE vi vi_swap_edges(vi a) {
    static const uint8_t order[16] = {6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 255, 255, 255, 255};
    return vqtbl1q_u8(a, vld1q_u8(order));
}

BP_INLINE vi vi8_splat(uint8_t value) { return vdupq_n_u8(value); }
BP_INLINE vi vi8_sub(vi a, vi b) { return vsubq_u8(a, b); }
BP_INLINE vi vi8_sub_or_zero(vi a, vi b) { return vqsubq_u8(a, b); }
BP_INLINE uint64_t vi8_zero_bits(vi a) {
    static const uint8_t weights[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const vi bits = vandq_u8(vceqzq_u8(a), vld1q_u8(weights));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

BP_INLINE vi vi16_splat(uint16_t value) { return vreinterpretq_u8_u16(vdupq_n_u16(value)); }
BP_INLINE vi vi16_add(vi a, vi b) { AS(u16, vaddq); }
BP_INLINE vi vi16_sub(vi a, vi b) { AS(u16, vsubq); }
BP_INLINE vi vi16_add_saturated(vi a, vi b) { AS(s16, vqaddq); }
BP_INLINE vi vi16_sub_or_zero(vi a, vi b) { AS(u16, vqsubq); }
BP_INLINE vi vi16_min(vi a, vi b) { AS(u16, vminq); }
BP_INLINE vi vi16_max_signed(vi a, vi b) { AS(s16, vmaxq); }
BP_INLINE vi vi16_mul(vi a, vi b) { AS(u16, vmulq); }
BP_INLINE vi vi16_mul_high(vi a, vi b) {
    const uint16x8_t x = vreinterpretq_u16_u8(a);
    const uint16x8_t y = vreinterpretq_u16_u8(b);
    const uint16x8_t front = vreinterpretq_u16_u32(vmull_u16(vget_low_u16(x), vget_low_u16(y)));
    return vreinterpretq_u8_u16(vuzp2q_u16(front, vreinterpretq_u16_u32(vmull_high_u16(x, y))));
}
BP_INLINE vi vi16_square_high(vi a) {
    const int16x8_t value = vreinterpretq_s16_u8(a);
    return vreinterpretq_u8_s16(vuzp2q_s16(vreinterpretq_s16_s32(vmull_s16(vget_low_s16(value), vget_low_s16(value))),
                                           vreinterpretq_s16_s32(vmull_high_s16(value, value))));
}
BP_INLINE uint64_t vi16_sign_bits(vi a, vi b) { return vi8_zero_bits(vcgezq_s8(vreinterpretq_s8_u8(vuzp2q_u8(a, b)))); }
BP_INLINE vi vi16_narrow(vi a, vi b) { return vuzp1q_u8(a, b); }
BP_INLINE vi vi16_zip_low(vi a, vi b) { AS(u16, vzip1q); }
BP_INLINE vi vi16_zip_high(vi a, vi b) { AS(u16, vzip2q); }

BP_INLINE vi vi32_splat(uint32_t value) { return vreinterpretq_u8_u32(vdupq_n_u32(value)); }
BP_INLINE vi vi32_add(vi a, vi b) { AS(u32, vaddq); }
BP_INLINE vi vi32_sub(vi a, vi b) { AS(u32, vsubq); }
BP_INLINE vi vi32_min(vi a, vi b) { AS(u32, vminq); }
BP_INLINE uint32_t vi32_least(vi a) { return vminvq_u32(vreinterpretq_u32_u8(a)); }
BP_INLINE vi vi32_count_if_less(vi count, vi a, vi b) {
    return vi32_sub(count, vreinterpretq_u8_u32(vcltq_s32(vreinterpretq_s32_u8(a), vreinterpretq_s32_u8(b))));
}
BP_INLINE vi vi32_shift_left(vi a, int bits) {
    return vreinterpretq_u8_u32(vshlq_u32(vreinterpretq_u32_u8(a), vdupq_n_s32(bits)));
}
BP_INLINE vi vi32_shift_right(vi a, int bits) { return vi32_shift_left(a, -bits); }
BP_INLINE vi vi32_float_bits(vi a) { return vreinterpretq_u8_f32(vcvtq_f32_s32(vreinterpretq_s32_u8(a))); }
BP_INLINE vi vi32_narrow_in_order(vi a, vi b) { AS(u16, vuzp1q); }
BP_INLINE vi vi32_zip_low(vi a, vi b) { AS(u32, vzip1q); }
BP_INLINE vi vi32_zip_high(vi a, vi b) { AS(u32, vzip2q); }
BP_INLINE uint32_t vi32_sign_bits(vi a) { return vmask_bits(vcltzq_s32(vreinterpretq_s32_u8(a))); }
BP_INLINE uint32_t vi32_nonzero_bits(vi a) { return vmask_bits(vceqzq_u32(vreinterpretq_u32_u8(a))) ^ 0xFU; }

BP_INLINE vi vi64_zip_low(vi a, vi b) { AS(u64, vzip1q); }
BP_INLINE vi vi64_zip_high(vi a, vi b) { AS(u64, vzip2q); }

#include "simd/one_row.h"
