/* The vector operations in AVX-512; plain.h says what each does. Part of kernels/avx512.c. */
#ifdef BP_EMULATE_AVX512
#include "simd/avx512_emulated.h"
#else
#include <immintrin.h>
#endif

#define VECTOR_BYTES 64

typedef __m512 vf;
typedef __m512d vd;
typedef uint16_t vmask;
typedef __m512i vi;

BP_INLINE vf vf_load(const float *from) { return _mm512_loadu_ps(from); }
BP_INLINE void vf_store(float *to, vf a) { _mm512_storeu_ps(to, a); }
BP_INLINE vf vf_splat(float value) { return _mm512_set1_ps(value); }
BP_INLINE vf vf_add(vf a, vf b) { return _mm512_add_ps(a, b); }
BP_INLINE vf vf_sub(vf a, vf b) { return _mm512_sub_ps(a, b); }
BP_INLINE vf vf_mul(vf a, vf b) { return _mm512_mul_ps(a, b); }
BP_INLINE vf vf_min(vf a, vf b) { return _mm512_min_ps(a, b); }
BP_INLINE vf vf_max(vf a, vf b) { return _mm512_max_ps(a, b); }
BP_INLINE vi vf_truncate(vf a) { return _mm512_cvttps_epi32(a); }
BP_INLINE vi vf_bits(vf a) { return _mm512_castps_si512(a); }
BP_INLINE vmask vf_at_most(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
BP_INLINE vf vf_select(vmask mask, vf a, vf b) { return _mm512_mask_blend_ps(mask, b, a); }
BP_INLINE vmask vmask_and(vmask a, vmask b) { return a & b; }
BP_INLINE uint32_t vmask_bits(vmask a) { return a; }
BP_INLINE uint32_t vmask_sixteen_bits(const vmask *a) { return *a; }

BP_INLINE vd vd_load(const double *from) { return _mm512_loadu_pd(from); }
BP_INLINE vd vd_splat(double value) { return _mm512_set1_pd(value); }
BP_INLINE vd vd_add(vd a, vd b) { return _mm512_add_pd(a, b); }
BP_INLINE vd vd_sub(vd a, vd b) { return _mm512_sub_pd(a, b); }
BP_INLINE vd vd_mul(vd a, vd b) { return _mm512_mul_pd(a, b); }
BP_INLINE vd vd_min(vd a, vd b) { return _mm512_min_pd(a, b); }
BP_INLINE vd vd_max(vd a, vd b) { return _mm512_max_pd(a, b); }
BP_INLINE vf vd_high_words(vd a, vd b) {
    return _mm512_shuffle_ps(_mm512_castpd_ps(a), _mm512_castpd_ps(b), _MM_SHUFFLE(3, 1, 3, 1));
}

BP_INLINE vi vi_load(const void *from) { return _mm512_loadu_si512(from); }
BP_INLINE void vi_store(void *to, vi a) { _mm512_storeu_si512(to, a); }
BP_INLINE vi vi_and(vi a, vi b) { return _mm512_and_si512(a, b); }
BP_INLINE vi vi_or(vi a, vi b) { return _mm512_or_si512(a, b); }
BP_INLINE vi vi_xor(vi a, vi b) { return _mm512_xor_si512(a, b); }

BP_INLINE __m128i load_row(const void *base, size_t offset) {
    return _mm_loadu_si128((const void *)((const char *)base + offset));
}
BP_INLINE vi load_four_rows(const void *base, size_t first, size_t second, size_t third, size_t fourth) {
    vi rows = _mm512_inserti32x4(_mm512_castsi128_si512(load_row(base, first)), load_row(base, second), 1);
    rows = _mm512_inserti32x4(rows, load_row(base, third), 2);
    return _mm512_inserti32x4(rows, load_row(base, fourth), 3);
}
BP_INLINE vi vi_load_rows(const void *from, size_t stride) {
    return load_four_rows(from, 0, stride, 2 * stride, 3 * stride);
}
BP_INLINE vi vi_gather_rows(const void *base, const uint32_t *offsets) {
    return load_four_rows(base, offsets[0], offsets[4], offsets[8], offsets[12]);
}
BP_INLINE vi vi_swap_edges(vi a) {
    const __m128i order = _mm_setr_epi8(6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, -1, -1, -1, -1);
    return _mm512_shuffle_epi8(a, _mm512_broadcast_i32x4(order));
}

BP_INLINE vi vi8_splat(uint8_t value) { return _mm512_set1_epi8((char)value); }
BP_INLINE vi vi8_sub(vi a, vi b) { return _mm512_sub_epi8(a, b); }
BP_INLINE vi vi8_sub_or_zero(vi a, vi b) { return _mm512_subs_epu8(a, b); }
BP_INLINE uint64_t vi8_zero_bits(vi a) { return _mm512_cmpeq_epi8_mask(a, _mm512_setzero_si512()); }

BP_INLINE vi vi16_splat(uint16_t value) { return _mm512_set1_epi16((short)value); }
BP_INLINE vi vi16_add(vi a, vi b) { return _mm512_add_epi16(a, b); }
BP_INLINE vi vi16_sub(vi a, vi b) { return _mm512_sub_epi16(a, b); }
BP_INLINE vi vi16_add_saturated(vi a, vi b) { return _mm512_adds_epi16(a, b); }
BP_INLINE vi vi16_sub_or_zero(vi a, vi b) { return _mm512_subs_epu16(a, b); }
BP_INLINE vi vi16_min(vi a, vi b) { return _mm512_min_epu16(a, b); }
BP_INLINE vi vi16_max_signed(vi a, vi b) { return _mm512_max_epi16(a, b); }
BP_INLINE vi vi16_mul(vi a, vi b) { return _mm512_mullo_epi16(a, b); }
BP_INLINE vi vi16_mul_high(vi a, vi b) { return _mm512_mulhi_epu16(a, b); }
BP_INLINE vi vi16_square_high(vi a) { return _mm512_mulhi_epi16(a, a); }
BP_INLINE uint64_t vi16_sign_bits(vi a, vi b) {
    return _mm512_movepi16_mask(a) | (uint64_t)_mm512_movepi16_mask(b) << 32;
}
BP_INLINE vi vi16_narrow(vi a, vi b) { return _mm512_packus_epi16(a, b); }
BP_INLINE vi vi16_zip_low(vi a, vi b) { return _mm512_unpacklo_epi16(a, b); }
BP_INLINE vi vi16_zip_high(vi a, vi b) { return _mm512_unpackhi_epi16(a, b); }

BP_INLINE vi vi32_splat(uint32_t value) { return _mm512_set1_epi32((int)value); }
BP_INLINE vi vi32_add(vi a, vi b) { return _mm512_add_epi32(a, b); }
BP_INLINE vi vi32_sub(vi a, vi b) { return _mm512_sub_epi32(a, b); }
BP_INLINE vi vi32_min(vi a, vi b) { return _mm512_min_epu32(a, b); }
BP_INLINE vi vi32_max(vi a, vi b) { return _mm512_max_epu32(a, b); }
BP_INLINE vi vi32_max_or_min(uint32_t lanes, vi a, vi b) {
    return _mm512_mask_max_epu32(vi32_min(a, b), (uint16_t)lanes, a, b);
}
BP_INLINE uint32_t vi32_less_bits(vi a, vi b) { return _mm512_cmpgt_epi32_mask(b, a); }
BP_INLINE vi vi32_permute(vi a, vi order) { return _mm512_permutexvar_epi32(order, a); }
BP_INLINE uint32_t vi32_least(vi a) {
    const __m256i eight = _mm256_min_epu32(_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64(a, 1));
    __m128i four = _mm_min_epu32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    four = _mm_min_epu32(four, _mm_shuffle_epi32(four, _MM_SHUFFLE(1, 0, 3, 2)));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(four, _mm_shuffle_epi32(four, _MM_SHUFFLE(2, 3, 0, 1))));
}
BP_INLINE vi vi32_count_if_less(vi count, vi a, vi b) {
    return _mm512_mask_add_epi32(count, _mm512_cmpgt_epi32_mask(b, a), count, vi32_splat(1));
}
BP_INLINE vi vi32_shift_left(vi a, unsigned char bits) { return _mm512_slli_epi32(a, bits); }
BP_INLINE vi vi32_shift_right(vi a, unsigned char bits) { return _mm512_srli_epi32(a, bits); }
BP_INLINE vi vi32_float_bits(vi a) { return _mm512_castps_si512(_mm512_cvtepi32_ps(a)); }
BP_INLINE vi vi32_narrow_in_order(vi a, vi b) {
    return _mm512_permutexvar_epi64(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), _mm512_packs_epi32(a, b));
}
BP_INLINE vi vi32_zip_low(vi a, vi b) { return _mm512_unpacklo_epi32(a, b); }
BP_INLINE vi vi32_zip_high(vi a, vi b) { return _mm512_unpackhi_epi32(a, b); }
BP_INLINE uint32_t vi32_nonzero_bits(vi a) { return _mm512_test_epi32_mask(a, a); }
/* Compressing straight to memory is microcoded on some CPUs, and zeroing the rest waits for the register's old value.
 */
BP_INLINE size_t vi32_store_selected(void *to, vi a, uint32_t lanes) {
    vi_store(to, _mm512_mask_compress_epi32(a, (uint16_t)lanes, a));
    return (uint32_t)_mm_popcnt_u32(lanes);
}

BP_INLINE vi vi64_zip_low(vi a, vi b) { return _mm512_unpacklo_epi64(a, b); }
BP_INLINE vi vi64_zip_high(vi a, vi b) { return _mm512_unpackhi_epi64(a, b); }
BP_INLINE size_t vi64_store_if_negative(void *to, vi a, vi signs) {
    return vi32_store_selected(to, a, _mm512_movepi32_mask(signs)) / 2;
}
