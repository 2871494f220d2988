/* The last step of sorting pairs, for vectors of four lanes: see sort/keys.h. Part of kernel_template.h. */

enum { RANK_VECTORS = 4, RANK_GROUP = RANK_VECTORS * LANES, RANK_CHUNK = 256, RANK_REACH = 4 * LANES };
_Static_assert((int)RANK_GROUP <= BP_MOST_REACH && (int)RANK_REACH <= BP_MOST_REACH, "the keys' padding covers both");

/* Each key's place: its index, plus the lesser keys soon after it, less the greater ones just before it. */
BP_INLINE void rank_group(const uint32_t *keys, uint32_t first_index, uint32_t reach, uint32_t *places) {
    vi own[RANK_VECTORS];
    vi lesser_after[RANK_VECTORS];
    vi greater_before[RANK_VECTORS];
    for (size_t v = 0; v < RANK_VECTORS; v++) {
        own[v] = vi_load(keys + v * LANES);
        lesser_after[v] = vi32_add(lane_numbers(), vi32_splat(first_index + (uint32_t)v * LANES));
        greater_before[v] = vi32_splat(0);
    }
    for (size_t distance = 1; distance <= reach; distance++) {
        for (size_t v = 0; v < RANK_VECTORS; v++) {
            lesser_after[v] = vi32_count_if_less(lesser_after[v], vi_load(keys + v * LANES + distance), own[v]);
            greater_before[v] = vi32_count_if_less(greater_before[v], own[v], vi_load(keys + v * LANES - distance));
        }
    }
    for (size_t v = 0; v < RANK_VECTORS; v++)
        vi_store(places + v * LANES, vi32_sub(lesser_after[v], greater_before[v]));
}

static void place_keys(const uint32_t *keys, uint32_t count, uint32_t reach, bp_packing packing, bp_pair *out) {
    for (size_t first = 0; first < count; first += RANK_CHUNK) {
        const size_t size = bp_min_size(RANK_CHUNK, count - first);
        uint32_t places[RANK_CHUNK];
        bp_pair pairs[RANK_CHUNK];
        for (size_t i = 0; i < size; i += RANK_GROUP) {
            for (size_t line = 0; line < RANK_GROUP * sizeof *out; line += BP_CACHE_LINE)
                bp_prefetch_after(out + first + i, RANK_CHUNK * sizeof *out + line);
            rank_group(keys + first + i, (uint32_t)(first + i), reach, places + i);
            for (size_t k = 0; k < RANK_GROUP; k++) pairs[i + k] = bp_unpack(packing, keys[first + i + k]);
        }
        for (size_t i = 0; i < size; i++) out[places[i]] = pairs[i];
    }
}

#define KEY_PLACER                                                                                                     \
    { .place = place_keys, .most_reach = RANK_REACH }
