/* Sorting distinct ids without allocating: by rank if they are few, by digits through the stack if they fit there, and
 * otherwise in place on their leading bits until they do. */
#include "sort/sort.h"

#include "base/check.h"
#include "base/numbers.h"
#include "base/rank_lanes.h"

#include <string.h>

enum { RANK_SORT_MAX = 48, STACK_SORT_MAX = 2048, MOST_DIGIT_BITS = 9, SPLIT_BITS = 6, SPLIT_BINS = 1 << SPLIT_BITS };
_Static_assert(STACK_SORT_MAX <= UINT16_MAX, "sort_by_digits counts in 16 bits");

/* Each id's place is the number of smaller ids: quadratic, but in vectors and without a branch to mispredict. */
static void sort_by_rank(uint32_t *ids, size_t count) {
    _Static_assert(RANK_SORT_MAX % BP_RANK_LANES == 0, "the spare lanes, which repeat the last id, fit");
    int32_t keys[RANK_SORT_MAX];
    for (size_t first = 0; first < count; first += BP_RANK_LANES)
        for (size_t i = first; i < first + BP_RANK_LANES; i++)
            keys[i] = (int32_t)((int64_t)ids[bp_min_size(i, count - 1)] + INT32_MIN);
    for (size_t first = 0; first < count; first += BP_RANK_LANES) {
        uint32_t ranks[BP_RANK_LANES];
        bp_rank_lanes(keys + first, keys, count, ranks);
        for (size_t i = 0; i < BP_RANK_LANES; i++) ids[ranks[i]] = (uint32_t)((int64_t)keys[first + i] - INT32_MIN);
    }
}

/* Least digit first, over the bits in which the ids differ. A digit has about as many values as there are ids. */
static BP_NOINLINE void sort_by_digits(uint32_t *ids, size_t count, uint32_t differing) {
    const uint32_t lowest = bp_lowest_bit(differing);
    const uint32_t span = bp_bit_length(differing) - lowest;
    const uint32_t widest = bp_max_u32(bp_min_u32(MOST_DIGIT_BITS, bp_bit_length(count)), 1);
    const uint32_t passes = bp_max_u32((span + widest - 1) / widest, 1);
    const uint32_t bits = (span + passes - 1) / passes;
    const uint32_t mask = (1U << bits) - 1;
    uint32_t spare[STACK_SORT_MAX];
    uint16_t next[1 << MOST_DIGIT_BITS];
    uint32_t *from = ids;
    uint32_t *to = spare;
    for (uint32_t shift = lowest; shift < lowest + span; shift += bits) {
        memset(next, 0, (mask + 1) * sizeof *next);
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): each pass fills all of `to` */
        for (size_t i = 0; i < count; i++) next[from[i] >> shift & mask]++;
        for (uint32_t bin = 0, sum = 0; bin <= mask; bin++) {
            const uint32_t size = next[bin];
            next[bin] = (uint16_t)sum;
            sum += size;
        }
        for (size_t i = 0; i < count; i++) to[next[from[i] >> shift & mask]++] = from[i];
        uint32_t *const emptied = from;
        from = to;
        to = emptied;
    }
    if (from != ids) memcpy(ids, from, count * sizeof *ids);
}

/* Moves the ids into bins, and leaves where each bin ends. Every id in a bin's unsettled part is swapped to its own
 * bin, whatever comes back: those swaps do not wait for each other, as they would if each followed one cycle. */
static BP_NOINLINE void split_in_place(uint32_t *ids, size_t count, uint32_t shift, uint32_t ends[SPLIT_BINS]) {
    uint32_t next[SPLIT_BINS];
    memset(ends, 0, sizeof next);
    for (size_t i = 0; i < count; i++) ends[ids[i] >> shift & (SPLIT_BINS - 1)]++;
    for (uint32_t bin = 0, sum = 0; bin < SPLIT_BINS; bin++) {
        next[bin] = sum;
        sum += ends[bin];
        ends[bin] = sum;
    }
    for (size_t unsettled = count; unsettled > 0;) {
        for (uint32_t bin = 0; bin < SPLIT_BINS; bin++) {
            const uint32_t end = ends[bin];
            unsettled -= end - next[bin];
            for (uint32_t here = next[bin]; here < end; here++) {
                const uint32_t id = ids[here];
                const uint32_t place = next[id >> shift & (SPLIT_BINS - 1)]++;
                ids[here] = ids[place];
                ids[place] = id;
            }
        }
    }
}

void bp_sort_ids(uint32_t *ids, size_t count) {
    if (count < 2) return;
    if (count <= RANK_SORT_MAX) {
        sort_by_rank(ids, count);
        return;
    }
    uint32_t differing = 0;
    for (size_t i = 0; i < count; i++) differing |= ids[i] ^ ids[0];
    BP_ASSERT(differing != 0);
    if (count <= STACK_SORT_MAX) {
        sort_by_digits(ids, count, differing);
        return;
    }
    uint32_t ends[SPLIT_BINS];
    const uint32_t bits = bp_min_u32(SPLIT_BITS, bp_bit_length(count / (STACK_SORT_MAX / 2)));
    split_in_place(ids, count, bp_max_u32(bp_bit_length(differing), bits) - bits, ends);
    for (uint32_t bin = 0, begin = 0; bin < SPLIT_BINS; begin = ends[bin++])
        bp_sort_ids(ids + begin, ends[bin] - begin);
}
