#include "query/shapes.h"

/* Far above the rounding of double, and far below that of float, where the trees' tests draw their line. */
#define TOLERANCE 0x1p-32
#define ROUNDING 0x1p-44

double bp_time_of_impact(const bp_aabb *moving, const float direction[BP_AXES], const bp_aabb *box) {
    double entry = 0;
    double exit = INFINITY;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double to_low = (double)box->min[axis] - moving->max[axis];
        const double to_high = (double)box->max[axis] - moving->min[axis];
        if (direction[axis] == 0) {
            if (to_low > 0 || to_high < 0) return INFINITY;
            continue;
        }
        const double at_low = to_low / direction[axis];
        const double at_high = to_high / direction[axis];
        const double first = at_low < at_high ? at_low : at_high;
        const double last = at_low > at_high ? at_low : at_high;
        entry = first > entry ? first : entry;
        exit = last < exit ? last : exit;
    }
    return entry <= exit * (1 + TOLERANCE) ? entry : INFINITY;
}

/* ---- Convex regions. Testing each plane alone would also accept boxes that lie beyond an edge or a corner. ---- */

enum { MAX_CONSTRAINTS = BP_MAX_PLANES + 2 * BP_AXES };

static double value_at(const bp_half_space *constraint, const double point[BP_AXES]) {
    return constraint->normal[0] * point[0] + constraint->normal[1] * point[1] + constraint->normal[2] * point[2] +
           constraint->offset;
}

/* Moves the point to one that satisfies every constraint, if there is one. If a point satisfies all but the last, and
 * any satisfies them all, then one on the last one's plane does too: a problem with one dimension fewer. */
static bool find_point(const bp_half_space *constraints, uint32_t count, double scale, double point[BP_AXES]) {
    for (uint32_t i = 0; i < count; i++) {
        const bp_half_space *plane = &constraints[i];
        /* A point that was put on one plane must count as on any other that differs only by rounding. */
        if (value_at(plane, point) >= -ROUNDING * (scale + fabs(point[0]) + fabs(point[1]) + fabs(point[2]))) continue;
        int pivot = fabs(plane->normal[1]) > fabs(plane->normal[0]);
        if (fabs(plane->normal[2]) > fabs(plane->normal[pivot])) pivot = 2;
        if (plane->normal[pivot] == 0) return false;

        bp_half_space within[MAX_CONSTRAINTS];
        for (uint32_t j = 0; j < i; j++) {
            const double share = constraints[j].normal[pivot] / plane->normal[pivot];
            for (int axis = 0; axis < BP_AXES; axis++)
                within[j].normal[axis] = axis == pivot ? 0 : constraints[j].normal[axis] - share * plane->normal[axis];
            within[j].offset = constraints[j].offset - share * plane->offset;
        }
        point[pivot] = 0;
        if (!find_point(within, i, scale, point)) return false;
        point[pivot] = -value_at(plane, point) / plane->normal[pivot];
    }
    return true;
}

/* The function's greatest value on the box, or its least; and in *size, the sum of its finite terms' magnitudes. */
static double extreme_value(const bp_half_space *plane, const bp_aabb *box, bool greatest, double *size) {
    double value = plane->offset;
    *size = fabs(value);
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (plane->normal[axis] == 0) continue;
        const double term = plane->normal[axis] * ((plane->normal[axis] > 0) == greatest ? box->max : box->min)[axis];
        value += term;
        *size += isinf(term) ? 0 : fabs(term);
    }
    return value;
}

bool bp_box_meets_half_spaces(const bp_aabb *box, const bp_half_space *half_spaces, uint32_t count) {
    bp_half_space constraints[MAX_CONSTRAINTS];
    uint32_t used = 0;
    double scale = 0;
    for (uint32_t i = 0; i < count; i++) {
        double size;
        const double greatest = extreme_value(&half_spaces[i], box, true, &size);
        if (greatest < -TOLERANCE * size) return false;
        if (!(extreme_value(&half_spaces[i], box, false, &size) < 0)) continue;
        constraints[used++] = half_spaces[i];
        scale = fmax(scale, fabs(half_spaces[i].offset));
    }
    if (used < 2) return true;

    double point[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        point[axis] = bp_clamp_float(bp_clamp_float(0, box->min[axis], box->max[axis]), -FLT_MAX, FLT_MAX);
        scale = fmax(scale, fabs(point[axis]));
    }
    for (uint32_t i = 0; i < used; i++) constraints[i].offset += TOLERANCE * scale;
    for (int face = 0; face < 2 * BP_AXES; face++) {
        const int axis = face % BP_AXES;
        const double offset = face < BP_AXES ? -box->min[axis] : box->max[axis];
        if (isinf(offset)) continue;
        constraints[used] = (bp_half_space){.offset = offset + TOLERANCE * (scale + fabs(offset))};
        constraints[used++].normal[axis] = face < BP_AXES ? 1 : -1;
    }
    return find_point(constraints, used, scale, point);
}
