/* What a world does with bad input and missing pointers. */
#include "support/world_steps.h"

static bp_world *two_touching_boxes(rig *r) {
    bp_world *world = world_of(r, SCENE(unit_cube(), cube(0.5F, 1.5F)));
    REQUIRE(steps_to(world, NO_PAIRS, PAIRS({0, 1})));
    return world;
}

static void require_unchanged(bp_world *world) {
    bp_aabb boxes[2];
    REQUIRE_EQUAL(bp_world_box_count(world), 2);
    REQUIRE_OK(bp_world_get(world, (uint32_t[]){0, 1}, boxes, NULL, 2));
    REQUIRE(same_bytes(boxes, (bp_aabb[]){unit_cube(), cube(0.5F, 1.5F)}, sizeof boxes));
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
    REQUIRE_PAIRS(pairs_of(world), {0, 1});
}

static void require_refusal(bp_world *world, bp_status actual, bp_status expected, const char *word, size_t index) {
    REQUIRE_EQUAL(actual, expected);
    require_unchanged(world);
    REQUIRE(error_is(bp_world_error(world), word, index));
}

TEST(bad_boxes_by_add_and_by_move) {
    bp_world *world = two_touching_boxes(r);
    for (size_t i = 0; i < BAD_BOX_COUNT; i++) {
        const bp_aabb boxes[] = {cube(5, 6), unit_cube(), bad_box(i), bad_box(0)};
        require_refusal(world, bp_world_add(world, (uint32_t[]){2, 3, 4, 5}, boxes, NULL, 4), BP_ERR_BOX,
                        bad_box_word(i), 2);
        require_refusal(world, bp_world_move(world, (uint32_t[]){0, 1, 0, 1}, boxes, 4), BP_ERR_BOX, bad_box_word(i),
                        2);
    }
}

TEST(bad_ids) {
    bp_world *world = two_touching_boxes(r);
    const bp_aabb far[] = {cube(5, 6), cube(5, 6), cube(5, 6)};
    const bp_filter nothing[3] = {0};
    require_refusal(world, bp_world_add(world, (uint32_t[]){7, 1, 0}, far, NULL, 3), BP_ERR_ID, "id", 1);
    require_refusal(world, bp_world_add(world, (uint32_t[]){7, UINT32_MAX}, far, NULL, 2), BP_ERR_ID, "id", 1);
    require_refusal(world, bp_world_add(world, (uint32_t[]){1U << 31, 8, 1U << 31}, far, NULL, 3), BP_ERR_ID, "id", 2);
    require_refusal(world, bp_world_remove(world, (uint32_t[]){0, 1, 0}, 3), BP_ERR_ID, "id", 2);
    const uint32_t strangers[] = {2, 7, 1U << 31, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        const uint32_t ids[] = {0, strangers[i], 1};
        const bp_pair pairs[] = {{0, 1}, {1, strangers[i]}};
        require_refusal(world, bp_world_move(world, ids, far, 3), BP_ERR_ID, "id", 1);
        require_refusal(world, bp_world_set_filters(world, ids, nothing, 3), BP_ERR_ID, "id", 1);
        require_refusal(world, bp_world_remove(world, ids, 3), BP_ERR_ID, "id", 1);
        require_refusal(world, bp_world_exclude(world, pairs, 2), BP_ERR_ID, "id", 1);
        require_refusal(world, bp_world_allow(world, pairs, 2), BP_ERR_ID, "id", 1);
    }
}

