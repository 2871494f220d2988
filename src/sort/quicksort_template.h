/* Sorts the keys of sort/keys.h in vectors of eight lanes or more. Part of kernel_template.h.
 *
 * A quicksort splits the keys, a vector at a time, until a piece fits a few vectors. A bitonic network then sorts the
 * piece in registers and writes it out as pairs. Neither step cares how the keys cluster, which they do in a mesh.
 *
 * It needs four more operations:
 *   vi32_max(a, b)                 unsigned, as vi32_min is
 *   vi32_max_or_min(lanes, a, b)   the greater in the lanes whose bits are set, and the lesser in the others
 *   vi32_less_bits(a, b)           a bit for each lane in which a < b, signed
 *   vi32_permute(a, order)         lane i takes lane order[i] of a */

enum {
    PIECE_VECTORS = 8,
    PIECE_KEYS = PIECE_VECTORS * LANES,
    PIECE_TARGET = PIECE_KEYS * 7 / 8 /* what splits aim for, since they do not fall exactly */
};
_Static_assert((int)PIECE_KEYS <= BP_KEY_PADDING, "a piece is loaded whole, however few keys it has");

/* ---- The network ----
 * Key number k of a piece of n vectors is in lane k / n of vector k % n. A bitonic sort mostly compares keys that are
 * close, and those then lie in the same lane of two vectors, where they need no shuffle. */

/* The lanes whose number has this bit: runs of so many lanes, off and on in turn. */
BP_INLINE uint32_t lanes_with_bit(uint32_t bit) { return ALL_LANES / ((1U << bit) + 1) << bit; }

BP_INLINE vi flip_lanes(vi keys, uint32_t bits) { return vi32_permute(keys, vi_xor(lane_numbers(), vi32_splat(bits))); }

/* Orders each vector with the one whose number differs in these bits, if there is one. */
BP_INLINE void order_vectors(vi *keys, size_t vectors, size_t bits) {
    for (size_t v = 0; v < vectors; v++) {
        const size_t other = v ^ bits;
        if (other < v || other >= vectors) continue;
        const vi lesser = vi32_min(keys[v], keys[other]);
        keys[other] = vi32_max(keys[v], keys[other]);
        keys[v] = lesser;
    }
}

BP_INLINE void order_lanes(vi *keys, size_t vectors, uint32_t bit) {
    for (size_t v = 0; v < vectors; v++)
        keys[v] = vi32_max_or_min(lanes_with_bit(bit), keys[v], flip_lanes(keys[v], bit));
}

/* Merges sorted runs of `lanes` lanes, two by two. The first step sets each run against its neighbour reversed. */
BP_INLINE void merge_runs(vi *keys, size_t vectors, uint32_t lanes) {
    for (size_t v = 0; v < vectors / 2; v++) {
        const vi mirrored = flip_lanes(keys[vectors - 1 - v], 2 * lanes - 1);
        const vi kept = vi32_max_or_min(lanes_with_bit(lanes), keys[v], mirrored);
        keys[vectors - 1 - v] = flip_lanes(vi_xor(vi_xor(keys[v], mirrored), kept), 2 * lanes - 1);
        keys[v] = kept;
    }
    if (lanes > 4) order_lanes(keys, vectors, 4);
    if (lanes > 2) order_lanes(keys, vectors, 2);
    if (lanes > 1) order_lanes(keys, vectors, 1);
    order_vectors(keys, vectors, 4);
    order_vectors(keys, vectors, 2);
    order_vectors(keys, vectors, 1);
}

BP_INLINE void sort_each_lane(vi *keys, size_t vectors) {
    _Static_assert(PIECE_VECTORS == 8, "the steps here and in merge_runs are written out");
    order_vectors(keys, vectors, 1);
    if (vectors == 2) return;
    order_vectors(keys, vectors, 3);
    order_vectors(keys, vectors, 1);
    if (vectors == 4) return;
    order_vectors(keys, vectors, 7);
    order_vectors(keys, vectors, 2);
    order_vectors(keys, vectors, 1);
}

/* a0 b0 a1 b1... in two vectors. Zips work within rows, so each row is first given the lanes that it will zip. */
BP_INLINE void interleave(vi a, vi b, vi out[2]) {
    enum { H = LANES / 2 };
    static const uint32_t order[BP_WIDEST_LANES] = {0, 1, H,     H + 1, 2, 3, H + 2, H + 3,
                                                    4, 5, H + 4, H + 5, 6, 7, H + 6, H + 7};
    a = vi32_permute(a, vi_load(order));
    b = vi32_permute(b, vi_load(order));
    out[0] = vi32_zip_low(a, b);
    out[1] = vi32_zip_high(a, b);
}

/* Doing this once for each bit of a vector's number puts the keys in the order of memory. */
BP_INLINE void riffle(vi *keys, size_t vectors) {
    vi riffled[PIECE_VECTORS];
    for (size_t v = 0; v < vectors / 2; v++) interleave(keys[v], keys[v + vectors / 2], riffled + 2 * v);
    for (size_t v = 0; v < vectors; v++) keys[v] = riffled[v];
}

