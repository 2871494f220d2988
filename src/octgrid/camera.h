/* Camera space, and which sectors a point or a box is in. The answers are those of exact arithmetic, so they are the
 * same on every platform. */
#ifndef BP_OCTGRID_CAMERA_H
#define BP_OCTGRID_CAMERA_H

#include "base/affine.h"

enum { BP_SECTORS = 8, BP_ALL_SECTORS = 0xFF /* as bits */ };

typedef struct bp_camera {
    float view[BP_MATRIX_SIZE]; /* finite and affine */
    float boundaries[BP_AXES];
} bp_camera;

/* Which part of a box decides its sectors. */
typedef struct bp_placement {
    bool by_center;
    float margin;
} bp_placement;

/* Returns NULL, or says why these make no view and leaves the camera alone. */
const char *bp_camera_look_at(bp_camera *camera, const float *eye, const float *target, const float *up,
                              bool left_handed);

uint32_t bp_camera_sector(const bp_camera *camera, const float *point);

/* Gives each box a bit for each sector that it is in. Returns false, part way, if a box is not valid. */
bool bp_camera_classify(const bp_camera *camera, bp_placement placement, const bp_aabb *boxes, size_t count,
                        uint8_t *masks);

#endif
