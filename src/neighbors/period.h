/* The geometry of a periodic cell. */
#ifndef BP_NEIGHBORS_PERIOD_H
#define BP_NEIGHBORS_PERIOD_H

#include "base/context.h"
#include "sweep/sieve_data.h"

#include <bp/neighbors.h>

typedef struct bp_period {
    bool repeats[BP_AXES];
    double vectors[BP_AXES][BP_AXES]; /* zero where it does not repeat */
    double duals[BP_AXES][BP_AXES];   /* a point's dot product with dual k is how many of vector k it lies from 0 */
    double lengths[BP_AXES], dual_lengths[BP_AXES];
    double moves[BP_AXES]; /* 1 for a coordinate that a shift can change, else 0 */
    double dual_error;     /* bounds how far the duals misplace a point, as a share of the distances involved */
} bp_period;

/* Checks the caller's cell. A failure is recorded in the context. */
bp_status bp_period_read(bp_context *context, const bp_periodic_cell *given, uint32_t dimensions, bp_period *out);

/* Adds a shift to a point, as bp/neighbors.h states it. */
static inline void bp_period_move(const bp_period *period, const int32_t shift[BP_AXES], double point[BP_AXES]) {
    for (int axis = 0; axis < BP_AXES; axis++)
        point[axis] += (shift[0] * period->vectors[0][axis] + shift[1] * period->vectors[1][axis]) +
                       shift[2] * period->vectors[2][axis];
}

#endif
