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

BP_INLINE void gather_fields(const void *rows, const uint32_t *offsets, vi fields[4]) {
    const vi first = vi_gather_rows(rows, offsets);
    const vi second = vi_gather_rows(rows, offsets + 2);
    const vi third = vi_gather_rows(rows, offsets + LANES);
    const vi fourth = vi_gather_rows(rows, offsets + LANES + 2);
    const vi front[2] = {vi32_zip_low(first, second), vi32_zip_low(third, fourth)};
    const vi back[2] = {vi32_zip_high(first, second), vi32_zip_high(third, fourth)};
    fields[0] = vi64_zip_low(front[0], front[1]);
    fields[1] = vi64_zip_high(front[0], front[1]);
    fields[2] = vi64_zip_low(back[0], back[1]);
    fields[3] = vi64_zip_high(back[0], back[1]);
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

/* ---- Distances ---- */

typedef struct ball_tables {
    const unsigned char *of_a, *of_b;
    size_t stride;
} ball_tables;

BP_INLINE const double *ball_numbers(const unsigned char *balls, size_t stride, uint32_t id) {
    return (const double *)(const void *)(balls + id * stride);
}

#if VECTOR_BYTES > 16

/* A ball fills an AVX register. The fourth lane, from the radii, is dropped. */
BP_INLINE __m256d squared_differences(ball_tables balls, bp_pair pair) {
    const __m256d apart = _mm256_sub_pd(_mm256_loadu_pd(ball_numbers(balls.of_b, balls.stride, pair.b)),
                                        _mm256_loadu_pd(ball_numbers(balls.of_a, balls.stride, pair.a)));
    return _mm256_mul_pd(apart, apart);
}

/* Returns how many pairs it measured. */
BP_INLINE size_t measure_in_fours(ball_tables balls, const bp_pair *pairs, size_t count, double *distances) {
    enum { LOW_HALVES = 0x20, HIGH_HALVES = 0x31 };
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        __m256d squares[4];
        for (size_t k = 0; k < 4; k++) squares[k] = squared_differences(balls, pairs[i + k]);
        const __m256d xz[2] = {_mm256_unpacklo_pd(squares[0], squares[1]), _mm256_unpacklo_pd(squares[2], squares[3])};
        const __m256d y[2] = {_mm256_unpackhi_pd(squares[0], squares[1]), _mm256_unpackhi_pd(squares[2], squares[3])};
        const __m256d flat = _mm256_add_pd(_mm256_permute2f128_pd(xz[0], xz[1], LOW_HALVES),
                                           _mm256_permute2f128_pd(y[0], y[1], LOW_HALVES));
        _mm256_storeu_pd(distances + i,
                         _mm256_sqrt_pd(_mm256_add_pd(flat, _mm256_permute2f128_pd(xz[0], xz[1], HIGH_HALVES))));
    }
    return i;
}

#endif

static void measure_pairs(const bp_ball *const sides[2], size_t stride, const bp_pair *pairs, size_t count,
                          double *distances) {
    const ball_tables balls = {(const unsigned char *)sides[0], (const unsigned char *)sides[1], stride};
    size_t done = 0;
#if VECTOR_BYTES > 16
    done = measure_in_fours(balls, pairs, count, distances);
#endif
    for (size_t i = done; i < count; i++)
        distances[i] =
            bp_distance(ball_numbers(balls.of_a, stride, pairs[i].a), ball_numbers(balls.of_b, stride, pairs[i].b));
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
