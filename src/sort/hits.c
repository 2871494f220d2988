#include "sort/hits.h"

/* Puts an order into a heap, greatest first, whose given place is free. */
static void sink_into_heap(bp_hit *heap, size_t count, size_t place, uint64_t order) {
    for (size_t child = 2 * place + 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && bp_podium_at(heap, child + 1) > bp_podium_at(heap, child);
        if (bp_podium_at(heap, child) <= order) break;
        bp_podium_put(heap, place, bp_podium_at(heap, child));
        place = child;
    }
    bp_podium_put(heap, place, order);
}

static void make_heap(bp_hit *heap, size_t count) {
    for (size_t place = count / 2; place-- > 0;) sink_into_heap(heap, count, place, bp_podium_at(heap, place));
}

/* The places become a heap only when the last is taken. */
uint64_t bp_podium_offer_to_heap(bp_podium *podium, uint64_t order) {
    bp_hit *heap = podium->places;
    if (podium->filled < podium->k) {
        bp_podium_put(heap, podium->filled++, order);
        if (podium->filled < podium->k) return bp_hit_order(BP_NO_HIT);
        make_heap(heap, podium->k);
    } else if (order < bp_podium_at(heap, 0)) {
        sink_into_heap(heap, podium->k, 0, order);
    }
    return bp_podium_at(heap, 0);
}

void bp_podium_sort_heap(bp_podium *podium) {
    bp_hit *heap = podium->places;
    if (podium->filled < podium->k) make_heap(heap, podium->filled);
    for (size_t count = podium->filled; count-- > 1;) {
        const uint64_t displaced = bp_podium_at(heap, count);
        bp_podium_put(heap, count, bp_podium_at(heap, 0));
        sink_into_heap(heap, count, 0, displaced);
    }
}
