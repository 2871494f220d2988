/* What the jobs ask of a library that answers one kind of question. A specialist leaves the other calls NULL. */
#ifndef BENCH_SPECIALIST_H
#define BENCH_SPECIALIST_H

#include <bp/bp.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_QUERIES = 20000, MOST_NEAREST = 8 };

/* Each query call answers a batch, and returns a sum over its answers. */
typedef struct query_calls {
    void *(*create)(const bp_aabb *boxes, uint32_t count); /* may keep the pointer */
    void (*destroy)(void *self);
    double (*first_hits)(void *self, const bp_cast *rays, size_t count);        /* t, or max_t for a miss */
    double (*any_hits)(void *self, const bp_cast *rays, size_t count);          /* 1 for a hit */
    double (*overlaps)(void *self, const bp_aabb *boxes, size_t count);         /* ids */
    double (*nearest)(void *self, const float *points, size_t count, size_t k); /* the kth distance, among points */
} query_calls;

typedef struct particle_calls {
    void *(*create)(void);
    void (*destroy)(void *self);

    /* From scratch: each pair of points that are within the cutoff, once. */
    bp_pair_span (*find)(void *self, const double *points, uint32_t count, double cutoff);

    /* The same within each structure, of which it returns only the number of pairs. NULL if it takes one at a time. */
    size_t (*find_batch)(void *self, const double *points, const size_t *starts, size_t count, double cutoff);

    /* From scratch: the k nearest others of each point, where k is at most MOST_NEAREST. May be NULL. */
    void (*nearest)(void *self, const double *points, uint32_t count, size_t k, uint32_t *ids, double *distances);
} particle_calls;

extern const query_calls world_query_calls, embree_calls, embree_packet_calls, rtree_calls, nanoflann_calls;
extern const particle_calls sorted_particle_calls, unordered_particle_calls, grid_particle_calls,
    nanoflann_particle_calls;

#ifdef __cplusplus
}
#endif

#endif
