/* Scenes on which broad phases are known to report the wrong pairs. Each goes through every method. */
#include "support/world_steps.h"

static void check_every_method(rig *r, const scene *input, bp_pair_span expected) {
    const kernel_list kernels = usable_kernels();
    for (size_t k = 0; k < kernels.count; k++) {
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernels.ids[k]));
        for (int32_t axis = BP_AXIS_X; axis <= BP_AXIS_AUTO; axis++) {
            DESCRIBE("%s, axis %d", bp_kernel_name(kernels.ids[k]), axis);
            REQUIRE_OK(bp_sap_set_axis(r->sap, axis));
            check_search(r->sap, r->pairs, input, 0, k % 2 ? STREAMED : SORTED, expected);
        }
        REQUIRE_OK(bp_octgrid_cap_kernel(rig_grid(r), kernels.ids[k]));
        REQUIRE_OK(bp_octgrid_set_margin(r->grid, input->margin));
        REQUIRE_OK(bp_octgrid_find(r->grid, input->boxes, input->filters, input->count, r->pairs));
        REQUIRE(same_pairs(bp_pairs_span(r->pairs), expected));
        REQUIRE_OK(bp_world_cap_kernel(world_of(r, input), kernels.ids[k]));
        REQUIRE(steps_to(r->world, NO_PAIRS, expected) && same_pairs(pairs_of(r->world), expected));
    }
}

/* For scenes whose pairs are known by their number. */
static void check_pair_count(rig *r, const scene *input, size_t count) {
    REQUIRE_OK(find_scene(r->sap, input, r->pairs));
    pair_list found = list_copy(bp_pairs_span(r->pairs));
    REQUIRE_EQUAL(found.count, count);
    spot_check_pairs(input, list_span(&found));
    REQUIRE_OK(bp_octgrid_find(rig_grid(r), input->boxes, input->filters, input->count, r->pairs));
    REQUIRE(same_pairs(bp_pairs_span(r->pairs), list_span(&found)));
    REQUIRE(steps_to(world_of(r, input), NO_PAIRS, list_span(&found)));
    DESCRIBE("a peak of %zu bytes", (size_t)r->books.peak_bytes);
    REQUIRE(r->books.peak_bytes < 1500 * input->count + 100 * count + (1 << 20));
    list_free(&found);
}

TEST(an_inverted_box_and_then_the_same_box_mended) {
    scene *input = SCENE(span_x(0, 3), span_x(2, 5), span_x(4, 1));
    REQUIRE_EQUAL(find_scene(r->sap, input, r->pairs), BP_ERR_BOX);
    REQUIRE_EQUAL(bp_world_add(rig_world(r), (uint32_t[]){0, 1, 2}, input->boxes, NULL, 3), BP_ERR_BOX);
    input->boxes[2] = span_x(1, 4);
    check_every_method(r, input, PAIRS({0, 1}, {0, 2}, {1, 2}));
}

TEST(far_objects) {
    const float places[] = {1e7F, 3e9F, 1e20F, -3e38F};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const bp_aabb far = span_x(places[i], places[i]);
        check_every_method(r, SCENE(unit_cube(), unit_cube(), far, far), PAIRS({0, 1}, {2, 3}));
    }
}

TEST(a_huge_box) {
    check_every_method(r, SCENE(cube(-1.7e38F, 1.7e38F), unit_cube(), cube(5, 6)), PAIRS({0, 1}, {0, 2}));
}

TEST(infinite_boxes) {
    const bp_aabb below = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, 0, INFINITY}};
    const bp_aabb left = {{-INFINITY, -INFINITY, -INFINITY}, {0, INFINITY, INFINITY}};
    check_every_method(r, SCENE(below, left, cube(-1, 1), cube(2, 3)), PAIRS({0, 1}, {0, 2}, {1, 2}));
}

TEST(both_zeros_are_one_place) {
    check_every_method(r, SCENE(cube(-1, -0.0F), cube(0, 1), cube(0, -0.0F)), PAIRS({0, 1}, {0, 2}, {1, 2}));
}

TEST(mixed_sizes) {
    scene input = make_scene(coincident_shape, NULL, 1001, 1);
    for (size_t i = 0; i < 1000; i++) input.boxes[i] = shifted(cube(0, 0.001F), (float[3]){(float)i, 0, 0});
    input.boxes[1000] = cube(-1e4F, 1e4F);
    check_pair_count(r, &input, 1000);
    free_scene(&input);
}

TEST(fifty_thousand_that_ignore_each_other_and_one_that_accepts_them) {
    for (size_t f = 0; f < 3; f++) { /* by mask, by group, and by being static */
        scene input = make_scene(coincident_shape, aloof_filters[f].make, 50001, 1);
        add_sociable_boxes(&input, 1);
        check_pair_count(r, &input, 50000);
        free_scene(&input);
    }
}

TEST(many_spaces_on_one_floor) {
    scene input = make_scene(coincident_shape, assorted_filter, 2 * 4096 + 1, 1);
    for (size_t i = 0; i < input.count; i++)
        input.filters[i] = (bp_filter){1, UINT64_MAX, 0, (uint16_t)((i + 1) / 2), 0};
    check_pair_count(r, &input, 12288);
    free_scene(&input);
}

