/* This library's search for points within a cutoff. It also gives each pair's distance, which its rivals do not. */
#include "contenders/contender.h"
#include "harness/must.h"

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

static bp_pair_span find(void *opaque, const double *points, uint32_t count, double cutoff) {
    searcher *self = opaque;
    const bp_sphere_array spheres = {
        .size = sizeof spheres, .type = BP_DOUBLE, .radius = cutoff / 2, .centers = points, .count = count};
    MUST(bp_sap_find_spheres(self->sap, &spheres, NULL, NULL, self->neighbors));
    const bp_neighbor_span found = bp_neighbors_span(self->neighbors);
    return (bp_pair_span){found.pairs, found.count};
}

const particle_calls sorted_particle_calls = {create_sorted, destroy, find};
const particle_calls unordered_particle_calls = {create_unordered, destroy, find};
