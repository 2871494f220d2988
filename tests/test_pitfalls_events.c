/* Histories on which broad phases are known to report the wrong events. */
#include "support/world_steps.h"

#define AB PAIRS({0, 1})

static bp_world *two_paired_boxes(rig *r) {
    REQUIRE(steps_to(world_of(r, SCENE(unit_cube(), unit_cube())), NO_PAIRS, AB));
    return r->world;
}

TEST(an_id_used_again_is_a_new_box_every_time) {
    bp_world *world = two_paired_boxes(r);
    size_t memory = 0;
    for (int round = 0; round < 70000; round++) {
        remove_box(world, 1);
        add_box(world, 1, unit_cube());
        REQUIRE(steps_to(world, AB, AB));
        if (round == 1000) memory = bp_world_memory(world);
    }
    REQUIRE_EQUAL(bp_world_memory(world), memory);
}

TEST(removing_twice_does_not_free_a_place_twice) {
    bp_world *world = world_of(r, SCENE(unit_cube()));
    remove_box(world, 0);
    REQUIRE_EQUAL(bp_world_remove(world, (uint32_t[]){0}, 1), BP_ERR_ID);
    add_box(world, 1, unit_cube());
    add_box(world, 2, unit_cube());
    REQUIRE(steps_to(world, NO_PAIRS, PAIRS({1, 2})));
}

TEST(removing_both_ends_a_pair_once) {
    bp_world *world = two_paired_boxes(r);
    remove_box(world, 0);
    remove_box(world, 1);
    REQUIRE(steps_to(world, AB, NO_PAIRS) && steps_to(world, NO_PAIRS, NO_PAIRS));
    REQUIRE_OK(bp_world_clear(two_paired_boxes(r)));
    REQUIRE(steps_to(r->world, AB, NO_PAIRS));
}

TEST(masks_exclusions_and_static_flags_end_and_begin_a_pair) {
    bp_world *world = two_paired_boxes(r);
    set_filter(world, 1, (bp_filter){.category = 1});
    REQUIRE(steps_to(world, AB, NO_PAIRS));
    set_filter(world, 1, default_filter());
    REQUIRE(steps_to(world, NO_PAIRS, AB));

    REQUIRE_OK(bp_world_exclude(world, &(bp_pair){1, 0}, 1));
    REQUIRE(steps_to(world, AB, NO_PAIRS));
    REQUIRE_OK(bp_world_allow(world, &(bp_pair){0, 1}, 1));
    REQUIRE(steps_to(world, NO_PAIRS, AB));

    set_filter(world, 0, static_filter());
    set_filter(world, 1, static_filter());
    REQUIRE(steps_to(world, AB, NO_PAIRS));
    REQUIRE_OK(bp_world_set_filters(world, (uint32_t[]){0, 1}, NULL, 2));
    REQUIRE(steps_to(world, NO_PAIRS, AB));
}

TEST(an_exclusion_goes_with_its_box) {
    bp_world *world = two_paired_boxes(r);
    REQUIRE_OK(bp_world_exclude(world, &(bp_pair){0, 1}, 1));
    REQUIRE(steps_to(world, AB, NO_PAIRS));
    remove_box(world, 0);
    add_box(world, 0, unit_cube());
    REQUIRE(steps_to(world, NO_PAIRS, AB));
}

static bool exclusions_are(const bp_world *world, bp_pair_span expected) {
    bp_pair pairs[4];
    size_t count;
    REQUIRE_OK(bp_world_exclusions(world, pairs, COUNT_OF(pairs), &count));
    return same_pairs((bp_pair_span){pairs, count}, expected);
}

TEST(exclusions_are_listed_by_id_as_they_are_now) {
    const uint32_t ids[] = {UINT32_MAX - 1, 70, 5, 0};
    bp_world *world = rig_world(r);
    for (size_t i = 0; i < COUNT_OF(ids); i++) add_box(world, ids[i], unit_cube());
    REQUIRE(exclusions_are(world, NO_PAIRS));
    REQUIRE_OK(bp_world_exclude(world, (bp_pair[]){{ids[0], 5}, {70, 5}, {5, 70}, {70, 0}}, 4));
    REQUIRE(exclusions_are(world, PAIRS({0, 70}, {5, 70}, {5, ids[0]})));
    REQUIRE_OK(bp_world_update(world));

    bp_pair too_few[2];
    size_t count = 0;
    REQUIRE(bp_world_exclusions(world, too_few, 2, &count) == BP_ERR_LIMIT && count == 3);
    REQUIRE(bp_world_exclusions(world, NULL, 0, &count) == BP_ERR_LIMIT && count == 3);
    const bp_status statuses[] = {bp_world_exclusions(NULL, too_few, 2, &count),
                                  bp_world_exclusions(world, NULL, 2, &count),
                                  bp_world_exclusions(world, too_few, 2, NULL)};
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);

    REQUIRE_OK(bp_world_allow(world, &(bp_pair){70, 5}, 1));
    remove_box(world, 0);
    add_box(world, 0, unit_cube());
    REQUIRE(exclusions_are(world, PAIRS({5, ids[0]})));
    REQUIRE_OK(bp_world_clear(world));
    REQUIRE(exclusions_are(world, NO_PAIRS));
}

TEST(edits_that_cancel_out_raise_no_event) {
    bp_world *world = two_paired_boxes(r);
    move_box(world, 1, cube(5, 6));
    move_box(world, 1, unit_cube());
    add_box(world, 2, unit_cube());
    remove_box(world, 2);
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
}

