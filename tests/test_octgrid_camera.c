/* The grid's view, jitter and sector numbers, and what it does with bad input. */
#include "support/harness.h"

static bool boundaries_are(const bp_octgrid *grid, uint64_t bits, float amount) {
    float boundaries[3] = {NAN, NAN, NAN};
    bp_octgrid_boundaries(grid, boundaries);
    for (int axis = 0; axis < 3; axis++)
        if (boundaries[axis] != (bits >> axis & 1 ? amount : -amount)) return false;
    return true;
}

static bool view_is(const bp_octgrid *grid, const float expected[16], float tolerance) {
    float view[16];
    bp_octgrid_view(grid, view);
    for (int i = 0; i < 16; i++)
        if (!(fabsf(view[i] - expected[i]) <= tolerance)) return false;
    return true;
}

static size_t total_count(const bp_octgrid *grid) {
    size_t counts[8] = {1};
    size_t total = 0;
    bp_octgrid_counts(grid, counts);
    for (int s = 0; s < 8; s++) total += counts[s];
    return total;
}

TEST(boundaries_follow_splitmix64) {
    bp_octgrid *grid = rig_grid(r);
    REQUIRE(boundaries_are(grid, 0, 0) && view_is(grid, identity_matrix, 0));
    bp_octgrid_reset(grid);
    REQUIRE(boundaries_are(grid, UINT64_C(0xE220A8397B1DCDAF), 10)); /* the first value from state 0 */

    generator rng = {UINT64_MAX - 3};
    REQUIRE_OK(bp_octgrid_set_seed(grid, rng.state));
    REQUIRE_OK(bp_octgrid_set_jitter(grid, 2.5F));
    REQUIRE(boundaries_are(grid, 7, 10));
    for (int frame = 0; frame < 100; frame++) {
        bp_octgrid_reset(grid);
        REQUIRE(boundaries_are(grid, random_bits(&rng), 2.5F));
    }
}

TEST(a_point_on_a_boundary_is_on_its_low_side) {
    bp_octgrid *grid = rig_grid(r);
    bp_octgrid_reset(grid);
    const float on = 10;
    const float above = nextafterf(on, INFINITY);
    for (uint32_t s = 0; s < 8; s++) {
        const bp_aabb point =
            shifted(cube(0, 0), (float[3]){s & 4 ? on : above, s & 1 ? on : above, s & 2 ? on : above});
        REQUIRE_EQUAL(bp_octgrid_sector(grid, point.min), s);
        REQUIRE_OK(bp_octgrid_set_flags(grid, BP_BY_CENTER));
        REQUIRE_OK(bp_octgrid_find(grid, &point, NULL, 1, r->pairs));
        REQUIRE_EQUAL(bp_octgrid_box_sectors(grid, 0), 1U << s);
    }
}

TEST(look_at_in_both_handednesses) {
    const float eye[3] = {1, 2, 3};
    const float target[3] = {9, 2, 3};
    const float up[3] = {1, 5, 0};
    const float ahead_and_above[3] = {5, 3, 4};
    bp_octgrid *grid = rig_grid(r);
    REQUIRE_OK(bp_octgrid_look_at(grid, eye, target, up, BP_RIGHT_HANDED));
    REQUIRE(view_is(grid, (float[16]){0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, -3, -2, 1, 1}, 1e-6F));
    REQUIRE_EQUAL(bp_octgrid_sector(grid, ahead_and_above), 2);
    REQUIRE_OK(bp_octgrid_look_at(grid, eye, target, up, BP_LEFT_HANDED));
    REQUIRE(view_is(grid, (float[16]){0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 3, -2, -1, 1}, 1e-6F));
    REQUIRE_EQUAL(bp_octgrid_sector(grid, ahead_and_above), 4);

    const float lengths[] = {1e-30F, 1, 1e30F};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        REQUIRE_OK(bp_octgrid_look_at(grid, (float[3]){0}, (float[3]){0, 0, -lengths[i]}, (float[3]){0, lengths[i], 0},
                                      BP_RIGHT_HANDED));
        REQUIRE(view_is(grid, identity_matrix, 1e-6F));
    }
}

