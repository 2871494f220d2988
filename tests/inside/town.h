/* A world of unit cubes whose history a test writes by hand, and the measure of what that history costs. */
#ifndef INSIDE_TOWN_H
#define INSIDE_TOWN_H

#include "support/world_steps.h"
#include "tree/counters.h"
#include "world/counters.h"
#include "world/state.h"

/* Box i has the id i, and stands in the world only once it is added. */
typedef struct town {
    bp_world *world;
    uint32_t count;
    uint32_t *ids;
    bp_aabb *boxes;
    bp_filter *filters;
    float side, height;
    generator rng;
} town;

typedef enum terrain { FLAT, CUBIC } terrain;

static inline bp_aabb somewhere(town *t) {
    float corner[3];
    random_vector(&t->rng, 0, t->side, corner);
    corner[2] *= t->height / t->side;
    return shifted(unit_cube(), corner);
}

/* Replaces the rig's world with an empty one. The boxes have about as many pairs at any count. */
static inline town plan_town(rig *r, uint32_t count, terrain kind) {
    town t = {.world = rig_world(r), .count = count, .ids = new_sequence(0, count), .rng = {1}};
    t.boxes = new_array(count, sizeof *t.boxes);
    t.filters = new_array(count, sizeof *t.filters);
    t.side = 2 * (kind == FLAT ? sqrtf((float)count) : cbrtf((float)count));
    t.height = kind == FLAT ? 0.5F : t.side;
    for (uint32_t i = 0; i < count; i++) {
        t.boxes[i] = somewhere(&t);
        t.filters[i] = default_filter();
    }
    return t;
}

static inline void close_town(town *t) {
    free(t->ids);
    free(t->boxes);
    free(t->filters);
}

static inline void add_range(town *t, uint32_t first, uint32_t count) {
    REQUIRE_OK(bp_world_add(t->world, t->ids + first, t->boxes + first, t->filters + first, count));
}

static inline void send_range(town *t, uint32_t first, uint32_t count) {
    REQUIRE_OK(bp_world_move(t->world, t->ids + first, t->boxes + first, count));
}

static inline void remove_range(town *t, uint32_t first, uint32_t count) {
    REQUIRE_OK(bp_world_remove(t->world, t->ids + first, count));
}

static inline void step(town *t) { REQUIRE_OK(bp_world_update(t->world)); }

static inline void load(town *t) {
    add_range(t, 0, t->count);
    step(t);
}

static inline void respawn(town *t, uint32_t i) {
    t->boxes[i] = somewhere(t);
    remove_range(t, i, 1);
    add_range(t, i, 1);
}

/* Moves each box by up to so much along each axis. */
static inline void jostle(town *t, uint32_t first, uint32_t count, float most) {
    for (uint32_t i = first; i < first + count; i++) {
        float offset[3];
        random_vector(&t->rng, -most, most, offset);
        t->boxes[i] = shifted(t->boxes[i], offset);
    }
    send_range(t, first, count);
}

/* A query around a box, which must find something. */
static inline void look_around(const town *t, uint32_t i, uint64_t mask) {
    uint8_t found = 0;
    REQUIRE_OK(bp_world_overlap_any(t->world, &t->boxes[i], 1, &(bp_scope){.mask = mask}, 1, &found));
    REQUIRE(found);
}

/* ---- Counted work ---- */

#define OF_WORLDS(counter) ((double)bp_atomic_load(&bp_world_counts.counter))
#define OF_TREES(counter) ((double)bp_atomic_load(&bp_tree_counts.counter))

/* Every box, pair, slot and node that has been handled so far. */
static inline double work_done(void) {
    return OF_WORLDS(boxes_searched) + OF_WORLDS(pairs_sifted) + OF_WORLDS(lanes_judged) + OF_WORLDS(slots_scanned) +
           OF_WORLDS(slots_copied) + OF_TREES(boxes_built) + OF_TREES(boxes_refitted) + OF_TREES(boxes_inserted) +
           OF_TREES(nodes_probed);
}

#define REQUIRE_AT_MOST(value, bound) require_at_most(value, bound, __FILE__, __LINE__, #value " <= " #bound)

static inline void require_at_most(double value, double bound, const char *file, int line, const char *text) {
    if (value <= bound) return;
    print_error("%g is above %g\n", value, bound);
    require_failed(file, line, text);
}

#endif