TEST(a_teleport_has_no_lag) {
    bp_world *world = world_of(r, SCENE(unit_cube(), span_x(1000, 1001)));
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
    move_box(world, 1, unit_cube());
    REQUIRE(steps_to(world, NO_PAIRS, AB));
    move_box(world, 1, span_x(-1000, -999));
    REQUIRE(steps_to(world, AB, NO_PAIRS));
}

TEST(a_box_that_jiggles_near_another_raises_no_event) {
    bp_world *world = world_of(r, SCENE(span_x(0, 1), span_x(1.02F, 2)));
    for (int step = 0; step < 100; step++) {
        REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
        move_box(world, 1, shifted(span_x(1.02F, 2), (float[3]){step % 2 ? 0.001F : -0.001F, 0, 0}));
    }
}

/* Plays steps first..last, and returns a digest of their pairs and events. */
static uint64_t drift(bp_world *world, uint32_t count, uint64_t first, uint64_t last) {
    uint64_t digest = 0;
    for (uint64_t step = first; step <= last; step++) {
        generator rng = {step};
        for (uint32_t id = 0; id < count; id++) {
            bp_aabb box;
            float offset[3];
            random_vector(&rng, -0.2F, 0.2F, offset);
            REQUIRE_OK(bp_world_get(world, &id, &box, NULL, 1));
            move_box(world, id, shifted(box, offset));
        }
        REQUIRE_OK(bp_world_update(world));
        REQUIRE(bp_world_begun(world).count > 0);
        digest =
            fold_pairs(fold_pairs(fold_pairs(digest, bp_world_ended(world)), bp_world_begun(world)), pairs_of(world));
    }
    return digest;
}

TEST(a_rollback_needs_only_the_boxes_and_filters) {
    scene saved = make_scene(uniform_shape, assorted_filter, 500, 1);
    uint32_t *ids = new_sequence(0, saved.count);
    drift(world_of(r, &saved), 500, 1, 10);
    REQUIRE_OK(bp_world_get(r->world, ids, saved.boxes, saved.filters, saved.count));
    const uint64_t first_run = drift(r->world, 500, 11, 30);
    REQUIRE_OK(bp_world_update(world_of(r, &saved)));
    REQUIRE_EQUAL(drift(r->world, 500, 11, 30), first_run);
    free(ids);
    free_scene(&saved);
}

TEST(insertion_order_does_not_show) {
    const uint32_t orders[6][3] = {{1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {2, 3, 1}, {3, 1, 2}, {3, 2, 1}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        bp_world *world = rig_world(r);
        for (int k = 0; k < 3; k++) add_box(world, orders[i][k], unit_cube());
        for (int step = 0; step < 3; step++) {
            REQUIRE_OK(bp_world_update(world));
            REQUIRE_PAIRS(pairs_of(world), {1, 2}, {1, 3}, {2, 3});
        }
    }
}

PLAIN_TEST(threads_do_not_show) {
    scene input = make_scene(uniform_shape, NULL, 20000, 1);
    uint64_t digests[2];
    for (int threaded = 0; threaded < 2; threaded++) {
        rig *r = open_rig(threaded ? POOL_4 : ALONE);
        digests[threaded] = drift(world_of(r, &input), (uint32_t)input.count, 1, 3);
        REQUIRE(!threaded || r->team.runs > 0);
        close_rig(r);
    }
    REQUIRE_EQUAL(digests[1], digests[0]);
    free_scene(&input);
}

TEST(a_pile_up_that_exhausts_memory_can_be_undone) {
    scene apart = make_scene(coincident_shape, NULL, 5000, 1);
    uint32_t *ids = new_sequence(0, apart.count);
    for (size_t i = 0; i < apart.count; i++) apart.boxes[i] = span_x(2 * (float)i, 2 * (float)i + 1);
    r->books.byte_limit = 16 << 20;
    bp_world *world = world_of(r, &apart);
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS));
    for (uint32_t id = 0; id < apart.count; id++) move_box(world, id, unit_cube());
    REQUIRE_EQUAL(bp_world_update(world), BP_ERR_MEMORY); /* 12,497,500 events take 100 MB */
    REQUIRE(error_is(bp_world_error(world), "memory", SIZE_MAX));
    REQUIRE(bp_world_begun(world).count == 0 && bp_world_pair_count(world) == 0);
    REQUIRE_OK(bp_world_move(world, ids, apart.boxes, apart.count));
    REQUIRE(steps_to(world, NO_PAIRS, NO_PAIRS) && pairs_of(world).count == 0);
    free(ids);
    free_scene(&apart);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(an_id_used_again_is_a_new_box_every_time),
        CASE(removing_twice_does_not_free_a_place_twice),
        CASE(removing_both_ends_a_pair_once),
        CASE(masks_exclusions_and_static_flags_end_and_begin_a_pair),
        CASE(an_exclusion_goes_with_its_box),
        CASE(exclusions_are_listed_by_id_as_they_are_now),
        CASE(edits_that_cancel_out_raise_no_event),
        CASE(a_teleport_has_no_lag),
        CASE(a_box_that_jiggles_near_another_raises_no_event),
        CASE(a_rollback_needs_only_the_boxes_and_filters),
        CASE(insertion_order_does_not_show),
        CASE(threads_do_not_show),
        CASE(a_pile_up_that_exhausts_memory_can_be_undone),
    };
    return RUN_TESTS(tests, argc, argv);
}
