/* The geometry of a periodic cell.
 *
 * A sheared cell is long and thin, and its images would mostly reach nothing. So the search uses a *reduced* basis:
 * short, nearly upright vectors of the same lattice. A *step* is along those; a *shift* is along the caller's. */
#ifndef BP_NEIGHBORS_PERIOD_H
#define BP_NEIGHBORS_PERIOD_H

#include "base/context.h"
#include "sweep/sieve_data.h"

#include <bp/neighbors.h>

typedef struct bp_period {
    bool repeats[BP_AXES];
    uint32_t rank;              /* how many do */
    double vectors[BP_AXES][4]; /* the caller's, padded for the kernels; zero where it does not repeat */
    double lengths[BP_AXES];
    double moves[BP_AXES]; /* 1 for a coordinate that a shift can change, else 0 */

    bool is_reduced; /* the basis differs from the caller's */
    double basis[BP_AXES][BP_AXES];
    int32_t step_shifts[BP_AXES][BP_AXES]; /* the shift of each step */
    double basis_lengths[BP_AXES];
    double duals[BP_AXES][BP_AXES]; /* a point's dot product with dual k is how many steps k it lies from 0 */
    double dual_lengths[BP_AXES];
    double detour;      /* a shift's vectors, end to end, are at most so many times as long as the shift */
    double uprightness; /* the length, area or volume that the basis spans if scaled to length 1 */
    double dual_error;  /* bounds how far the duals misplace a point, as a share of the distances involved */
} bp_period;

/* Checks the caller's cell. A failure is recorded in the context. */
bp_status bp_period_read(bp_context *context, const bp_periodic_cell *given, uint32_t dimensions, bp_period *out);

/* Adds a shift to a point, as bp/neighbors.h states it. */
static inline void bp_period_move(const bp_period *period, const int32_t shift[BP_AXES], double point[BP_AXES]) {
    for (int axis = 0; axis < BP_AXES; axis++)
        point[axis] += (shift[0] * period->vectors[0][axis] + shift[1] * period->vectors[1][axis]) +
                       shift[2] * period->vectors[2][axis];
}

/* No point of the lattice's line, plane or space is farther than this from the lattice. */
static inline double bp_period_cover(const bp_period *period) {
    return sqrt(bp_dot(period->basis_lengths, period->basis_lengths)) / 2;
}

/* How many images of one point lie within a radius, on average. */
double bp_period_images_within(const bp_period *period, double radius);

#endif
