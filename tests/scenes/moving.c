/* Scenes in motion. Each starts from bodies of side about 1 that drift in a cube and fill a quarter of it. */
#include "scenes/kinds.h"
#include "support/require.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HUB_COUNT = 32 };

typedef struct layout {
    generator *random;
    uint32_t count;
    float side; /* of the cube */
    float hubs[HUB_COUNT][3];
    body previous; /* of the rank before */
} layout;

typedef enum body_kind { BODY_MOVING, BODY_RESTING, BODY_STATIC } body_kind;

/* Turns the rank-th ordinary body into one of this scene's. */
typedef body_kind body_shaper(const layout *plan, uint32_t rank, body *out);

static void tether(body *out, float reach) {
    for (int axis = 0; axis < 3; axis++) {
        out->low[axis] = out->center[axis] - reach;
        out->high[axis] = out->center[axis] + reach;
    }
}

static void spread_on_map(const layout *plan, float area_per_body, body *out) {
    float width = sqrtf(area_per_body * (float)plan->count);
    out->center[0] = random_between(plan->random, 0, width);
    out->center[2] = random_between(plan->random, 0, width);
    out->high[0] = out->high[2] = width;
}

static float random_normal(generator *random) {
    const float radius = sqrtf(-2 * logf(random_between(random, 1e-7f, 1)));
    return radius * cosf(random_between(random, 0, 6.2831853f));
}

static body_kind asleep(const layout *plan, uint32_t rank, body *out) {
    (void)out;
    return rank == 0 || rank < plan->count / 100 ? BODY_MOVING : BODY_RESTING;
}

/* Pareto sizes, and six static walls. */
static body_kind mixed(const layout *plan, uint32_t rank, body *out) {
    float scale = fminf(.4f * powf(random_between(plan->random, 1e-7f, 1), -1 / 2.5f), plan->side / 4);
    for (int axis = 0; axis < 3; axis++) out->half[axis] *= scale;
    if (rank >= 6) return BODY_MOVING;
    for (int axis = 0; axis < 3; axis++) {
        out->center[axis] = plan->side / 2;
        out->half[axis] = plan->side;
    }
    out->center[rank / 2] = rank % 2 ? plan->side : 0;
    out->half[rank / 2] = .5f;
    return BODY_STATIC;
}

static body_kind clusters(const layout *plan, uint32_t rank, body *out) {
    for (int axis = 0; axis < 3; axis++)
        out->center[axis] = rank % 100
                                ? plan->hubs[rank % HUB_COUNT][axis] + random_normal(plan->random) * plan->side / 11
                                : random_between(plan->random, -20 * plan->side, 20 * plan->side);
    tether(out, 3);
    return BODY_MOVING;
}

static body_kind flat(const layout *plan, uint32_t rank, body *out) {
    (void)rank;
    spread_on_map(plan, 2, out);
    out->center[1] = out->half[1] = .9f;
    out->velocity[1] = 0;
    return BODY_MOVING;
}

static body_kind pile(const layout *plan, uint32_t rank, body *out) {
    uint32_t width = (uint32_t)ceilf(plan->side);
    uint32_t cell[3] = {rank % width, rank / (width * width), rank / width % width};
    for (int axis = 0; axis < 3; axis++) {
        out->center[axis] = (float)cell[axis] + random_between(plan->random, -.1f, .1f);
        out->half[axis] = random_between(plan->random, .5f, .6f);
        out->velocity[axis] *= .1f;
    }
    tether(out, .1f);
    return BODY_MOVING;
}

/* 90% static scenery on a wide, low map. */
static body_kind level(const layout *plan, uint32_t rank, body *out) {
    spread_on_map(plan, 4, out);
    out->center[1] = random_between(plan->random, 0, 10);
    out->high[1] = 10;
    if (rank < plan->count / 10) return BODY_MOVING;
    for (int axis = 0; axis < 3; axis++) out->half[axis] *= random_between(plan->random, 1, 4);
    return BODY_STATIC;
}

