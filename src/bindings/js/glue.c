/* What the package cannot do quickly from JavaScript: convert boxes, and be the library's visitors. */
#include <bp/bp.h>

#include <math.h>
#include <stdbool.h>
#include <string.h>

static bool convert_floats(const float *row, size_t dimensions, bp_aabb *out) {
    *out = (bp_aabb){{row[0], row[1], dimensions == 3 ? row[2] : 0},
                     {row[dimensions], row[dimensions + 1], dimensions == 3 ? row[5] : 0}};
    return out->min[0] <= out->max[0] && out->min[1] <= out->max[1] && out->min[2] <= out->max[2];
}

static bool convert_doubles(const double *row, size_t dimensions, bp_aabb *out) {
    const double min[3] = {row[0], row[1], dimensions == 3 ? row[2] : 0};
    const double max[3] = {row[dimensions], row[dimensions + 1], dimensions == 3 ? row[5] : 0};
    return bp_aabb_from_doubles(min, max, NULL, out) == BP_OK;
}

/* Makes boxes of rows of 4 or 6 numbers, rounding outward. Returns the first bad row, or count. */
size_t glue_convert_boxes(const void *rows, bool doubles, size_t dimensions, size_t count, bp_aabb *out) {
    if (doubles && dimensions == 3 && bp_aabbs_from_doubles(rows, count, NULL, out) == BP_OK) return count;
    for (size_t i = 0; i < count; i++) {
        const size_t start = 2 * dimensions * i;
        const bool valid = doubles ? convert_doubles((const double *)rows + start, dimensions, &out[i])
                                   : convert_floats((const float *)rows + start, dimensions, &out[i]);
        if (!valid) return i;
    }
    return count;
}

/* What a query found. The caller leaves room for two words for each box of the world. */
typedef struct finds {
    size_t count;
    uint32_t words[];
} finds;

static int BP_CALL keep_ids(void *user, const uint32_t *ids, size_t count) {
    finds *found = user;
    memcpy(found->words + found->count, ids, count * sizeof *ids);
    found->count += count;
    return 1;
}

/* A radix sort by bytes, back and forth between the ids and the room behind them. qsort would cost many queries. */
static void sort_ids(finds *found) {
    enum { BYTE_VALUES = 256 };
    uint32_t *from = found->words;
    uint32_t *to = found->words + found->count;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        size_t starts[BYTE_VALUES + 1] = {0};
        for (size_t i = 0; i < found->count; i++) starts[(from[i] >> shift) % BYTE_VALUES + 1]++;
        for (size_t value = 1; value < BYTE_VALUES; value++) starts[value] += starts[value - 1];
        for (size_t i = 0; i < found->count; i++) to[starts[(from[i] >> shift) % BYTE_VALUES]++] = from[i];
        uint32_t *const sorted = to;
        to = from;
        from = sorted;
    }
}

bp_status glue_query_planes(const bp_world *world, const bp_plane *planes, size_t count, const bp_scope *scope,
                            finds *found) {
    found->count = 0;
    const bp_status status = bp_world_visit_planes(world, planes, count, scope, keep_ids, found);
    sort_ids(found);
    return status;
}

bp_status glue_query_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                             const bp_scope *scope, finds *found) {
    found->count = 0;
    const bp_status status = bp_world_visit_frustum(world, view_projection, depth, scope, keep_ids, found);
    sort_ids(found);
    return status;
}

static float BP_CALL keep_hit(void *user, uint32_t id, float t) {
    finds *found = user;
    const bp_hit hit = {id, t};
    memcpy(found->words + 2 * found->count++, &hit, sizeof hit);
    return INFINITY;
}

bp_status glue_cast_all(const bp_world *world, const bp_cast *cast, const bp_scope *scope, finds *found) {
    found->count = 0;
    return bp_world_visit_cast(world, cast, scope, keep_hit, found);
}
