/* Taking from the slack of many pairs. Part of kernel_template.h. */

static size_t spend_slack(uint8_t *grades, size_t count, uint32_t units, uint32_t *due) {
    const vi cost = vi8_splat((uint8_t)(2 * units));
    const vi last_due = vi8_splat((uint8_t)(2 * units - 1));
    vi numbers = lane_numbers();
    size_t due_count = 0;
    for (size_t i = 0; i < count; i += VECTOR_BYTES) {
        const vi before = vi_load(grades + i);
        uint64_t bits = vi8_zero_bits(vi8_sub_or_zero(before, last_due));
        if (count - i < VECTOR_BYTES) bits &= ((uint64_t)1 << (count - i)) - 1;
        vi_store(grades + i, vi8_sub(before, cost));
        for (int part = 0; part < VECTOR_BYTES / LANES; part++, bits >>= LANES) {
            due_count += vi32_store_selected(due + due_count, numbers, (uint32_t)bits & ALL_LANES);
            numbers = vi32_add(numbers, vi32_splat(LANES));
        }
    }
    return due_count;
}