TEST(of_several_faults_the_first_is_named) {
    bp_world *world = two_touching_boxes(r);
    const bp_aabb boxes[] = {unit_cube(), bad_box(0), unit_cube()};
    const bp_filter bad_first[] = {{.flags = 4}, {0}, {0}};
    require_refusal(world, bp_world_add(world, (uint32_t[]){5, 6, 0}, boxes, NULL, 3), BP_ERR_BOX, "NaN", 1);
    require_refusal(world, bp_world_add(world, (uint32_t[]){0, 6, 7}, boxes, NULL, 3), BP_ERR_ID, "id", 0);
    require_refusal(world, bp_world_add(world, (uint32_t[]){5, 6, 7}, boxes, bad_first, 3), BP_ERR_ARGUMENT, "flag", 0);
    require_refusal(world, bp_world_move(world, (uint32_t[]){0, 1, 9}, boxes, 3), BP_ERR_BOX, "NaN", 1);
    require_refusal(world, bp_world_move(world, (uint32_t[]){9, 1, 0}, boxes, 3), BP_ERR_ID, "id", 0);
    require_refusal(world, bp_world_set_filters(world, (uint32_t[]){0, 9}, bad_first, 2), BP_ERR_ARGUMENT, "flag", 0);
    require_refusal(world, bp_world_exclude(world, (bp_pair[]){{0, 1}, {1, 1}, {0, 9}}, 3), BP_ERR_ARGUMENT, "", 1);
    require_refusal(world, bp_world_allow(world, (bp_pair[]){{0, 0}}, 1), BP_ERR_ARGUMENT, "", 0);
}

PLAIN_TEST(a_fault_at_the_end_of_a_large_batch_undoes_it_all) {
    for (int threaded = 0; threaded < 2; threaded++) {
        rig *r = open_rig(threaded ? SHUFFLED_3 : ALONE);
        scene input = make_scene(uniform_shape, NULL, 50000, 1);
        scene moved = make_scene(uniform_shape, NULL, input.count, 2);
        uint32_t *ids = new_sequence(0, input.count);
        bp_world *world = world_of(r, &input);
        REQUIRE_OK(bp_world_update(world));
        moved.boxes[40001] = moved.boxes[49999] = bad_box(8);
        REQUIRE_EQUAL(bp_world_move(world, ids, moved.boxes, moved.count), BP_ERR_BOX);
        REQUIRE(error_is(bp_world_error(world), "min", 40001));
        ids[30000] = 50000;
        REQUIRE_EQUAL(bp_world_move(world, ids, moved.boxes, moved.count), BP_ERR_ID);
        REQUIRE_EQUAL(bp_world_remove(world, ids, moved.count), BP_ERR_ID);
        REQUIRE(error_is(bp_world_error(world), "id", 30000));
        REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS) && bp_world_box_count(world) == input.count);
        free(ids);
        free_scene(&moved);
        free_scene(&input);
        close_rig(r);
    }
}

TEST(bad_settings) {
    bp_world *world = two_touching_boxes(r);
    REQUIRE(!*bp_world_error(world).message && bp_world_error(world).index == SIZE_MAX);
    for (size_t i = 0; i < COUNT_OF(bad_lengths); i++)
        require_refusal(world, bp_world_set_margin(world, bad_lengths[i]), BP_ERR_ARGUMENT, "margin", SIZE_MAX);
    require_refusal(world, bp_world_cap_kernel(world, 99), BP_ERR_ARGUMENT, "kernel", SIZE_MAX);
}

TEST(failed_reads_write_nothing_and_leave_the_error_alone) {
    bp_world *world = two_touching_boxes(r);
    bp_aabb boxes[2] = {0};
    bp_filter filters[2] = {0};
    uint32_t id = 0;
    size_t count = 0;
    REQUIRE_EQUAL(bp_world_get(world, (uint32_t[]){0, 9}, boxes, filters, 2), BP_ERR_ID);
    REQUIRE(boxes[0].max[0] == 0 && filters[0].category == 0);
    REQUIRE_OK(bp_world_get(world, &id, NULL, filters, 1));
    REQUIRE_OK(bp_world_get(world, &id, NULL, NULL, 1));
    REQUIRE(same_bytes(filters, &(bp_filter)BP_FILTER_DEFAULT, sizeof *filters));
    REQUIRE(bp_world_ids(world, &id, 1, &count) == BP_ERR_LIMIT && count == 2);
    count = 0;
    REQUIRE(bp_world_ids(world, NULL, 0, &count) == BP_ERR_LIMIT && count == 2);
    REQUIRE(!*bp_world_error(world).message);
}

