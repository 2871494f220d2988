/* A world follows each scene in motion, and has the pairs that brute force finds. */
#include "scenes/scene.h"

#include "support/require.h"
#include "support/rules.h"

#include <stdlib.h>

enum { BOXES = 1000, FRAMES = 24, CHECK_EVERY = 8 };

static void check_pairs(bp_world *world, const scene_frame *frame) {
    bp_pair_span pairs;
    REQUIRE_OK(bp_world_pairs(world, &pairs));
    size_t next = 0;
    for (uint32_t a = 0; a < frame->count; a++)
        for (uint32_t b = a + 1; b < frame->count; b++) {
            if (!overlap(&frame->boxes[a], &frame->boxes[b])) continue;
            if (frame->filters && !may_pair(&frame->filters[a], &frame->filters[b])) continue;
            REQUIRE(next < pairs.count && pairs.data[next].a == a && pairs.data[next].b == b);
            next++;
        }
    REQUIRE_EQUAL(next, pairs.count);
}

static void follow(bp_world *world, const scene_frame *frame) {
    for (const uint32_t *id = frame->moved; id < frame->moved + frame->moved_count; id++) {
        if (frame->replaced) REQUIRE_OK(bp_world_remove(world, id, 1));
        REQUIRE_OK(frame->replaced ? bp_world_add(world, id, &frame->boxes[*id], NULL, 1)
                                   : bp_world_move(world, id, &frame->boxes[*id], 1));
    }
    REQUIRE_OK(bp_world_update(world));
}

int main(void) {
    uint32_t *ids = new_sequence(0, BOXES);
    for (size_t i = 0; scene_moving_name(i); i++) {
        scene *played = scene_create(scene_moving_name(i), BOXES);
        const scene_frame *frame = scene_current(played);
        bp_world *world = NULL;
        REQUIRE_OK(bp_world_create(NULL, &world));
        REQUIRE_OK(bp_world_add(world, ids, frame->boxes, frame->filters, BOXES));
        for (uint32_t number = 1; number <= FRAMES; number++) {
            scene_advance(played);
            follow(world, frame);
            if (number % CHECK_EVERY == 0) check_pairs(world, frame);
        }
        bp_world_destroy(world);
        scene_destroy(played);
    }
    free(ids);
    return 0;
}
