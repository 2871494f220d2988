/* A box in two vector registers, for loops that fetch boxes from all over. Needs only the architecture's baseline. */
#ifndef BP_BASE_WIDE_BOX_H
#define BP_BASE_WIDE_BOX_H

#include "base/compiler.h"
#include "base/geometry.h"

/* Equal cells, numbered from 0 on each axis. The fourth elements only fill a vector. */
typedef struct bp_lattice {
    float origin[4], scale[4], last_cell[4];
} bp_lattice;

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

/* The fourth lanes repeat x. */
typedef struct bp_wide_box {
    __m128 min, max;
} bp_wide_box;

BP_INLINE bp_wide_box bp_wide_load(const bp_aabb *box) {
    const __m128i front = _mm_loadu_si128((const void *)box);
    const __m128i back = _mm_loadu_si128((const void *)((const char *)box + sizeof *box - sizeof front));
    return (bp_wide_box){_mm_castsi128_ps(_mm_shuffle_epi32(front, _MM_SHUFFLE(0, 2, 1, 0))),
                         _mm_castsi128_ps(_mm_shuffle_epi32(back, _MM_SHUFFLE(1, 3, 2, 1)))};
}

/* From edges that are `stride` floats apart. */
BP_INLINE bp_wide_box bp_wide_gather(const float *lows, const float *highs, size_t stride) {
    return (bp_wide_box){_mm_setr_ps(lows[0], lows[stride], lows[2 * stride], lows[0]),
                         _mm_setr_ps(highs[0], highs[stride], highs[2 * stride], highs[0])};
}

/* The least of each of three vectors, in the layout of a corner. */
BP_INLINE __m128 bp_wide_least_of(__m128 x, __m128 y, __m128 z) {
    const __m128 xy = _mm_min_ps(_mm_unpacklo_ps(x, y), _mm_unpackhi_ps(x, y));
    const __m128 zx = _mm_min_ps(_mm_unpacklo_ps(z, x), _mm_unpackhi_ps(z, x));
    return _mm_min_ps(_mm_movelh_ps(xy, zx), _mm_movehl_ps(zx, xy));
}

/* The box around boxes whose edges are in rows of `length`, a multiple of four. NaN is passed over. */
BP_INLINE bp_wide_box bp_wide_around_rows(const float *lows, const float *highs, size_t length) {
    const __m128 sign = _mm_set1_ps(-0.0F);
    __m128 low[BP_AXES];
    __m128 negated_high[BP_AXES];
    for (size_t axis = 0; axis < BP_AXES; axis++) {
        __m128 high = _mm_set1_ps(-INFINITY);
        low[axis] = _mm_set1_ps(INFINITY);
        for (size_t i = axis * length; i < (axis + 1) * length; i += 4) {
            low[axis] = _mm_min_ps(_mm_loadu_ps(lows + i), low[axis]);
            high = _mm_max_ps(_mm_loadu_ps(highs + i), high);
        }
        negated_high[axis] = _mm_xor_ps(high, sign);
    }
    return (bp_wide_box){bp_wide_least_of(low[0], low[1], low[2]),
                         _mm_xor_ps(bp_wide_least_of(negated_high[0], negated_high[1], negated_high[2]), sign)};
}

BP_INLINE bp_aabb bp_wide_narrow(bp_wide_box box) {
    const __m128 seam = _mm_shuffle_ps(box.min, box.max, _MM_SHUFFLE(0, 0, 2, 2));
    bp_aabb narrow;
    _mm_storeu_ps((float *)(void *)&narrow, _mm_shuffle_ps(box.min, seam, _MM_SHUFFLE(2, 0, 1, 0)));
    _mm_storel_epi64((void *)&narrow.max[1], _mm_srli_si128(_mm_castps_si128(box.max), 4));
    return narrow;
}

BP_INLINE bp_wide_box bp_wide_grown(bp_wide_box box, float margin) {
    return (bp_wide_box){_mm_sub_ps(box.min, _mm_set1_ps(margin)), _mm_add_ps(box.max, _mm_set1_ps(margin))};
}

BP_INLINE bp_wide_box bp_wide_union(bp_wide_box a, bp_wide_box b) {
    return (bp_wide_box){_mm_min_ps(a.min, b.min), _mm_max_ps(a.max, b.max)};
}

