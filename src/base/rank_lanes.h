/* Counting, for eight integers at once, how many others are less. Needs only the architecture's baseline. */
#ifndef BP_BASE_RANK_LANES_H
#define BP_BASE_RANK_LANES_H

#include "base/compiler.h"

enum { BP_RANK_LANES = 8 };

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

/* Compilers vectorise the plain form along the others, which takes twice as long. */
BP_INLINE void bp_rank_lanes(const int32_t *lanes, const int32_t *others, size_t count, uint32_t *ranks) {
    const __m128i front = _mm_loadu_si128((const void *)lanes);
    const __m128i back = _mm_loadu_si128((const void *)(lanes + 4));
    __m128i front_ranks = _mm_setzero_si128();
    __m128i back_ranks = front_ranks;
    for (size_t i = 0; i < count; i++) {
        const __m128i other = _mm_set1_epi32(others[i]);
        front_ranks = _mm_sub_epi32(front_ranks, _mm_cmpgt_epi32(front, other));
        back_ranks = _mm_sub_epi32(back_ranks, _mm_cmpgt_epi32(back, other));
    }
    _mm_storeu_si128((void *)ranks, front_ranks);
    _mm_storeu_si128((void *)(ranks + 4), back_ranks);
}

#else

BP_INLINE void bp_rank_lanes(const int32_t *lanes, const int32_t *others, size_t count, uint32_t *ranks) {
    for (size_t lane = 0; lane < BP_RANK_LANES; lane++) ranks[lane] = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t lane = 0; lane < BP_RANK_LANES; lane++) ranks[lane] += others[i] < lanes[lane];
}

#endif

#endif
