#include "neighbors/period.h"

#include "base/rows.h"

#define LONGEST_VECTOR 1e100
#define LEAST_VOLUME 1e-6
#define UPRIGHT_ENOUGH 0.5                /* reducing such a cell would save few images */
#define LONGEST_STEP 0x1p24               /* in the caller's vectors */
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

/* Completes a period that has its basis. Returns false if that is singular. */
static bool find_duals(bp_period *period, const size_t repeating[BP_AXES]) {
    double units[BP_AXES][BP_AXES];
    for (size_t i = 0; i < period->rank; i++) {
        const double *vector = period->basis[repeating[i]];
        const double length = period->basis_lengths[repeating[i]] = sqrt(bp_dot(vector, vector));
        for (int axis = 0; axis < BP_AXES; axis++) units[i][axis] = vector[axis] / length;
    }
    double duals[BP_AXES][BP_AXES];
    const double volume = period->uprightness = period->rank > 0 ? dual_basis(units, period->rank, duals) : 1;
    if (volume == 0) return false;
    period->detour = 1;
    period->dual_error = DUAL_ROUNDING / (volume * volume);
    for (size_t i = 0; i < period->rank; i++) {
        const size_t k = repeating[i];
        for (int axis = 0; axis < BP_AXES; axis++) period->duals[k][axis] = duals[i][axis] / period->basis_lengths[k];
        period->dual_lengths[k] = sqrt(bp_dot(period->duals[k], period->duals[k]));
        for (int j = 0; j < BP_AXES; j++)
            period->detour += period->dual_lengths[k] * fabs((double)period->step_shifts[k][j]) * period->lengths[j];
    }
    return true;
}

/* ---- Reduction, after Lenstra, Lenstra and Lovasz ---- */

/* Takes a whole multiple of one basis vector from another, unless the shift of that would grow too long. */
static void shorten(bp_period *period, size_t k, size_t by, double multiple) {
    int32_t shift[BP_AXES];
    for (int j = 0; j < BP_AXES; j++) {
        const double entry = period->step_shifts[k][j] - multiple * period->step_shifts[by][j];
        if (!(fabs(entry) <= LONGEST_STEP)) return;
        shift[j] = (int32_t)entry;
    }
    memcpy(period->step_shifts[k], shift, sizeof shift);
    memset(period->basis[k], 0, sizeof period->basis[k]);
    bp_period_move(period, shift, period->basis[k]);
}

static double share_along(const double vector[BP_AXES], const double direction[BP_AXES]) {
    return bp_dot(vector, direction) / bp_dot(direction, direction);
}

/* Shortens each vector by those before it. Returns the first that belongs before its predecessor, or else the rank. */
static size_t shorten_all(bp_period *period, const size_t order[BP_AXES]) {
    double heights[BP_AXES][BP_AXES]; /* of each vector above those before it */
    for (size_t i = 0; i < period->rank; i++) {
        const double *vector = period->basis[order[i]];
        for (size_t j = i; j-- > 0;) shorten(period, order[i], order[j], round(share_along(vector, heights[j])));
        memcpy(heights[i], vector, sizeof heights[i]);
        for (size_t j = 0; j < i; j++) {
            const bool is_last = j + 1 == i;
            if (is_last && bp_dot(heights[i], heights[i]) < 0.9 * bp_dot(heights[j], heights[j])) return i;
            const double share = share_along(vector, heights[j]);
            for (int axis = 0; axis < BP_AXES; axis++) heights[i][axis] -= share * heights[j][axis];
        }
    }
    return period->rank;
}

/* Any basis of the lattice gives the same results, so rounding here can cost only time. */
static void reduce(bp_period *period, size_t order[BP_AXES]) {
    enum { MOST_SWAPS = 200 };
    bp_period reduced = *period;
    for (size_t swaps = 0, i; swaps < MOST_SWAPS && (i = shorten_all(&reduced, order)) < period->rank; swaps++) {
        const size_t earlier = order[i - 1];
        order[i - 1] = order[i];
        order[i] = earlier;
    }
    reduced.is_reduced = true;
    if (find_duals(&reduced, order) && reduced.uprightness > period->uprightness) *period = reduced;
}

/* ---- Reading ---- */

bp_status bp_period_read(bp_context *context, const bp_periodic_cell *given, uint32_t dimensions, bp_period *out) {
    bp_periodic_cell cell;
    const bp_status status =
        bp_read_struct(context, given, &cell, sizeof cell, BP_SIZE_THROUGH(bp_periodic_cell, vectors));
    if (status != BP_OK) return status;
    if (cell.open & ~(uint32_t)BP_ALL_AXES)
        return bp_fail(context, BP_ERR_ARGUMENT, "a cell's open has a bit above the third");
    memset(out, 0, sizeof *out);
    size_t repeating[BP_AXES] = {0};
    for (uint32_t k = 0; k < dimensions; k++) {
        if (cell.open >> k & 1) continue;
        out->repeats[k] = true;
        out->step_shifts[k][k] = 1;
        repeating[out->rank++] = k;
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            out->vectors[k][axis] = out->basis[k][axis] = cell.vectors[k][axis];
            if (cell.vectors[k][axis] != 0) out->moves[axis] = 1;
        }
        out->lengths[k] = sqrt(bp_dot(out->vectors[k], out->vectors[k]));
        if (!(out->lengths[k] >= 1 / LONGEST_VECTOR && out->lengths[k] <= LONGEST_VECTOR))
            return bp_fail_at(context, BP_ERR_ARGUMENT,
                              "the cell is singular: a vector is NaN, or not from 1e-100 to 1e100 long", k);
    }
    if (!find_duals(out, repeating))
        return bp_fail(context, BP_ERR_ARGUMENT, "the cell is singular: its vectors are not independent");
    if (out->uprightness < UPRIGHT_ENOUGH) reduce(out, repeating);
    return BP_OK;
}

double bp_period_images_within(const bp_period *period, double radius) {
    static const double unit_balls[BP_AXES + 1] = {1, 2, 3.14159265358979, 4.18879020478639};
    double count = unit_balls[period->rank] / period->uprightness;
    for (int k = 0; k < BP_AXES; k++)
        if (period->repeats[k]) count *= radius / period->basis_lengths[k];
    return count;
}
