/* The caller's description of a search for neighbours, and the reading of one structure of it. */
#ifndef BP_NEIGHBORS_SPHERES_H
#define BP_NEIGHBORS_SPHERES_H

#include "base/rows.h"
#include "neighbors/scene.h"

typedef struct bp_sphere_set {
    bp_rows centers;
    bp_rows radii; /* without data if all have `radius` */
    double radius;
    const bp_filter *filters;
    const uint32_t *species;
    const size_t *starts; /* NULL for one structure */
    uint32_t count;
    uint32_t first_index; /* in errors */
} bp_sphere_set;

typedef struct bp_sphere_input {
    bp_sphere_set sets[2]; /* the second is empty within one set */
    bp_pairing pairing;
    uint32_t dimensions, flags;
    double margin;
    const bp_periodic_cell *cells;
    size_t structure_count;
    const double *cutoffs;
    const double *species_radii; /* half of the greatest cutoff of each */
    size_t species_count;
} bp_sphere_input;

/* Checks all but the rows and the cells. Each function here records a failure in the context. */
bp_status bp_sphere_input_read(bp_context *context, const bp_neighbor_search *given, double margin,
                               bp_buffer *species_radii, bp_sphere_input *out);

/* Checks one structure, and makes it a scene whose sites are its spheres. Its balls go to `balls`, and its cell to
 * `period`. */
bp_status bp_read_structure(bp_context *context, const bp_sphere_input *input, size_t structure, bp_buffer balls[2],
                            bp_period *period, bp_site_scene *scene);

#endif
