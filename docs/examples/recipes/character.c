/* A character controller. Each body sweeps its box along its step, stops flush with what it meets, and slides on along
 * that face. */
#include "../example.h"

#include <math.h>

enum { WALLS = 300, CHARACTERS = 100, FRAMES = 100, SIDE = 100 };

#define HALF_SIZE 0.4

typedef struct rectangle {
    double min[2], max[2];
} rectangle;

static rectangle boxes[WALLS + CHARACTERS];

static bp_box_array one_box(uint32_t id, const bp_filter *filter) {
    return (bp_box_array){sizeof(bp_box_array), BP_DOUBLE, 2, 0, &boxes[id], 0, 1, filter};
}

/* Keeps the body out of the face with this normal. The edge is copied, not computed, so the two are exactly flush. */
static void stop_at_face(rectangle *body, const rectangle *wall, const double normal[2]) {
    for (int axis = 0; axis < 2; axis++) {
        if (normal[axis] < 0) body->max[axis] = fmin(body->max[axis], wall->min[axis]);
        if (normal[axis] > 0) body->min[axis] = fmax(body->min[axis], wall->max[axis]);
    }
}

/* Returns whether anything was in the way. */
static bool walk(bp_world *world, bp_hits *hits, uint32_t id, double step[2]) {
    rectangle *body = &boxes[id];
    const double whole_step = 1;
    const bp_query sweep = {.size = sizeof sweep,
                            .shape = BP_SHAPE_BOX_CAST,
                            .flags = BP_NORMALS | BP_IGNORE_TOUCHING,
                            .count = 1,
                            .shapes = {body->min, 1, 0},
                            .directions = {step, 1, 0},
                            .limits = {&whole_step, 1, 0},
                            .skip = &id,
                            .skip_count = 1};
    const bp_hit_span *met = &bp_hits_lists(hits)->hits;
    bool bumped = false;
    for (int slides = 0; slides < 2; slides++) { /* each hit takes one axis out of the step */
        check(bp_world_query(world, &sweep, hits));
        const double t = met->count > 0 ? met->distances[0] : 1;
        for (int axis = 0; axis < 2; axis++) {
            const double face = met->count > 0 ? met->normals[axis] : 0;
            body->min[axis] += t * step[axis];
            body->max[axis] += t * step[axis];
            if (face < 0) body->max[axis] = boxes[met->ids[0]].min[axis];
            if (face > 0) body->min[axis] = boxes[met->ids[0]].max[axis];
            step[axis] = face != 0 ? 0 : (1 - t) * step[axis];
        }
        if (met->count == 0) break;
        /* Rounding must not carry it into a face that it would have met a moment later. */
        for (size_t i = 1; i < met->count; i++) stop_at_face(body, &boxes[met->ids[i]], met->normals + 2 * i);
        bumped = true;
    }
    const bp_box_array moved = one_box(id, NULL);
    check(bp_world_move_boxes(world, &id, &moved)); /* the next character sees this at once */
    return bumped;
}

/* ---- A level to try it in ---- */

static void place(uint32_t id, double half_x, double half_y, uint64_t *random) {
    const double x = random_between(random, 0, SIDE);
    const double y = random_between(random, 0, SIDE);
    boxes[id] = (rectangle){{x - half_x, y - half_y}, {x + half_x, y + half_y}};
}

/* 0 if they touch, and negative if one is inside the other. */
static double gap_between(const rectangle *a, const rectangle *b) {
    return fmax(fmax(a->min[0] - b->max[0], b->min[0] - a->max[0]), fmax(a->min[1] - b->max[1], b->min[1] - a->max[1]));
}

static double least_gap(uint32_t id, uint32_t count) {
    double least = INFINITY;
    for (uint32_t other = 0; other < count; other++)
        if (other != id) least = fmin(least, gap_between(&boxes[id], &boxes[other]));
    return least;
}

static void build_level(bp_world *world, uint64_t *random) {
    for (uint32_t id = 0; id < WALLS + CHARACTERS; id++) {
        bp_filter filter = BP_FILTER_DEFAULT;
        if (id < WALLS) {
            filter.flags = BP_FILTER_STATIC;
            place(id, id % 2 ? 3 : 0.1, id % 2 ? 0.1 : 3, random);
        } else {
            do place(id, HALF_SIZE, HALF_SIZE, random);
            while (least_gap(id, id) < 0);
        }
        const bp_box_array added = one_box(id, &filter);
        check(bp_world_add_boxes(world, &id, &added));
    }
}

int main(void) {
    bp_world *world;
    bp_hits *hits;
    check(bp_world_create_typed(NULL, BP_DOUBLE, 2, &world));
    check(bp_hits_create(NULL, &hits));
    uint64_t random = 1;
    build_level(world, &random);

    size_t bumps = 0;
    size_t flush = 0;
    for (int frame = 0; frame < FRAMES; frame++)
        for (uint32_t id = WALLS; id < WALLS + CHARACTERS; id++) {
            double step[2]; /* longer than a wall is thick */
            for (int axis = 0; axis < 2; axis++) step[axis] = random_between(&random, -1.5F, 1.5F);
            bumps += walk(world, hits, id, step);
            const double gap = least_gap(id, WALLS + CHARACTERS);
            require(gap >= 0, "a character is stuck in something");
            flush += gap == 0;
        }
    require(bumps > 0 && bumps < (size_t)FRAMES * CHARACTERS / 2, "characters should mostly walk, and sometimes bump");
    require(flush > bumps / 2, "a character that bumps should end flush with the wall, unless it slides past its end");
    printf("%zu of %d steps met something, and %zu ended flush with it\n", bumps, FRAMES * CHARACTERS, flush);
    bp_hits_destroy(hits);
    bp_world_destroy(world);
    return 0;
}
