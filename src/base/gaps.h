/* How far boxes have moved, and how far apart they are, in vectors of the architecture's baseline. The first three
 * lanes of a quad are the axes, and the fourth is anything.
 *
 * Each edge gets the margin first, as it does when boxes pair. A difference of doubles is multiplied by its axis's
 * scale before it becomes a float; one of floats is not. */
#ifndef BP_BASE_GAPS_H
#define BP_BASE_GAPS_H

#include "base/double_box.h"

typedef struct bp_edge_quads {
    bp_quad low, high;
} bp_edge_quads;

/* How edges are read. A loop passes the flags as constants. */
typedef struct bp_edge_format {
    double margin, scales[BP_AXES];
    bool has_margin, doubles;
} bp_edge_format;

BP_INLINE bp_edge_format bp_format_as(bp_edge_format format, bool has_margin, bool doubles) {
    return (bp_edge_format){format.margin, {format.scales[0], format.scales[1], format.scales[2]}, has_margin, doubles};
}

/* Added to a positive gap of doubles, which might otherwise round to 0. */
#define BP_LEAST_GAP 1e-30F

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

/* Two edges from the given one on, numbered as in a bp_aabb. */
BP_INLINE __m128d bp_two_edges(const bp_double_box *box, size_t first, bp_edge_format format) {
    const __m128d edges = _mm_loadu_pd((const double *)(const void *)box + first);
    if (!format.has_margin) return edges;
    return _mm_add_pd(edges, _mm_setr_pd(first < BP_AXES ? -format.margin : format.margin,
                                         first + 1 < BP_AXES ? -format.margin : format.margin));
}

BP_INLINE bp_quad bp_narrow_two(__m128d differences, size_t first, bp_edge_format format) {
    return _mm_cvtpd_ps(
        _mm_mul_pd(differences, _mm_setr_pd(format.scales[first % BP_AXES], format.scales[(first + 1) % BP_AXES])));
}

BP_INLINE bp_quad bp_two_moves(const bp_double_box *from, const bp_double_box *to, size_t first,
                               bp_edge_format format) {
    return bp_narrow_two(_mm_sub_pd(bp_two_edges(to, first, format), bp_two_edges(from, first, format)), first, format);
}

BP_INLINE bp_edge_quads bp_double_moves(const bp_double_box *from, const bp_double_box *to, bp_edge_format format) {
    const bp_quad middle = bp_two_moves(from, to, 2, format);
    const bp_quad back = _mm_movelh_ps(middle, bp_two_moves(from, to, 4, format));
    return (bp_edge_quads){_mm_movelh_ps(bp_two_moves(from, to, 0, format), middle),
                           _mm_shuffle_ps(back, back, _MM_SHUFFLE(1, 3, 2, 1))};
}

BP_INLINE __m128d bp_two_gaps(const bp_double_box *a, const bp_double_box *b, size_t axis, bp_edge_format format) {
    return _mm_max_pd(_mm_sub_pd(bp_two_edges(a, axis, format), bp_two_edges(b, BP_AXES + axis, format)),
                      _mm_sub_pd(bp_two_edges(b, axis, format), bp_two_edges(a, BP_AXES + axis, format)));
}

BP_INLINE bp_quad bp_double_gaps(const bp_double_box *a, const bp_double_box *b, bp_edge_format format) {
    const __m128d xy = bp_two_gaps(a, b, 0, format);
    const __m128d yz = bp_two_gaps(a, b, 1, format);
    const bp_quad is_positive =
        _mm_shuffle_ps(_mm_castpd_ps(_mm_cmpnle_pd(xy, _mm_setzero_pd())),
                       _mm_castpd_ps(_mm_cmpnle_pd(yz, _mm_setzero_pd())), _MM_SHUFFLE(2, 2, 2, 0));
    return _mm_add_ps(
        _mm_shuffle_ps(bp_narrow_two(xy, 0, format), bp_narrow_two(yz, 1, format), _MM_SHUFFLE(1, 1, 1, 0)),
        _mm_and_ps(is_positive, _mm_set1_ps(BP_LEAST_GAP)));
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

BP_INLINE bp_quad bp_narrow_differences(const double *a, const double *b, float least, bp_edge_format format) {
    bp_quad narrow = {{0}};
    for (int axis = 0; axis < BP_AXES; axis++)
        narrow.lanes[axis] = (float)((a[axis] - b[axis]) * format.scales[axis]) + (a[axis] > b[axis] ? least : 0);
    return narrow;
}

BP_INLINE bp_edge_quads bp_double_moves(const bp_double_box *from, const bp_double_box *to, bp_edge_format format) {
    const bp_double_box a = bp_double_box_grown(from, format.margin);
    const bp_double_box b = bp_double_box_grown(to, format.margin);
    return (bp_edge_quads){bp_narrow_differences(b.min, a.min, 0, format),
                           bp_narrow_differences(b.max, a.max, 0, format)};
}

BP_INLINE bp_quad bp_double_gaps(const bp_double_box *first, const bp_double_box *second, bp_edge_format format) {
    const bp_double_box a = bp_double_box_grown(first, format.margin);
    const bp_double_box b = bp_double_box_grown(second, format.margin);
    return bp_quad_max(bp_narrow_differences(a.min, b.max, BP_LEAST_GAP, format),
                       bp_narrow_differences(b.min, a.max, BP_LEAST_GAP, format));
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
