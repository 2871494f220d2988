#include "neighbors/period.h"

#include "base/rows.h"

#define LONGEST_VECTOR 1e100
#define LEAST_VOLUME 1e-6
#define DUAL_ROUNDING (128 * DBL_EPSILON) /* for an upright cell; skew divides it twice by the volume */

static void cross(const double a[BP_AXES], const double b[BP_AXES], double out[BP_AXES]) {
    for (int axis = 0; axis < BP_AXES; axis++)
        out[axis] =
            a[(axis + 1) % BP_AXES] * b[(axis + 2) % BP_AXES] - a[(axis + 2) % BP_AXES] * b[(axis + 1) % BP_AXES];
}

/* The duals of one to three unit vectors, within the line, plane or space that they span. Returns the length, area or
 * volume that they span; if that is too small, the duals are not set. */
static double dual_basis(double units[BP_AXES][BP_AXES], size_t count, double duals[BP_AXES][BP_AXES]) {
    if (count == 1) {
        memcpy(duals[0], units[0], sizeof duals[0]);
        return 1;
    }
    double normal[BP_AXES];
    cross(units[0], units[1], normal);
    const double volume = count == 2 ? sqrt(bp_dot(normal, normal)) : bp_dot(normal, units[2]);
    if (fabs(volume) < LEAST_VOLUME) return 0;
    for (int axis = 0; count == 2 && axis < BP_AXES; axis++) units[2][axis] = normal[axis] / volume;
    for (size_t k = 0; k < count; k++) {
        cross(units[(k + 1) % BP_AXES], units[(k + 2) % BP_AXES], duals[k]);
        for (int axis = 0; axis < BP_AXES; axis++) duals[k][axis] /= volume;
    }
    return fabs(volume);
}

static bp_status find_duals(bp_context *context, bp_period *period) {
    double units[BP_AXES][BP_AXES];
    size_t vector_of[BP_AXES];
    size_t count = 0;
    for (size_t k = 0; k < BP_AXES; k++) {
        if (!period->repeats[k]) continue;
        for (int axis = 0; axis < BP_AXES; axis++) units[count][axis] = period->vectors[k][axis] / period->lengths[k];
        vector_of[count++] = k;
    }
    if (count == 0) return BP_OK;
    double duals[BP_AXES][BP_AXES];
    const double volume = dual_basis(units, count, duals);
    if (volume == 0) return bp_fail(context, BP_ERR_ARGUMENT, "the cell is singular: its vectors are not independent");
    period->dual_error = DUAL_ROUNDING / (volume * volume);
    for (size_t i = 0; i < count; i++) {
        const size_t k = vector_of[i];
        for (int axis = 0; axis < BP_AXES; axis++) period->duals[k][axis] = duals[i][axis] / period->lengths[k];
        period->dual_lengths[k] = sqrt(bp_dot(period->duals[k], period->duals[k]));
    }
    return BP_OK;
}

bp_status bp_period_read(bp_context *context, const bp_periodic_cell *given, uint32_t dimensions, bp_period *out) {
    bp_periodic_cell cell;
    const bp_status status =
        bp_read_struct(context, given, &cell, sizeof cell, BP_SIZE_THROUGH(bp_periodic_cell, vectors));
    if (status != BP_OK) return status;
    if (cell.open & ~(uint32_t)BP_ALL_AXES)
        return bp_fail(context, BP_ERR_ARGUMENT, "a cell's open has a bit above the third");
    memset(out, 0, sizeof *out);
    for (uint32_t k = 0; k < dimensions; k++) {
        if (cell.open >> k & 1) continue;
        out->repeats[k] = true;
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            out->vectors[k][axis] = cell.vectors[k][axis];
            if (cell.vectors[k][axis] != 0) out->moves[axis] = 1;
        }
        out->lengths[k] = sqrt(bp_dot(out->vectors[k], out->vectors[k]));
        if (!(out->lengths[k] >= 1 / LONGEST_VECTOR && out->lengths[k] <= LONGEST_VECTOR))
            return bp_fail_at(context, BP_ERR_ARGUMENT,
                              "the cell is singular: a vector is NaN, or not from 1e-100 to 1e100 long", k);
    }
    return find_duals(context, out);
}
