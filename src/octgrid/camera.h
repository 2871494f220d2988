/* Camera space, and which sectors a point or a box is in. The answers are those of exact arithmetic, so they are the
 * same on every platform. */
#ifndef BP_OCTGRID_CAMERA_H
#define BP_OCTGRID_CAMERA_H

#include "base/affine.h"
#include "sweep/input.h"

enum { BP_SECTORS = 8, BP_ALL_SECTORS = 0xFF /* as bits */ };

typedef struct bp_camera {
    double view[BP_MATRIX_SIZE]; /* finite and affine */
    double boundaries[BP_AXES];
} bp_camera;

/* Boxes, and which part of each decides its sectors. */
typedef struct bp_placement {
    bp_source source; /* without a margin */
    double margin;
    bool in_float; /* a centre, or an edge with its margin, is rounded to float */
    bool by_center;
    bool skips_empty;
} bp_placement;

/* Returns NULL, or says why these make no view and leaves the camera alone. A view in float holds only floats. */
const char *bp_camera_look_at(bp_camera *camera, const double *eye, const double *target, const double *up,
                              bool left_handed, bool in_float);

uint32_t bp_camera_sector(const bp_camera *camera, const double *point);

/* Gives the boxes from `first` on a bit for each sector that they are in. Returns false, part way, at a bad box. */
bool bp_camera_classify(const bp_camera *camera, const bp_placement *placement, size_t first, size_t count,
                        uint8_t *masks);

#endif