/* What two boxes share. On an axis where they do not meet, min is above max. */
BP_INLINE bp_wide_box bp_wide_shared(bp_wide_box a, bp_wide_box b) {
    return (bp_wide_box){_mm_max_ps(a.min, b.min), _mm_min_ps(a.max, b.max)};
}

/* Each edge of `box`, moved to the nearest place within `limits`. */
BP_INLINE bp_wide_box bp_wide_clamped(bp_wide_box box, bp_wide_box limits) {
    return (bp_wide_box){_mm_min_ps(_mm_max_ps(box.min, limits.min), limits.max),
                         _mm_min_ps(_mm_max_ps(box.max, limits.min), limits.max)};
}

/* Each edge of a, less the same edge of b. */
BP_INLINE bp_wide_box bp_wide_less(bp_wide_box a, bp_wide_box b) {
    return (bp_wide_box){_mm_sub_ps(a.min, b.min), _mm_sub_ps(a.max, b.max)};
}

BP_INLINE bp_wide_box bp_wide_times(bp_wide_box box, float factor) {
    return (bp_wide_box){_mm_mul_ps(box.min, _mm_set1_ps(factor)), _mm_mul_ps(box.max, _mm_set1_ps(factor))};
}

BP_INLINE bp_wide_box bp_wide_inverted(bp_wide_box box) { return (bp_wide_box){box.max, box.min}; }

/* Compares edge with edge, so either box may be inverted. */
BP_INLINE bool bp_wide_contains(bp_wide_box outer, bp_wide_box inner) {
    return _mm_movemask_ps(_mm_or_ps(_mm_cmpnle_ps(outer.min, inner.min), _mm_cmpnle_ps(inner.max, outer.max))) == 0;
}

/* A box that is only the point bp_finite_centre. */
BP_INLINE bp_wide_box bp_wide_centre(bp_wide_box box) {
    const __m128 least = _mm_set1_ps(-FLT_MAX);
    const __m128 greatest = _mm_set1_ps(FLT_MAX);
    const __m128 half = _mm_set1_ps(0.5F);
    const __m128 centre = _mm_add_ps(_mm_mul_ps(_mm_min_ps(_mm_max_ps(box.min, least), greatest), half),
                                     _mm_mul_ps(_mm_min_ps(_mm_max_ps(box.max, least), greatest), half));
    return (bp_wide_box){centre, centre};
}

/* The cell of a box's low corner, which must not lie before the lattice's origin. */
BP_INLINE void bp_wide_cell(bp_wide_box box, const bp_lattice *lattice, int32_t cell[4]) {
    const __m128 scaled = _mm_mul_ps(_mm_sub_ps(box.min, _mm_loadu_ps(lattice->origin)), _mm_loadu_ps(lattice->scale));
    _mm_storeu_si128((void *)cell, _mm_cvttps_epi32(_mm_min_ps(scaled, _mm_loadu_ps(lattice->last_cell))));
}

BP_INLINE bool bp_wide_is_valid(bp_wide_box box) { return _mm_movemask_ps(_mm_cmpnle_ps(box.min, box.max)) == 0; }

/* A bit for each axis on which the boxes do not overlap; other bits may be set with those. NaN overlaps nothing. */
BP_INLINE uint32_t bp_wide_apart(bp_wide_box a, bp_wide_box b) {
    return (uint32_t)_mm_movemask_ps(_mm_or_ps(_mm_cmpnle_ps(a.min, b.max), _mm_cmpnle_ps(b.min, a.max)));
}

/* The axes on which two boxes are apart once each has the margin. A box that has any NaN must be all NaN: a maximum or
 * minimum passes on only its second operand's. */
BP_INLINE uint32_t bp_boxes_apart(const bp_aabb *a, const bp_aabb *b, float margin) {
    const float *first = (const float *)(const void *)a;
    const float *second = (const float *)(const void *)b;
    const __m128 last_four = _mm_min_ps(_mm_loadu_ps(second + 2), _mm_loadu_ps(first + 2));
    bp_wide_box common = {_mm_max_ps(_mm_loadu_ps(first), _mm_loadu_ps(second)),
                          _mm_shuffle_ps(last_four, last_four, _MM_SHUFFLE(1, 3, 2, 1))};
    if (margin != 0) common = bp_wide_grown(common, margin);
    return (uint32_t)_mm_movemask_ps(_mm_cmpnle_ps(common.min, common.max)) & BP_ALL_AXES;
}

#else

typedef bp_aabb bp_wide_box;

