/* The vector operations in SSE2; plain.h says what each does. Part of kernels/sse2.c. */
#include <emmintrin.h>

typedef __m128 vf;
typedef __m128d vd;
typedef __m128 vmask;
typedef __m128i vi;

BP_INLINE vf vf_load(const float *from) { return _mm_loadu_ps(from); }
BP_INLINE void vf_store(float *to, vf a) { _mm_storeu_ps(to, a); }
BP_INLINE vf vf_splat(float value) { return _mm_set1_ps(value); }
BP_INLINE vf vf_add(vf a, vf b) { return _mm_add_ps(a, b); }
BP_INLINE vf vf_sub(vf a, vf b) { return _mm_sub_ps(a, b); }
BP_INLINE vf vf_mul(vf a, vf b) { return _mm_mul_ps(a, b); }
BP_INLINE vf vf_min(vf a, vf b) { return _mm_min_ps(a, b); }
BP_INLINE vf vf_max(vf a, vf b) { return _mm_max_ps(a, b); }
BP_INLINE vi vf_truncate(vf a) { return _mm_cvttps_epi32(a); }
BP_INLINE vi vf_bits(vf a) { return _mm_castps_si128(a); }
BP_INLINE vmask vf_at_most(vf a, vf b) { return _mm_cmple_ps(a, b); }
BP_INLINE vf vf_select(vmask mask, vf a, vf b) { return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b)); }
BP_INLINE vmask vmask_and(vmask a, vmask b) { return _mm_and_ps(a, b); }
BP_INLINE uint32_t vmask_bits(vmask a) { return (uint32_t)_mm_movemask_ps(a); }
BP_INLINE uint32_t vmask_sixteen_bits(const vmask *a) {
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm_packs_epi32(vf_bits(a[0]), vf_bits(a[1])), _mm_packs_epi32(vf_bits(a[2]), vf_bits(a[3]))));
}

BP_INLINE vd vd_load(const double *from) { return _mm_loadu_pd(from); }
BP_INLINE vd vd_splat(double value) { return _mm_set1_pd(value); }
BP_INLINE vd vd_add(vd a, vd b) { return _mm_add_pd(a, b); }
BP_INLINE vd vd_sub(vd a, vd b) { return _mm_sub_pd(a, b); }
BP_INLINE vd vd_mul(vd a, vd b) { return _mm_mul_pd(a, b); }
BP_INLINE vd vd_min(vd a, vd b) { return _mm_min_pd(a, b); }
BP_INLINE vd vd_max(vd a, vd b) { return _mm_max_pd(a, b); }
BP_INLINE vf vd_high_words(vd a, vd b) {
    return _mm_shuffle_ps(_mm_castpd_ps(a), _mm_castpd_ps(b), _MM_SHUFFLE(3, 1, 3, 1));
}

BP_INLINE vi vi_load(const void *from) { return _mm_loadu_si128(from); }
BP_INLINE void vi_store(void *to, vi a) { _mm_storeu_si128(to, a); }
BP_INLINE vi vi_and(vi a, vi b) { return _mm_and_si128(a, b); }
BP_INLINE vi vi_or(vi a, vi b) { return _mm_or_si128(a, b); }
BP_INLINE vi vi_xor(vi a, vi b) { return _mm_xor_si128(a, b); }
BP_INLINE vi vi_swap_edges(vi a) {
    const vi highs = _mm_and_si128(_mm_srli_si128(a, 6), _mm_setr_epi16(-1, -1, -1, 0, 0, 0, 0, 0));
    return _mm_or_si128(highs, _mm_srli_si128(_mm_slli_si128(a, 10), 4));
}

BP_INLINE vi vi8_splat(uint8_t value) { return _mm_set1_epi8((char)value); }
BP_INLINE vi vi8_sub(vi a, vi b) { return _mm_sub_epi8(a, b); }
BP_INLINE vi vi8_sub_or_zero(vi a, vi b) { return _mm_subs_epu8(a, b); }
BP_INLINE uint64_t vi8_zero_bits(vi a) { return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())); }

