/* Searching one structure. Each function records a failure in the search's context. */
#ifndef BP_NEIGHBORS_STRUCTURE_H
#define BP_NEIGHBORS_STRUCTURE_H

#include "neighbors/result.h"
#include "neighbors/spheres.h"
#include "sap/run.h"

/* A table to append to, or a visitor. */
typedef struct bp_neighbor_sink {
    bp_neighbor_table *table;
    size_t max_pairs;
    bp_neighbor_vector_visitor visit;
    void *user;
    bool stopped; /* by the visitor */
} bp_neighbor_sink;

/* ---- structure.c ---- */

bp_status bp_check_structure(bp_sap *sap, const bp_sphere_input *input, size_t structure);
bp_status bp_search_structure(bp_sap *sap, const bp_sphere_input *input, size_t structure, bp_neighbor_sink *sink);

/* ---- sweep_sites.c ---- */

/* Gives the sink the pairs of sites that meet: sorted, if they are stored and the search's flags ask for that.
 * *stopped is whether the sink's visitor has had enough. Both sides must have sites. */
bp_status bp_sweep_sites(bp_sap *sap, const bp_site_scene *scene, const bp_sink *sink, const bool *stopped);

/* ---- batch.c ---- */

/* Searches every structure. */
bp_status bp_search_batch(bp_sap *sap, const bp_sphere_input *input, bp_neighbor_sink *sink);

#endif
