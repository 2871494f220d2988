#include "query/polytope.h"

#include "base/exact.h"

/* Of a plane's terms: more than the rounding of their sum. */
#define TERM_TOLERANCE 0x1p-48

/* Of the distances within one box: what its faces and the planes give way by, and what find_point loses on the way. */
#define BOX_TOLERANCE 0x1p-32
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
static double extreme_value(const bp_half_space *plane, const bp_double_box *box, bool greatest, double *size) {
    double value = plane->offset;
    *size = fabs(value);
    for (int axis = 0; axis < BP_AXES; axis++) {
        if (plane->normal[axis] == 0) continue;
        const double term = plane->normal[axis] * ((plane->normal[axis] > 0) == greatest ? box->max : box->min)[axis];
        value += term;
        *size += bp_is_finite_double(term) ? fabs(term) : 0;
    }
    return value;
}

static bool is_outside(const bp_half_space *plane, const bp_double_box *box, double tolerance) {
    double size;
    const double greatest = extreme_value(plane, box, true, &size);
    return greatest < -tolerance * size;
}

/* Whether a box has a point inside several planes that cross it. They are moved to a point of the box first, so that
 * the tolerance follows the box's size and not its distance from the origin. Has room for the box's faces too. */
static bool meets_crossing_planes(bp_half_space *constraints, uint32_t used, const bp_double_box *box) {
    bp_double_box anchor;
    double scale = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const double nearest_zero = bp_min_double(bp_max_double(0, box->min[axis]), box->max[axis]);
        anchor.min[axis] = anchor.max[axis] = bp_min_double(bp_max_double(nearest_zero, -DBL_MAX / 8), DBL_MAX / 8);
        const double extent = box->max[axis] - box->min[axis];
        if (extent < DBL_MAX / 8) scale = bp_max_double(extent, scale);
    }
    for (uint32_t i = 0; i < used; i++) {
        double size;
        constraints[i].offset = extreme_value(&constraints[i], &anchor, true, &size);
        constraints[i].offset += TERM_TOLERANCE * size;
        scale = bp_max_double(fabs(constraints[i].offset), scale);
    }
    for (uint32_t i = 0; i < used; i++) constraints[i].offset += BOX_TOLERANCE * scale;
    for (int face = 0; face < 2 * BP_AXES; face++) {
        const int axis = face % BP_AXES;
        const double offset = face < BP_AXES ? anchor.min[axis] - box->min[axis] : box->max[axis] - anchor.min[axis];
        if (!bp_is_finite_double(offset)) continue;
        constraints[used] = (bp_half_space){.offset = offset + BOX_TOLERANCE * (scale + fabs(offset))};
        constraints[used++].normal[axis] = face < BP_AXES ? 1 : -1;
    }
    return find_point(constraints, used, scale, (double[BP_AXES]){0});
}

/* Testing each plane alone would also accept boxes that lie beyond an edge or a corner. */
static bool polytope_meets(const bp_convex *convex, const bp_double_box *box) {
    const bp_half_space *half_spaces = ((const bp_polytope *)convex)->exact;
    bp_half_space crossing[MAX_CONSTRAINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < convex->count; i++) {
        if (is_outside(&half_spaces[i], box, TERM_TOLERANCE)) return false;
        if (extreme_value(&half_spaces[i], box, false, &(double){0}) < 0) crossing[count++] = half_spaces[i];
    }
    return count < 2 || meets_crossing_planes(crossing, count, box);
}

/* ---- The planes among the images ---- */

#define SHRINK 0.125 /* so that no sum of floats overflows */
#define ROUGH_ERROR (8 * FLT_EPSILON)

/* Sets a rough plane's offset for the piece that the polytope is turned to. */
static void place_rough_plane(bp_polytope *polytope, uint32_t index) {
    const double *origin = polytope->origin;
    const bp_double_box at = {{origin[0], origin[1], origin[2]}, {origin[0], origin[1], origin[2]}};
    const double scale = SHRINK * polytope->mapping->scale;
    double size;
    const double offset = extreme_value(&polytope->exact[index], &at, true, &size) * scale;
    bp_rough_plane *rough = &polytope->rough.planes[index];
    /* An offset that float cannot hold leaves every decision to the exact test. */
    const float narrow = fabs(offset) <= SHRINK * FLT_MAX ? (float)offset : BP_NAN;
    const float error = fabsf(narrow) * ROUGH_ERROR + (float)((4 * TERM_TOLERANCE * size + DBL_MIN) * scale);
    rough->least_offset = narrow - error;
    rough->greatest_offset = narrow + error;
}

static bool may_meet_image(const bp_polytope *polytope, const bp_aabb *image) {
    const bp_double_box box = bp_unmap_box(polytope->mapping, image);
    for (uint32_t i = 0; i < polytope->rough.count; i++)
        if (is_outside(&polytope->exact[i], &box, 2 * TERM_TOLERANCE)) return false;
    return true;
}

