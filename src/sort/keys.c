/* Wide vectors have a quicksort. For narrow ones, one counting pass on the top digit usually leaves each key within a
 * few places of its own. Comparing it with just those neighbours then gives its place, without a branch. Keys that
 * crowd into few bins get a full radix sort. */
#include "sort/keys.h"

#include "base/numbers.h"
#include "sort/counters.h"

enum { DIGIT_BITS = 11, KEYS_PER_BIN = 6 };

/* Writes where each bin starts, and returns the size of the largest. */
BP_INLINE uint32_t find_bins(const uint32_t *keys, uint32_t count, uint32_t shift, uint32_t mask, uint32_t *starts) {
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[keys[i] >> shift & mask]++;
    uint32_t largest = 0;
    for (uint32_t bin = 0, sum = 0; bin <= mask; bin++) {
        const uint32_t size = starts[bin];
        starts[bin] = sum;
        sum += size;
        largest = bp_max_u32(largest, size);
    }
    return largest;
}

static void sort_on_every_digit(uint32_t *keys, uint32_t *spare, uint32_t count, bp_packing packing, bp_pair *out,
                                uint32_t *next) {
    const uint32_t key_bits = packing.a_bits + packing.b_bits;
    const uint32_t widest = bp_min_u32(DIGIT_BITS, 1 + bp_bit_length(count / 2));
    for (uint32_t shift = 0, passes = (key_bits + widest - 1) / widest; passes > 0; passes--) {
        const uint32_t bits = (key_bits - shift) / passes;
        const uint32_t mask = (1U << bits) - 1;
        find_bins(keys, count, shift, mask, next);
        for (size_t i = 0; i < count; i++) spare[next[keys[i] >> shift & mask]++] = keys[i];
        uint32_t *sorted = spare;
        spare = keys;
        keys = sorted;
        shift += bits;
    }
    for (size_t i = 0; i < count; i++) out[i] = bp_unpack(packing, keys[i]);
}

static BP_NOINLINE void sort_by_counting(const bp_key_placer *placer, uint32_t *keys, uint32_t *spare, uint32_t count,
                                         bp_packing packing, bp_pair *out) {
    const uint32_t key_bits = packing.a_bits + packing.b_bits;
    const uint32_t bits = bp_min_u32(bp_min_u32(DIGIT_BITS, bp_bit_length(count / KEYS_PER_BIN)), key_bits);
    const uint32_t shift = key_bits - bits;
    uint32_t next[1 << DIGIT_BITS];
    const uint32_t reach = find_bins(keys, count, shift, (1U << bits) - 1, next) - 1;
    if (!placer->place || reach > placer->most_reach) {
        BP_COUNT(bp_sort_counters.keys_by_digits, count);
        sort_on_every_digit(keys, spare, count, packing, out, next);
        return;
    }
    BP_COUNT(bp_sort_counters.keys_by_rank, count);
    uint32_t *binned = spare + BP_MOST_REACH;
    for (size_t i = 0; i < count; i++) binned[next[keys[i] >> shift]++] = keys[i];
    for (size_t i = 0; i < BP_MOST_REACH; i++) {
        spare[i] = 0;
        binned[count + i] = INT32_MAX;
    }
    placer->place(binned, count, reach, packing, out);
}

void bp_sort_keys(const bp_key_placer *placer, uint32_t *keys, bp_spare_keys spare, uint32_t count, bp_packing packing,
                  bp_pair *out) {
    BP_ASSERT(count > 0 && spare.room >= (size_t)count + BP_KEY_PADDING);
    BP_ASSERT(packing.a_bits + packing.b_bits <= BP_KEY_BITS);
    if (placer->quicksort && spare.room / 2 >= (size_t)count + BP_KEY_PADDING) {
        BP_COUNT(bp_sort_counters.keys_by_quicksort, count);
        placer->quicksort(keys, spare.data, count, packing, out);
    } else {
        sort_by_counting(placer, keys, spare.data, count, packing, out);
    }
}