/* Ordinary bodies on a wide, low map. */
static body_kind on_map(const layout *plan, uint32_t rank, body *out) {
    (void)rank;
    spread_on_map(plan, 4, out);
    out->center[1] = random_between(plan->random, 0, 2);
    out->high[1] = 2;
    return BODY_MOVING;
}

static body_kind drift(const layout *plan, uint32_t rank, body *out) {
    on_map(plan, rank, out);
    return rank < plan->count / 20 ? BODY_MOVING : BODY_RESTING;
}

/* As drift, but the movers travel in files that keep together, so that a file never leaves a node of its own. */
static body_kind convoys(const layout *plan, uint32_t rank, body *out) {
    enum { CONVOY_LENGTH = 8 };
    const body_kind kind = drift(plan, rank, out);
    if (kind == BODY_RESTING || rank % CONVOY_LENGTH == 0) return kind;
    *out = plan->previous;
    out->center[0]++, out->low[0]++, out->high[0]++;
    return kind;
}

/* The pile at rest, as a solver leaves it: no body strays further than about 0.004. */
static body_kind tremble(const layout *plan, uint32_t rank, body *out) {
    pile(plan, rank, out);
    for (int axis = 0; axis < 3; axis++) out->velocity[axis] *= .2f;
    tether(out, .002f);
    return BODY_MOVING;
}

/* The same, with a few fast bodies that fly through it. */
static body_kind pelted(const layout *plan, uint32_t rank, body *out) {
    if (rank % 1000 != 999) return tremble(plan, rank, out);
    for (int axis = 0; axis < 3; axis++) out->velocity[axis] *= 10;
    out->center[1] = out->high[1] = plan->side / 8;
    return BODY_MOVING;
}

/* The pile, whose bodies slowly slide through each other and never turn back. */
static body_kind creep(const layout *plan, uint32_t rank, body *out) {
    pile(plan, rank, out);
    for (int axis = 0; axis < 3; axis++) out->velocity[axis] *= 2;
    tether(out, plan->side);
    return BODY_MOVING;
}

/* The trembling pile in one layer, which suits a broad phase in two dimensions. */
static body_kind tremble_flat(const layout *plan, uint32_t rank, body *out) {
    const uint32_t width = (uint32_t)ceilf(sqrtf((float)plan->count)), row = rank / width;
    tremble(plan, 0, out);
    out->center[0] += (float)(rank % width);
    out->center[2] += (float)row;
    tether(out, .002f);
    return BODY_MOVING;
}

static void torus_vertex(uint32_t ring, uint32_t spoke, uint32_t spokes, float out[3]) {
    const float turn = 6.2831853f;
    float across = turn * (float)spoke / (float)spokes, around = turn * (float)ring / (float)(3 * spokes);
    float tube = (float)spokes / turn, radius = tube * (3 + cosf(across));
    out[0] = radius * cosf(around);
    out[1] = tube * (sinf(across) + sinf(3 * around));
    out[2] = radius * sinf(around);
}

/* The triangles of a wavy torus, in mesh order, each trembling a little. */
static body_kind mesh(const layout *plan, uint32_t rank, body *out) {
    uint32_t spokes = (uint32_t)ceilf(sqrtf((float)plan->count / 6));
    uint32_t ring = rank / 2 / spokes, spoke = rank / 2 % spokes, upper = rank % 2;
    float corners[3][3];
    torus_vertex(ring + upper, spoke + upper, spokes, corners[0]);
    torus_vertex(ring + 1, spoke, spokes, corners[1]);
    torus_vertex(ring, spoke + 1, spokes, corners[2]);
    for (int axis = 0; axis < 3; axis++) {
        float low = fminf(corners[0][axis], fminf(corners[1][axis], corners[2][axis]));
        float high = fmaxf(corners[0][axis], fmaxf(corners[1][axis], corners[2][axis]));
        out->center[axis] = (low + high) / 2;
        out->half[axis] = (high - low) / 2 + .02f;
        out->velocity[axis] *= .1f;
    }
    tether(out, .02f);
    return BODY_MOVING;
}

/* Each lies along one axis, about a quarter as long as the cube. */
static body_kind rods(const layout *plan, uint32_t rank, body *out) {
    for (uint32_t axis = 0; axis < 3; axis++) out->half[axis] *= axis == rank % 3 ? plan->side / 4 : .05f;
    return BODY_MOVING;
}

