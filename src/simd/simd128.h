/* The vector operations in WebAssembly's SIMD128; plain.h says what each does. Part of kernels/simd128.c. */
#include <wasm_simd128.h>

typedef v128_t vf;
typedef v128_t vd;
typedef v128_t vmask;
typedef v128_t vi;

BP_INLINE vf vf_load(const float *from) { return wasm_v128_load(from); }
BP_INLINE void vf_store(float *to, vf a) { wasm_v128_store(to, a); }
BP_INLINE vf vf_splat(float value) { return wasm_f32x4_splat(value); }
BP_INLINE vf vf_add(vf a, vf b) { return wasm_f32x4_add(a, b); }
BP_INLINE vf vf_sub(vf a, vf b) { return wasm_f32x4_sub(a, b); }
BP_INLINE vf vf_mul(vf a, vf b) { return wasm_f32x4_mul(a, b); }
/* These two give their first operand for NaN. */
BP_INLINE vf vf_min(vf a, vf b) { return wasm_f32x4_pmin(b, a); }
BP_INLINE vf vf_max(vf a, vf b) { return wasm_f32x4_pmax(b, a); }
BP_INLINE vi vf_truncate(vf a) { return wasm_i32x4_trunc_sat_f32x4(a); }
BP_INLINE vi vf_bits(vf a) { return a; }
BP_INLINE vmask vf_at_most(vf a, vf b) { return wasm_f32x4_le(a, b); }
BP_INLINE vf vf_select(vmask mask, vf a, vf b) { return wasm_v128_bitselect(a, b, mask); }
BP_INLINE vmask vmask_and(vmask a, vmask b) { return wasm_v128_and(a, b); }
BP_INLINE uint32_t vmask_bits(vmask a) { return (uint32_t)wasm_i32x4_bitmask(a); }
BP_INLINE uint32_t vmask_sixteen_bits(const vmask *a) {
    return (uint32_t)wasm_i8x16_bitmask(
        wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a[0], a[1]), wasm_i16x8_narrow_i32x4(a[2], a[3])));
}

BP_INLINE vd vd_load(const double *from) { return wasm_v128_load(from); }
BP_INLINE vd vd_splat(double value) { return wasm_f64x2_splat(value); }
BP_INLINE vd vd_add(vd a, vd b) { return wasm_f64x2_add(a, b); }
BP_INLINE vd vd_sub(vd a, vd b) { return wasm_f64x2_sub(a, b); }
BP_INLINE vd vd_mul(vd a, vd b) { return wasm_f64x2_mul(a, b); }
BP_INLINE vd vd_min(vd a, vd b) { return wasm_f64x2_pmin(a, b); }
BP_INLINE vd vd_max(vd a, vd b) { return wasm_f64x2_pmax(a, b); }
BP_INLINE vf vd_high_words(vd a, vd b) { return wasm_i32x4_shuffle(a, b, 1, 3, 5, 7); }

BP_INLINE vi vi_load(const void *from) { return wasm_v128_load(from); }
BP_INLINE void vi_store(void *to, vi a) { wasm_v128_store(to, a); }
BP_INLINE vi vi_and(vi a, vi b) { return wasm_v128_and(a, b); }
BP_INLINE vi vi_or(vi a, vi b) { return wasm_v128_or(a, b); }
BP_INLINE vi vi_xor(vi a, vi b) { return wasm_v128_xor(a, b); }
BP_INLINE vi vi_swap_edges(vi a) { return wasm_i16x8_shuffle(a, wasm_i16x8_splat(0), 3, 4, 5, 0, 1, 2, 8, 8); }

BP_INLINE vi vi8_splat(uint8_t value) { return wasm_i8x16_splat((int8_t)value); }
BP_INLINE vi vi8_sub(vi a, vi b) { return wasm_i8x16_sub(a, b); }
BP_INLINE vi vi8_sub_or_zero(vi a, vi b) { return wasm_u8x16_sub_sat(a, b); }
BP_INLINE uint64_t vi8_zero_bits(vi a) { return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_eq(a, vi8_splat(0))); }