/* Reads and writes whole vectors. What follows the `count` keys becomes all ones, and so stays last. */
BP_INLINE void sort_in_registers(const uint32_t *from, uint32_t count, bp_packing packing, bp_pair *out,
                                 size_t vectors) {
    vi keys[PIECE_VECTORS];
    for (size_t v = 0; v < vectors; v++) {
        const vi keys_after = vi32_sub(vi32_splat(count - 1 - (uint32_t)v * LANES), lane_numbers());
        keys[v] = vi_or(vi_load(from + v * LANES), vi32_sub(vi32_splat(0), vi32_shift_right(keys_after, 31)));
    }
    sort_each_lane(keys, vectors);
    merge_runs(keys, vectors, 1);
    merge_runs(keys, vectors, 2);
    merge_runs(keys, vectors, 4);
    if (LANES > 8) merge_runs(keys, vectors, 8);
    riffle(keys, vectors);
    if (vectors > 2) riffle(keys, vectors);
    if (vectors > 4) riffle(keys, vectors);
    for (size_t v = 0; v < vectors; v++) {
        vi pairs[2];
        interleave(vi_or(vi32_shift_right(keys[v], (uint8_t)packing.b_bits), vi32_splat(packing.common.a)),
                   vi_or(vi_and(keys[v], vi32_splat((1U << packing.b_bits) - 1)), vi32_splat(packing.common.b)), pairs);
        vi_store(out + v * LANES, pairs[0]);
        vi_store(out + v * LANES + LANES / 2, pairs[1]);
    }
}

/* ---- The splits ---- */

typedef struct pair_writer {
    bp_packing packing;
    bp_pair *next, *end;
} pair_writer;

static BP_NOINLINE void write_piece(pair_writer *writer, const uint32_t *keys, uint32_t count) {
    bp_pair last_piece[PIECE_KEYS];
    bp_pair *out = writer->end - writer->next >= PIECE_KEYS ? writer->next : last_piece;
    for (size_t line = 0; line < sizeof last_piece; line += BP_CACHE_LINE)
        bp_prefetch_after(writer->next, 2 * sizeof last_piece + line);
    if (count <= PIECE_KEYS / 4)
        sort_in_registers(keys, count, writer->packing, out, PIECE_VECTORS / 4);
    else if (count <= PIECE_KEYS / 2)
        sort_in_registers(keys, count, writer->packing, out, PIECE_VECTORS / 2);
    else
        sort_in_registers(keys, count, writer->packing, out, PIECE_VECTORS);
    if (out == last_piece) memcpy(writer->next, last_piece, count * sizeof *out);
    writer->next += count;
}

/* Moves the keys below the pivot to `lesser`, closes up the rest, and returns the number moved. */
BP_INLINE uint32_t take_lesser(uint32_t *keys, uint32_t count, uint32_t pivot, uint32_t *lesser) {
    size_t taken = 0;
    size_t i = 0;
    for (; count - i > LANES; i += LANES) {
        const vi some = vi_load(keys + i);
        vi32_store_selected(keys + i - taken, some, vi32_less_bits(vi32_splat(pivot - 1), some));
        taken += vi32_store_selected(lesser + taken, some, vi32_less_bits(some, vi32_splat(pivot)));
    }
    const vi last = vi_load(keys + i);
    const uint32_t below = vi32_less_bits(last, vi32_splat(pivot)) & ((1U << (count - i)) - 1);
    vi32_store_selected(keys + i - taken, last, below ^ ALL_LANES);
    return (uint32_t)(taken + vi32_store_selected(lesser + taken, last, below));
}

typedef struct key_range {
    uint32_t least, greatest;
} key_range;

static key_range range_of(const uint32_t *keys, uint32_t count) {
    key_range range = {UINT32_MAX, 0};
    for (size_t i = 0; i < count; i++)
        range = (key_range){bp_min_u32(range.least, keys[i]), bp_max_u32(range.greatest, keys[i])};
    return range;
}

/* The keys are on top of one stack, and `other` is the top of a second. The lesser keys go there and are finished
 * first, so a vector that is stored past a top or past the last pair so far overwrites nothing of value.
 * A pivot is where evenly spread keys would part into whole pieces. The lesser keys get at most half of the range, so
 * calls nest no deeper than a key has bits. */
static void split_and_write(pair_writer *writer, uint32_t *keys, uint32_t count, key_range range, uint32_t *other) {
    while (count > PIECE_KEYS && range.least < range.greatest) {
        const uint32_t pieces = (count - 1) / PIECE_TARGET + 1;
        const uint32_t pivot =
            range.least + 1 + (uint32_t)((uint64_t)(range.greatest - range.least) * (pieces / 2) / pieces);
        const uint32_t taken = take_lesser(keys, count, pivot, other);
        count -= taken;
        if (taken > 0) {
            const key_range lesser = count > 0 ? (key_range){range.least, pivot - 1} : range_of(other, taken);
            split_and_write(writer, other, taken, lesser, keys + count);
        }
        range = taken > 0 ? (key_range){pivot, range.greatest} : range_of(keys, count);
    }
    for (size_t first = 0; first < count; first += PIECE_KEYS) /* only equal keys make several pieces */
        write_piece(writer, keys + first, (uint32_t)bp_min_size(count - first, PIECE_KEYS));
}

static void quicksort_keys(const uint32_t *keys, uint32_t *spare, uint32_t count, bp_packing packing, bp_pair *out) {
    pair_writer writer = {packing, out, out + count};
    memcpy(spare, keys, count * sizeof *keys);
    split_and_write(&writer, spare, count, range_of(spare, count), spare + count + BP_KEY_PADDING);
}

#define KEY_PLACER                                                                                                     \
    { .quicksort = quicksort_keys }