TEST(a_refused_setting_changes_nothing) {
    bp_octgrid *grid = rig_grid(r);
    REQUIRE(!*bp_octgrid_error(grid).message);
    for (size_t i = 0; i < BAD_MATRIX_COUNT; i++) {
        float matrix[16];
        bad_matrix(i, matrix);
        REQUIRE_EQUAL(bp_octgrid_set_view(grid, matrix), BP_ERR_ARGUMENT);
    }
    REQUIRE(error_is(bp_octgrid_error(grid), "view", SIZE_MAX));
    for (size_t i = 0; i < COUNT_OF(bad_lengths); i++) {
        REQUIRE_EQUAL(bp_octgrid_set_margin(grid, bad_lengths[i]), BP_ERR_ARGUMENT);
        REQUIRE_EQUAL(bp_octgrid_set_jitter(grid, bad_lengths[i]), BP_ERR_ARGUMENT);
        REQUIRE(error_is(bp_octgrid_error(grid), "jitter", SIZE_MAX));
    }
    const float eye[3] = {1, 1, 1};
    const float target[3] = {2, 4, 8};
    const float up[3] = {0, 1, 0};
    const bp_status statuses[] = {
        bp_octgrid_look_at(grid, eye, eye, up, BP_RIGHT_HANDED),
        bp_octgrid_look_at(grid, eye, target, (float[3]){0}, BP_RIGHT_HANDED),
        bp_octgrid_look_at(grid, eye, target, (float[3]){-3, -9, -21}, BP_LEFT_HANDED),
        bp_octgrid_look_at(grid, (float[3]){NAN}, target, up, BP_RIGHT_HANDED),
        bp_octgrid_look_at(grid, eye, (float[3]){INFINITY}, up, BP_RIGHT_HANDED),
        bp_octgrid_look_at(grid, eye, target, (float[3]){0, INFINITY}, BP_RIGHT_HANDED),
        bp_octgrid_look_at(grid, eye, target, up, 2),
        bp_octgrid_look_at(grid, NULL, target, up, BP_RIGHT_HANDED),
        bp_octgrid_look_at(grid, eye, NULL, up, BP_RIGHT_HANDED),
        bp_octgrid_look_at(grid, eye, target, NULL, BP_RIGHT_HANDED),
        bp_octgrid_set_view(grid, NULL),
        bp_octgrid_set_flags(grid, 8 | BP_CANDIDATES),
        bp_octgrid_cap_kernel(grid, -1),
    };
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    bp_octgrid_reset(grid);
    REQUIRE(view_is(grid, identity_matrix, 0) && boundaries_are(grid, 7, 10));
    REQUIRE_OK(bp_octgrid_find(grid, (bp_aabb[]){cube(0, 1), cube(1, 2), cube(2.5F, 3)}, NULL, 3, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});
}

static void check_refused(rig *r, const bp_aabb *boxes, const bp_filter *filters, size_t count, bp_status status) {
    REQUIRE_OK(bp_pairs_insert(r->pairs, 0, 1));
    REQUIRE_EQUAL(bp_octgrid_find(r->grid, boxes, filters, count, r->pairs), status);
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
    REQUIRE(total_count(r->grid) == 1 && bp_octgrid_box_sectors(r->grid, 0) == 1 << 7);
    REQUIRE(bp_octgrid_members(r->grid, 7).count == 1 && bp_octgrid_members(r->grid, 7).data[0] == 0);
}

