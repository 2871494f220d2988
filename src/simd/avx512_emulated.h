/* AVX-512 on AVX2, so that machines without it can test that kernel. SIMDe supplies all but three intrinsics. */
#ifndef BP_SIMD_AVX512_EMULATED_H
#define BP_SIMD_AVX512_EMULATED_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef union halves {
    __m512 floats;
    __m512i integers;
    __m256 half_floats[2];
    __m256i half_integers[2];
} halves;

static inline __m512i truncate_by_halves(__m512 a) {
    halves value = {.floats = a};
    for (int i = 0; i < 2; i++) value.half_integers[i] = _mm256_cvttps_epi32(value.half_floats[i]);
    return value.integers;
}

static inline __m512 convert_by_halves(__m512i a) {
    halves value = {.integers = a};
    for (int i = 0; i < 2; i++) value.half_floats[i] = _mm256_cvtepi32_ps(value.half_integers[i]);
    return value.floats;
}

static inline __m512i multiply_high_by_halves(__m512i a, __m512i b) {
    halves value = {.integers = a};
    const halves other = {.integers = b};
    for (int i = 0; i < 2; i++)
        value.half_integers[i] = _mm256_mulhi_epu16(value.half_integers[i], other.half_integers[i]);
    return value.integers;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#undef _mm512_cvttps_epi32
#undef _mm512_cvtepi32_ps
#undef _mm512_mulhi_epu16
#define _mm512_cvttps_epi32 truncate_by_halves
#define _mm512_cvtepi32_ps convert_by_halves
#define _mm512_mulhi_epu16 multiply_high_by_halves
/* NOLINTEND(bugprone-reserved-identifier) */

#endif