TEST(counts_of_zero_and_above_the_limit) {
    bp_world *world = two_touching_boxes(r);
    const bp_status empty[] = {
        bp_world_add(world, NULL, NULL, NULL, 0),   bp_world_move(world, NULL, NULL, 0),
        bp_world_set_filters(world, NULL, NULL, 0), bp_world_remove(world, NULL, 0),
        bp_world_exclude(world, NULL, 0),           bp_world_allow(world, NULL, 0),
        bp_world_get(world, NULL, NULL, NULL, 0),
    };
    REQUIRE_ALL(empty, BP_OK);
#if SIZE_MAX > UINT32_MAX
    const size_t count = (size_t)UINT32_MAX + 1;
    const uint32_t id = 0;
    const bp_pair pair = {0, 1};
    bp_aabb box = unit_cube();
    const bp_status huge[] = {
        bp_world_add(world, &id, &box, NULL, count),   bp_world_move(world, &id, &box, count),
        bp_world_set_filters(world, &id, NULL, count), bp_world_remove(world, &id, count),
        bp_world_exclude(world, &pair, count),         bp_world_allow(world, &pair, count),
        bp_world_get(world, &id, &box, NULL, count),
    };
    REQUIRE_ALL(huge, BP_ERR_LIMIT);
#endif
    require_unchanged(world);
}

TEST(missing_pointers) {
    bp_world *world = two_touching_boxes(r);
    uint32_t id = 0;
    bp_aabb box = unit_cube();
    const bp_pair pair = {0, 1};
    bp_pair_span span;
    size_t count;
    const bp_status statuses[] = {
        bp_world_add(world, NULL, &box, NULL, 1),
        bp_world_add(world, (uint32_t[]){5}, NULL, NULL, 1),
        bp_world_move(world, NULL, &box, 1),
        bp_world_move(world, &id, NULL, 1),
        bp_world_set_filters(world, NULL, NULL, 1),
        bp_world_remove(world, NULL, 1),
        bp_world_exclude(world, NULL, 1),
        bp_world_allow(world, NULL, 1),
        bp_world_get(world, NULL, &box, NULL, 1),
        bp_world_ids(world, NULL, 2, &count),
        bp_world_ids(world, &id, 1, NULL),
        bp_world_pairs(world, NULL),
        bp_world_add(NULL, &id, &box, NULL, 1),
        bp_world_move(NULL, &id, &box, 1),
        bp_world_set_filters(NULL, &id, NULL, 1),
        bp_world_remove(NULL, &id, 1),
        bp_world_exclude(NULL, &pair, 1),
        bp_world_allow(NULL, &pair, 1),
        bp_world_get(NULL, &id, &box, NULL, 1),
        bp_world_ids(NULL, &id, 1, &count),
        bp_world_set_margin(NULL, 0),
        bp_world_cap_kernel(NULL, BP_KERNEL_BEST),
        bp_world_clear(NULL),
        bp_world_update(NULL),
        bp_world_pairs(NULL, &span),
    };
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    require_unchanged(world);
    REQUIRE(bp_world_box_count(NULL) == 0 && bp_world_pair_count(NULL) == 0 && bp_world_memory(NULL) == 0);
    REQUIRE(bp_world_ended(NULL).count == 0 && bp_world_begun(NULL).count == 0 && bp_world_kernel(NULL) == 0);
    REQUIRE(!*bp_world_error(NULL).message);
    bp_world_destroy(NULL);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(bad_boxes_by_add_and_by_move),
        CASE(bad_ids),
        CASE(of_several_faults_the_first_is_named),
        CASE(a_fault_at_the_end_of_a_large_batch_undoes_it_all),
        CASE(bad_settings),
        CASE(failed_reads_write_nothing_and_leave_the_error_alone),
        CASE(counts_of_zero_and_above_the_limit),
        CASE(missing_pointers),
    };
    return RUN_TESTS(tests, argc, argv);
}