TEST(a_failed_search_keeps_the_sectors_of_the_one_before) {
    const bp_aabb below = cube(-2, -1);
    limit_pairs(r, 2);
    for (uint32_t flags = 0; flags < 8; flags++) {
        REQUIRE_OK(bp_octgrid_set_flags(rig_grid(r), flags));
        REQUIRE_OK(bp_octgrid_set_margin(r->grid, 0.5F));
        REQUIRE_OK(bp_octgrid_find(r->grid, &below, NULL, 1, r->pairs));
        scene input = make_scene(coincident_shape, assorted_filter, flags % 2 ? 20 : 500, 1);
        check_refused(r, input.boxes, NULL, input.count, BP_ERR_LIMIT);
        check_refused(r, input.boxes, NULL, SIZE_MAX, BP_ERR_LIMIT);
        check_refused(r, NULL, NULL, 1, BP_ERR_ARGUMENT);
        input.filters[17].flags = 2;
        check_refused(r, input.boxes, input.filters, input.count, BP_ERR_ARGUMENT);
        REQUIRE(error_is(bp_octgrid_error(r->grid), "flag", 17));
        for (size_t i = 0; i < BAD_BOX_COUNT; i++) {
            input.boxes[16 - i] = bad_box(i);
            check_refused(r, input.boxes, input.filters, input.count, BP_ERR_BOX);
            REQUIRE(error_is(bp_octgrid_error(r->grid), bad_box_word(i), 16 - i));
        }
        free_scene(&input);
    }
}

TEST(a_reset_or_an_empty_search_empties_the_sectors) {
    const bp_aabb across = cube(-20, 20);
    bp_octgrid *grid = rig_grid(r);
    for (int reset = 0; reset < 2; reset++) {
        REQUIRE_OK(bp_octgrid_find(grid, &across, NULL, 1, r->pairs));
        REQUIRE(total_count(grid) == 8 && bp_octgrid_members(grid, 8).count == 0);
        if (reset) bp_octgrid_reset(grid);
        if (!reset) REQUIRE_OK(bp_octgrid_find(grid, NULL, NULL, 0, r->pairs));
        REQUIRE(total_count(grid) == 0 && bp_octgrid_box_sectors(grid, 0) == 0 &&
                bp_octgrid_members(grid, 0).count == 0);
    }
}

TEST(missing_pointers) {
    const bp_aabb box = unit_cube();
    const bp_status statuses[] = {
        bp_octgrid_find(rig_grid(r), &box, NULL, 1, NULL),
        bp_octgrid_find(NULL, &box, NULL, 1, r->pairs),
        bp_octgrid_set_view(NULL, identity_matrix),
        bp_octgrid_look_at(NULL, box.min, box.max, (float[3]){0, 1, 0}, BP_RIGHT_HANDED),
        bp_octgrid_set_jitter(NULL, 1),
        bp_octgrid_set_seed(NULL, 1),
        bp_octgrid_set_flags(NULL, 0),
        bp_octgrid_set_margin(NULL, 0),
        bp_octgrid_cap_kernel(NULL, BP_KERNEL_BEST),
    };
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    bp_octgrid_destroy(NULL);
    bp_octgrid_reset(NULL);
    bp_octgrid_view(r->grid, NULL);
    bp_octgrid_boundaries(r->grid, NULL);
    bp_octgrid_counts(r->grid, NULL);
    REQUIRE(boundaries_are(NULL, 0, 0) && view_is(NULL, (float[16]){0}, 0) && total_count(NULL) == 0);
    REQUIRE(bp_octgrid_sector(NULL, box.min) == 0 && bp_octgrid_sector(r->grid, NULL) == 0 &&
            bp_octgrid_kernel(NULL) == 0);
    REQUIRE(bp_octgrid_box_sectors(NULL, 0) == 0 && bp_octgrid_members(NULL, 0).count == 0 &&
            !*bp_octgrid_error(NULL).message);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(boundaries_follow_splitmix64),
        CASE(a_point_on_a_boundary_is_on_its_low_side),
        CASE(look_at_in_both_handednesses),
        CASE(a_refused_setting_changes_nothing),
        CASE(a_failed_search_keeps_the_sectors_of_the_one_before),
        CASE(a_reset_or_an_empty_search_empties_the_sectors),
        CASE(missing_pointers),
    };
    return RUN_TESTS(tests, argc, argv);
}
