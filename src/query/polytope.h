/* A convex region, bounded by planes. */
#ifndef BP_QUERY_POLYTOPE_H
#define BP_QUERY_POLYTOPE_H

#include "query/query_data.h"

/* The points with normal . p + offset >= 0. The normal's largest component is 1 or -1. */
typedef struct bp_half_space {
    double normal[BP_AXES], offset;
} bp_half_space;

typedef struct bp_polytope {
    bp_convex rough;
    bp_half_space exact[BP_MAX_PLANES];
    bool is_empty; /* by a plane without a normal, which is not among the others */
} bp_polytope;

/* Both check their arguments. */
bp_status bp_polytope_of_planes(bp_polytope *polytope, const bp_plane *planes, size_t count);
bp_status bp_polytope_of_frustum(bp_polytope *polytope, const float view_projection[16], uint32_t depth);

#endif
