/* Between NumPy's arrays and the library's. */
#include "native.h"

void BP_CALL bpy_split_hits(const bp_hit *hits, size_t count, int64_t *ids, float *distances) {
    for (size_t i = 0; i < count; i++) {
        ids[i] = hits[i].id == BP_NO_ID ? -1 : (int64_t)hits[i].id;
        distances[i] = hits[i].distance;
    }
}

void BP_CALL bpy_widen_pairs(const bp_pair *pairs, size_t count, int64_t *out) {
    for (size_t i = 0; i < count; i++) {
        out[2 * i] = pairs[i].a;
        out[2 * i + 1] = pairs[i].b;
    }
}

bp_status BP_CALL bpy_world_list(bp_world *world, int list, int64_t *out, size_t capacity, size_t *count) {
    bp_pair_span pairs = list == BPY_BEGUN ? bp_world_begun(world) : bp_world_ended(world);
    if (list == BPY_PAIRS) {
        const bp_status status = bp_world_pairs(world, &pairs);
        if (status != BP_OK) return status;
    }
    *count = pairs.count;
    if (pairs.count > capacity) return BP_ERR_LIMIT;
    bpy_widen_pairs(pairs.data, pairs.count, out);
    return BP_OK;
}

void BP_CALL bpy_octgrid_sectors(const bp_octgrid *grid, const float *points, size_t count, int64_t *out) {
    for (size_t i = 0; i < count; i++) out[i] = bp_octgrid_sector(grid, points + 3 * i);
}
