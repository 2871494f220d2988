/* The cells in which a sphere has sites. Part of kernel_template.h.
 *
 * Two points that are `reach` apart differ by at most reach * |dual k| in their dot products with dual k. So an image
 * can meet a home only if it lies within that much of the cell, along each vector. */

static void find_blocks(const bp_period *period, const bp_ball *balls, size_t count, double further,
                        bp_site_block *blocks) {
    double columns[BP_AXES][4] = {{0}};
    double ghosts[4] = {0}; /* 1 along a vector that has any */
    double steps_per_length[4] = {0};
    for (int k = 0; k < BP_AXES; k++) {
        for (int axis = 0; axis < BP_AXES; axis++) columns[axis][k] = period->duals[k][axis];
        ghosts[k] = period->repeats[k] && further >= 0;
        steps_per_length[k] = ghosts[k] * period->dual_lengths[k];
    }
    for (size_t i = 0; i < count; i++) {
        vd4 along = vd4_splat(0);
        for (int axis = 0; axis < BP_AXES; axis++)
            along = vd4_add(along, vd4_mul(vd4_splat(balls[i].center[axis]), vd4_load(columns[axis])));
        const vd4 cell = vd4_floor(along);
        const vd4 within = vd4_mul(vd4_sub(along, cell), vd4_load(ghosts));
        const vd4 beyond = vd4_mul(vd4_splat(further >= 0 ? balls[i].radius + further : 0), vd4_load(steps_per_length));
        vi4_store(blocks[i].home, vd4_truncate(vd4_sub(vd4_splat(0), cell)));
        vi4_store(blocks[i].before, vd4_truncate(vd4_add(within, beyond)));
        vi4_store(blocks[i].after, vd4_truncate(vd4_add(vd4_sub(vd4_load(ghosts), within), beyond)));
    }
}
