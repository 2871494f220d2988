/* Each format of a saved world, as the commit that brought it in wrote it, opens whole on every platform. */
#include "support/double_story.h"
#include "support/pair_list.h"
#include "support/require.h"

#include <math.h>
#include <stdlib.h>

static const unsigned char format_1[] = {
#include "saved_world_1.inc"
};

/* A skin, a margin, a filter, an exclusion, an empty box and events; then a move, a removal and an id that is back. */
static bp_world *make_world(void) {
    const uint32_t ids[] = {1, 2, 3, 70000, 80000, 90000};
    const double rows[][4] = {{5e6, 0, 5e6 + 1, 1},     {5e6 + 1, 0, 5e6 + 2, 1}, {5e6, 1, 5e6 + 1, 2},
                              {5e6 + 9, 0, 5e6 + 9, 1}, {NAN, 0, 0, 0},           {5e6 + 9, 1, 5e6 + 9, 2}};
    bp_box_array boxes = {sizeof boxes, BP_DOUBLE, 2, BP_SKIP_EMPTY, rows, 0, COUNT_OF(ids), NULL};
    bp_world *world;
    REQUIRE_OK(bp_world_create_typed(NULL, BP_DOUBLE, 2, &world));
    REQUIRE_OK(bp_world_set_margin_double(world, 0.01));
    REQUIRE_OK(bp_world_set_skin_double(world, 0.1));
    REQUIRE_OK(bp_world_add_boxes(world, ids, &boxes));
    REQUIRE_OK(bp_world_set_filters(world, &ids[3], &(bp_filter){5, 7, 9, 11, BP_FILTER_STATIC}, 1));
    REQUIRE_OK(bp_world_exclude(world, &(bp_pair){2, 3}, 1));
    REQUIRE_OK(bp_world_update(world));
    REQUIRE_OK(bp_world_remove(world, (uint32_t[]){1, 90000}, 2));
    boxes.count = 1;
    REQUIRE_OK(bp_world_add_boxes(world, ids, &boxes));
    boxes.boxes = rows[1];
    REQUIRE_OK(bp_world_move_boxes(world, &ids[3], &boxes));
    return world;
}

int main(void) {
    bp_world *worlds[2] = {make_world(), NULL};
    REQUIRE_OK(bp_world_load(NULL, format_1, sizeof format_1, &worlds[1], NULL));
    size_t sizes[2];
    unsigned char *bytes[2];
    for (int i = 0; i < 2; i++) {
        bytes[i] = saved_bytes(worlds[i], &sizes[i]);
        REQUIRE(same_pairs(bp_world_begun(worlds[i]), PAIRS({1, 2}, {1, 3}, {70000, 90000})));
        REQUIRE_OK(bp_world_update(worlds[i]));
        REQUIRE(same_pairs(bp_world_ended(worlds[i]), PAIRS({1, 2}, {1, 3}, {70000, 90000})));
        REQUIRE(same_pairs(bp_world_begun(worlds[i]), PAIRS({1, 2}, {1, 3}, {1, 70000}, {2, 70000}, {3, 70000})));
        bp_world_destroy(worlds[i]);
    }
    REQUIRE(sizes[0] == sizes[1] && same_bytes(bytes[0], bytes[1], sizes[0]));
    free(bytes[0]);
    free(bytes[1]);
    puts("A saved world of format 1 opens whole");
    return 0;
}
