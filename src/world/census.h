/* Which categories a set of boxes has, exactly, as boxes come and go. */
#ifndef BP_WORLD_CENSUS_H
#define BP_WORLD_CENSUS_H

#include "base/check.h"

enum { BP_CATEGORY_BITS = 64 };

/* All zeros stands for no boxes. */
typedef struct bp_census {
    uint32_t count, without_category;
    uint64_t categories; /* that any box has */
    uint32_t with_bit[BP_CATEGORY_BITS];
} bp_census;

static inline void bp_census_join(bp_census *census, uint64_t category) {
    census->count++;
    census->without_category += category == 0;
    census->categories |= category;
    for (; category; category &= category - 1) census->with_bit[bp_lowest_bit(category)]++;
}

static inline void bp_census_leave(bp_census *census, uint64_t category) {
    BP_ASSERT(census->count > 0 && (category & ~census->categories) == 0);
    census->count--;
    census->without_category -= category == 0;
    for (; category; category &= category - 1)
        if (--census->with_bit[bp_lowest_bit(category)] == 0) census->categories ^= category & (0 - category);
}

/* The categories that every box has. */
static inline uint64_t bp_census_common(const bp_census *census) {
    uint64_t common = 0;
    for (uint64_t rest = census->categories; rest; rest &= rest - 1)
        if (census->with_bit[bp_lowest_bit(rest)] == census->count) common |= rest & (0 - rest);
    return common;
}

#endif