BP_INLINE vi vi16_splat(uint16_t value) { return _mm_set1_epi16((short)value); }
BP_INLINE vi vi16_add(vi a, vi b) { return _mm_add_epi16(a, b); }
BP_INLINE vi vi16_sub(vi a, vi b) { return _mm_sub_epi16(a, b); }
BP_INLINE vi vi16_add_saturated(vi a, vi b) { return _mm_adds_epi16(a, b); }
BP_INLINE vi vi16_sub_or_zero(vi a, vi b) { return _mm_subs_epu16(a, b); }
BP_INLINE vi vi16_min(vi a, vi b) { return _mm_sub_epi16(a, _mm_subs_epu16(a, b)); }
BP_INLINE vi vi16_max_signed(vi a, vi b) { return _mm_max_epi16(a, b); }
BP_INLINE vi vi16_mul(vi a, vi b) { return _mm_mullo_epi16(a, b); }
BP_INLINE vi vi16_mul_high(vi a, vi b) { return _mm_mulhi_epu16(a, b); }
BP_INLINE vi vi16_square_high(vi a) { return _mm_mulhi_epi16(a, a); }
BP_INLINE uint64_t vi16_sign_bits(vi a, vi b) { return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(a, b)); }
BP_INLINE vi vi16_narrow(vi a, vi b) { return _mm_packus_epi16(a, b); }
BP_INLINE vi vi16_zip_low(vi a, vi b) { return _mm_unpacklo_epi16(a, b); }
BP_INLINE vi vi16_zip_high(vi a, vi b) { return _mm_unpackhi_epi16(a, b); }

BP_INLINE vi vi32_splat(uint32_t value) { return _mm_set1_epi32((int)value); }
BP_INLINE vi vi32_add(vi a, vi b) { return _mm_add_epi32(a, b); }
BP_INLINE vi vi32_sub(vi a, vi b) { return _mm_sub_epi32(a, b); }
BP_INLINE vi vi32_min(vi a, vi b) {
    const vi bias = vi32_splat(0x80000000U);
    return vi_xor(a, vi_and(vi_xor(a, b), _mm_cmpgt_epi32(vi_xor(a, bias), vi_xor(b, bias))));
}
BP_INLINE uint32_t vi32_least(vi a) {
    const vi two = vi32_min(a, _mm_shuffle_epi32(a, _MM_SHUFFLE(1, 0, 3, 2)));
    return (uint32_t)_mm_cvtsi128_si32(vi32_min(two, _mm_shuffle_epi32(two, _MM_SHUFFLE(2, 3, 0, 1))));
}
BP_INLINE vi vi32_count_if_less(vi count, vi a, vi b) { return vi32_sub(count, _mm_cmpgt_epi32(b, a)); }
BP_INLINE vi vi32_shift_left(vi a, int bits) { return _mm_slli_epi32(a, bits); }
BP_INLINE vi vi32_shift_right(vi a, int bits) { return _mm_srli_epi32(a, bits); }
BP_INLINE vi vi32_float_bits(vi a) { return _mm_castps_si128(_mm_cvtepi32_ps(a)); }
BP_INLINE vi vi32_narrow_in_order(vi a, vi b) { return _mm_packs_epi32(a, b); }
BP_INLINE vi vi32_zip_low(vi a, vi b) { return _mm_unpacklo_epi32(a, b); }
BP_INLINE vi vi32_zip_high(vi a, vi b) { return _mm_unpackhi_epi32(a, b); }
BP_INLINE uint32_t vi32_sign_bits(vi a) { return vmask_bits(_mm_castsi128_ps(a)); }
BP_INLINE uint32_t vi32_nonzero_bits(vi a) { return vi32_sign_bits(_mm_cmpeq_epi32(a, _mm_setzero_si128())) ^ 0xFU; }

BP_INLINE vi vi64_zip_low(vi a, vi b) { return _mm_unpacklo_epi64(a, b); }
BP_INLINE vi vi64_zip_high(vi a, vi b) { return _mm_unpackhi_epi64(a, b); }

#include "simd/one_row.h"
