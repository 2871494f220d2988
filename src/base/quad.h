/* Four floats in a register of the architecture's baseline. Every operation rounds alike on every platform.
 *
 * The upward operations give the least float that is not below the exact result. A rounded sum s falls short of a + b
 * just if s - a < b or s - b < a: the difference from the larger term is exact (Dekker), and rounding cannot make the
 * other true by mistake. Such an s then steps to the next float, by its bits. */
#ifndef BP_BASE_QUAD_H
#define BP_BASE_QUAD_H

#include "base/compiler.h"
#include "base/double_lanes.h"
#include "base/wide_box.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

typedef __m128 bp_quad;

BP_INLINE bp_quad bp_quad_load(const float *from) { return _mm_loadu_ps(from); }
BP_INLINE bp_quad bp_quad_splat(float value) { return _mm_set1_ps(value); }
BP_INLINE bp_quad bp_quad_add(bp_quad a, bp_quad b) { return _mm_add_ps(a, b); }
BP_INLINE bp_quad bp_quad_sub(bp_quad a, bp_quad b) { return _mm_sub_ps(a, b); }
BP_INLINE bp_quad bp_quad_mul(bp_quad a, bp_quad b) { return _mm_mul_ps(a, b); }
BP_INLINE bp_quad bp_quad_min(bp_quad a, bp_quad b) { return _mm_min_ps(a, b); }
BP_INLINE bp_quad bp_quad_max(bp_quad a, bp_quad b) { return _mm_max_ps(a, b); }
BP_INLINE bp_quad bp_quad_abs(bp_quad a) { return _mm_andnot_ps(_mm_set1_ps(-0.0F), a); }
BP_INLINE bool bp_quad_all_at_most(bp_quad a, bp_quad b) { return _mm_movemask_ps(_mm_cmpnle_ps(a, b)) == 0; }

BP_INLINE void bp_quad_store(float *to, bp_quad a) { _mm_storeu_ps(to, a); }
BP_INLINE bp_quad bp_quad_div(bp_quad a, bp_quad b) { return _mm_div_ps(a, b); }
BP_INLINE uint32_t bp_quad_sign_bits(bp_quad a) { return (uint32_t)_mm_movemask_ps(a); }

/* a < b ? yes : no */
BP_INLINE bp_quad bp_quad_if_less(bp_quad a, bp_quad b, bp_quad yes, bp_quad no) {
    const bp_quad is_less = _mm_cmplt_ps(a, b);
    return _mm_or_ps(_mm_and_ps(is_less, yes), _mm_andnot_ps(is_less, no));
}

/* The fourth lane repeats the third. */
BP_INLINE bp_quad bp_quad_of_point(const float *point) { return _mm_setr_ps(point[0], point[1], point[2], point[2]); }

BP_INLINE bp_quad bp_quad_of_lanes(bp_lanes a, bp_lanes b) { return _mm_movelh_ps(_mm_cvtpd_ps(a), _mm_cvtpd_ps(b)); }

BP_INLINE void bp_quad_store_box(bp_aabb *to, bp_quad min, bp_quad max) {
    *to = bp_wide_narrow((bp_wide_box){min, max});
}

BP_INLINE bp_quad bp_quad_step_up(bp_quad a, bp_quad where) {
    const __m128i bits = _mm_castps_si128(a);
    const __m128i step = _mm_or_si128(_mm_srai_epi32(bits, 31), _mm_set1_epi32(1));
    return _mm_castsi128_ps(_mm_add_epi32(bits, _mm_and_si128(step, _mm_castps_si128(where))));
}

BP_INLINE bp_quad bp_quad_add_upward(bp_quad a, bp_quad b) {
    const bp_quad sum = _mm_add_ps(a, b);
    return bp_quad_step_up(sum, _mm_or_ps(_mm_cmplt_ps(_mm_sub_ps(sum, a), b), _mm_cmplt_ps(_mm_sub_ps(sum, b), a)));
}

/* Two lanes of a - b as floats, and in *is_short a mask of 64 bits for each. */
BP_INLINE bp_quad bp_quad_narrow_difference(__m128d a, __m128d b, bp_quad *is_short) {
    const __m128d difference = _mm_sub_pd(a, b);
    const bp_quad narrow = _mm_cvtpd_ps(difference);
    const __m128d back = _mm_cvtps_pd(narrow);
    const __m128d lost = _mm_or_pd(_mm_cmplt_pd(b, _mm_sub_pd(a, back)), _mm_cmplt_pd(_mm_add_pd(back, b), a));
    *is_short = _mm_castpd_ps(_mm_or_pd(lost, _mm_cmplt_pd(back, difference)));
    return narrow;
}

