#include "query/polytope.h"

#include "query/measures.h"

#define ROUNDING 0x1p-44

/* ---- The exact test, in double precision ---- */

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

/* Testing each plane alone would also accept boxes that lie beyond an edge or a corner. */
static bool polytope_meets(const bp_convex *convex, const bp_aabb *box) {
    const bp_half_space *half_spaces = ((const bp_polytope *)convex)->exact;
    const uint32_t count = convex->count;
    bp_half_space constraints[MAX_CONSTRAINTS];
    uint32_t used = 0;
    double scale = 0;
    for (uint32_t i = 0; i < count; i++) {
        double size;
        const double greatest = extreme_value(&half_spaces[i], box, true, &size);
        if (greatest < -BP_MEASURE_TOLERANCE * size) return false;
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
    for (uint32_t i = 0; i < used; i++) constraints[i].offset += BP_MEASURE_TOLERANCE * scale;
    for (int face = 0; face < 2 * BP_AXES; face++) {
        const int axis = face % BP_AXES;
        const double offset = face < BP_AXES ? -box->min[axis] : box->max[axis];
        if (isinf(offset)) continue;
        constraints[used] = (bp_half_space){.offset = offset + BP_MEASURE_TOLERANCE * (scale + fabs(offset))};
        constraints[used++].normal[axis] = face < BP_AXES ? 1 : -1;
    }
    return find_point(constraints, used, scale, point);
}

/* ---- Making one ---- */

/* Takes x, y, z and the offset. */
static void add_plane(bp_polytope *polytope, const double plane[4]) {
    const double largest = fmax(fabs(plane[0]), fmax(fabs(plane[1]), fabs(plane[2])));
    if (largest == 0) {
        polytope->is_empty |= plane[3] < 0;
        return;
    }
    bp_half_space *exact = &polytope->exact[polytope->rough.count];
    bp_rough_plane *rough = &polytope->rough.planes[polytope->rough.count++];
    const double shrink = 0.125; /* so that no sum of floats overflows */
    const float error = 8 * FLT_EPSILON;
    for (int axis = 0; axis < BP_AXES; axis++) {
        exact->normal[axis] = plane[axis] / largest;
        rough->normal[axis] = (float)(shrink * exact->normal[axis]);
        rough->error_weights[axis] = fabsf(rough->normal[axis]) * error + (plane[axis] != 0 ? FLT_MIN : 0);
    }
    exact->offset = plane[3] / largest;
    /* An offset that float cannot hold leaves every decision to the exact test. */
    rough->offset = fabs(exact->offset) <= FLT_MAX ? (float)(shrink * exact->offset) : NAN;
    rough->error_offset = fabsf(rough->offset) * error;
}

static void begin_polytope(bp_polytope *polytope) {
    polytope->rough.meets = polytope_meets;
    polytope->rough.count = 0;
    polytope->is_empty = false;
}

bp_status bp_polytope_of_planes(bp_polytope *polytope, const bp_plane *planes, size_t count) {
    if (count > BP_MAX_PLANES) return BP_ERR_LIMIT;
    if (count > 0 && !planes) return BP_ERR_ARGUMENT;
    begin_polytope(polytope);
    for (size_t i = 0; i < count; i++) {
        const float *normal = planes[i].normal;
        if (!bp_all_finite(normal, BP_AXES) || !bp_is_finite(planes[i].offset)) return BP_ERR_ARGUMENT;
        add_plane(polytope, (const double[]){normal[0], normal[1], normal[2], planes[i].offset});
    }
    return BP_OK;
}

/* The planes come from the rows in double precision. cglm's are in float, and know only one depth convention. */
bp_status bp_polytope_of_frustum(bp_polytope *polytope, const float view_projection[16], uint32_t depth) {
    enum { Z_ROW = 2, W_ROW = 3 };
    if (!view_projection || !bp_all_finite(view_projection, 16) || depth > BP_DEPTH_ZERO_TO_ONE) return BP_ERR_ARGUMENT;
    begin_polytope(polytope);
    for (int row = 0; row < W_ROW; row++) {
        const double least_over_w = row == Z_ROW && depth == BP_DEPTH_ZERO_TO_ONE ? 0 : -1;
        double above_least[4];
        double below_w[4];
        for (int column = 0; column < 4; column++) {
            const double w = view_projection[4 * column + W_ROW];
            above_least[column] = view_projection[4 * column + row] - least_over_w * w;
            below_w[column] = w - view_projection[4 * column + row];
        }
        add_plane(polytope, above_least);
        add_plane(polytope, below_w);
    }
    return BP_OK;
}
