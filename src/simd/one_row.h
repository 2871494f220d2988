/* The operations that every 16-byte instruction set shares. The including file defines the rest, and vi32_sign_bits. */

#define VECTOR_BYTES 16

/* Row r is at from + r * stride bytes. */
BP_INLINE vi vi_load_rows(const void *from, size_t stride) {
    (void)stride;
    return vi_load(from);
}

/* Row r is at base + offsets[4 * r] bytes. */
BP_INLINE vi vi_gather_rows(const void *base, const uint32_t *offsets) {
    return vi_load((const char *)base + offsets[0]);
}

/* Stores the lanes whose bits are set next to each other and returns their number. May write a whole vector. */
BP_INLINE size_t vi32_store_selected(uint32_t *to, vi a, uint32_t lanes) {
    uint32_t values[4];
    vi_store(values, a);
    size_t count = 0;
    for (int lane = 0; lane < 4; lane++) {
        to[count] = values[lane];
        count += lanes >> lane & 1;
    }
    return count;
}

/* The same for the 64-bit lanes in which both halves of `signs` are negative. The halves must agree. */
BP_INLINE size_t vi64_store_if_negative(void *to, vi a, vi signs) {
    const uint32_t lanes = vi32_sign_bits(signs);
    const size_t first = lanes & 1;
    uint64_t values[2];
    vi_store(values, a);
    memcpy(to, &values[0], sizeof *values);
    memcpy((char *)to + first * sizeof *values, &values[1], sizeof *values);
    return first + (lanes >> 3);
}
