/* A view from eye, target and up. cglm squares its inputs in float and needs up well clear of the line of sight, so
 * it is given perpendicular directions of about unit length, worked out in double. It has no doubles, so a view in
 * double takes those directions themselves. */
#include "octgrid/camera.h"

#include <cglm/clipspace/view_lh.h>
#include <cglm/clipspace/view_rh.h>

/* By a power of two, which rounds nothing, so that products neither overflow nor vanish. */
static void bring_near_one(double *direction) {
    int exponent;
    (void)frexp(fmax(fabs(direction[0]), fmax(fabs(direction[1]), fabs(direction[2]))), &exponent);
    for (int axis = 0; axis < BP_AXES; axis++) direction[axis] = ldexp(direction[axis], -exponent);
}

/* Returns false if one is zero, or if a and b are parallel to within a rounding of `epsilon`. */
static bool cross(const double *a, const double *b, double epsilon, double *out) {
    bool independent = false;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const int next = (axis + 1) % BP_AXES;
        const int last = (axis + 2) % BP_AXES;
        const double plus = a[next] * b[last];
        const double minus = a[last] * b[next];
        out[axis] = plus - minus;
        independent |= fabs(out[axis]) > 2 * epsilon * (fabs(plus) + fabs(minus));
    }
    bring_near_one(out);
    return independent;
}

static void rescale(const double *direction, vec3 out) {
    const double longest = fmax(fabs(direction[0]), fmax(fabs(direction[1]), fabs(direction[2])));
    for (int axis = 0; axis < BP_AXES; axis++) out[axis] = (float)(direction[axis] / longest);
}

static void turn_in_float(const double *sight, const double *up, bool left_handed, double *view) {
    vec3 origin = GLM_VEC3_ZERO_INIT;
    vec3 forward;
    vec3 upward;
    mat4 turn;
    rescale(sight, forward);
    rescale(up, upward);
    if (left_handed)
        glm_lookat_lh(origin, forward, upward, turn);
    else
        glm_lookat_rh(origin, forward, upward, turn);
    for (int i = 0; i < BP_MATRIX_SIZE; i++) view[i] = turn[i / BP_MATRIX_ORDER][i % BP_MATRIX_ORDER];
}

static void set_row(double *view, int row, const double *direction, bool reversed) {
    const double length = sqrt(direction[0] * direction[0] + direction[1] * direction[1] + direction[2] * direction[2]);
    for (int axis = 0; axis < BP_AXES; axis++)
        view[axis * BP_MATRIX_ORDER + row] = direction[axis] / (reversed ? -length : length);
}

BP_NOINLINE const char *bp_camera_look_at(bp_camera *camera, const double *eye, const double *target, const double *up,
                                          bool left_handed, bool in_float) {
    double sight[BP_AXES];
    double given_up[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) {
        sight[axis] = target[axis] - eye[axis];
        given_up[axis] = up[axis];
        if (!bp_is_finite_double(sight[axis]) || !bp_is_finite_double(up[axis]))
            return "eye, target, up or the line of sight is not finite";
    }
    if (sight[0] == 0 && sight[1] == 0 && sight[2] == 0) return "eye and target are the same point";
    bring_near_one(sight);
    bring_near_one(given_up);

    const double epsilon = in_float ? FLT_EPSILON : DBL_EPSILON;
    double side[BP_AXES];
    double square_up[BP_AXES];
    if (!cross(sight, given_up, epsilon, side) || !cross(side, sight, epsilon, square_up))
        return "up is zero or along the line of sight";

    double view[BP_MATRIX_SIZE] = {[BP_MATRIX_SIZE - 1] = 1};
    if (in_float) {
        turn_in_float(sight, square_up, left_handed, view);
    } else {
        (void)cross(sight, square_up, epsilon, side); /* the first is not square to the others if up was nearly ahead */
        set_row(view, 0, side, left_handed);
        set_row(view, 1, square_up, false);
        set_row(view, 2, sight, !left_handed);
    }
    for (int row = 0; row < BP_AXES; row++) {
        double shift = 0;
        for (int axis = 0; axis < BP_AXES; axis++) shift -= view[axis * BP_MATRIX_ORDER + row] * eye[axis];
        if (!(fabs(shift) <= (in_float ? FLT_MAX : DBL_MAX)))
            return "the eye is too far from the origin for the matrix";
        view[BP_TRANSLATION_COLUMN * BP_MATRIX_ORDER + row] = in_float ? (float)shift : shift;
    }
    memcpy(camera->view, view, sizeof camera->view);
    return NULL;
}
