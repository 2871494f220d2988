/* Sorts pairs that have been packed into 31-bit keys, which halves the memory to move and lets vectors compare them. */
#ifndef BP_SORT_KEYS_H
#define BP_SORT_KEYS_H

#include <bp/core.h>

enum { BP_KEY_BITS = 31, BP_MOST_REACH = 64, BP_KEY_PADDING = 3 * BP_MOST_REACH };

/* A key is the low a_bits of a, then the low b_bits of b. `common` has the other bits. */
typedef struct bp_packing {
    uint32_t a_bits, b_bits;
    bp_pair common;
} bp_packing;

static inline uint32_t bp_pack(bp_packing packing, bp_pair pair) {
    return (pair.a & ((1U << packing.a_bits) - 1)) << packing.b_bits | (pair.b & ((1U << packing.b_bits) - 1));
}

static inline bp_pair bp_unpack(bp_packing packing, uint32_t key) {
    return (bp_pair){packing.common.a | key >> packing.b_bits, packing.common.b | (key & ((1U << packing.b_bits) - 1))};
}

/* A kernel's part in the sort: `quicksort` if its vectors are wide, and otherwise `place`. */
typedef struct bp_key_placer {
    /* Writes the pairs to `out` in order. `spare` has room for 2 * (count + BP_KEY_PADDING). */
    void (*quicksort)(const uint32_t *keys, uint32_t *spare, uint32_t count, bp_packing packing, bp_pair *out);

    /* Writes the pairs to `out` in order, given that keys more than `reach` apart are in order already. So many least
     * keys precede the array, and as many greatest ones follow it, and then BP_MOST_REACH of any value. */
    void (*place)(const uint32_t *keys, uint32_t count, uint32_t reach, bp_packing packing, bp_pair *out);
    uint32_t most_reach; /* beyond which a radix sort is quicker */
} bp_key_placer;

typedef struct bp_spare_keys {
    uint32_t *data;
    size_t room;
} bp_spare_keys;

/* Writes the pairs to `out` in order. Overwrites the keys and `spare`, which has room for count + BP_KEY_PADDING at
 * least. With twice that it may be quicker. */
void bp_sort_keys(const bp_key_placer *placer, uint32_t *keys, bp_spare_keys spare, uint32_t count, bp_packing packing,
                  bp_pair *out);

#endif