/* Seven ordinary scenes around one point, from a thousandth to a thousand times the size. */
static body_kind scales(const layout *plan, uint32_t rank, body *out) {
    float scale = powf(10, (float)(rank % 7) - 3), shrink = cbrtf(1.f / 7);
    for (int axis = 0; axis < 3; axis++) {
        out->center[axis] = (out->center[axis] - plan->side / 2) * shrink * scale;
        out->half[axis] *= scale;
        out->velocity[axis] *= scale;
    }
    tether(out, 3 * scale);
    return BODY_MOVING;
}

typedef struct recipe {
    const char *name;
    body_shaper *shape; /* NULL keeps the ordinary bodies */
    scene_motion motion;
    bool ids_follow_rank; /* otherwise ids are random with respect to space */
} recipe;

static const recipe recipes[] = {
    {.name = "uniform"},
    {.name = "teleport", .motion = MOTION_TELEPORT},
    {.name = "flicker", .motion = MOTION_FLICKER},
    {.name = "churn", .motion = MOTION_CHURN},
    {.name = "asleep", .shape = asleep},
    {.name = "mixed", .shape = mixed},
    {.name = "clusters", .shape = clusters},
    {.name = "flat", .shape = flat},
    {.name = "pile", .shape = pile},
    {.name = "level", .shape = level},
    {.name = "mesh", .shape = mesh, .ids_follow_rank = true},
    {.name = "rods", .shape = rods},
    {.name = "scales", .shape = scales},
    {.name = "tremble", .shape = tremble},
    {.name = "tremble-flat", .shape = tremble_flat},
    {.name = "pelted", .shape = pelted},
    {.name = "creep", .shape = creep},
    {.name = "drift", .shape = drift},
    {.name = "respawn", .shape = on_map, .motion = MOTION_CHURN},
    {.name = "convoys", .shape = convoys},
    {.name = "waves", .shape = on_map, .motion = MOTION_WAVES},
};

static body ordinary_body(const layout *plan) {
    body out = {0};
    for (int axis = 0; axis < 3; axis++) {
        out.high[axis] = plan->side;
        out.center[axis] = random_between(plan->random, 0, plan->side);
        out.half[axis] = random_between(plan->random, .25f, .75f);
        out.velocity[axis] = random_between(plan->random, -.1f, .1f);
    }
    return out;
}

static void fill(scene *self, const recipe *chosen) {
    scene_frame *frame = &self->frame;
    uint32_t count = frame->count;
    layout plan = {.random = &self->random, .count = count, .side = cbrtf(4 * (float)count)};
    for (int hub = 0; hub < HUB_COUNT; hub++)
        for (int axis = 0; axis < 3; axis++)
            plan.hubs[hub][axis] = random_between(plan.random, -20 * plan.side, 20 * plan.side);

    uint32_t *ids = new_sequence(0, count);
    if (!chosen->ids_follow_rank) shuffle(plan.random, ids, count);

    bool *moves = new_array(count, sizeof *moves);
    self->bodies = new_array(count, sizeof(body));
    self->motion = chosen->motion;
    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t id = ids[rank];
        self->bodies[id] = ordinary_body(&plan);
        body_kind kind = chosen->shape ? chosen->shape(&plan, rank, &self->bodies[id]) : BODY_MOVING;
        if (kind == BODY_STATIC) scene_filter(self, id)->flags = BP_FILTER_STATIC;
        moves[id] = kind == BODY_MOVING;
        plan.previous = self->bodies[id];
    }
    for (uint32_t id = 0; id < count; id++) {
        scene_place(self, id);
        if (moves[id]) frame->moved[frame->moved_count++] = id;
    }
    free(moves);
    free(ids);
}

const char *scene_moving_name(size_t index) { return index < COUNT_OF(recipes) ? recipes[index].name : NULL; }

bool scene_fill_moving(scene *self, const char *name) {
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        if (strcmp(recipes[i].name, name) != 0) continue;
        fill(self, &recipes[i]);
        return true;
    }
    return false;
}
