#include "base/exact.h"

/* sum - value with its exact sign, and accurate to a few last places. Each addition's rounding error is kept as a
 * further part (Shewchuk's expansions), and the parts are added from the smallest up. */
double bp_sum_compare_slowly(const bp_sum *sum, float value) {
    double plain = -(double)value;
    for (int term = 0; term < sum->count; term++) plain += sum->terms[term];
    if (!bp_is_finite_double(plain)) return plain;

    double parts[BP_MAX_TERMS + 1] = {-(double)value};
    int part_count = 1;
    for (int term = 0; term < sum->count; term++) {
        double carry = sum->terms[term];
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

float bp_sum_round_down_slowly(const bp_sum *sum) {
    const double total = bp_sum_compare_slowly(sum, 0);
    for (int term = 0; term < sum->count; term++)
        if (!bp_is_finite_double(sum->terms[term])) return total > 0 ? INFINITY : -INFINITY;

    const float nearest = (float)fmax(-FLT_MAX, fmin(total, FLT_MAX));
    return bp_sum_compare_slowly(sum, nearest) < 0 ? nextafterf(nearest, -INFINITY) : nearest;
}
