/* What a search does with bad input, a full set and missing pointers. */
#include "support/harness.h"

enum { BIG = 25000 };

/* Both entry points must refuse the scene, visit nothing, and leave the set empty. */
static void check_refused(rig *r, const scene *input, bp_status status, const char *word, size_t index) {
    REQUIRE_OK(bp_pairs_insert(r->pairs, 1, 2));
    REQUIRE_EQUAL(find_scene(r->sap, input, r->pairs), status);
    REQUIRE(error_is(bp_sap_error(r->sap), word, index));
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
    REQUIRE(!bp_pairs_contains(r->pairs, 1, 2));

    uint64_t visited = 0;
    REQUIRE_EQUAL(visit_scene(r->sap, input, count_pairs, &visited), status);
    REQUIRE(error_is(bp_sap_error(r->sap), word, index));
    REQUIRE_EQUAL(visited, 0);
}

static void check_bad_boxes_at(rig *r, scene *input, size_t index) {
    const bp_aabb good = input->boxes[index];
    for (size_t i = 0; i < BAD_BOX_COUNT; i++) {
        DESCRIBE("bad box %zu at %zu of %zu", i, index, input->count);
        input->boxes[index] = bad_box(i);
        input->between = (i + index) % 2;
        input->margin = i % 3 ? 1 : 0; /* enough to mend an inverted box, were it added first */
        REQUIRE_OK(bp_sap_set_axis(r->sap, i % 4 == 3 ? BP_AXIS_VARIANCE : BP_AXIS_AUTO));
        check_refused(r, input, BP_ERR_BOX, bad_box_word(i), index);
    }
    input->boxes[index] = good;
}

TEST(a_bad_box_is_found_in_every_lane_of_every_kernel) {
    const size_t counts[] = {1, 2, 3, 19, 70, 277, 3001};
    const kernel_list kernels = usable_kernels();
    for (size_t k = 0; k < kernels.count; k++)
        for (size_t c = 0; c < COUNT_OF(counts); c++) {
            scene input = make_scene(uniform_shape, c % 2 ? assorted_filter : NULL, counts[c], c);
            input.split = input.count / 2;
            REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernels.ids[k]));
            for (size_t i = 0; i < input.count; i++)
                if (i < 17 || i + 17 > input.count || i == input.split) check_bad_boxes_at(r, &input, i);
            free_scene(&input);
        }
}

PLAIN_TEST(the_first_offender_is_named_in_any_task_order) {
    for (int kind = 0; kind < CREW_KIND_COUNT; kind++) {
        rig *r = open_rig((crew_kind)kind);
        scene input = make_scene(uniform_shape, assorted_filter, kind == ALONE ? 100 : 2 * BIG, 1);
        const size_t tenth = input.count / 10;
        DESCRIBE("%s", crew_name((crew_kind)kind));
        input.boxes[9 * tenth] = bad_box(0);
        input.boxes[5 * tenth] = bad_box(7);
        input.filters[7 * tenth].flags = 2;
        check_refused(r, &input, BP_ERR_BOX, "min", 5 * tenth);
        input.filters[5 * tenth - 1].flags = 0x8000;
        check_refused(r, &input, BP_ERR_ARGUMENT, "flag", 5 * tenth - 1);
        free_scene(&input);
        close_rig(r);
    }
}

TEST(a_box_is_checked_even_if_it_can_pair_with_nothing) {
    for (size_t count = 5; count < BIG; count *= 20) {
        scene input = make_scene(uniform_shape, assorted_filter, count, 1);
        input.boxes[3] = bad_box(0);
        input.filters[3] = (bp_filter){0};
        check_refused(r, &input, BP_ERR_BOX, "NaN", 3);
        input.between = true; /* with an empty first set */
        check_refused(r, &input, BP_ERR_BOX, "NaN", 3);
        free_scene(&input);
    }
}

