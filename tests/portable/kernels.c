/* A quick check of every kernel against brute force.
 *
 * To prove the dispatch, name the kernel that this CPU should get, such as sse2, as the argument or in the
 * environment variable BP_EXPECT_KERNEL. */
#include "support/model_queries.h"
#include "support/require.h"
#include "support/searches.h"
#include "support/story.h"

#include <stdlib.h>

static void check_dispatch(const char *expected) {
    bp_sap *sap = new_sap(NULL);
    const char *chosen = bp_kernel_name(bp_sap_kernel(sap));
    bp_sap_destroy(sap);
    DESCRIBE("the best kernel is %s", chosen);
    REQUIRE(!expected || !*expected || strcmp(chosen, expected) == 0);
}

static void check_scene(scene input, const char *label) {
    pair_list expected = brute_force(&input);
    const kernel_list kernels = usable_kernels();
    bp_sap *sap = new_sap(NULL);
    bp_pairs *pairs = new_pairs(NULL);
    for (size_t k = 0; k < kernels.count; k++) {
        DESCRIBE("%s, %d boxes, %s", label, (int)input.count, bp_kernel_name(kernels.ids[k]));
        REQUIRE_OK(bp_sap_cap_kernel(sap, kernels.ids[k]));
        REQUIRE_OK(bp_sap_set_axis(sap, BP_AXIS_AUTO));
        check_search(sap, pairs, &input, 0, SORTED, list_span(&expected));
        REQUIRE_OK(bp_sap_set_axis(sap, (int32_t)(input.count % 3)));
        check_search(sap, pairs, &input, 0, STREAMED, list_span(&expected));
    }
    input.boxes[input.count / 2].max[input.count % 3] = float_from_bits(0x7FC00000);
    REQUIRE_EQUAL(find_scene(sap, &input, pairs), BP_ERR_BOX);
    bp_pairs_destroy(pairs);
    bp_sap_destroy(sap);
    list_free(&expected);
    free_scene(&input);
}

static void check_world(const named_shape *shape, size_t seed) {
    story plot = {{seed}, shape->make, seed % 2 ? assorted_filter : NULL, shape->margin, READ_RARELY, true, 0, false};
    bp_world *world = NULL;
    DESCRIBE("a world of %s", shape->name);
    REQUIRE_OK(bp_world_create(NULL, &world));
    REQUIRE_OK(bp_world_cap_kernel(world, kernel_for_turn(seed)));
    model m = model_open(world, 400, seed % 4 < 2, 0);
    play_story(&m, &plot, 8);
    model_close(&m);
    bp_world_destroy(world);
}

int main(int argc, char **argv) {
    check_dispatch(argc > 1 ? argv[1] : getenv("BP_EXPECT_KERNEL"));
    for (size_t s = 0; s < shape_count; s++) {
        for (size_t large = 0; large < 2; large++) {
            scene input = make_scene(shapes[s].make, (s + large) % 3 ? NULL : assorted_filter, 20 + s + 900 * large, s);
            input.margin = s % 4 ? 0 : shapes[s].margin;
            input.between = s % 5 == large;
            input.split = input.count / 3;
            check_scene(input, shapes[s].name);
        }
        check_world(&shapes[s], s);
    }
    scene crowd = make_scene(heap_shape, group_per_layer, 1500, 1);
    add_sociable_boxes(&crowd, 2);
    check_scene(crowd, "a crowd");
    print_usable_kernels();
    return 0;
}
