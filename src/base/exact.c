#include "base/exact.h"

/* Each addition's rounding error is kept as a further part (Shewchuk's expansions), and the parts are added from the
 * smallest up. They take the place of the terms that have been read. */
double bp_exact_sum(double *terms, int count) {
    double plain = 0;
    for (int term = 0; term < count; term++) plain += terms[term];
    if (!bp_is_finite_double(plain)) return plain;

    double *parts = terms;
    int part_count = 0;
    for (int term = 0; term < count; term++) {
        double carry = terms[term];
        int kept = 0;
        for (int i = 0; i < part_count; i++) {
            const bool carry_is_larger = fabs(carry) > fabs(parts[i]);
            const double larger = carry_is_larger ? carry : parts[i];
            const double smaller = carry_is_larger ? parts[i] : carry;
            carry = larger + smaller;
            const double error = smaller - (carry - larger);
            if (error != 0) parts[kept++] = error;
        }
        parts[kept] = carry;
        part_count = kept + 1;
    }
    double total = 0;
    for (int i = 0; i < part_count; i++) total += parts[i];
    return total;
}

double bp_sum_compare_slowly(const bp_sum *sum, float value) {
    double terms[BP_MAX_TERMS + 1] = {-(double)value};
    memcpy(terms + 1, sum->terms, sizeof sum->terms);
    return bp_exact_sum(terms, sum->count + 1);
}

float bp_sum_round_down_slowly(const bp_sum *sum) {
    const double total = bp_sum_compare_slowly(sum, 0);
    for (int term = 0; term < sum->count; term++)
        if (!bp_is_finite_double(sum->terms[term])) return total > 0 ? INFINITY : -INFINITY;

    const float nearest = (float)fmax(-FLT_MAX, fmin(total, FLT_MAX));
    return bp_sum_compare_slowly(sum, nearest) < 0 ? nextafterf(nearest, -INFINITY) : nearest;
}