TEST(counts_above_the_limit_are_refused_before_any_read) {
    const bp_aabb box = unit_cube();
    uint64_t visited = 0;
    REQUIRE_EQUAL(bp_sap_find_between(r->sap, &box, NULL, UINT32_MAX, &box, NULL, 1, r->pairs), BP_ERR_LIMIT);
    REQUIRE_EQUAL(bp_sap_find_between(r->sap, &box, NULL, SIZE_MAX, &box, NULL, 2, r->pairs), BP_ERR_LIMIT);
    REQUIRE_EQUAL(bp_sap_visit_between(r->sap, &box, NULL, 2, &box, NULL, SIZE_MAX, count_pairs, &visited),
                  BP_ERR_LIMIT);
#if SIZE_MAX > UINT32_MAX
    REQUIRE_EQUAL(bp_sap_find(r->sap, &box, NULL, (size_t)UINT32_MAX + 1, r->pairs), BP_ERR_LIMIT);
    REQUIRE_EQUAL(bp_sap_visit(r->sap, &box, NULL, (size_t)UINT32_MAX + 1, count_pairs, &visited), BP_ERR_LIMIT);
#endif
    REQUIRE(error_is(bp_sap_error(r->sap), "", SIZE_MAX));
}

static void check_limit_is_exact(rig *r, const scene *input) {
    pair_list expected = true_pairs(input);
    limit_pairs(r, expected.count - 1);
    REQUIRE_EQUAL(find_scene(r->sap, input, r->pairs), BP_ERR_LIMIT);
    REQUIRE(error_is(bp_sap_error(r->sap), "max_pairs", SIZE_MAX));
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
    limit_pairs(r, expected.count);
    check_search(r->sap, r->pairs, input, 0, SORTED, list_span(&expected));
    list_free(&expected);
}

PLAIN_TEST(max_pairs_is_exact) {
    const crew_kind kinds[] = {ALONE, SHUFFLED_3, POOL_2};
    scene inputs[] = {make_scene(coincident_shape, NULL, 20, 1), make_scene(heap_shape, NULL, 400, 1),
                      make_scene(uniform_shape, NULL, BIG, 1), make_scene(heap_shape, group_per_layer, 2000, 1)};
    add_sociable_boxes(&inputs[3], 3);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        for (size_t k = 0; k < COUNT_OF(kinds); k++) {
            rig *r = open_rig(kinds[k]);
            DESCRIBE("scene %zu, %s", i, crew_name(kinds[k]));
            check_limit_is_exact(r, &inputs[i]);
            close_rig(r);
        }
        free_scene(&inputs[i]);
    }
}

TEST(only_the_output_limits_the_pairs) {
    scene input = make_scene(coincident_shape, NULL, 20, 1);
    r->config.max_pairs = 1;
    bp_sap *limited = new_sap(&r->config);
    uint64_t visited = 0;
    REQUIRE_OK(visit_scene(limited, &input, count_pairs, &visited));
    REQUIRE_OK(find_scene(limited, &input, r->pairs));
    REQUIRE_EQUAL(visited, 190);
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 190);
    bp_sap_destroy(limited);
    free_scene(&input);
}

TEST(a_refused_setting_changes_nothing) {
    REQUIRE_OK(bp_sap_set_axis(r->sap, BP_AXIS_Y));
    REQUIRE_OK(bp_sap_set_flags(r->sap, BP_CANDIDATES));
    REQUIRE_OK(bp_sap_set_margin(r->sap, 0.5F));
    REQUIRE_OK(bp_sap_cap_kernel(r->sap, BP_KERNEL_PLAIN));

    REQUIRE_EQUAL(bp_sap_set_axis(r->sap, -1), BP_ERR_ARGUMENT);
    REQUIRE_EQUAL(bp_sap_set_axis(r->sap, BP_AXIS_AUTO + 1), BP_ERR_ARGUMENT);
    REQUIRE(error_is(bp_sap_error(r->sap), "axis", SIZE_MAX));
    for (int bit = 2; bit < 32; bit++) REQUIRE_EQUAL(bp_sap_set_flags(r->sap, 1U << bit), BP_ERR_ARGUMENT);
    REQUIRE(error_is(bp_sap_error(r->sap), "flag", SIZE_MAX));
    for (size_t i = 0; i < COUNT_OF(bad_lengths); i++)
        REQUIRE_EQUAL(bp_sap_set_margin(r->sap, bad_lengths[i]), BP_ERR_ARGUMENT);
    REQUIRE(error_is(bp_sap_error(r->sap), "margin", SIZE_MAX));
    REQUIRE_EQUAL(bp_sap_cap_kernel(r->sap, -1), BP_ERR_ARGUMENT);
    REQUIRE_EQUAL(bp_sap_cap_kernel(r->sap, BP_KERNEL_SIMD128 + 1), BP_ERR_ARGUMENT);

    const bp_aabb boxes[] = {unit_cube(), {{9, 2, 9}, {9, 2, 9}}, {{0, 9, 0}, {1, 9, 1}}};
    REQUIRE_OK(bp_sap_find(r->sap, boxes, NULL, 3, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});
    REQUIRE_EQUAL(bp_sap_kernel(r->sap), BP_KERNEL_PLAIN);
    REQUIRE(error_is(bp_sap_error(r->sap), "kernel", SIZE_MAX));
}

