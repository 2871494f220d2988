/* The inside of a scene, for the files that fill one. */
#ifndef SCENES_BUILDER_H
#define SCENES_BUILDER_H

#include "scenes/scene.h"
#include "support/random.h"

/* A box that bounces between low and high. */
typedef struct body {
    float center[3], half[3], velocity[3], low[3], high[3];
} body;

typedef enum scene_motion {
    MOTION_DRIFT,    /* the same bodies move a little each frame */
    MOTION_TELEPORT, /* they jump anywhere */
    MOTION_FLICKER,  /* a different 2% move a little each frame */
    MOTION_CHURN,    /* a different 1% are replaced each frame */
    MOTION_CLOTH,    /* the faces follow the cloth */
    MOTION_WAVES     /* those in a band move a little, and the band sweeps over the scene again and again */
} scene_motion;

struct scene {
    scene_frame frame;
    body *bodies; /* NULL in a still scene, and in the cloth */
    struct cloth *cloth;
    scene_motion motion;
    uint32_t age; /* in frames */
    generator random;
};

/* Sets a box from its body. */
void scene_place(scene *self, uint32_t index);

/* Gives the scene filters if it has none yet. */
bp_filter *scene_filter(scene *self, uint32_t index);

#endif
