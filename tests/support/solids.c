#include "solids.h"

#include <math.h>

wide_box widen(const bp_aabb *box, double padding) {
    wide_box wide;
    for (int axis = 0; axis < 3; axis++) {
        wide.min[axis] = box->min[axis] - padding;
        wide.max[axis] = box->max[axis] + padding;
    }
    return wide;
}

static double larger(double a, double b) { return a > b ? a : b; }
static double smaller(double a, double b) { return a < b ? a : b; }

double coordinate_size(const bp_aabb *box) {
    double size = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (isfinite(box->min[axis])) size = larger(size, fabsf(box->min[axis]));
        if (isfinite(box->max[axis])) size = larger(size, fabsf(box->max[axis]));
    }
    return size;
}

static double dot(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int k = 0; k < 3; k++) out[k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
}

double distance_to_box(const float point[3], const wide_box *box) {
    double gap[3];
    for (int k = 0; k < 3; k++) gap[k] = larger(0, larger(box->min[k] - point[k], point[k] - box->max[k]));
    return sqrt(dot(gap, gap));
}

/* Keeps the t with height + t * slope >= 0. */
static interval clip(interval range, double height, double slope) {
    if (slope > 0) range.enter = larger(range.enter, -height / slope);
    if (slope < 0) range.leave = smaller(range.leave, -height / slope);
    return slope == 0 && height < 0 ? (interval){INFINITY, -INFINITY} : range;
}

interval sweep_interval(const bp_aabb *mover, const float direction[3], const wide_box *target) {
    interval range = {0, INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        range = clip(range, mover->max[axis] - target->min[axis], direction[axis]);
        range = clip(range, target->max[axis] - mover->min[axis], -direction[axis]);
    }
    return range;
}

bool box_meets_each(const wide_box *box, const wide_plane *planes, size_t count, double slack) {
    for (const wide_plane *plane = planes; plane < planes + count; plane++) {
        double height = plane->offset;
        for (int k = 0; k < 3; k++)
            if (plane->normal[k] != 0) height += plane->normal[k] * (plane->normal[k] > 0 ? box->max[k] : box->min[k]);
        if (height < 0 && height + slack * sqrt(dot(plane->normal, plane->normal)) < 0) return false;
    }
    return true;
}

/* Whether the line in which two faces meet has a stretch inside all the faces. Their normals have unit length. */
static bool edge_survives(const wide_plane *a, const wide_plane *b, const wide_plane *faces, size_t count,
                          double rounding) {
    double along[3];
    cross(a->normal, b->normal, along);
    const double sine_squared = dot(along, along);
    if (sine_squared < 1e-18) return false;
    double toward_a[3];
    double toward_b[3];
    double point[3];
    cross(b->normal, along, toward_a);
    cross(along, a->normal, toward_b);
    for (int k = 0; k < 3; k++) point[k] = -(a->offset * toward_a[k] + b->offset * toward_b[k]) / sine_squared;
    interval range = {-INFINITY, INFINITY};
    for (size_t i = 0; i < count && range.enter <= range.leave; i++)
        range = clip(range, dot(faces[i].normal, point) + faces[i].offset + rounding, dot(faces[i].normal, along));
    return range.enter <= range.leave;
}

/* A bounded convex solid that is not empty has an edge. */
bool box_meets_all(const wide_box *box, const wide_plane *planes, size_t count, double slack) {
    if (!box_meets_each(box, planes, count, larger(slack, 0))) return false;
    wide_plane faces[6 + MAX_PLANES] = {0};
    size_t face_count = 0;
    for (int axis = 0; axis < 3; axis++) {
        faces[face_count].normal[axis] = 1;
        faces[face_count++].offset = -box->min[axis];
        faces[face_count].normal[axis] = -1;
        faces[face_count++].offset = box->max[axis];
    }
    for (const wide_plane *plane = planes; plane < planes + count; plane++) {
        const double length = sqrt(dot(plane->normal, plane->normal));
        if (length == 0) continue;
        for (int k = 0; k < 3; k++) faces[face_count].normal[k] = plane->normal[k] / length;
        faces[face_count++].offset = plane->offset / length + slack;
    }
    for (size_t a = 0; a < face_count; a++)
        for (size_t b = a + 1; b < face_count; b++)
            if (edge_survives(&faces[a], &faces[b], faces, face_count, fabs(slack) / 10)) return true;
    return false;
}
