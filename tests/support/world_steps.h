/* Short ways to drive a world by hand. */
#ifndef SUPPORT_WORLD_STEPS_H
#define SUPPORT_WORLD_STEPS_H

#include "harness.h"

static inline void add_box(bp_world *world, uint32_t id, bp_aabb box) {
    REQUIRE_OK(bp_world_add(world, &id, &box, NULL, 1));
}
static inline void move_box(bp_world *world, uint32_t id, bp_aabb box) {
    REQUIRE_OK(bp_world_move(world, &id, &box, 1));
}
static inline void remove_box(bp_world *world, uint32_t id) { REQUIRE_OK(bp_world_remove(world, &id, 1)); }
static inline void set_filter(bp_world *world, uint32_t id, bp_filter filter) {
    REQUIRE_OK(bp_world_set_filters(world, &id, &filter, 1));
}

/* A new world in the rig, with the scene's boxes under their indices, not yet updated. */
static inline bp_world *world_of(rig *r, const scene *input) {
    uint32_t *ids = new_sequence(0, input->count);
    REQUIRE_OK(bp_world_add(rig_world(r), ids, input->boxes, input->filters, input->count));
    REQUIRE_OK(bp_world_set_margin(r->world, input->margin));
    free(ids);
    return r->world;
}

/* SCENE(cube(0, 1), cube(1, 2)) points to a scene without filters. */
#define SCENE(...)                                                                                                     \
    (&(scene){.boxes = (bp_aabb[]){__VA_ARGS__}, .count = sizeof((bp_aabb[]){__VA_ARGS__}) / sizeof(bp_aabb)})

/* Updates, and says whether these were the events. */
static inline bool steps_to(bp_world *world, bp_pair_span ended, bp_pair_span begun) {
    REQUIRE_OK(bp_world_update(world));
    return same_pairs(bp_world_ended(world), ended) && same_pairs(bp_world_begun(world), begun);
}

static inline bp_pair_span pairs_of(bp_world *world) {
    bp_pair_span pairs = NO_PAIRS;
    REQUIRE_OK(bp_world_pairs(world, &pairs));
    return pairs;
}

#endif