/* Of two points in double precision. */
BP_INLINE bp_quad bp_quad_subtract_upward(const double *a, const double *b) {
    bp_quad short_xy;
    bp_quad short_z;
    const bp_quad xy = bp_quad_narrow_difference(_mm_loadu_pd(a), _mm_loadu_pd(b), &short_xy);
    const bp_quad z = bp_quad_narrow_difference(_mm_load_sd(a + 2), _mm_load_sd(b + 2), &short_z);
    return bp_quad_step_up(_mm_movelh_ps(xy, z), _mm_shuffle_ps(short_xy, short_z, _MM_SHUFFLE(2, 0, 2, 0)));
}

#else

typedef struct bp_quad {
    float lanes[4];
} bp_quad;

#define BP_QUAD_OF(expression)                                                                                         \
    bp_quad result;                                                                                                    \
    for (int i = 0; i < 4; i++) result.lanes[i] = (expression);                                                        \
    return result

BP_INLINE bp_quad bp_quad_load(const float *from) { BP_QUAD_OF(from[i]); }
BP_INLINE bp_quad bp_quad_splat(float value) { BP_QUAD_OF(value); }
BP_INLINE bp_quad bp_quad_add(bp_quad a, bp_quad b) { BP_QUAD_OF(a.lanes[i] + b.lanes[i]); }
BP_INLINE bp_quad bp_quad_sub(bp_quad a, bp_quad b) { BP_QUAD_OF(a.lanes[i] - b.lanes[i]); }
BP_INLINE bp_quad bp_quad_mul(bp_quad a, bp_quad b) { BP_QUAD_OF(a.lanes[i] * b.lanes[i]); }
BP_INLINE bp_quad bp_quad_min(bp_quad a, bp_quad b) { BP_QUAD_OF(bp_min_float(a.lanes[i], b.lanes[i])); }
BP_INLINE bp_quad bp_quad_max(bp_quad a, bp_quad b) { BP_QUAD_OF(bp_max_float(a.lanes[i], b.lanes[i])); }
BP_INLINE bp_quad bp_quad_abs(bp_quad a) { BP_QUAD_OF(fabsf(a.lanes[i])); }

BP_INLINE bool bp_quad_all_at_most(bp_quad a, bp_quad b) {
    bool all = true;
    for (int i = 0; i < 4; i++) all &= a.lanes[i] <= b.lanes[i];
    return all;
}

BP_INLINE void bp_quad_store(float *to, bp_quad a) { memcpy(to, &a, sizeof a); }
BP_INLINE bp_quad bp_quad_div(bp_quad a, bp_quad b) { BP_QUAD_OF(a.lanes[i] / b.lanes[i]); }

BP_INLINE uint32_t bp_quad_sign_bits(bp_quad a) {
    uint32_t words[4];
    memcpy(words, &a, sizeof words);
    return words[0] >> 31 | words[1] >> 31 << 1 | words[2] >> 31 << 2 | words[3] >> 31 << 3;
}

BP_INLINE bp_quad bp_quad_if_less(bp_quad a, bp_quad b, bp_quad yes, bp_quad no) {
    BP_QUAD_OF(a.lanes[i] < b.lanes[i] ? yes.lanes[i] : no.lanes[i]);
}

BP_INLINE bp_quad bp_quad_of_point(const float *point) { BP_QUAD_OF(point[i < BP_AXES ? i : BP_AXES - 1]); }

BP_INLINE bp_quad bp_quad_of_lanes(bp_lanes a, bp_lanes b) {
    return (bp_quad){{(float)a.first, (float)a.second, (float)b.first, (float)b.second}};
}

BP_INLINE void bp_quad_store_box(bp_aabb *to, bp_quad min, bp_quad max) {
    memcpy(to->min, min.lanes, sizeof to->min);
    memcpy(to->max, max.lanes, sizeof to->max);
}

BP_INLINE float bp_difference_upward(double a, double b) {
    float narrow = (float)(a - b);
    const double back = narrow;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    bits += (uint32_t)((b < a - back) | (back + b < a) | (back < a - b)) * (1 - 2 * (bits >> 31));
    memcpy(&narrow, &bits, sizeof bits);
    return narrow;
}

BP_INLINE bp_quad bp_quad_add_upward(bp_quad a, bp_quad b) {
    BP_QUAD_OF(bp_difference_upward(a.lanes[i], -b.lanes[i]));
}

BP_INLINE bp_quad bp_quad_subtract_upward(const double *a, const double *b) {
    BP_QUAD_OF(i < BP_AXES ? bp_difference_upward(a[i], b[i]) : 0);
}

#endif

/* The corners of the smallest box that holds centre - half to centre + half. */
BP_INLINE void bp_quad_spread(bp_quad centre, bp_quad half, bp_quad *min, bp_quad *max) {
    const bp_quad zero = bp_quad_splat(0);
    *min = bp_quad_sub(zero, bp_quad_add_upward(bp_quad_sub(zero, centre), half));
    *max = bp_quad_add_upward(centre, half);
}

#endif
