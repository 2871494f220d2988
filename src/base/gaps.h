/* How far boxes have moved, and how far apart they are, in vectors of the architecture's baseline. The first three
 * lanes of a quad are the axes, and the fourth is anything.
 *
 * Each edge gets the margin first, as it does when boxes pair. A difference of doubles is multiplied by `scale` before
 * it becomes a float; one of floats is not. Either way it keeps its sign, and is 0 only if the edges are equal. */
#ifndef BP_BASE_GAPS_H
#define BP_BASE_GAPS_H

#include "base/double_box.h"

typedef struct bp_edge_quads {
    bp_quad low, high;
} bp_edge_quads;

/* How edges are read. A loop passes the flags as constants. */
typedef struct bp_edge_format {
    double margin, scale;
    bool has_margin, doubles;
} bp_edge_format;

/* What a difference of doubles is at least, once it is scaled. */
#define BP_LEAST_DIFFERENCE 1e-30

/* The greatest slack that a grade holds. */
enum { BP_MOST_SLACK = 127 };

#if defined(__SSE2__) || defined(_M_X64)

BP_INLINE bp_edge_quads bp_float_corners(const bp_aabb *box, bp_edge_format format) {
    const float margin = (float)format.margin;
    const float *edges = (const float *)(const void *)box;
    const __m128i back = _mm_loadu_si128((const void *)(edges + 2));
    const bp_edge_quads corners = {_mm_loadu_ps(edges),
                                   _mm_castsi128_ps(_mm_shuffle_epi32(back, _MM_SHUFFLE(1, 3, 2, 1)))};
    if (!format.has_margin) return corners;
    return (bp_edge_quads){_mm_sub_ps(corners.low, _mm_set1_ps(margin)), _mm_add_ps(corners.high, _mm_set1_ps(margin))};
}

/* Of x and y, and of z at both ends. */
typedef struct bp_double_corners {
    __m128d low, high, z;
} bp_double_corners;

BP_INLINE bp_double_corners bp_load_double_corners(const bp_double_box *box, bp_edge_format format) {
    const double margin = format.margin;
    const bp_double_corners corners = {_mm_loadu_pd(box->min), _mm_loadu_pd(box->max),
                                       _mm_setr_pd(box->min[2], box->max[2])};
    if (!format.has_margin) return corners;
    return (bp_double_corners){_mm_sub_pd(corners.low, _mm_set1_pd(margin)),
                               _mm_add_pd(corners.high, _mm_set1_pd(margin)),
                               _mm_add_pd(corners.z, _mm_setr_pd(-margin, margin))};
}

BP_INLINE bp_quad bp_narrow_differences(__m128d differences, double scale) {
    const __m128d least = _mm_or_pd(_mm_and_pd(differences, _mm_set1_pd(-0.0)), _mm_set1_pd(BP_LEAST_DIFFERENCE));
    return _mm_cvtpd_ps(_mm_add_pd(_mm_mul_pd(differences, _mm_set1_pd(scale)),
                                   _mm_and_pd(least, _mm_cmpneq_pd(differences, _mm_setzero_pd()))));
}

BP_INLINE bp_edge_quads bp_double_moves(const bp_double_box *from, const bp_double_box *to, bp_edge_format format) {
    const bp_double_corners a = bp_load_double_corners(from, format);
    const bp_double_corners b = bp_load_double_corners(to, format);
    const bp_quad z = bp_narrow_differences(_mm_sub_pd(b.z, a.z), format.scale);
    return (bp_edge_quads){
        _mm_movelh_ps(bp_narrow_differences(_mm_sub_pd(b.low, a.low), format.scale), z),
        _mm_shuffle_ps(bp_narrow_differences(_mm_sub_pd(b.high, a.high), format.scale), z, _MM_SHUFFLE(1, 1, 1, 0))};
}

BP_INLINE bp_quad bp_double_gaps(const bp_double_box *first, const bp_double_box *second, bp_edge_format format) {
    const bp_double_corners a = bp_load_double_corners(first, format);
    const bp_double_corners b = bp_load_double_corners(second, format);
    const __m128d xy = _mm_max_pd(_mm_sub_pd(a.low, b.high), _mm_sub_pd(b.low, a.high));
    const __m128d z = _mm_sub_pd(_mm_unpacklo_pd(a.z, b.z), _mm_unpackhi_pd(b.z, a.z));
    return _mm_movelh_ps(bp_narrow_differences(xy, format.scale),
                         bp_narrow_differences(_mm_max_sd(z, _mm_unpackhi_pd(z, z)), format.scale));
}

/* Takes the gaps of four pairs. A pair's grade is 1 if it overlaps, plus twice its slack: how many whole
 * units its gaps must change before that does. An axis whose bias is -infinity, rather than 0, is taken not to change.
 */
