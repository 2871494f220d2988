/* Two doubles in a vector register. Needs only the architecture's baseline. */
#ifndef BP_BASE_DOUBLE_LANES_H
#define BP_BASE_DOUBLE_LANES_H

#include "base/compiler.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

typedef __m128d bp_lanes;

BP_INLINE bp_lanes bp_lanes_of(double first, double second) { return _mm_setr_pd(first, second); }
BP_INLINE bp_lanes bp_lanes_load(const double *from) { return _mm_loadu_pd(from); }
BP_INLINE bp_lanes bp_lanes_add(bp_lanes a, bp_lanes b) { return _mm_add_pd(a, b); }
BP_INLINE bp_lanes bp_lanes_sub(bp_lanes a, bp_lanes b) { return _mm_sub_pd(a, b); }
BP_INLINE bp_lanes bp_lanes_mul(bp_lanes a, bp_lanes b) { return _mm_mul_pd(a, b); }

/* A bit for each lane in which a > b, or either is NaN. */
BP_INLINE uint32_t bp_lanes_disordered(bp_lanes a, bp_lanes b) {
    return (uint32_t)_mm_movemask_pd(_mm_cmpnle_pd(a, b));
}

BP_INLINE void bp_lanes_store_floats(float *to, bp_lanes a) {
    _mm_storel_epi64((void *)to, _mm_castps_si128(_mm_cvtpd_ps(a)));
}

#else

typedef struct bp_lanes {
    double first, second;
} bp_lanes;

BP_INLINE bp_lanes bp_lanes_of(double first, double second) { return (bp_lanes){first, second}; }
BP_INLINE bp_lanes bp_lanes_load(const double *from) { return (bp_lanes){from[0], from[1]}; }
BP_INLINE bp_lanes bp_lanes_add(bp_lanes a, bp_lanes b) { return (bp_lanes){a.first + b.first, a.second + b.second}; }
BP_INLINE bp_lanes bp_lanes_sub(bp_lanes a, bp_lanes b) { return (bp_lanes){a.first - b.first, a.second - b.second}; }
BP_INLINE bp_lanes bp_lanes_mul(bp_lanes a, bp_lanes b) { return (bp_lanes){a.first * b.first, a.second * b.second}; }
BP_INLINE uint32_t bp_lanes_disordered(bp_lanes a, bp_lanes b) {
    return (uint32_t) !(a.first <= b.first) | (uint32_t) !(a.second <= b.second) << 1;
}
BP_INLINE void bp_lanes_store_floats(float *to, bp_lanes a) {
    to[0] = (float)a.first;
    to[1] = (float)a.second;
}

#endif

#endif
