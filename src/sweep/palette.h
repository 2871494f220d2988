/* The distinct filters of a scene that has few. A box's number in the palette then stands for its filter. */
#ifndef BP_SWEEP_PALETTE_H
#define BP_SWEEP_PALETTE_H

#include "base/filter.h"

enum { BP_PALETTE_MAX = 32, BP_PALETTE_BUCKET_BITS = 7, BP_PALETTE_BUCKETS = 1 << BP_PALETTE_BUCKET_BITS };
_Static_assert(BP_PALETTE_BUCKETS > BP_PALETTE_MAX, "an empty bucket ends every probe");
_Static_assert(sizeof(bp_filter) == 3 * sizeof(uint64_t), "a filter is compared as three words");

typedef struct bp_palette {
    uint64_t filters[BP_PALETTE_MAX][3];
    uint8_t buckets[BP_PALETTE_BUCKETS]; /* a filter's number, or BP_PALETTE_MAX for none */
    uint32_t count;
} bp_palette;

static inline void bp_palette_clear(bp_palette *palette) {
    memset(palette->buckets, BP_PALETTE_MAX, sizeof palette->buckets);
    palette->count = 0;
}

static inline bp_filter bp_palette_filter(const bp_palette *palette, uint32_t number) {
    bp_filter filter;
    memcpy(&filter, palette->filters[number], sizeof filter);
    return filter;
}

/* Adds the filter if it is new. Returns its number, or BP_PALETTE_MAX if there is no room. */
BP_INLINE uint32_t bp_palette_number(bp_palette *palette, const bp_filter *filter) {
    const uint64_t golden = 0x9E3779B97F4A7C15U;
    uint64_t words[3];
    for (size_t i = 0; i < 3; i++) memcpy(&words[i], (const char *)filter + i * sizeof *words, sizeof *words);
    size_t bucket = (size_t)((words[0] + 5 * words[1] + 9 * words[2]) * golden >> (64 - BP_PALETTE_BUCKET_BITS));
    for (uint32_t number; (number = palette->buckets[bucket]) != BP_PALETTE_MAX;) {
        const uint64_t *known = palette->filters[number];
        if (!BP_UNLIKELY((known[0] ^ words[0]) | (known[1] ^ words[1]) | (known[2] ^ words[2]))) return number;
        bucket = (bucket + 1) % BP_PALETTE_BUCKETS;
    }
    if (palette->count == BP_PALETTE_MAX) return BP_PALETTE_MAX;
    memcpy(palette->filters[palette->count], filter, sizeof *filter);
    palette->buckets[bucket] = (uint8_t)palette->count;
    return palette->count++;
}

#endif
