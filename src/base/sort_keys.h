/* Sorts pairs that have been packed into 31-bit keys, which halves the memory to move and lets vectors compare them. */
#ifndef BP_BASE_SORT_KEYS_H
#define BP_BASE_SORT_KEYS_H

#include <bp/core.h>

enum { BP_KEY_BITS = 31, BP_KEY_PADDING = 8 };

/* A key is the low a_bits of a, then the low b_bits of b. `common` has the other bits. */
typedef struct bp_packing {
    uint32_t a_bits, b_bits;
    bp_pair common;
} bp_packing;

static inline uint32_t bp_pack(bp_packing packing, bp_pair pair) {
    return (pair.a & ((1U << packing.a_bits) - 1)) << packing.b_bits | (pair.b & ((1U << packing.b_bits) - 1));
}

/* Writes the pairs to `out` in order. Overwrites the keys and `spare`, which has room for count + BP_KEY_PADDING. */
void bp_sort_keys(uint32_t *keys, uint32_t *spare, uint32_t count, bp_packing packing, bp_pair *out);

#endif
