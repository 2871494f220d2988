/* A view from eye, target and up. cglm squares its inputs in float and needs up well clear of the line of sight, so
 * it is given perpendicular directions of about unit length, worked out in double. */
#include "octgrid/camera.h"

#include <cglm/clipspace/view_lh.h>
#include <cglm/clipspace/view_rh.h>

/* A cross product that cancels down to this fraction is no more than the rounding of its float inputs. */
#define PARALLEL_FRACTION (2 * (double)FLT_EPSILON)

/* Returns false if a and b are parallel, or one is zero. */
static bool cross(const double *a, const double *b, double *out) {
    bool independent = false;
    for (int axis = 0; axis < BP_AXES; axis++) {
        const int next = (axis + 1) % BP_AXES;
        const int last = (axis + 2) % BP_AXES;
        const double plus = a[next] * b[last];
        const double minus = a[last] * b[next];
        out[axis] = plus - minus;
        independent |= fabs(out[axis]) > PARALLEL_FRACTION * (fabs(plus) + fabs(minus));
    }
    return independent;
}

static void rescale(const double *direction, vec3 out) {
    const double longest = fmax(fabs(direction[0]), fmax(fabs(direction[1]), fabs(direction[2])));
    for (int axis = 0; axis < BP_AXES; axis++) out[axis] = (float)(direction[axis] / longest);
}

const char *bp_camera_look_at(bp_camera *camera, const float *eye, const float *target, const float *up,
                              bool left_handed) {
    if (!bp_all_finite(eye, BP_AXES) || !bp_all_finite(target, BP_AXES) || !bp_all_finite(up, BP_AXES))
        return "eye, target or up is not finite";
    double sight[BP_AXES];
    for (int axis = 0; axis < BP_AXES; axis++) sight[axis] = (double)target[axis] - (double)eye[axis];
    if (sight[0] == 0 && sight[1] == 0 && sight[2] == 0) return "eye and target are the same point";

    const double given_up[BP_AXES] = {up[0], up[1], up[2]};
    double side[BP_AXES];
    double square_up[BP_AXES];
    if (!cross(sight, given_up, side) || !cross(side, sight, square_up)) return "up is zero or along the line of sight";

    vec3 origin = GLM_VEC3_ZERO_INIT;
    vec3 forward;
    vec3 upward;
    mat4 view;
    rescale(sight, forward);
    rescale(square_up, upward);
    if (left_handed)
        glm_lookat_lh(origin, forward, upward, view);
    else
        glm_lookat_rh(origin, forward, upward, view);

    for (int row = 0; row < BP_AXES; row++) {
        double shift = 0;
        for (int axis = 0; axis < BP_AXES; axis++) shift -= (double)view[axis][row] * (double)eye[axis];
        if (fabs(shift) > (double)FLT_MAX) return "the eye is too far from the origin for a float matrix";
        view[BP_TRANSLATION_COLUMN][row] = (float)shift;
    }
    memcpy(camera->view, view, sizeof camera->view);
    return NULL;
}
