/* Keeping the k least of a stream of hits, in the caller's array. A few are kept in order, and more in a heap. */
#ifndef BP_SORT_HITS_H
#define BP_SORT_HITS_H

#include "base/compiler.h"
#include "base/numbers.h"

#include <bp/query.h>
#include <math.h>

enum { BP_FEW_HITS = 16 };

#define BP_NO_HIT ((bp_hit){BP_NO_ID, INFINITY})

/* An integer that orders as (distance, id) does. The distance is neither negative nor -0. */
BP_INLINE uint64_t bp_hit_order(bp_hit hit) {
    uint32_t bits;
    memcpy(&bits, &hit.distance, sizeof bits);
    return (uint64_t)bits << 32 | hit.id;
}

BP_INLINE bp_hit bp_hit_of_order(uint64_t order) {
    const uint32_t bits = (uint32_t)(order >> 32);
    bp_hit hit = {(uint32_t)order, 0};
    memcpy(&hit.distance, &bits, sizeof bits);
    return hit;
}

/* Until the podium is closed, its places hold orders instead of hits. */
typedef struct bp_podium {
    bp_hit *places;
    size_t k, filled; /* only a heap counts */
} bp_podium;

_Static_assert(sizeof(bp_hit) == sizeof(uint64_t), "a place holds a hit or its order");

BP_INLINE uint64_t bp_podium_at(const bp_hit *places, size_t place) {
    uint64_t order;
    memcpy(&order, &places[place], sizeof order);
    return order;
}

BP_INLINE void bp_podium_put(bp_hit *places, size_t place, uint64_t order) {
    memcpy(&places[place], &order, sizeof order);
}

/* The halves of the functions below that keep a heap. */
uint64_t bp_podium_offer_to_heap(bp_podium *podium, uint64_t order);
void bp_podium_sort_heap(bp_podium *podium);

BP_INLINE bp_podium bp_podium_open(bp_hit *places, size_t k) {
    for (size_t place = 0; k <= BP_FEW_HITS && place < k; place++)
        bp_podium_put(places, place, bp_hit_order(BP_NO_HIT));
    return (bp_podium){places, k, k <= BP_FEW_HITS ? k : 0};
}

/* Returns the order that a hit must now be below to get a place. */
BP_INLINE uint64_t bp_podium_offer(bp_podium *podium, uint64_t order) {
    bp_hit *places = podium->places;
    const size_t k = podium->k;
    if (k > BP_FEW_HITS) return bp_podium_offer_to_heap(podium, order);
    /* Insertion with no branch on the data: each place takes the median of its holder, the one before and the new. */
    uint64_t before = 0;
    uint64_t last = 0;
    for (size_t place = 0; place < k; place++) {
        const uint64_t holder = bp_podium_at(places, place);
        const uint64_t rival = before > order ? before : order;
        last = rival < holder ? rival : holder;
        bp_podium_put(places, place, last);
        before = holder;
    }
    return last;
}

/* Leaves the hits in order, and BP_NO_HIT after them if they are fewer than k. */
BP_INLINE void bp_podium_close(bp_podium *podium) {
    bp_hit *places = podium->places;
    if (podium->k > BP_FEW_HITS) bp_podium_sort_heap(podium);
    for (size_t place = 0; place < podium->filled; place++)
        places[place] = bp_hit_of_order(bp_podium_at(places, place));
    if (podium->filled < podium->k) places[podium->filled] = BP_NO_HIT;
}

#endif
