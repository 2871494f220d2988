/* A convex region, bounded by planes. */
#ifndef BP_QUERY_POLYTOPE_H
#define BP_QUERY_POLYTOPE_H

#include "query/query_data.h"

/* The points with normal . p + offset >= 0. */
typedef struct bp_half_space {
    double normal[BP_AXES], offset;
} bp_half_space;

typedef struct bp_polytope {
    bp_convex rough;
    bp_half_space exact[BP_MAX_PLANES]; /* each normal's largest component is 1 or -1 */
    const bp_mapping *mapping;
    double origin[BP_AXES]; /* of the piece that the rough planes are in */
    bool is_empty;          /* by a plane without a normal, which is not among the others */
} bp_polytope;

/* Makes it all of space. What is added must be finite, and at most BP_MAX_PLANES in all. */
void bp_polytope_begin(bp_polytope *polytope, const bp_mapping *mapping);
void bp_polytope_add(bp_polytope *polytope, bp_half_space plane);
void bp_polytope_add_frustum(bp_polytope *polytope, const double view_projection[16], uint32_t depth);

#endif
