/* Four doubles and four 32-bit integers, whatever the kernel's width: a point and its radius, or one number of four
 * points. Part of kernel_template.h. The plain form is the definition. */

#if VECTOR_BYTES > 16

typedef __m256d vd4;
typedef __m128i vi4;

BP_INLINE vd4 vd4_load(const void *from) { return _mm256_loadu_pd(from); }
BP_INLINE void vd4_store(double *to, vd4 a) { _mm256_storeu_pd(to, a); }
BP_INLINE vd4 vd4_splat(double value) { return _mm256_set1_pd(value); }
BP_INLINE vd4 vd4_add(vd4 a, vd4 b) { return _mm256_add_pd(a, b); }
BP_INLINE vd4 vd4_mul(vd4 a, vd4 b) { return _mm256_mul_pd(a, b); }
BP_INLINE vd4 vd4_sqrt(vd4 a) { return _mm256_sqrt_pd(a); }
BP_INLINE vd4 vd4_sub_but_add_last(vd4 a, vd4 b) {
    return _mm256_sub_pd(a, _mm256_xor_pd(b, _mm256_setr_pd(0, 0, 0, -0.0)));
}
BP_INLINE uint32_t vd4_less_bits(vd4 a, vd4 b) { return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ)); }

BP_INLINE void vd4_transpose(const vd4 rows[4], vd4 columns[4]) {
    enum { LOW_HALVES = 0x20, HIGH_HALVES = 0x31 };
    const vd4 even[2] = {_mm256_unpacklo_pd(rows[0], rows[1]), _mm256_unpacklo_pd(rows[2], rows[3])};
    const vd4 odd[2] = {_mm256_unpackhi_pd(rows[0], rows[1]), _mm256_unpackhi_pd(rows[2], rows[3])};
    columns[0] = _mm256_permute2f128_pd(even[0], even[1], LOW_HALVES);
    columns[1] = _mm256_permute2f128_pd(odd[0], odd[1], LOW_HALVES);
    columns[2] = _mm256_permute2f128_pd(even[0], even[1], HIGH_HALVES);
    columns[3] = _mm256_permute2f128_pd(odd[0], odd[1], HIGH_HALVES);
}

BP_INLINE void vd4_store_first(double *to, vd4 a, size_t count) {
    _mm_storeu_pd(to, _mm256_castpd256_pd128(a));
    if (count == 3) _mm_store_sd(to + 2, _mm256_extractf128_pd(a, 1));
}

BP_INLINE vi4 vi4_load(const void *from) { return _mm_loadu_si128(from); }
BP_INLINE void vi4_store(void *to, vi4 a) { _mm_storeu_si128(to, a); }
BP_INLINE void vi4_store_first(int32_t *to, vi4 a, size_t count) {
    _mm_storel_epi64((void *)to, a);
    if (count == 3) to[2] = _mm_extract_epi32(a, 2);
}
BP_INLINE void vi4_store_pairs(bp_pair *to, uint32_t a, vi4 b) {
    vi4_store(to, _mm_unpacklo_epi32(_mm_set1_epi32((int)a), b));
    vi4_store(to + 2, _mm_unpackhi_epi32(_mm_set1_epi32((int)a), b));
}
BP_INLINE vi4 vi4_add(vi4 a, vi4 b) { return _mm_add_epi32(a, b); }
BP_INLINE vi4 vi4_last_lanes(vi4 a, vi4 b, vi4 c, vi4 d) {
    return _mm_unpackhi_epi64(_mm_unpackhi_epi32(a, b), _mm_unpackhi_epi32(c, d));
}
BP_INLINE vi4 vi4_sub(vi4 a, vi4 b) { return _mm_sub_epi32(a, b); }
BP_INLINE vi4 vi4_or(vi4 a, vi4 b) { return _mm_or_si128(a, b); }
BP_INLINE bool vi4_three_are_zero(vi4 a) { return _mm_testz_si128(a, _mm_setr_epi32(-1, -1, -1, 0)); }

BP_INLINE void vi4_three_columns(const vi4 rows[4], vd4 columns[3]) {
    const vi4 front[2] = {_mm_unpacklo_epi32(rows[0], rows[1]), _mm_unpacklo_epi32(rows[2], rows[3])};
    const vi4 back[2] = {_mm_unpackhi_epi32(rows[0], rows[1]), _mm_unpackhi_epi32(rows[2], rows[3])};
    columns[0] = _mm256_cvtepi32_pd(_mm_unpacklo_epi64(front[0], front[1]));
    columns[1] = _mm256_cvtepi32_pd(_mm_unpackhi_epi64(front[0], front[1]));
    columns[2] = _mm256_cvtepi32_pd(_mm_unpacklo_epi64(back[0], back[1]));
}

BP_INLINE vi4 vd4_low_words(vd4 a, uint32_t last) {
    const __m256 words = _mm256_castpd_ps(a);
    const __m128 low =
        _mm_shuffle_ps(_mm256_castps256_ps128(words), _mm256_extractf128_ps(words, 1), _MM_SHUFFLE(2, 0, 2, 0));
    return _mm_insert_epi32(_mm_castps_si128(low), (int)last, 3);
}

BP_INLINE vd4 vd4_sub(vd4 a, vd4 b) { return _mm256_sub_pd(a, b); }
BP_INLINE vd4 vd4_floor(vd4 a) { return _mm256_floor_pd(a); }
BP_INLINE vi4 vd4_truncate(vd4 a) { return _mm256_cvttpd_epi32(a); }

