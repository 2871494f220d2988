#include "sweep/ranks.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

/* An integer that orders as the double does, with -0 equal to +0. */
static inline uint64_t double_order(double value) {
    uint64_t bits;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

/* A radix sort. Returns the array that the edges end up in. */
static const bp_ranked_edge *sort_edges(bp_ranked_edge *edges, bp_ranked_edge *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++) differing |= edges[i].key ^ edges->key;
    for (uint32_t shift = 0; shift < 64 && differing >> shift; shift += DIGIT_BITS) {
        shift += bp_lowest_bit(differing >> shift);
        size_t starts[DIGITS] = {0};
        for (size_t i = 0; i < count; i++) starts[edges[i].key >> shift & (DIGITS - 1)]++;
        for (size_t digit = 0, sum = 0; digit < DIGITS; digit++) {
            const size_t size = starts[digit];
            starts[digit] = sum;
            sum += size;
        }
        for (size_t i = 0; i < count; i++) spare[starts[edges[i].key >> shift & (DIGITS - 1)]++] = edges[i];
        bp_ranked_edge *sorted = spare;
        spare = edges;
        edges = sorted;
    }
    return edges;
}

BP_NOINLINE void bp_rank_edges(const bp_source *source, uint32_t source_axis, bp_items items, uint32_t item_axis,
                               bp_ranked_edge *scratch) {
    const double margin = source->layout->margin;
    for (size_t i = 0; i < items.count; i++) {
        bp_item *item = &items.data[i];
        const bp_double_box box = bp_input_given_box(source, item->id);
        scratch[2 * i] = (bp_ranked_edge){double_order(box.min[source_axis] - margin), &item->box.min[item_axis]};
        scratch[2 * i + 1] = (bp_ranked_edge){double_order(box.max[source_axis] + margin), &item->box.max[item_axis]};
    }
    const size_t count = 2 * items.count;
    const bp_ranked_edge *edges = sort_edges(scratch, scratch + count, count);

    /* The bits of positive floats count as integers do. Past the last, ranks tie, and the doubles decide. */
    const uint32_t bits_of_infinity = 0x7F800000;
    uint32_t bits = 0x00800000; /* of the least normal number */
    for (size_t i = 0; i < count; i++) {
        bits += i > 0 && edges[i].key != edges[i - 1].key && bits < bits_of_infinity;
        memcpy(edges[i].rank, &bits, sizeof bits);
    }
}
