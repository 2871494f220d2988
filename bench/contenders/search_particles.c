/* This library's searches of points. In one structure it also gives each pair's distance, which its rivals do not. */
#include "contenders/contender.h"
#include "harness/must.h"

#include <math.h>

typedef struct searcher {
    bp_sap *sap;
    bp_neighbors *neighbors;
} searcher;

static void *create(uint32_t flags) {
    searcher *self = must_allocate(1, sizeof *self);
    MUST(bp_sap_create(NULL, &self->sap));
    MUST(bp_sap_set_flags(self->sap, flags));
    MUST(bp_neighbors_create(NULL, &self->neighbors));
    return self;
}

static void *create_sorted(void) { return create(0); }

static void *create_unordered(void) { return create(BP_UNORDERED); }

static void destroy(void *opaque) {
    searcher *self = opaque;
    bp_neighbors_destroy(self->neighbors);
    bp_sap_destroy(self->sap);
    free(self);
}

static bp_sphere_array as_spheres(const double *points, size_t count, double cutoff) {
    return (bp_sphere_array){
        .size = sizeof(bp_sphere_array), .type = BP_DOUBLE, .radius = cutoff / 2, .centers = points, .count = count};
}

static bp_pair_span find(void *opaque, const double *points, uint32_t count, double cutoff) {
    searcher *self = opaque;
    const bp_sphere_array spheres = as_spheres(points, count, cutoff);
    MUST(bp_sap_find_spheres(self->sap, &spheres, NULL, NULL, self->neighbors));
    const bp_neighbor_span found = bp_neighbors_span(self->neighbors);
    return (bp_pair_span){found.pairs, found.count};
}

static size_t find_batch(void *opaque, const double *points, const size_t *starts, size_t count, double cutoff) {
    searcher *self = opaque;
    const bp_sphere_array spheres = as_spheres(points, starts[count], cutoff);
    const bp_neighbor_search search = {
        .size = sizeof search, .first = &spheres, .starts = starts, .structure_count = count};
    MUST(bp_sap_find_neighbors(self->sap, &search, self->neighbors));
    return bp_neighbors_span(self->neighbors).count;
}

static void nearest(void *opaque, const double *points, uint32_t count, size_t k, uint32_t *ids, double *distances) {
    const bp_sphere_array spheres = as_spheres(points, count, 0);
    MUST(bp_sap_find_nearest(((searcher *)opaque)->sap, &spheres, NULL, NULL, k, INFINITY,
                             &(bp_nearest_points){ids, NULL, distances}));
}

const particle_calls sorted_particle_calls = {create_sorted, destroy, find, find_batch, nearest};
const particle_calls unordered_particle_calls = {create_unordered, destroy, find, find_batch, nearest};