TEST(the_automatic_search_refuses_candidates) {
    scene input = make_scene(coincident_shape, NULL, 2, 1);
    REQUIRE_OK(bp_sap_set_flags(r->sap, BP_CANDIDATES));
    check_refused(r, &input, BP_ERR_ARGUMENT, "BP_CANDIDATES", SIZE_MAX);
    free_scene(&input);
}

TEST(missing_pointers) {
    const bp_aabb box = unit_cube();
    uint64_t visited = 0;
    REQUIRE(!*bp_sap_error(r->sap).message && bp_sap_error(r->sap).index == SIZE_MAX);
    REQUIRE_OK(bp_pairs_insert(r->pairs, 1, 2));
    REQUIRE_EQUAL(bp_sap_find(r->sap, NULL, NULL, 1, r->pairs), BP_ERR_ARGUMENT);
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
    REQUIRE(error_is(bp_sap_error(r->sap), "", SIZE_MAX));

    const bp_status statuses[] = {
        bp_sap_find(r->sap, &box, NULL, 1, NULL),
        bp_sap_find(NULL, &box, NULL, 1, r->pairs),
        bp_sap_find_between(r->sap, NULL, NULL, 1, &box, NULL, 1, r->pairs),
        bp_sap_find_between(r->sap, &box, NULL, 1, NULL, NULL, 1, r->pairs),
        bp_sap_find_between(r->sap, &box, NULL, 1, &box, NULL, 1, NULL),
        bp_sap_find_between(NULL, &box, NULL, 1, &box, NULL, 1, r->pairs),
        bp_sap_visit(r->sap, &box, NULL, 1, NULL, NULL),
        bp_sap_visit(r->sap, NULL, NULL, 1, count_pairs, &visited),
        bp_sap_visit(NULL, &box, NULL, 1, count_pairs, &visited),
        bp_sap_visit_between(r->sap, &box, NULL, 1, &box, NULL, 1, NULL, NULL),
        bp_sap_visit_between(NULL, &box, NULL, 1, &box, NULL, 1, count_pairs, &visited),
        bp_sap_set_axis(NULL, BP_AXIS_X),
        bp_sap_set_flags(NULL, 0),
        bp_sap_set_margin(NULL, 0),
        bp_sap_cap_kernel(NULL, BP_KERNEL_BEST),
    };
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);

    double variances[3] = {1, 1, 1};
    bp_sap_variances(NULL, variances);
    bp_sap_variances(r->sap, NULL);
    bp_sap_destroy(NULL);
    REQUIRE(variances[0] == 0 && variances[1] == 0 && variances[2] == 0);
    REQUIRE(bp_sap_next_axis(NULL) == 0 && bp_sap_kernel(NULL) == 0 && !*bp_sap_error(NULL).message);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_bad_box_is_found_in_every_lane_of_every_kernel),
        CASE(the_first_offender_is_named_in_any_task_order),
        CASE(a_box_is_checked_even_if_it_can_pair_with_nothing),
        CASE(counts_above_the_limit_are_refused_before_any_read),
        CASE(max_pairs_is_exact),
        CASE(only_the_output_limits_the_pairs),
        CASE(a_refused_setting_changes_nothing),
        CASE(the_automatic_search_refuses_candidates),
        CASE(missing_pointers),
    };
    return RUN_TESTS(tests, argc, argv);
}
