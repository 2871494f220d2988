/* Every way to find the field's pairs, behind one call. */
#ifndef METHODS_H
#define METHODS_H

#include "field.h"

#include <stdbool.h>

typedef enum pair_engine { BRUTE_FORCE, SEARCH, GRID, WORLD } pair_engine;

typedef struct pair_method {
    const char *name;
    pair_engine engine;
    int32_t axis;
    uint32_t flags;
    bool spheres; /* narrows the pairs to those whose bounding spheres meet */
} pair_method;

/* A method with the objects that it keeps from frame to frame. */
typedef struct pair_finder {
    const pair_method *method;
    bp_pairs *pairs;
    bp_sap *sap;
    bp_octgrid *grid;
    bp_world *world;
    uint32_t *ids;
} pair_finder;

pair_finder finder_create(const pair_method *method, const asteroid_field *field);
void finder_destroy(pair_finder *finder);

/* The pairs of the field as it is now, valid until the next call. */
bp_pair_span finder_find(pair_finder *finder, const asteroid_field *field);

#endif
