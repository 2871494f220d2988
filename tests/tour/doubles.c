/* The leg through a world of doubles, and through saving it. */
#include "tour.h"

#include <float.h>
#include <stdlib.h>

static void step(tour *t, bp_world *world) {
    SUCCEEDS(t, bp_world_prepare_queries(world));
    SUCCEEDS(t, bp_world_update(world));
    note_pairs(t, bp_world_begun(world));
    note_pairs(t, bp_world_ended(world));
}

static bp_world *copy_of(tour *t, bp_world *world) {
    size_t size = 0;
    NOTED(t, bp_world_save(world, NULL, 0, &size));
    void *bytes = new_array(size, 1);
    bp_world *copy;
    SUCCEEDS(t, bp_world_save(world, bytes, size, &size));
    note_bytes(t, bytes, size);
    SUCCEEDS(t, bp_world_load(&t->config, bytes, size, &copy, NULL));
    free(bytes);
    return copy;
}

static void tour_typed_world(tour *t, uint32_t type) {
    const luggage *with = &t->with;
    const size_t count = with->input.count;
    const bp_box_array boxes = {sizeof boxes,  BP_DOUBLE, 3,     BP_SKIP_EMPTY,
                                with->doubles, 0,         count, with->input.filters};
    const bp_box_array moved = {sizeof moved, BP_FLOAT, 3, 0, with->moved, 0, count / 20, NULL};
    bp_world *world;
    double numbers[6];
    SUCCEEDS(t, bp_world_create_typed(&t->config, type, 3, &world));
    NOTED(t, bp_world_type(world));
    NOTED(t, bp_world_dimensions(world));
    SUCCEEDS(t, bp_world_set_margin_double(world, DBL_TRUE_MIN));
    SUCCEEDS(t, bp_world_add_boxes(world, with->ids, &boxes));
    step(t, world);
    SUCCEEDS(t, bp_world_set_skin_double(world, 1e-41));
    SUCCEEDS(t, bp_world_move_boxes(world, with->ids, &moved));
    bp_world *copy = copy_of(t, world);
    step(t, copy);
    SUCCEEDS(t, bp_world_get_boxes(copy, with->ids, numbers, NULL, 1));
    note_bytes(t, numbers, sizeof numbers);
    CALL(t, numbers[0] = bp_world_margin(copy));
    CALL(t, numbers[1] = bp_world_skin(copy));
    note_bytes(t, numbers, sizeof numbers);
    CALL(t, bp_world_destroy(copy));
    CALL(t, bp_world_destroy(world));
}

void tour_doubles(tour *t) {
    tour_typed_world(t, BP_FLOAT);
    tour_typed_world(t, BP_DOUBLE);
}
