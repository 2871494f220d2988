/* Tests on the pairs that the sweep has found. Part of kernel_template.h.
 *
 * A step takes two vectors of pairs, gathers the row of each id, and transposes the rows so that a vector holds one
 * field of all the a or all the b. Within each 16 bytes, its first two lanes belong to the first vector of pairs and
 * its last two to the second. So zipping a vector of verdicts with itself lines it up with the pairs again. */

_Static_assert(BP_SIEVE_STEP % LANES == 0, "a sieve has no tail");

typedef struct pair_fields {
    vi pairs[2];
    vi a[4], b[4];
} pair_fields;

/* Within each 16 bytes. */
BP_INLINE void transpose_rows(const vi rows[4], vi fields[4]) {
    const vi front[2] = {vi32_zip_low(rows[0], rows[1]), vi32_zip_low(rows[2], rows[3])};
    const vi back[2] = {vi32_zip_high(rows[0], rows[1]), vi32_zip_high(rows[2], rows[3])};
    fields[0] = vi64_zip_low(front[0], front[1]);
    fields[1] = vi64_zip_high(front[0], front[1]);
    fields[2] = vi64_zip_low(back[0], back[1]);
    fields[3] = vi64_zip_high(back[0], back[1]);
}

BP_INLINE void gather_fields(const void *rows, const uint32_t *offsets, vi fields[4]) {
    const vi gathered[4] = {vi_gather_rows(rows, offsets), vi_gather_rows(rows, offsets + 2),
                            vi_gather_rows(rows, offsets + LANES), vi_gather_rows(rows, offsets + LANES + 2)};
    transpose_rows(gathered, fields);
}

enum { SIEVE_CHUNK = 64 };

/* Made a chunk ahead, since reading them straight back would go through the vector registers. */
BP_INLINE void write_row_offsets(const bp_pair *pairs, size_t count, uint32_t offsets[2 * SIEVE_CHUNK]) {
    for (size_t i = 0; i < count; i += LANES / 2)
        vi_store(offsets + 2 * i, vi32_shift_left(vi_load(pairs + i), BP_SIEVE_ROW_SHIFT));
}

BP_INLINE pair_fields look_up_pairs(const void *of_a, const void *of_b, const bp_pair *pairs, const uint32_t *offsets) {
    pair_fields found;
    found.pairs[0] = vi_load(pairs);
    found.pairs[1] = vi_load(pairs + LANES / 2);
    gather_fields(of_a, offsets, found.a);
    gather_fields(of_b, offsets + 1, found.b);
    return found;
}

BP_INLINE size_t store_sifted(bp_pair *to, const pair_fields *found, vi signs) {
    const size_t first = vi64_store_if_negative(to, found->pairs[0], vi32_zip_low(signs, signs));
    return first + vi64_store_if_negative(to + first, found->pairs[1], vi32_zip_high(signs, signs));
}

/* ---- Balls ---- */

BP_INLINE vf as_floats(vi bits) {
    vf floats;
    memcpy(&floats, &bits, sizeof floats);
    return floats;
}

BP_INLINE vi sign_where(vmask mask) { return vf_bits(vf_select(mask, vf_splat(-1), vf_splat(0))); }

BP_INLINE vf squared_separation(const pair_fields *found) {
    vf squares[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        const vf apart = vf_sub(as_floats(found->b[axis]), as_floats(found->a[axis]));
        squares[axis] = vf_mul(apart, apart);
    }
    return vf_add(vf_add(squares[0], squares[1]), squares[2]);
}

static bp_sifted sift_balls(const bp_rough_scene *scene, const bp_pair *pairs, size_t count, bp_pair *kept,
                            bp_pair *doubtful) {
    const bp_rough_ball *of_a = scene->sides[0];
    const bp_rough_ball *of_b = scene->sides[1];
    const vf tolerance = vf_splat(scene->tolerance);
    bp_sifted sifted = {0, 0};
    uint32_t offsets[2 * SIEVE_CHUNK];
    for (size_t i = 0; i < count; i += LANES) {
        if (i % SIEVE_CHUNK == 0) write_row_offsets(pairs + i, bp_min_size(SIEVE_CHUNK, count - i), offsets);
        const pair_fields found = look_up_pairs(of_a, of_b, pairs + i, offsets + 2 * (i % SIEVE_CHUNK));
        const vf squared = squared_separation(&found);
        const vf reach = vf_add(as_floats(found.a[BP_AXES]), as_floats(found.b[BP_AXES]));
        const vf inner = vf_sub(reach, tolerance);
        const vf outer = vf_add(reach, tolerance);
        const vmask meet = vmask_and(vf_at_most(squared, vf_mul(inner, inner)), vf_at_most(tolerance, reach));
        const vmask miss = vf_at_most(vf_mul(outer, outer), squared);
        sifted.kept += store_sifted(kept + sifted.kept, &found, sign_where(meet));
        if (BP_UNLIKELY((vmask_bits(meet) | vmask_bits(miss)) != ALL_LANES)) {
            const vi undecided = vi_xor(vi_or(sign_where(meet), sign_where(miss)), vi32_splat(UINT32_MAX));
            sifted.doubtful += store_sifted(doubtful + sifted.doubtful, &found, undecided);
        }
    }
    return sifted;
}

/* ---- Meshes ---- */

static size_t keep_disjoint(const bp_corners *const sides[2], bp_pair *pairs, size_t count) {
    const bp_corners *of_a = sides[0];
    const bp_corners *of_b = sides[1];
    size_t kept = 0;
    uint32_t offsets[2 * SIEVE_CHUNK];
    for (size_t i = 0; i < count; i += LANES) {
        if (i % SIEVE_CHUNK == 0) write_row_offsets(pairs + i, bp_min_size(SIEVE_CHUNK, count - i), offsets);
        const pair_fields found = look_up_pairs(of_a, of_b, pairs + i, offsets + 2 * (i % SIEVE_CHUNK));
        /* x | -x is negative unless x is 0. */
        vi all_differ = vi32_splat(UINT32_MAX);
        for (size_t corner = 0; corner < 3; corner++) {
            for (size_t other = 0; other < 3; other++) {
                const vi difference = vi32_sub(found.a[corner], found.b[other]);
                all_differ = vi_and(all_differ, vi_or(difference, vi32_sub(found.b[other], found.a[corner])));
            }
        }
        kept += store_sifted(pairs + kept, &found, all_differ);
    }
    return kept;
}