BP_INLINE bp_wide_box bp_wide_load(const bp_aabb *box) { return *box; }
BP_INLINE bp_wide_box bp_wide_gather(const float *lows, const float *highs, size_t stride) {
    return (bp_aabb){{lows[0], lows[stride], lows[2 * stride]}, {highs[0], highs[stride], highs[2 * stride]}};
}
BP_INLINE bp_aabb bp_wide_narrow(bp_wide_box box) { return box; }
BP_INLINE bp_wide_box bp_wide_grown(bp_wide_box box, float margin) { return bp_box_grown(&box, margin); }
BP_INLINE bp_wide_box bp_wide_union(bp_wide_box a, bp_wide_box b) { return bp_box_union(&a, &b); }
BP_INLINE bool bp_wide_is_valid(bp_wide_box box) { return bp_box_is_valid(&box); }

BP_INLINE bp_wide_box bp_wide_around_rows(const float *lows, const float *highs, size_t length) {
    bp_aabb box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t axis = 0; axis < BP_AXES; axis++) {
        for (size_t i = axis * length; i < (axis + 1) * length; i++) {
            box.min[axis] = bp_min_float(lows[i], box.min[axis]);
            box.max[axis] = bp_max_float(highs[i], box.max[axis]);
        }
    }
    return box;
}

BP_INLINE bp_wide_box bp_wide_shared(bp_wide_box a, bp_wide_box b) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        a.min[axis] = bp_max_float(a.min[axis], b.min[axis]);
        a.max[axis] = bp_min_float(a.max[axis], b.max[axis]);
    }
    return a;
}

BP_INLINE bp_wide_box bp_wide_clamped(bp_wide_box box, bp_wide_box limits) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        box.min[axis] = bp_clamp_float(box.min[axis], limits.min[axis], limits.max[axis]);
        box.max[axis] = bp_clamp_float(box.max[axis], limits.min[axis], limits.max[axis]);
    }
    return box;
}

BP_INLINE bp_wide_box bp_wide_less(bp_wide_box a, bp_wide_box b) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        a.min[axis] -= b.min[axis];
        a.max[axis] -= b.max[axis];
    }
    return a;
}

BP_INLINE bp_wide_box bp_wide_times(bp_wide_box box, float factor) {
    for (int axis = 0; axis < BP_AXES; axis++) {
        box.min[axis] *= factor;
        box.max[axis] *= factor;
    }
    return box;
}

BP_INLINE bp_wide_box bp_wide_inverted(bp_wide_box box) {
    return (bp_aabb){{box.max[0], box.max[1], box.max[2]}, {box.min[0], box.min[1], box.min[2]}};
}

BP_INLINE bool bp_wide_contains(bp_wide_box outer, bp_wide_box inner) {
    bool inside = true;
    for (int axis = 0; axis < BP_AXES; axis++)
        inside &= (outer.min[axis] <= inner.min[axis]) & (inner.max[axis] <= outer.max[axis]);
    return inside;
}

BP_INLINE bp_wide_box bp_wide_centre(bp_wide_box box) {
    for (int axis = 0; axis < BP_AXES; axis++)
        box.min[axis] = box.max[axis] = bp_finite_centre(box.min[axis], box.max[axis]);
    return box;
}

BP_INLINE void bp_wide_cell(bp_wide_box box, const bp_lattice *lattice, int32_t cell[4]) {
    for (int axis = 0; axis < BP_AXES; axis++)
        cell[axis] = (int32_t)bp_min_float((box.min[axis] - lattice->origin[axis]) * lattice->scale[axis],
                                           lattice->last_cell[axis]);
}

BP_INLINE uint32_t bp_wide_apart(bp_wide_box a, bp_wide_box b) {
    uint32_t axes = 0;
    for (int axis = 0; axis < BP_AXES; axis++)
        axes |= (uint32_t) !((a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis])) << axis;
    return axes;
}

BP_INLINE uint32_t bp_boxes_apart(const bp_aabb *a, const bp_aabb *b, float margin) {
    return bp_wide_apart(bp_box_grown(a, margin), bp_box_grown(b, margin));
}

#endif

/* A quarter of the boxes in an array lie across two cache lines. */
BP_INLINE void bp_prefetch_box(const bp_aabb *box) {
    bp_prefetch(box->min);
    bp_prefetch(&box->max[BP_AXES - 1]);
}

#endif
