/* The binary interface: every public struct's layout and every constant's value, with 32- and 64-bit pointers.
 * Programs already compiled depend on these, so a failure here is a break of compatibility. */
#include "support/require.h"

#include <bp/bp.h>

#define WORD sizeof(void *)

#define SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes), #type)
#define FIELD(type, field, offset, bytes)                                                                              \
    _Static_assert(offsetof(type, field) == (offset) && sizeof(((type *)NULL)->field) == (bytes), #type "." #field)
#define VALUE(name, value) _Static_assert((name) == (value), #name)

// NOLINTBEGIN(bugprone-sizeof-expression): the sizes of pointer fields are meant
SIZE(bp_status, 4);

SIZE(bp_aabb, 24);
FIELD(bp_aabb, min, 0, 12);
FIELD(bp_aabb, max, 12, 12);

SIZE(bp_pair, 8);
FIELD(bp_pair, a, 0, 4);
FIELD(bp_pair, b, 4, 4);

SIZE(bp_pair_span, 2 * WORD);
FIELD(bp_pair_span, data, 0, WORD);
FIELD(bp_pair_span, count, WORD, WORD);

SIZE(bp_id_span, 2 * WORD);
FIELD(bp_id_span, data, 0, WORD);
FIELD(bp_id_span, count, WORD, WORD);

SIZE(bp_filter, 24);
FIELD(bp_filter, category, 0, 8);
FIELD(bp_filter, mask, 8, 8);
FIELD(bp_filter, group, 16, 4);
FIELD(bp_filter, space, 20, 2);
FIELD(bp_filter, flags, 22, 2);

SIZE(bp_allocator, 3 * WORD);
FIELD(bp_allocator, allocate, 0, WORD);
FIELD(bp_allocator, release, WORD, WORD);
FIELD(bp_allocator, user, 2 * WORD, WORD);

SIZE(bp_scheduler, 2 * WORD);
FIELD(bp_scheduler, run, 0, WORD);
FIELD(bp_scheduler, user, WORD, WORD);

SIZE(bp_config, 16 + 2 * WORD); /* without tail padding, so that an appended field changes it */
FIELD(bp_config, size, 0, 4);
FIELD(bp_config, threads, 4, 4);
FIELD(bp_config, max_pairs, 8, 8);
FIELD(bp_config, allocator, 16, WORD);
FIELD(bp_config, scheduler, 16 + WORD, WORD);

SIZE(bp_error, 2 * WORD);
FIELD(bp_error, message, 0, WORD);
FIELD(bp_error, index, WORD, WORD);

SIZE(bp_sphere, 16);
FIELD(bp_sphere, center, 0, 12);
FIELD(bp_sphere, radius, 12, 4);

SIZE(bp_plane, 16);
FIELD(bp_plane, normal, 0, 12);
FIELD(bp_plane, offset, 12, 4);

SIZE(bp_box_array, 16 + 4 * WORD);
FIELD(bp_box_array, size, 0, 4);
FIELD(bp_box_array, type, 4, 4);
FIELD(bp_box_array, dimensions, 8, 4);
FIELD(bp_box_array, flags, 12, 4);
FIELD(bp_box_array, boxes, 16, WORD);
FIELD(bp_box_array, stride, 16 + WORD, WORD);
FIELD(bp_box_array, count, 16 + 2 * WORD, WORD);
FIELD(bp_box_array, filters, 16 + 3 * WORD, WORD);

SIZE(bp_sphere_array, 24 + 6 * WORD);
FIELD(bp_sphere_array, size, 0, 4);
FIELD(bp_sphere_array, type, 4, 4);
FIELD(bp_sphere_array, dimensions, 8, 4);
FIELD(bp_sphere_array, radius_type, 12, 4);
FIELD(bp_sphere_array, radius, 16, 8);
FIELD(bp_sphere_array, centers, 24, WORD);
FIELD(bp_sphere_array, stride, 24 + WORD, WORD);
FIELD(bp_sphere_array, count, 24 + 2 * WORD, WORD);
FIELD(bp_sphere_array, radii, 24 + 3 * WORD, WORD);
FIELD(bp_sphere_array, radius_stride, 24 + 4 * WORD, WORD);
FIELD(bp_sphere_array, filters, 24 + 5 * WORD, WORD);

SIZE(bp_periodic_cell, 80);
FIELD(bp_periodic_cell, size, 0, 4);
FIELD(bp_periodic_cell, open, 4, 4);
FIELD(bp_periodic_cell, vectors, 8, 72);

SIZE(bp_neighbor_search, 8 + 10 * WORD);
FIELD(bp_neighbor_search, size, 0, 4);
FIELD(bp_neighbor_search, flags, 4, 4);
FIELD(bp_neighbor_search, first, 8, WORD);
FIELD(bp_neighbor_search, second, 8 + WORD, WORD);
FIELD(bp_neighbor_search, cells, 8 + 2 * WORD, WORD);
FIELD(bp_neighbor_search, starts, 8 + 3 * WORD, WORD);
FIELD(bp_neighbor_search, second_starts, 8 + 4 * WORD, WORD);
FIELD(bp_neighbor_search, structure_count, 8 + 5 * WORD, WORD);
FIELD(bp_neighbor_search, cutoffs, 8 + 6 * WORD, WORD);
FIELD(bp_neighbor_search, species, 8 + 7 * WORD, WORD);
FIELD(bp_neighbor_search, second_species, 8 + 8 * WORD, WORD);
FIELD(bp_neighbor_search, species_count, 8 + 9 * WORD, WORD);
VALUE(BP_WITH_SHIFTS, 256);
VALUE(BP_WITH_DISTANCES, 512);
VALUE(BP_WITH_VECTORS, 1024);
VALUE(BP_FULL_LISTS, 2048);
VALUE(BP_BELOW_REACH, 4096);
VALUE(BP_FLOAT_RADII, 2);
VALUE(BP_VERTEX_EDGE, 4);
VALUE(BP_EDGE_FACE, 5);

SIZE(bp_nearest_points, 3 * WORD);
FIELD(bp_nearest_points, ids, 0, WORD);
FIELD(bp_nearest_points, shifts, WORD, WORD);
FIELD(bp_nearest_points, distances, 2 * WORD, WORD);

SIZE(bp_neighbor_span, 4 * WORD);
FIELD(bp_neighbor_span, pairs, 0, WORD);
FIELD(bp_neighbor_span, shifts, WORD, WORD);
FIELD(bp_neighbor_span, distances, 2 * WORD, WORD);
FIELD(bp_neighbor_span, count, 3 * WORD, WORD);

SIZE(bp_neighbor_lists, 6 * WORD);
FIELD(bp_neighbor_lists, entries, 0, 4 * WORD);
FIELD(bp_neighbor_lists, starts, 4 * WORD, WORD);
FIELD(bp_neighbor_lists, count, 5 * WORD, WORD);

SIZE(bp_mesh, 16 + 11 * WORD);
FIELD(bp_mesh, size, 0, 4);
FIELD(bp_mesh, type, 4, 4);
FIELD(bp_mesh, dimensions, 8, 4);
FIELD(bp_mesh, index_size, 12, 4);
FIELD(bp_mesh, start, 16, WORD);
FIELD(bp_mesh, end, 16 + WORD, WORD);
FIELD(bp_mesh, stride, 16 + 2 * WORD, WORD);
FIELD(bp_mesh, vertex_count, 16 + 3 * WORD, WORD);
FIELD(bp_mesh, edges, 16 + 4 * WORD, WORD);
FIELD(bp_mesh, edge_count, 16 + 5 * WORD, WORD);
FIELD(bp_mesh, faces, 16 + 6 * WORD, WORD);
FIELD(bp_mesh, face_count, 16 + 7 * WORD, WORD);
FIELD(bp_mesh, vertex_filters, 16 + 8 * WORD, WORD);
FIELD(bp_mesh, edge_filters, 16 + 9 * WORD, WORD);
FIELD(bp_mesh, face_filters, 16 + 10 * WORD, WORD);

SIZE(bp_column, 3 * WORD);
FIELD(bp_column, data, 0, WORD);
FIELD(bp_column, count, WORD, WORD);
FIELD(bp_column, stride, 2 * WORD, WORD);

SIZE(bp_query, 16 + 15 * WORD);
FIELD(bp_query, size, 0, 4);
FIELD(bp_query, shape, 4, 4);
FIELD(bp_query, flags, 8, 4);
FIELD(bp_query, plane_count, 12, 2);
FIELD(bp_query, depth, 14, 2);
FIELD(bp_query, count, 16, WORD);
FIELD(bp_query, max_hits, 16 + WORD, WORD);
FIELD(bp_query, shapes, 16 + 2 * WORD, 3 * WORD);
FIELD(bp_query, directions, 16 + 5 * WORD, 3 * WORD);
FIELD(bp_query, limits, 16 + 8 * WORD, 3 * WORD);
FIELD(bp_query, scopes, 16 + 11 * WORD, WORD);
FIELD(bp_query, scope_count, 16 + 12 * WORD, WORD);
FIELD(bp_query, skip, 16 + 13 * WORD, WORD);
FIELD(bp_query, skip_count, 16 + 14 * WORD, WORD);

SIZE(bp_hit_span, 4 * WORD);
FIELD(bp_hit_span, count, 0, WORD);
FIELD(bp_hit_span, ids, WORD, WORD);
FIELD(bp_hit_span, distances, 2 * WORD, WORD);
FIELD(bp_hit_span, normals, 3 * WORD, WORD);

SIZE(bp_hit_lists, 6 * WORD);
FIELD(bp_hit_lists, hits, 0, 4 * WORD);
FIELD(bp_hit_lists, count, 4 * WORD, WORD);
FIELD(bp_hit_lists, starts, 5 * WORD, WORD);
// NOLINTEND(bugprone-sizeof-expression)

_Static_assert(_Alignof(bp_aabb) == 4 && _Alignof(bp_pair) == 4 && _Alignof(bp_sphere) == 4 && _Alignof(bp_plane) == 4,
               "arrays need only natural alignment");

VALUE(BP_OK, 0);
VALUE(BP_ERR_ARGUMENT, 1);
VALUE(BP_ERR_BOX, 2);
VALUE(BP_ERR_ID, 3);
VALUE(BP_ERR_MEMORY, 4);
VALUE(BP_ERR_LIMIT, 5);
VALUE(BP_FILTER_STATIC, 1);
VALUE(BP_KERNEL_BEST, 0);
VALUE(BP_KERNEL_PLAIN, 1);
VALUE(BP_KERNEL_SSE2, 2);
VALUE(BP_KERNEL_AVX2, 3);
VALUE(BP_KERNEL_AVX512, 4);
VALUE(BP_KERNEL_NEON, 5);
VALUE(BP_KERNEL_SIMD128, 6);
VALUE(BP_PAIRS_WITHIN, 0);
VALUE(BP_PAIRS_BETWEEN, 1);
VALUE(BP_SIDE_FIRST, 0);
VALUE(BP_SIDE_SECOND, 1);
VALUE(BP_AXIS_X, 0);
VALUE(BP_AXIS_Y, 1);
VALUE(BP_AXIS_Z, 2);
VALUE(BP_AXIS_VARIANCE, 3);
VALUE(BP_AXIS_AUTO, 4);
VALUE(BP_UNORDERED, 1);
VALUE(BP_CANDIDATES, 2);
VALUE(BP_BY_CENTER, 4);
VALUE(BP_FLOAT, 0);
VALUE(BP_DOUBLE, 1);
VALUE(BP_SKIP_EMPTY, 8);
VALUE(BP_VERTEX_FACE, 0);
VALUE(BP_EDGE_EDGE, 1);
VALUE(BP_FACE_FACE, 2);
VALUE(BP_RIGHT_HANDED, 0);
VALUE(BP_LEFT_HANDED, 1);
VALUE(BP_DEPTH_MINUS_ONE_TO_ONE, 0);
VALUE(BP_DEPTH_ZERO_TO_ONE, 1);
VALUE(BP_SHAPE_BOX, 1);
VALUE(BP_SHAPE_SPHERE, 2);
VALUE(BP_SHAPE_PLANES, 3);
VALUE(BP_SHAPE_FRUSTUM, 4);
VALUE(BP_SHAPE_RAY, 5);
VALUE(BP_SHAPE_BOX_CAST, 6);
VALUE(BP_SHAPE_NEAREST, 7);
VALUE(BP_ANY_HIT, 16);
VALUE(BP_NORMALS, 32);
VALUE(BP_IGNORE_TOUCHING, 64);
VALUE(BP_SKIP_BY_ROW, 128);

int main(void) {
    const bp_filter filter = BP_FILTER_DEFAULT;
    REQUIRE(filter.category == 1 && filter.mask == UINT64_MAX);
    REQUIRE(filter.group == 0 && filter.space == 0 && filter.flags == 0);
    REQUIRE_EQUAL(bp_version(), BP_VERSION);
    return 0;
}
