/* One counting pass on the top digit usually leaves each key within a few places of its own. Comparing it with just
 * those neighbours then gives its place, without a branch. Keys that crowd into few bins get a full radix sort. */
#include "base/sort_keys.h"

#include "base/compiler.h"
#include "base/numbers.h"

enum {
    DIGIT_BITS = 11,
    REACH = BP_KEY_PADDING / 2, /* the neighbours on each side */
    INSERTION_MAX = 32,
    CROWDED_DIVISOR = 4, /* at most this part of the keys may lie in bins that the neighbours do not cover */
    CHUNK = 256
};

static inline bp_pair unpack(bp_packing packing, uint32_t key) {
    return (bp_pair){packing.common.a | key >> packing.b_bits, packing.common.b | (key & ((1U << packing.b_bits) - 1))};
}

static void count_digits(const uint32_t *keys, uint32_t count, uint32_t shift, uint32_t mask, uint32_t *sizes) {
    memset(sizes, 0, (mask + 1) * sizeof *sizes);
    for (size_t i = 0; i < count; i++) sizes[keys[i] >> shift & mask]++;
}

static void sort_on_every_digit(uint32_t *keys, uint32_t *spare, uint32_t count, bp_packing packing, bp_pair *out,
                                uint32_t *next) {
    const uint32_t key_bits = packing.a_bits + packing.b_bits;
    const uint32_t widest = bp_min_u32(DIGIT_BITS, 1 + bp_bit_length(count / 2));
    for (uint32_t shift = 0, passes = (key_bits + widest - 1) / widest; passes > 0; passes--) {
        const uint32_t bits = (key_bits - shift) / passes;
        const uint32_t mask = (1U << bits) - 1;
        count_digits(keys, count, shift, mask, next);
        for (uint32_t bin = 0, sum = 0; bin <= mask; bin++) {
            const uint32_t size = next[bin];
            next[bin] = sum;
            sum += size;
        }
        for (size_t i = 0; i < count; i++) spare[next[keys[i] >> shift & mask]++] = keys[i];
        uint32_t *sorted = spare;
        spare = keys;
        keys = sorted;
        shift += bits;
    }
    for (size_t i = 0; i < count; i++) out[i] = unpack(packing, keys[i]);
}

static void insertion_sort(uint32_t *keys, uint32_t count) {
    for (size_t i = 1; i < count; i++) {
        const uint32_t key = keys[i];
        size_t place = i;
        for (; place > 0 && key < keys[place - 1]; place--) keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* `padded` has the keys after REACH smaller ones and before REACH greater ones. Signed compares are in every SIMD set.
 */
static void place_by_neighbours(const int32_t *padded, uint32_t count, bp_packing packing, bp_pair *out) {
    for (size_t first = 0; first < count; first += CHUNK) {
        const size_t size = bp_min_size(CHUNK, count - first);
        const int32_t *keys = padded + REACH + first;
        int32_t shifts[CHUNK];
        bp_pair pairs[CHUNK];
        for (size_t i = 0; i < size; i++) {
            int32_t shift = 0;
            for (ptrdiff_t distance = 1; distance <= REACH; distance++)
                shift += ((keys + i)[distance] < keys[i]) - ((keys + i)[-distance] > keys[i]);
            shifts[i] = shift;
            pairs[i] = unpack(packing, (uint32_t)keys[i]);
        }
        for (size_t i = 0; i < size; i++) (out + first + i)[shifts[i]] = pairs[i];
    }
}

void bp_sort_keys(uint32_t *keys, uint32_t *spare, uint32_t count, bp_packing packing, bp_pair *out) {
    const uint32_t key_bits = packing.a_bits + packing.b_bits;
    const uint32_t bits = bp_min_u32(bp_min_u32(DIGIT_BITS, bp_bit_length(count)), key_bits);
    const uint32_t shift = key_bits - bits;
    const uint32_t mask = (1U << bits) - 1;
    uint32_t next[1 << DIGIT_BITS];
    count_digits(keys, count, shift, mask, next);

    uint16_t crowded_bins[1 << DIGIT_BITS];
    size_t crowded_count = 0;
    size_t crowded_keys = 0;
    for (uint32_t bin = 0, sum = 0; bin <= mask; bin++) {
        const uint32_t size = next[bin];
        next[bin] = sum;
        sum += size;
        if (!BP_UNLIKELY(size > REACH + 1)) continue;
        crowded_bins[crowded_count++] = (uint16_t)bin;
        crowded_keys += size;
        if (size > INSERTION_MAX || crowded_keys > INSERTION_MAX + count / CROWDED_DIVISOR) {
            sort_on_every_digit(keys, spare, count, packing, out, next);
            return;
        }
    }
    uint32_t *binned = spare + REACH;
    for (size_t i = 0; i < count; i++) binned[next[keys[i] >> shift]++] = keys[i];
    for (size_t i = 0; i < crowded_count; i++) {
        const uint32_t begin = crowded_bins[i] > 0 ? next[crowded_bins[i] - 1] : 0;
        insertion_sort(binned + begin, next[crowded_bins[i]] - begin);
    }
    for (size_t i = 0; i < REACH; i++) {
        spare[i] = 0;
        binned[count + i] = INT32_MAX;
    }
    place_by_neighbours((const int32_t *)spare, count, packing, out);
}