BP_INLINE size_t lowest_bit_or_any(uint64_t bits) { return (size_t)_tzcnt_u64(bits); }

#else

typedef struct vd4 {
    double f64[4];
} vd4;

typedef struct vi4 {
    uint32_t u32[4];
} vi4;

#define EACH_OF_FOUR(type, view, expression)                                                                           \
    type result;                                                                                                       \
    for (size_t i = 0; i < 4; i++) result.view[i] = (expression);                                                      \
    return result

BP_INLINE vd4 vd4_load(const void *from) { EACH_OF_FOUR(vd4, f64, ((const double *)from)[i]); }
BP_INLINE void vd4_store(double *to, vd4 a) { memcpy(to, &a, sizeof a); }
BP_INLINE vd4 vd4_splat(double value) { EACH_OF_FOUR(vd4, f64, value); }
BP_INLINE vd4 vd4_add(vd4 a, vd4 b) { EACH_OF_FOUR(vd4, f64, a.f64[i] + b.f64[i]); }
BP_INLINE vd4 vd4_mul(vd4 a, vd4 b) { EACH_OF_FOUR(vd4, f64, a.f64[i] * b.f64[i]); }
BP_INLINE vd4 vd4_sqrt(vd4 a) { EACH_OF_FOUR(vd4, f64, sqrt(a.f64[i])); }
BP_INLINE vd4 vd4_sub_but_add_last(vd4 a, vd4 b) {
    EACH_OF_FOUR(vd4, f64, i < 3 ? a.f64[i] - b.f64[i] : a.f64[i] + b.f64[i]);
}

BP_INLINE uint32_t vd4_less_bits(vd4 a, vd4 b) {
    uint32_t bits = 0;
    for (size_t i = 0; i < 4; i++) bits |= (uint32_t)(a.f64[i] < b.f64[i]) << i;
    return bits;
}

BP_INLINE void vd4_transpose(const vd4 rows[4], vd4 columns[4]) {
    for (size_t k = 0; k < 4; k++) columns[k] = (vd4){{rows[0].f64[k], rows[1].f64[k], rows[2].f64[k], rows[3].f64[k]}};
}

/* Stores 2 or 3 lanes. */
BP_INLINE void vd4_store_first(double *to, vd4 a, size_t count) {
    memcpy(to, &a, 2 * sizeof *to);
    if (count == 3) to[2] = a.f64[2];
}

BP_INLINE vi4 vi4_load(const void *from) { EACH_OF_FOUR(vi4, u32, ((const uint32_t *)from)[i]); }
BP_INLINE void vi4_store(void *to, vi4 a) { memcpy(to, &a, sizeof a); }
BP_INLINE void vi4_store_first(int32_t *to, vi4 a, size_t count) {
    memcpy(to, &a, 2 * sizeof *to);
    if (count == 3) to[2] = (int32_t)a.u32[2];
}
BP_INLINE void vi4_store_pairs(bp_pair *to, uint32_t a, vi4 b) {
    for (size_t i = 0; i < 4; i++) to[i] = (bp_pair){a, b.u32[i]};
}
BP_INLINE vi4 vi4_add(vi4 a, vi4 b) { EACH_OF_FOUR(vi4, u32, a.u32[i] + b.u32[i]); }
BP_INLINE vi4 vi4_last_lanes(vi4 a, vi4 b, vi4 c, vi4 d) { return (vi4){{a.u32[3], b.u32[3], c.u32[3], d.u32[3]}}; }
BP_INLINE vi4 vi4_sub(vi4 a, vi4 b) { EACH_OF_FOUR(vi4, u32, a.u32[i] - b.u32[i]); }
BP_INLINE vi4 vi4_or(vi4 a, vi4 b) { EACH_OF_FOUR(vi4, u32, a.u32[i] | b.u32[i]); }
BP_INLINE bool vi4_three_are_zero(vi4 a) { return (a.u32[0] | a.u32[1] | a.u32[2]) == 0; }

/* Transposes, and converts from signed integers. */
BP_INLINE void vi4_three_columns(const vi4 rows[4], vd4 columns[3]) {
    for (size_t k = 0; k < 3; k++)
        for (size_t i = 0; i < 4; i++) columns[k].f64[i] = (int32_t)rows[i].u32[k];
}

/* The low 32 bits of each of the first three doubles, and then `last`. */
BP_INLINE vi4 vd4_low_words(vd4 a, uint32_t last) {
    uint64_t bits[4];
    memcpy(bits, &a, sizeof bits);
    EACH_OF_FOUR(vi4, u32, i < 3 ? (uint32_t)bits[i] : last);
}

BP_INLINE vd4 vd4_sub(vd4 a, vd4 b) { EACH_OF_FOUR(vd4, f64, a.f64[i] - b.f64[i]); }
/* These two take only values that fit 32 signed bits. Without SSE4, floor() would be a call. */
BP_INLINE vd4 vd4_floor(vd4 a) { EACH_OF_FOUR(vd4, f64, (int32_t)a.f64[i] - ((int32_t)a.f64[i] > a.f64[i])); }
BP_INLINE vi4 vd4_truncate(vd4 a) { EACH_OF_FOUR(vi4, u32, (uint32_t)(int32_t)a.f64[i]); }

/* For 0, any number up to 64. */
BP_INLINE size_t lowest_bit_or_any(uint64_t bits) { return bp_lowest_bit(bits | (uint64_t)1 << 63); }

#undef EACH_OF_FOUR

#endif
