/* The formula of bp/neighbors.h on four pairs of sites at a time. Part of kernel_template.h. */

enum { PAIRS_AHEAD = 24, RESULTS_AHEAD = 96 };

/* What the loop reads of a scene, copied so that its stores cannot seem to change it. */
typedef struct formula_input {
    const bp_site_scene *scene;
    const bp_ball *balls[2];
    const bp_site *sites[2];
    vi4 first_rows; /* of a and b, twice */
    bool has_cutoffs;
    size_t dimensions;
} formula_input;

typedef struct four_results {
    vi4 spheres[2]; /* two pairs each */
    vi4 shifts[4];
    vd4 apart[4]; /* x, y, z and the reach */
} four_results;

BP_INLINE void add_shifts(const bp_period *period, four_results *four) {
    if (vi4_three_are_zero(vi4_or(vi4_or(four->shifts[0], four->shifts[1]), vi4_or(four->shifts[2], four->shifts[3]))))
        return;
    vd4 steps[BP_AXES];
    vi4_three_columns(four->shifts, steps);
    for (int axis = 0; axis < BP_AXES; axis++) {
        vd4 terms[BP_AXES];
        for (int k = 0; k < BP_AXES; k++) terms[k] = vd4_mul(steps[k], vd4_splat(period->vectors[k][axis]));
        four->apart[axis] = vd4_add(four->apart[axis], vd4_add(vd4_add(terms[0], terms[1]), terms[2]));
    }
}

BP_INLINE bp_pair spheres_of(const formula_input *in, bool in_cell, bp_pair sites) {
    return in_cell ? (bp_pair){in->sites[0][sites.a].sphere, in->sites[1][sites.b].sphere} : sites;
}

BP_INLINE vd4 separate_one(const formula_input *in, bool in_cell, bp_pair sites) {
    const bp_pair pair = spheres_of(in, in_cell, sites);
    return vd4_sub_but_add_last(vd4_load(&in->balls[1][pair.b]), vd4_load(&in->balls[0][pair.a]));
}

/* Returns the two pairs of spheres. */
BP_INLINE vi4 shift_two(const formula_input *in, const bp_pair *pairs, vi4 shifts[2]) {
    const vi4 a[2] = {vi4_load(&in->sites[0][pairs[0].a]), vi4_load(&in->sites[0][pairs[1].a])};
    const vi4 b[2] = {vi4_load(&in->sites[1][pairs[0].b]), vi4_load(&in->sites[1][pairs[1].b])};
    for (size_t i = 0; i < 2; i++) shifts[i] = vi4_sub(b[i], a[i]);
    return vi4_last_lanes(a[0], b[0], a[1], b[1]);
}

BP_INLINE void separate_four(const formula_input *in, bool in_cell, const bp_pair *pairs, four_results *four) {
    vd4 rows[4];
    for (size_t i = 0; i < 4; i++) rows[i] = separate_one(in, in_cell, pairs[i]);
    for (size_t i = 0; i < 4; i += 2)
        four->spheres[i / 2] = in_cell ? shift_two(in, pairs + i, four->shifts + i) : vi4_load(pairs + i);
    vd4_transpose(rows, four->apart);
    if (in_cell) add_shifts(in->scene->period, four);
    if (BP_UNLIKELY(in->has_cutoffs)) {
        double reaches[4];
        bp_pair spheres[4];
        for (size_t i = 0; i < 2; i++) vi4_store(spheres + 2 * i, four->spheres[i]);
        for (size_t i = 0; i < 4; i++) reaches[i] = bp_spheres_reach(in->scene, spheres[i]);
        four->apart[BP_AXES] = vd4_load(reaches);
    }
}

BP_INLINE void store_four(const formula_input *in, bool in_cell, const four_results *four, vd4 squared,
                          bp_neighbor_arrays out, size_t first) {
    const size_t dimensions = in->dimensions;
    for (size_t i = 0; i < 2; i++) vi4_store(out.pairs + first + 2 * i, vi4_add(four->spheres[i], in->first_rows));
    if (out.distances) vd4_store(out.distances + first, vd4_sqrt(squared));
    if (in_cell && out.shifts) {
        /* Each whole vector's surplus is overwritten by the next. */
        int32_t *to = out.shifts + first * dimensions;
        for (size_t i = 0; i < 3; i++) vi4_store(to + i * dimensions, four->shifts[i]);
        vi4_store_first(to + 3 * dimensions, four->shifts[3], dimensions);
    }
    if (out.vectors) {
        vd4 rows[4];
        vd4_transpose(four->apart, rows);
        double *to = out.vectors + first * dimensions;
        for (size_t i = 0; i < 3; i++) vd4_store(to + i * dimensions, rows[i]);
        vd4_store_first(to + 3 * dimensions, rows[3], dimensions);
    }
}

