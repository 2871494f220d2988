/* The vector operations in AVX2; plain.h says what each does. Part of kernels/avx2.c. */
#include <immintrin.h>

#define VECTOR_BYTES 32

/* For each mask of eight lanes, the numbers of its set lanes, one to a byte. Each step doubles the table: the lists
 * without a lane, then the same lists with that lane put in front. */
#define LISTS_0(list) (list), (list) << 8
#define LISTS_1(list) LISTS_0(list), LISTS_0((list) << 8 | 1)
#define LISTS_2(list) LISTS_1(list), LISTS_1((list) << 8 | 2)
#define LISTS_3(list) LISTS_2(list), LISTS_2((list) << 8 | 3)
#define LISTS_4(list) LISTS_3(list), LISTS_3((list) << 8 | 4)
#define LISTS_5(list) LISTS_4(list), LISTS_4((list) << 8 | 5)
#define LISTS_6(list) LISTS_5(list), LISTS_5((list) << 8 | 6)
#define LISTS_7(list) LISTS_6(list), LISTS_6((list) << 8 | 7)
static const uint64_t lane_lists[256] = {LISTS_7((uint64_t)0)};

typedef __m256 vf;
typedef __m256d vd;
typedef __m256 vmask;
typedef __m256i vi;

BP_INLINE vf vf_load(const float *from) { return _mm256_loadu_ps(from); }
BP_INLINE void vf_store(float *to, vf a) { _mm256_storeu_ps(to, a); }
BP_INLINE vf vf_splat(float value) { return _mm256_set1_ps(value); }
BP_INLINE vf vf_add(vf a, vf b) { return _mm256_add_ps(a, b); }
BP_INLINE vf vf_sub(vf a, vf b) { return _mm256_sub_ps(a, b); }
BP_INLINE vf vf_mul(vf a, vf b) { return _mm256_mul_ps(a, b); }
BP_INLINE vf vf_min(vf a, vf b) { return _mm256_min_ps(a, b); }
BP_INLINE vf vf_max(vf a, vf b) { return _mm256_max_ps(a, b); }
BP_INLINE vi vf_truncate(vf a) { return _mm256_cvttps_epi32(a); }
BP_INLINE vi vf_bits(vf a) { return _mm256_castps_si256(a); }
BP_INLINE vmask vf_at_most(vf a, vf b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
BP_INLINE vf vf_select(vmask mask, vf a, vf b) { return _mm256_blendv_ps(b, a, mask); }
BP_INLINE vmask vmask_and(vmask a, vmask b) { return _mm256_and_ps(a, b); }
BP_INLINE uint32_t vmask_bits(vmask a) { return (uint32_t)_mm256_movemask_ps(a); }
BP_INLINE uint32_t vmask_sixteen_bits(const vmask *a) { return vmask_bits(a[0]) | vmask_bits(a[1]) << 8; }

BP_INLINE vd vd_load(const double *from) { return _mm256_loadu_pd(from); }
BP_INLINE vd vd_splat(double value) { return _mm256_set1_pd(value); }
BP_INLINE vd vd_add(vd a, vd b) { return _mm256_add_pd(a, b); }
BP_INLINE vd vd_sub(vd a, vd b) { return _mm256_sub_pd(a, b); }
BP_INLINE vd vd_mul(vd a, vd b) { return _mm256_mul_pd(a, b); }
BP_INLINE vd vd_min(vd a, vd b) { return _mm256_min_pd(a, b); }
BP_INLINE vd vd_max(vd a, vd b) { return _mm256_max_pd(a, b); }
BP_INLINE vf vd_high_words(vd a, vd b) {
    return _mm256_shuffle_ps(_mm256_castpd_ps(a), _mm256_castpd_ps(b), _MM_SHUFFLE(3, 1, 3, 1));
}

BP_INLINE vi vi_load(const void *from) { return _mm256_loadu_si256(from); }
BP_INLINE void vi_store(void *to, vi a) { _mm256_storeu_si256(to, a); }
BP_INLINE vi vi_and(vi a, vi b) { return _mm256_and_si256(a, b); }
BP_INLINE vi vi_or(vi a, vi b) { return _mm256_or_si256(a, b); }
BP_INLINE vi vi_xor(vi a, vi b) { return _mm256_xor_si256(a, b); }

BP_INLINE vi load_two_rows(const void *base, size_t first, size_t second) {
    const __m128i low = _mm_loadu_si128((const void *)((const char *)base + first));
    const __m128i high = _mm_loadu_si128((const void *)((const char *)base + second));
    return _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
}
BP_INLINE vi vi_load_rows(const void *from, size_t stride) { return load_two_rows(from, 0, stride); }
BP_INLINE vi vi_gather_rows(const void *base, const uint32_t *offsets) {
    return load_two_rows(base, offsets[0], offsets[4]);
}
BP_INLINE vi vi_swap_edges(vi a) {
    const __m128i order = _mm_setr_epi8(6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, -1, -1, -1, -1);
    return _mm256_shuffle_epi8(a, _mm256_broadcastsi128_si256(order));
}

BP_INLINE vi vi8_splat(uint8_t value) { return _mm256_set1_epi8((char)value); }
BP_INLINE vi vi8_sub(vi a, vi b) { return _mm256_sub_epi8(a, b); }
BP_INLINE vi vi8_sub_or_zero(vi a, vi b) { return _mm256_subs_epu8(a, b); }
BP_INLINE uint64_t vi8_zero_bits(vi a) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, _mm256_setzero_si256()));
}

