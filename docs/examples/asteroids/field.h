/* A belt of drifting asteroids, with ships that fire projectiles and a camera that flies through it. */
#ifndef FIELD_H
#define FIELD_H

#include <bp/bp.h>

enum { ASTEROID = 1, SHIP = 2, PROJECTILE = 4 }; /* filter categories */

typedef struct body {
    float start[3];
    float velocity[3]; /* per frame */
    float radius;
} body;

typedef struct asteroid_field {
    uint32_t count;
    float size[3];
    body *bodies;
    bp_filter *filters;
    /* As of the latest field_go_to(): */
    bp_aabb *boxes;
    bp_sphere *spheres; /* around the boxes */
    float eye[3];
    float target[3];
} asteroid_field;

/* Fields of any count have the same density. */
asteroid_field field_create(uint32_t count);
void field_destroy(asteroid_field *field);
void field_go_to(asteroid_field *field, uint32_t frame);

/* Starts a frame of the grid from the field's camera. */
void field_aim(const asteroid_field *field, bp_octgrid *grid);

#endif