BP_INLINE vd4 squared_length(const vd4 apart[BP_AXES]) {
    return vd4_add(vd4_add(vd4_mul(apart[0], apart[0]), vd4_mul(apart[1], apart[1])), vd4_mul(apart[2], apart[2]));
}

/* Stores those of the first `count` that meet, and returns where the next result goes. */
BP_INLINE size_t store_some(const formula_input *in, bool in_cell, const four_results *four, vd4 squared, size_t count,
                            bp_neighbor_arrays out, size_t next) {
    const vd4 distance = vd4_sqrt(squared);
    const vd4 reach = four->apart[BP_AXES];
    const uint32_t meet = in->scene->below_reach ? vd4_less_bits(distance, reach) : ~vd4_less_bits(reach, distance);
    bp_pair pairs[4];
    int32_t shifts[4 * BP_AXES];
    double distances[4];
    double vectors[4 * BP_AXES];
    const size_t dimensions = in->dimensions;
    store_four(in, in_cell, four, squared, (bp_neighbor_arrays){pairs, shifts, distances, vectors}, 0);
    for (uint32_t bits = meet & ((1U << count) - 1); bits; bits &= bits - 1, next++) {
        const size_t i = bp_lowest_bit(bits);
        out.pairs[next] = pairs[i];
        if (out.distances) out.distances[next] = distances[i];
        for (size_t k = 0; k < dimensions; k++) {
            if (in_cell && out.shifts) out.shifts[next * dimensions + k] = shifts[i * dimensions + k];
            if (out.vectors) out.vectors[next * dimensions + k] = vectors[i * dimensions + k];
        }
    }
    return next;
}

BP_INLINE void prefetch_partners(const formula_input *in, bool in_cell, const bp_pair *pairs) {
    for (size_t i = 0; i < 4; i++) {
        const uint32_t soon = pairs[PAIRS_AHEAD + i].b;
        if (in_cell) bp_prefetch(&in->sites[1][pairs[2 * (size_t)PAIRS_AHEAD + i].b]);
        bp_prefetch(&in->balls[1][in_cell ? in->sites[1][soon].sphere : soon]);
    }
}

BP_INLINE void prefetch_results(bp_neighbor_arrays out, size_t dimensions, bool in_cell, size_t next) {
    const size_t place = next + RESULTS_AHEAD;
    bp_prefetch_after(out.pairs, place * sizeof *out.pairs);
    if (out.distances) bp_prefetch_after(out.distances, place * sizeof *out.distances);
    if (in_cell && out.shifts) bp_prefetch_after(out.shifts, place * dimensions * sizeof *out.shifts);
}

BP_INLINE size_t describe_as(const bp_site_scene *scene, bool in_cell, size_t dimensions, const bp_pair *pairs,
                             size_t count, bp_neighbor_arrays out) {
    const bp_scene_side *sides = scene->sides;
    const uint32_t first_rows[4] = {sides[0].first_row, sides[1].first_row, sides[0].first_row, sides[1].first_row};
    const formula_input in = {scene,
                              {sides[0].balls, sides[1].balls},
                              {sides[0].sites, sides[1].sites},
                              vi4_load(first_rows),
                              scene->cutoffs != NULL,
                              dimensions};
    size_t kept = 0;
    for (size_t first = 0; first < count; first += 4) {
        const size_t left = count - first;
        const bp_pair *from = pairs + first;
        bp_pair padded[4];
        if (left >= 2 * PAIRS_AHEAD + 4) {
            prefetch_partners(&in, in_cell, from);
        } else if (left < 4) {
            for (size_t i = 0; i < 4; i++) padded[i] = from[bp_min_size(i, left - 1)];
            from = padded;
        }
        four_results four;
        separate_four(&in, in_cell, from, &four);
        /* Judging by the squares, the branch need not wait for the root. */
        const vd4 squared = squared_length(four.apart);
        const vd4 surely = vd4_mul(vd4_mul(four.apart[BP_AXES], four.apart[BP_AXES]), vd4_splat(1 - 8 * DBL_EPSILON));
        if (BP_UNLIKELY(left < 4 || vd4_less_bits(squared, surely) != 0xF)) {
            kept = store_some(&in, in_cell, &four, squared, bp_min_size(left, 4), out, kept);
        } else {
            prefetch_results(out, dimensions, in_cell, kept);
            store_four(&in, in_cell, &four, squared, out, kept);
            kept += 4;
        }
    }
    return kept;
}

static size_t describe_pairs(const bp_site_scene *scene, const bp_pair *pairs, size_t count,
                             const bp_neighbor_arrays *out) {
    if (!scene->period) return describe_as(scene, false, scene->dimensions, pairs, count, *out);
    return scene->dimensions == 2 ? describe_as(scene, true, 2, pairs, count, *out)
                                  : describe_as(scene, true, BP_AXES, pairs, count, *out);
}