BP_INLINE vi vi16_splat(uint16_t value) { return _mm256_set1_epi16((short)value); }
BP_INLINE vi vi16_add(vi a, vi b) { return _mm256_add_epi16(a, b); }
BP_INLINE vi vi16_sub(vi a, vi b) { return _mm256_sub_epi16(a, b); }
BP_INLINE vi vi16_add_saturated(vi a, vi b) { return _mm256_adds_epi16(a, b); }
BP_INLINE vi vi16_sub_or_zero(vi a, vi b) { return _mm256_subs_epu16(a, b); }
BP_INLINE vi vi16_min(vi a, vi b) { return _mm256_min_epu16(a, b); }
BP_INLINE vi vi16_max_signed(vi a, vi b) { return _mm256_max_epi16(a, b); }
BP_INLINE vi vi16_mul(vi a, vi b) { return _mm256_mullo_epi16(a, b); }
BP_INLINE vi vi16_mul_high(vi a, vi b) { return _mm256_mulhi_epu16(a, b); }
BP_INLINE vi vi16_square_high(vi a) { return _mm256_mulhi_epi16(a, a); }
BP_INLINE uint64_t vi16_sign_bits(vi a, vi b) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(_mm256_packs_epi16(a, b), _MM_SHUFFLE(3, 1, 2, 0)));
}
BP_INLINE vi vi16_narrow(vi a, vi b) { return _mm256_packus_epi16(a, b); }
BP_INLINE vi vi16_zip_low(vi a, vi b) { return _mm256_unpacklo_epi16(a, b); }
BP_INLINE vi vi16_zip_high(vi a, vi b) { return _mm256_unpackhi_epi16(a, b); }

BP_INLINE vi vi32_splat(uint32_t value) { return _mm256_set1_epi32((int)value); }
BP_INLINE vi vi32_add(vi a, vi b) { return _mm256_add_epi32(a, b); }
BP_INLINE vi vi32_sub(vi a, vi b) { return _mm256_sub_epi32(a, b); }
BP_INLINE vi vi32_min(vi a, vi b) { return _mm256_min_epu32(a, b); }
BP_INLINE vi vi32_max(vi a, vi b) { return _mm256_max_epu32(a, b); }
BP_INLINE vi vi32_max_or_min(uint32_t lanes, vi a, vi b) {
    const vi bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    return _mm256_blendv_epi8(vi32_min(a, b), vi32_max(a, b),
                              _mm256_cmpeq_epi32(vi_and(vi32_splat(lanes), bits), bits));
}
BP_INLINE uint32_t vi32_less_bits(vi a, vi b) { return vmask_bits(_mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a))); }
BP_INLINE vi vi32_permute(vi a, vi order) { return _mm256_permutevar8x32_epi32(a, order); }
BP_INLINE uint32_t vi32_least(vi a) {
    __m128i four = _mm_min_epu32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    four = _mm_min_epu32(four, _mm_shuffle_epi32(four, _MM_SHUFFLE(1, 0, 3, 2)));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(four, _mm_shuffle_epi32(four, _MM_SHUFFLE(2, 3, 0, 1))));
}
BP_INLINE vi vi32_count_if_less(vi count, vi a, vi b) { return vi32_sub(count, _mm256_cmpgt_epi32(b, a)); }
BP_INLINE vi vi32_shift_left(vi a, int bits) { return _mm256_slli_epi32(a, bits); }
BP_INLINE vi vi32_shift_right(vi a, int bits) { return _mm256_srli_epi32(a, bits); }
BP_INLINE vi vi32_float_bits(vi a) { return _mm256_castps_si256(_mm256_cvtepi32_ps(a)); }
BP_INLINE vi vi32_narrow_in_order(vi a, vi b) {
    return _mm256_permute4x64_epi64(_mm256_packs_epi32(a, b), _MM_SHUFFLE(3, 1, 2, 0));
}
BP_INLINE vi vi32_zip_low(vi a, vi b) { return _mm256_unpacklo_epi32(a, b); }
BP_INLINE vi vi32_zip_high(vi a, vi b) { return _mm256_unpackhi_epi32(a, b); }
BP_INLINE uint32_t vi32_nonzero_bits(vi a) {
    return vmask_bits(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, _mm256_setzero_si256()))) ^ 0xFFU;
}
BP_INLINE size_t vi32_store_selected(void *to, vi a, uint32_t lanes) {
    const vi order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&lane_lists[lanes]));
    vi_store(to, _mm256_permutevar8x32_epi32(a, order));
    return (uint32_t)_mm_popcnt_u32(lanes);
}

BP_INLINE vi vi64_zip_low(vi a, vi b) { return _mm256_unpacklo_epi64(a, b); }
BP_INLINE vi vi64_zip_high(vi a, vi b) { return _mm256_unpackhi_epi64(a, b); }
BP_INLINE size_t vi64_store_if_negative(void *to, vi a, vi signs) {
    return vi32_store_selected(to, a, vmask_bits(_mm256_castsi256_ps(signs))) / 2;
}
