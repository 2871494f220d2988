/* Column-major affine matrices, applied without rounding: the product of two floats is exact in double. */
#ifndef BP_BASE_AFFINE_H
#define BP_BASE_AFFINE_H

#include "base/exact.h"
#include "base/geometry.h"

enum { BP_MATRIX_ORDER = 4, BP_MATRIX_SIZE = 16, BP_TRANSLATION_COLUMN = 3 };

static inline float bp_matrix_at(const float *matrix, int row, int column) {
    return matrix[column * BP_MATRIX_ORDER + row];
}

/* A general inverse leaves a few units of rounding in the last row, which nothing reads after this test. */
static inline bool bp_matrix_is_affine(const float *matrix) {
    const float tolerance = 32 * FLT_EPSILON;
    for (int column = 0; column < BP_MATRIX_ORDER; column++) {
        const float expected = column == BP_TRANSLATION_COLUMN ? 1.0F : 0.0F;
        if (fabsf(bp_matrix_at(matrix, BP_AXES, column) - expected) > tolerance) return false;
    }
    return bp_all_finite(matrix, BP_MATRIX_SIZE);
}

/* One coordinate of a transformed corner, which is taken from `toward` on the axes that raise the coordinate and from
 * `away` on those that lower it. So (min, max) gives a box's lowest value, and (max, min) its highest. */
static inline bp_sum bp_affine_extreme(const float *matrix, int row, const float *toward, const float *away) {
    bp_sum sum = {.count = BP_MATRIX_ORDER};
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double entry = bp_matrix_at(matrix, row, axis);
        /* A zero entry ignores its axis, even an infinite one. */
        if (entry != 0) sum.terms[axis] = entry * (double)(entry > 0 ? toward : away)[axis];
    }
    sum.terms[BP_TRANSLATION_COLUMN] = bp_matrix_at(matrix, row, BP_TRANSLATION_COLUMN);
    return sum;
}

#endif
