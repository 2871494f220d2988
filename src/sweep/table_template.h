/* One box against a few, on the floats. Part of kernel_template.h. */

typedef struct vector_box {
    vf lows[BP_AXES], highs[BP_AXES];
} vector_box;

BP_INLINE vector_box splat_aabb(const bp_aabb *box) {
    vector_box splat;
    for (int axis = 0; axis < BP_AXES; axis++) {
        splat.lows[axis] = vf_splat(box->min[axis]);
        splat.highs[axis] = vf_splat(box->max[axis]);
    }
    return splat;
}

/* Against one vector of boxes whose rows of low and high edges are each `stride` floats apart. */
BP_INLINE uint32_t overlap_bits(const vector_box *box, const float *lows, const float *highs, size_t stride) {
    vmask overlap = vmask_and(vf_at_most(vf_load(lows), box->highs[0]), vf_at_most(box->lows[0], vf_load(highs)));
    for (size_t axis = 1; axis < BP_AXES; axis++)
        overlap = vmask_and(overlap, vmask_and(vf_at_most(vf_load(lows + axis * stride), box->highs[axis]),
                                               vf_at_most(box->lows[axis], vf_load(highs + axis * stride))));
    return vmask_bits(overlap);
}

static uint64_t overlapping(const bp_box_table *table, uint32_t first, const bp_aabb *box) {
    const vector_box splat = splat_aabb(box);
    const float *lows = (const float *)(const void *)table->lows;
    const float *highs = (const float *)(const void *)table->highs;
    uint64_t bits = 0;
    for (uint32_t lane = first / LANES * LANES; lane < table->count; lane += LANES)
        bits |= (uint64_t)overlap_bits(&splat, lows + lane, highs + lane, BP_TABLE_MAX) << lane;
    return first < BP_TABLE_MAX ? bits >> first << first : 0;
}