TEST(a_sheet_without_thickness_on_each_axis) {
    scene input = make_scene(coincident_shape, NULL, 10000, 1);
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < input.count; i++) {
            const size_t row = i / 100;
            float corner[3] = {0};
            corner[(axis + 1) % 3] = (float)(i % 100);
            corner[(axis + 2) % 3] = (float)row;
            input.boxes[i] = shifted(unit_cube(), corner);
            input.boxes[i].min[axis] = input.boxes[i].max[axis] = 2;
        }
        check_pair_count(r, &input, 39402);
    }
    free_scene(&input);
}

static int BP_CALL drop_neighbours(void *total, const bp_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) REQUIRE_EQUAL(pairs[i].b, pairs[i].a + 1);
    return count_pairs(total, pairs, count);
}

TEST(a_visitor_filters_a_chain_of_edges) {
    scene input = make_scene(coincident_shape, NULL, 1000, 1);
    for (size_t i = 0; i < input.count; i++) input.boxes[i] = span_x((float)i, (float)i + 1);
    uint64_t visited = 0;
    REQUIRE_OK(visit_scene(r->sap, &input, drop_neighbours, &visited));
    REQUIRE_EQUAL(visited, 999);
    free_scene(&input);
}

TEST(too_many_pairs_are_an_error_and_never_a_shorter_list) {
    scene input = make_scene(coincident_shape, NULL, 20, 1);
    limit_pairs(r, 160);
    REQUIRE(find_scene(r->sap, &input, r->pairs) == BP_ERR_LIMIT && bp_pairs_span(r->pairs).count == 0);
    REQUIRE_EQUAL(bp_world_update(world_of(r, &input)), BP_ERR_LIMIT);
    REQUIRE(error_is(bp_world_error(r->world), "max_pairs", SIZE_MAX));
    REQUIRE(bp_world_begun(r->world).count == 0 && pairs_of(r->world).count == 0);
    free_scene(&input);
}

TEST(a_sensor_pairs_with_static_boxes_that_ignore_each_other) {
    scene *input = SCENE(unit_cube(), unit_cube(), unit_cube());
    input->filters = (bp_filter[]){static_filter(), static_filter(), default_filter()};
    check_every_method(r, input, PAIRS({0, 2}, {1, 2}));
}

TEST(a_pair_across_all_octants_comes_once) { check_every_method(r, SCENE(cube(-1, 1), cube(-2, 2)), PAIRS({0, 1})); }

TEST(a_box_pairs_with_its_twin_but_not_itself) {
    check_every_method(r, SCENE(unit_cube()), NO_PAIRS);
    check_every_method(r, SCENE(unit_cube(), unit_cube()), PAIRS({0, 1}));
}

TEST(empty_input) {
    const bp_aabb box = unit_cube();
    size_t count = 1;
    check_every_method(r, &(scene){0}, NO_PAIRS);
    REQUIRE(bp_world_query_box(r->world, &box, UINT64_MAX, NULL, 0, &count) == BP_OK && count == 0);
    REQUIRE_OK(bp_sap_find_between(r->sap, NULL, NULL, 0, &box, NULL, 1, r->pairs));
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
}

TEST(a_margin_that_just_closes_a_gap) {
    scene *input = SCENE(span_x(0, 1), span_x(1.25F, 2));
    input->margin = 0.125F;
    check_every_method(r, input, PAIRS({0, 1}));
    REQUIRE_OK(bp_world_set_margin(r->world, 0.12F));
    REQUIRE(steps_to(r->world, PAIRS({0, 1}), NO_PAIRS));
    input->margin = 0.12F;
    check_every_method(r, input, NO_PAIRS);
}

TEST(doubles_that_touch_still_touch_as_floats) {
    scene *input = SCENE(unit_cube(), unit_cube());
    REQUIRE_OK(bp_aabb_from_doubles((double[3]){0.1, 0, 0}, (double[3]){0.7, 1, 1}, NULL, &input->boxes[0]));
    REQUIRE_OK(bp_aabb_from_doubles((double[3]){0.7, 0, 0}, (double[3]){0.9, 1, 1}, NULL, &input->boxes[1]));
    REQUIRE(input->boxes[0].max[0] > 0.7 && input->boxes[1].min[0] < 0.7);
    check_every_method(r, input, PAIRS({0, 1}));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(an_inverted_box_and_then_the_same_box_mended),
        CASE(far_objects),
        CASE(a_huge_box),
        CASE(infinite_boxes),
        CASE(both_zeros_are_one_place),
        CASE(mixed_sizes),
        CASE(fifty_thousand_that_ignore_each_other_and_one_that_accepts_them),
        CASE(many_spaces_on_one_floor),
        CASE(a_sheet_without_thickness_on_each_axis),
        CASE(a_visitor_filters_a_chain_of_edges),
        CASE(too_many_pairs_are_an_error_and_never_a_shorter_list),
        CASE(a_sensor_pairs_with_static_boxes_that_ignore_each_other),
        CASE(a_pair_across_all_octants_comes_once),
        CASE(a_box_pairs_with_its_twin_but_not_itself),
        CASE(empty_input),
        CASE(a_margin_that_just_closes_a_gap),
        CASE(doubles_that_touch_still_touch_as_floats),
    };
    return RUN_TESTS(tests, argc, argv);
}