BP_INLINE void bp_grade_gaps(bp_quad a, bp_quad b, bp_quad c, bp_quad d, const bp_quad biases[BP_AXES],
                             float units_per_length, uint32_t grades[4]) {
    const __m128 ab = _mm_unpacklo_ps(a, b);
    const __m128 cd = _mm_unpacklo_ps(c, d);
    const __m128 x = _mm_movelh_ps(ab, cd);
    const __m128 y = _mm_movehl_ps(cd, ab);
    const __m128 z = _mm_movelh_ps(_mm_unpackhi_ps(a, b), _mm_unpackhi_ps(c, d));
    const __m128 overlaps = _mm_cmple_ps(_mm_max_ps(_mm_max_ps(x, y), z), _mm_setzero_ps());
    const __m128 gap =
        _mm_max_ps(_mm_max_ps(_mm_add_ps(x, biases[0]), _mm_add_ps(y, biases[1])), _mm_add_ps(z, biases[2]));
    const __m128i slack = _mm_cvttps_epi32(
        _mm_min_ps(_mm_mul_ps(bp_quad_abs(gap), _mm_set1_ps(units_per_length)), _mm_set1_ps(BP_MOST_SLACK)));
    _mm_storeu_si128((void *)grades, _mm_sub_epi32(_mm_add_epi32(slack, slack), _mm_castps_si128(overlaps)));
}

#else

BP_INLINE bp_edge_quads bp_float_corners(const bp_aabb *box, bp_edge_format format) {
    const float margin = (float)format.margin;
    return (bp_edge_quads){bp_quad_sub(bp_quad_of_point(box->min), bp_quad_splat(margin)),
                           bp_quad_add(bp_quad_of_point(box->max), bp_quad_splat(margin))};
}

BP_INLINE bp_quad bp_narrow_differences(const double *a, const double *b, double scale) {
    bp_quad narrow = {{0}};
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double difference = a[axis] - b[axis];
        narrow.lanes[axis] = (float)(difference * scale + ((difference > 0) - (difference < 0)) * BP_LEAST_DIFFERENCE);
    }
    return narrow;
}

BP_INLINE bp_edge_quads bp_double_moves(const bp_double_box *from, const bp_double_box *to, bp_edge_format format) {
    const bp_double_box a = bp_double_box_grown(from, format.margin);
    const bp_double_box b = bp_double_box_grown(to, format.margin);
    return (bp_edge_quads){bp_narrow_differences(b.min, a.min, format.scale),
                           bp_narrow_differences(b.max, a.max, format.scale)};
}

BP_INLINE bp_quad bp_double_gaps(const bp_double_box *first, const bp_double_box *second, bp_edge_format format) {
    const bp_double_box a = bp_double_box_grown(first, format.margin);
    const bp_double_box b = bp_double_box_grown(second, format.margin);
    return bp_quad_max(bp_narrow_differences(a.min, b.max, format.scale),
                       bp_narrow_differences(b.min, a.max, format.scale));
}

BP_INLINE void bp_grade_gaps(bp_quad a, bp_quad b, bp_quad c, bp_quad d, const bp_quad biases[BP_AXES],
                             float units_per_length, uint32_t grades[4]) {
    const bp_quad gaps[4] = {a, b, c, d};
    for (int i = 0; i < 4; i++) {
        bool overlaps = true;
        float gap = -INFINITY;
        for (int axis = 0; axis < BP_AXES; axis++) {
            overlaps &= gaps[i].lanes[axis] <= 0;
            gap = bp_max_float(gaps[i].lanes[axis] + biases[axis].lanes[i], gap);
        }
        grades[i] = 2 * (uint32_t)bp_min_float(fabsf(gap) * units_per_length, BP_MOST_SLACK) + overlaps;
    }
}

#endif

/* Each edge of `to` less that of `from`: NaN for one that stays infinite. */
BP_INLINE bp_edge_quads bp_moves(const void *from, const void *to, bp_edge_format format) {
    if (format.doubles) return bp_double_moves(from, to, format);
    const bp_edge_quads a = bp_float_corners(from, format);
    const bp_edge_quads b = bp_float_corners(to, format);
    return (bp_edge_quads){bp_quad_sub(b.low, a.low), bp_quad_sub(b.high, a.high)};
}

/* Positive on an axis where two boxes are apart. No low edge may be +infinity, and no high edge -infinity. */
BP_INLINE bp_quad bp_gaps(const void *first, const void *second, bp_edge_format format) {
    if (format.doubles) return bp_double_gaps(first, second, format);
    const bp_edge_quads a = bp_float_corners(first, format);
    const bp_edge_quads b = bp_float_corners(second, format);
    return bp_quad_max(bp_quad_sub(a.low, b.high), bp_quad_sub(b.low, a.high));
}

#endif
