#include "field.h"

#include "../example.h"

#include <math.h>

enum {
    BODIES_PER_SHIP = 80,
    PROJECTILES_PER_SHIP = 7, /* they follow their ship in the arrays */
    FRAMES_BETWEEN_SHOTS = 2
};

static const float area_per_body = 90;
static const float thickness = 50;
static const float projectile_speedup = 3.5F;

static uint32_t rank_in_fleet(uint32_t index) { return index % BODIES_PER_SHIP; }

static void spawn(asteroid_field *field, uint32_t index, uint64_t *random) {
    body *self = &field->bodies[index];
    bp_filter *filter = &field->filters[index];
    *filter = (bp_filter)BP_FILTER_DEFAULT;
    for (int axis = 0; axis < 3; axis++) {
        self->start[axis] = random_between(random, -0.5F, 0.5F) * field->size[axis];
        self->velocity[axis] = axis == 1 ? 0 : random_between(random, -0.4F, 0.4F);
    }

    if (rank_in_fleet(index) == 0) {
        const float heading = random_between(random, 0, 6.283F);
        self->velocity[0] = cosf(heading);
        self->velocity[2] = sinf(heading);
        self->radius = 3.5F;
        filter->category = SHIP;
        filter->group = index + 1; /* shared with its projectiles, so that it cannot shoot itself */
    } else if (rank_in_fleet(index) <= PROJECTILES_PER_SHIP) {
        *self = field->bodies[index - 1];
        self->radius = 0.8F;
        filter->category = PROJECTILE;
        filter->mask = ASTEROID | SHIP;
        filter->group = field->filters[index - 1].group;
    } else {
        const float bulk = random_between(random, 0, 1);
        self->radius = 1.4F + 5 * bulk * bulk * bulk;
        filter->category = ASTEROID;
    }
}

asteroid_field field_create(uint32_t count) {
    const float side = sqrtf(area_per_body * (float)count);
    asteroid_field made = {.count = count,
                           .size = {side, thickness, side},
                           .bodies = allocate(count, sizeof(body)),
                           .filters = allocate(count, sizeof(bp_filter)),
                           .boxes = allocate(count, sizeof(bp_aabb)),
                           .spheres = allocate(count, sizeof(bp_sphere))};
    uint64_t random = 1;
    for (uint32_t index = 0; index < count; index++) spawn(&made, index, &random);
    return made;
}

void field_destroy(asteroid_field *field) {
    free(field->bodies);
    free(field->filters);
    free(field->boxes);
    free(field->spheres);
}

/* A projectile flies ahead of its ship, and is fired again when it is spent. */
static float frames_ahead(const asteroid_field *field, uint32_t index, uint32_t frame) {
    if (field->filters[index].category != PROJECTILE) return 0;
    const uint32_t lifetime = PROJECTILES_PER_SHIP * FRAMES_BETWEEN_SHOTS;
    const uint32_t age = (frame + rank_in_fleet(index) * FRAMES_BETWEEN_SHOTS) % lifetime;
    return (float)(age + 1) * (projectile_speedup - 1);
}

void field_go_to(asteroid_field *field, uint32_t frame) {
    for (uint32_t index = 0; index < field->count; index++) {
        const body *self = &field->bodies[index];
        const float time = (float)frame + frames_ahead(field, index, frame);
        bp_sphere *sphere = &field->spheres[index];
        for (int axis = 0; axis < 3; axis++) /* what leaves on one side returns on the other */
            sphere->center[axis] = remainderf(self->start[axis] + self->velocity[axis] * time, field->size[axis]);
        sphere->radius = 1.75F * self->radius;
        check(bp_aabb_from_sphere(sphere->center, self->radius, &field->boxes[index]));
    }

    /* The camera circles the middle, level, and weaves up and down. */
    const float angle = 0.012F * (float)frame;
    const float orbit = 0.1F * field->size[0];
    field->eye[0] = orbit * cosf(angle);
    field->eye[1] = -10 * sinf(4.5F * angle);
    field->eye[2] = orbit * sinf(angle);
    field->target[0] = field->eye[0] - sinf(angle);
    field->target[1] = field->eye[1];
    field->target[2] = field->eye[2] + cosf(angle);
}

void field_aim(const asteroid_field *field, bp_octgrid *grid) {
    const float up[3] = {0, 1, 0};
    check(bp_octgrid_look_at(grid, field->eye, field->target, up, BP_RIGHT_HANDED));
    bp_octgrid_reset(grid);
}
