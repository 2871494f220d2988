/* Short sums whose sign and rounding are decided exactly, however much their terms cancel. */
#ifndef BP_BASE_EXACT_H
#define BP_BASE_EXACT_H

#include "base/compiler.h"
#include "base/numbers.h"

#include <math.h>

enum { BP_MAX_TERMS = 4 };

/* Infinite terms add as usual. */
typedef struct bp_sum {
    double terms[BP_MAX_TERMS];
    int count;
} bp_sum;

/* MinGW's isfinite, isinf and isnan fail -Wconversion on a double. */
static inline bool bp_is_finite_double(double value) { return fabs(value) <= DBL_MAX; }

/* The sum with its exact sign, and accurate to a few last places. Overwrites the terms. */
double bp_exact_sum(double *terms, int count);

/* The slow halves of the functions below. */
double bp_sum_compare_slowly(const bp_sum *sum, float value);
float bp_sum_round_down_slowly(const bp_sum *sum);

/* The plain sum. *doubt is more than its error, or 0 if it has none, or NaN if anything is infinite. */
BP_INLINE double bp_sum_estimate(const bp_sum *sum, double *doubt) {
    double total = sum->terms[0];
    double lost = 0;
    for (int i = 1; i < sum->count; i++) {
        const double next = total + sum->terms[i];
        const double added = next - total;
        lost += fabs((total - (next - added)) + (sum->terms[i] - added)); /* Knuth's exact error of an addition */
        total = next;
    }
    *doubt = 2 * lost;
    return total;
}

/* The greatest float that is not above the sum; -infinity if the sum is NaN. */
BP_INLINE float bp_sum_round_down(bp_sum sum) {
    double doubt;
    const double total = bp_sum_estimate(&sum, &doubt);
    float nearest = (float)total;
    const double excess = total - (double)nearest;
    if (BP_UNLIKELY(!(fabs(excess) >= doubt) || !bp_is_finite(nearest))) return bp_sum_round_down_slowly(&sum);

    /* nextafterf, without a call or a branch that would go each way half of the time. */
    uint32_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    bits += (uint32_t)(excess < 0) * ((bits >> 31) * 2 - 1);
    memcpy(&nearest, &bits, sizeof bits);
    return nearest;
}

/* The least float that is not below the sum; infinity if the sum is NaN. */
BP_INLINE float bp_sum_round_up(bp_sum sum) {
    for (int i = 0; i < sum.count; i++) sum.terms[i] = -sum.terms[i];
    return 0 - bp_sum_round_down(sum);
}

#endif