static uint32_t turn_to_node(bp_convex *convex, const bp_node *node) {
    bp_polytope *polytope = (bp_polytope *)convex;
    double origin[BP_AXES];
    if (bp_mapping_origin_of(polytope->mapping, &node->bounds, origin)) {
        const double *before = polytope->origin;
        if (origin[0] == before[0] && origin[1] == before[1] && origin[2] == before[2]) return BP_PLANES_HOLD;
        memcpy(polytope->origin, origin, sizeof origin);
        for (uint32_t i = 0; i < convex->count; i++) place_rough_plane(polytope, i);
        return BP_PLANES_HOLD;
    }
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        const bp_aabb image = bp_node_box(node, lane);
        lanes |= (uint32_t)(node->level == 0 || may_meet_image(polytope, &image)) << lane;
    }
    return lanes;
}

/* ---- Making one ---- */

void bp_polytope_begin(bp_polytope *polytope, const bp_mapping *mapping) {
    polytope->rough.meets = polytope_meets;
    polytope->rough.turn_to = mapping->axes ? turn_to_node : NULL;
    polytope->rough.count = 0;
    polytope->mapping = mapping;
    memcpy(polytope->origin, mapping->origin, sizeof polytope->origin);
    polytope->is_empty = false;
}

void bp_polytope_add(bp_polytope *polytope, bp_half_space plane) {
    const double largest = bp_largest_part(plane.normal);
    if (largest == 0) {
        polytope->is_empty |= plane.offset < 0;
        return;
    }
    const uint32_t index = polytope->rough.count++;
    bp_half_space *exact = &polytope->exact[index];
    bp_rough_plane *rough = &polytope->rough.planes[index];
    for (int axis = 0; axis < BP_AXES; axis++) {
        exact->normal[axis] = plane.normal[axis] / largest;
        /* A part too small for float must still choose the right corner of a box. */
        const double size = plane.normal[axis] != 0 ? bp_max_double(SHRINK * fabs(exact->normal[axis]), FLT_MIN) : 0;
        rough->normal[axis] = (float)copysign(size, plane.normal[axis]);
        const float error = fabsf(rough->normal[axis]) * ROUGH_ERROR + FLT_MIN;
        rough->normal_bounds[axis][0] = rough->normal[axis] - error;
        rough->normal_bounds[axis][1] = rough->normal[axis] + error;
    }
    exact->offset = bp_min_double(bp_max_double(plane.offset / largest, -DBL_MAX), DBL_MAX);
    place_rough_plane(polytope, index);
}

/* Adds share_of_w * w + sign * row >= 0. The two rows can all but cancel, as they do in a far plane, so the plane gives
 * way by their rounding at the camera's distance or its own, which its own small terms would not cover. */
static void add_clip_plane(bp_polytope *polytope, const bp_half_space *row, double sign, const bp_half_space *w,
                           double share_of_w, double camera_distance) {
    bp_half_space plane = {.offset = share_of_w * w->offset + sign * row->offset};
    double weight = 0;
    for (int axis = 0; axis < BP_AXES; axis++) {
        plane.normal[axis] = share_of_w * w->normal[axis] + sign * row->normal[axis];
        weight += fabs(share_of_w * w->normal[axis]) + fabs(row->normal[axis]);
    }
    const double largest = bp_largest_part(plane.normal);
    const double distance = bp_max_double(largest > 0 ? fabs(plane.offset) / largest : 0, camera_distance);
    const double size = weight * bp_min_double(distance, DBL_MAX) + fabs(share_of_w * w->offset) + fabs(row->offset);
    plane.offset += 4 * DBL_EPSILON * size;
    bp_polytope_add(polytope, plane);
}

/* cglm's planes are in float, and know only one depth convention. */
void bp_polytope_add_frustum(bp_polytope *polytope, const double view_projection[16], uint32_t depth) {
    enum { Z_ROW = 2, W_ROW = 3 };
    bp_half_space rows[W_ROW + 1];
    double camera_distance = 0;
    for (int row = 0; row <= W_ROW; row++) {
        const double *first = view_projection + row; /* halved, so that no sum of two overflows */
        rows[row] = (bp_half_space){{first[0] / 2, first[4] / 2, first[8] / 2}, first[12] / 2};
        const double largest = bp_largest_part(rows[row].normal);
        if (largest > 0 && row != Z_ROW)
            camera_distance = bp_max_double(fabs(rows[row].offset) / largest, camera_distance);
    }
    for (int row = 0; row < W_ROW; row++) {
        const bool starts_at_zero = row == Z_ROW && depth == BP_DEPTH_ZERO_TO_ONE;
        add_clip_plane(polytope, &rows[row], 1, &rows[W_ROW], starts_at_zero ? 0 : 1, camera_distance);
        add_clip_plane(polytope, &rows[row], -1, &rows[W_ROW], 1, camera_distance);
    }
}
