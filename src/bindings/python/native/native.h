/* The loops that the Python package needs around the public API. Only broadphase/_c.py calls them, and it has checked
 * every pointer and count.
 *
 * A function with a capacity follows bp_world_ids(): *count is how many there are, and BP_ERR_LIMIT says that they did
 * not fit. Finding and copying in one call leaves no moment at which a finaliser could free what is being copied. */
#ifndef BP_PYTHON_NATIVE_H
#define BP_PYTHON_NATIVE_H

#include <bp/bp.h>

/* Writes hits as two arrays, with -1 for BP_NO_ID. */
BP_API void BP_CALL bpy_split_hits(const bp_hit *hits, size_t count, int64_t *ids, float *distances);

/* Writes pairs as NumPy indices. */
BP_API void BP_CALL bpy_widen_pairs(const bp_pair *pairs, size_t count, int64_t *out);

enum { BPY_BEGUN, BPY_ENDED, BPY_PAIRS };

/* One of a world's three lists of pairs. */
BP_API bp_status BP_CALL bpy_world_list(bp_world *world, int list, int64_t *out, size_t capacity, size_t *count);

/* bp_octgrid_sector() of each point of three floats. */
BP_API void BP_CALL bpy_octgrid_sectors(const bp_octgrid *grid, const float *points, size_t count, int64_t *out);

BP_API bp_status BP_CALL bpy_octgrid_members(const bp_octgrid *grid, uint32_t sector, uint32_t *out, size_t capacity,
                                             size_t *count);

/* bp_world_visit_planes() and bp_world_visit_frustum(), into an array. */
BP_API bp_status BP_CALL bpy_query_planes(const bp_world *world, const bp_plane *planes, size_t plane_count,
                                          const bp_scope *scope, uint32_t *out, size_t capacity, size_t *count);
BP_API bp_status BP_CALL bpy_query_frustum(const bp_world *world, const float view_projection[16], uint32_t depth,
                                           const bp_scope *scope, uint32_t *out, size_t capacity, size_t *count);

typedef struct bpy_cast_hit {
    uint32_t cast, id;
    float t;
} bpy_cast_hit;

/* Every hit of every cast, by (cast, t, id). Gives up once *count is above max_hits. */
BP_API bp_status BP_CALL bpy_cast_all(const bp_world *world, const bp_cast *casts, size_t cast_count,
                                      const bp_scope *scopes, size_t scope_count, uint64_t max_hits, bpy_cast_hit *out,
                                      size_t capacity, size_t *count);

/* Gathers a search's batches into arrays of one length. */
typedef struct bpy_chunk {
    int64_t *pairs;
    int32_t *shifts; /* these two only for neighbours */
    double *distances;
    size_t dimensions, capacity, count;
    int(BP_CALL *hand_over)(void); /* takes the full arrays and puts empty ones here, or returns 0 to stop */
} bpy_chunk;

/* A bp_pair_visitor and a bp_neighbor_visitor, whose user is a bpy_chunk. */
BP_API int BP_CALL bpy_chunk_pairs(void *user, const bp_pair *pairs, size_t count);
BP_API int BP_CALL bpy_chunk_neighbors(void *user, const bp_neighbor_span *batch);

#endif
