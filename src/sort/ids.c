#include "sort/sort.h"

#include "base/numbers.h"

#include <string.h>

enum { RANK_SORT_MAX = 64, RANK_STEP = 8, DIGIT_BITS = 8, BINS = 1 << DIGIT_BITS };

/* Each id's place is the number of smaller ids: quadratic, but in vectors and without a branch to mispredict. */
static void sort_by_rank(uint32_t *ids, size_t count) {
    uint32_t copy[RANK_SORT_MAX];
    memcpy(copy, ids, count * sizeof *ids);
    for (size_t first = 0; first < count; first += RANK_STEP) {
        uint32_t ranks[RANK_STEP] = {0};
        uint32_t group[RANK_STEP];
        for (size_t lane = 0; lane < RANK_STEP; lane++) group[lane] = copy[bp_min_size(first + lane, count - 1)];
        for (size_t other = 0; other < count; other++)
            for (size_t lane = 0; lane < RANK_STEP; lane++) ranks[lane] += copy[other] < group[lane];
        for (size_t lane = 0; lane < RANK_STEP; lane++) ids[ranks[lane]] = group[lane];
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
    const uint32_t bits = bp_min_u32(DIGIT_BITS, bp_bit_length(count / RANK_STEP));
    const uint32_t shift = bp_max_u32(bp_bit_length(differing), bits) - bits;
    const uint32_t mask = (1U << bits) - 1;

    uint32_t next[BINS];
    uint32_t end[BINS] = {0};
    for (size_t i = 0; i < count; i++) end[ids[i] >> shift & mask]++;
    for (uint32_t bin = 0, sum = 0; bin <= mask; bin++) {
        next[bin] = sum;
        sum += end[bin];
        end[bin] = sum;
    }
    for (uint32_t bin = 0, begin = 0; bin <= mask; begin = end[bin++]) {
        while (next[bin] < end[bin]) {
            const uint32_t here = next[bin];
            const uint32_t id = ids[here];
            const uint32_t place = next[id >> shift & mask]++;
            ids[here] = ids[place];
            ids[place] = id;
        }
        bp_sort_ids(ids + begin, end[bin] - begin);
    }
}