BP_INLINE vi vi16_splat(uint16_t value) { return wasm_i16x8_splat((int16_t)value); }
BP_INLINE vi vi16_add(vi a, vi b) { return wasm_i16x8_add(a, b); }
BP_INLINE vi vi16_sub(vi a, vi b) { return wasm_i16x8_sub(a, b); }
BP_INLINE vi vi16_add_saturated(vi a, vi b) { return wasm_i16x8_add_sat(a, b); }
BP_INLINE vi vi16_sub_or_zero(vi a, vi b) { return wasm_u16x8_sub_sat(a, b); }
BP_INLINE vi vi16_min(vi a, vi b) { return wasm_u16x8_min(a, b); }
BP_INLINE vi vi16_max_signed(vi a, vi b) { return wasm_i16x8_max(a, b); }
BP_INLINE vi vi16_mul(vi a, vi b) { return wasm_i16x8_mul(a, b); }
BP_INLINE vi vi16_mul_high(vi a, vi b) {
    const vi front = wasm_u32x4_extmul_low_u16x8(a, b);
    return wasm_i16x8_shuffle(front, wasm_u32x4_extmul_high_u16x8(a, b), 1, 3, 5, 7, 9, 11, 13, 15);
}
BP_INLINE vi vi16_square_high(vi a) {
    return wasm_i16x8_shuffle(wasm_i32x4_extmul_low_i16x8(a, a), wasm_i32x4_extmul_high_i16x8(a, a), 1, 3, 5, 7, 9, 11,
                              13, 15);
}
BP_INLINE uint64_t vi16_sign_bits(vi a, vi b) { return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(a, b)); }
BP_INLINE vi vi16_narrow(vi a, vi b) { return wasm_u8x16_narrow_i16x8(a, b); }
BP_INLINE vi vi16_zip_low(vi a, vi b) { return wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11); }
BP_INLINE vi vi16_zip_high(vi a, vi b) { return wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15); }

BP_INLINE vi vi32_splat(uint32_t value) { return wasm_i32x4_splat((int32_t)value); }
BP_INLINE vi vi32_add(vi a, vi b) { return wasm_i32x4_add(a, b); }
BP_INLINE vi vi32_sub(vi a, vi b) { return wasm_i32x4_sub(a, b); }
BP_INLINE vi vi32_min(vi a, vi b) { return wasm_u32x4_min(a, b); }
BP_INLINE uint32_t vi32_least(vi a) {
    const vi two = vi32_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return (uint32_t)wasm_i32x4_extract_lane(vi32_min(two, wasm_i32x4_shuffle(two, two, 1, 0, 3, 2)), 0);
}
BP_INLINE vi vi32_count_if_less(vi count, vi a, vi b) { return vi32_sub(count, wasm_i32x4_lt(a, b)); }
BP_INLINE vi vi32_shift_left(vi a, uint8_t bits) { return wasm_i32x4_shl(a, bits); }
BP_INLINE vi vi32_shift_right(vi a, uint8_t bits) { return wasm_u32x4_shr(a, bits); }
BP_INLINE vi vi32_float_bits(vi a) { return wasm_f32x4_convert_i32x4(a); }
BP_INLINE vi vi32_narrow_in_order(vi a, vi b) { return wasm_i16x8_narrow_i32x4(a, b); }
BP_INLINE vi vi32_zip_low(vi a, vi b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
BP_INLINE vi vi32_zip_high(vi a, vi b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }
BP_INLINE uint32_t vi32_sign_bits(vi a) { return vmask_bits(a); }
BP_INLINE uint32_t vi32_nonzero_bits(vi a) { return vmask_bits(wasm_i32x4_ne(a, vi32_splat(0))); }

BP_INLINE vi vi64_zip_low(vi a, vi b) { return wasm_i64x2_shuffle(a, b, 0, 2); }
BP_INLINE vi vi64_zip_high(vi a, vi b) { return wasm_i64x2_shuffle(a, b, 1, 3); }

#include "simd/one_row.h"
