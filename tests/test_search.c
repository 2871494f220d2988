/* The automatic search against brute force. */
#include "support/harness.h"

static void check_every_kernel(rig *r, const scene *input, bp_pair_span expected, const char *label) {
    static size_t turn;
    const kernel_list kernels = usable_kernels();
    turn++;
    for (size_t k = 0; k < kernels.count; k++) {
        const delivery way = (delivery)((turn + k) % DELIVERY_COUNT);
        DESCRIBE("%s, %zu boxes, margin %g, split %zu, %s, delivery %d", label, input->count, (double)input->margin,
                 input->split, bp_kernel_name(kernels.ids[k]), way);
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernels.ids[k]));
        check_search(r->sap, r->pairs, input, 0, way, expected);
    }
}

static void check_scene(rig *r, const scene *input, const char *label) {
    pair_list expected = true_pairs(input);
    check_every_kernel(r, input, list_span(&expected), label);
    list_free(&expected);
}

static void check_as_one_set_and_two(rig *r, scene input, const char *label) {
    check_scene(r, &input, label);
    input.between = true;
    input.split = input.count / 3;
    check_scene(r, &input, label);
}

TEST(every_shape_matches_brute_force) {
    for (size_t s = 0; s < shape_count; s++) {
        scene input = make_scene(shapes[s].make, NULL, 1500, s);
        pair_list expected = brute_force(&input);
        check_every_kernel(r, &input, list_span(&expected), shapes[s].name);
        REQUIRE(expected.count > 0);

        /* This is also what lets larger tests trust the faster oracle. */
        pair_list from_tree = true_pairs(&input);
        REQUIRE(same_pairs(list_span(&from_tree), list_span(&expected)));
        list_free(&from_tree);
        list_free(&expected);
        free_scene(&input);
    }
}

TEST(every_shape_with_margins_filters_and_two_sets) {
    const size_t counts[] = {40, 700, 4000};
    for (size_t s = 0; s < shape_count; s++)
        for (size_t c = 0; c < COUNT_OF(counts); c++) {
            scene input = make_scene(shapes[s].make, mild_filters[(s + c) % 3].make, counts[c], 100 + s);
            input.margin = (s + c) % 2 ? shapes[s].margin : 0;
            check_as_one_set_and_two(r, input, shapes[s].name);
            free_scene(&input);
        }
}

TEST(every_shape_at_a_size_that_is_partitioned_again) {
    for (size_t s = 0; s < shape_count; s++) {
        scene input = make_scene(shapes[s].make, NULL, 25000, 200 + s);
        pair_list expected = true_pairs(&input);
        DESCRIBE("%s", shapes[s].name);
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernel_for_turn(s)));
        check_search(r->sap, r->pairs, &input, 0, SORTED, list_span(&expected));
        list_free(&expected);
        free_scene(&input);
    }
}

TEST(every_count_around_vector_widths_and_thresholds) {
    for (size_t count = 0; count <= 530; count += count < 270 ? 1 : 13) {
        scene input =
            make_scene(count % 2 ? uniform_shape : lattice_shape, count % 3 ? NULL : assorted_filter, count, count);
        check_as_one_set_and_two(r, input, "small");
        free_scene(&input);
    }
}

TEST(every_filter_pattern) {
    for (size_t f = 0; f < mild_filter_count; f++) {
        scene sparse = make_scene(mixed_shape, mild_filters[f].make, 5000, f);
        scene dense = make_scene(heap_shape, mild_filters[f].make, 500, f);
        sparse.margin = 0.25F;
        check_as_one_set_and_two(r, sparse, mild_filters[f].name);
        check_as_one_set_and_two(r, dense, mild_filters[f].name);
        free_scene(&sparse);
        free_scene(&dense);
    }
}

TEST(crowds_that_ignore_each_other) {
    for (size_t f = 0; f < aloof_filter_count; f++)
        for (size_t loose = 0; loose < 2; loose++) {
            scene input = make_scene(loose ? heap_shape : coincident_shape, aloof_filters[f].make, 1200, f);
            add_sociable_boxes(&input, 3);
            check_as_one_set_and_two(r, input, aloof_filters[f].name);
            free_scene(&input);
        }
}

/* The sweep has already reported pairs when it meets the crowd and gives up, and must not report them again. */
TEST(a_crowd_inside_an_ordinary_scene) {
    for (size_t f = 0; f < aloof_filter_count; f++) {
        scene input = make_scene(uniform_shape, assorted_filter, 2400, f);
        scene crowd = make_scene(heap_shape, aloof_filters[f].make, input.count / 2, f);
        for (size_t i = 0; i < crowd.count; i++) {
            input.boxes[2 * i] = shifted(crowd.boxes[i], (float[3]){12, 12, 12});
            input.filters[2 * i] = crowd.filters[i];
        }
        check_as_one_set_and_two(r, input, aloof_filters[f].name);
        free_scene(&crowd);
        free_scene(&input);
    }
}

TEST(lopsided_sets) {
    scene input = make_scene(mixed_shape, assorted_filter, 3000, 1);
    input.between = true;
    input.boxes[0] = input.boxes[input.count - 1] = cube(2, 20);
    const size_t splits[] = {0, 1, 7, 250, input.count - 7, input.count - 1, input.count};
    for (size_t i = 0; i < COUNT_OF(splits); i++) {
        input.split = splits[i];
        check_scene(r, &input, "lopsided");
    }
    free_scene(&input);
}

TEST(filters_on_only_one_of_two_sets) {
    for (size_t i = 0; i < 4; i++) {
        scene input = make_scene(uniform_shape, assorted_filter, i < 2 ? 100 : 3000, i);
        input.between = true;
        input.split = input.count / 2;
        for (size_t j = 0; j < input.split; j++) input.filters[i % 2 * input.split + j] = default_filter();
        check_scene(r, &input, "half filtered");
        free_scene(&input);
    }
}

TEST(a_set_against_itself_gives_both_orders_and_the_diagonal) {
    const bp_aabb boxes[] = {span_x(0, 1), span_x(1, 2), span_x(5, 6)};
    REQUIRE_OK(bp_sap_find_between(r->sap, boxes, NULL, 3, boxes, NULL, 3, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 2});
}

TEST(a_margin_may_overflow_to_infinity) {
    scene input = make_scene(uniform_shape, NULL, 400, 1);
    for (size_t i = 0; i < input.count; i++) input.boxes[i] = i % 2 ? cube(FLT_MAX, FLT_MAX) : cube(-FLT_MAX, -3e38F);
    input.boxes[7] = cube(INFINITY, INFINITY);
    input.margin = 1e38F;
    check_as_one_set_and_two(r, input, "overflow");
    free_scene(&input);
}

static int BP_CALL stop_at_once(void *calls, const bp_pair *pairs, size_t count) {
    REQUIRE(count > 0 && pairs[0].a < pairs[0].b);
    ++*(size_t *)calls;
    return 0;
}

PLAIN_TEST(a_visitor_can_stop_the_search) {
    const struct {
        shape_maker *shape;
        filter_maker *filter;
        size_t count;
    } cases[] = {{coincident_shape, NULL, 150},
                 {heap_shape, NULL, 3000},
                 {uniform_shape, NULL, 30000},
                 {wires_shape, NULL, 20000},
                 {heap_shape, group_per_layer, 3000}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        rig *r = open_rig(i % 2 ? POOL_2 : ALONE);
        scene input = make_scene(cases[i / 2].shape, cases[i / 2].filter, cases[i / 2].count, i);
        if (input.filters) add_sociable_boxes(&input, 3);
        size_t calls = 0;
        DESCRIBE("case %zu", i);
        REQUIRE_OK(visit_scene(r->sap, &input, stop_at_once, &calls));
        REQUIRE_EQUAL(calls, 1);
        input.count = input.count / 20;
        check_scene(r, &input, "after a stop");
        free_scene(&input);
        close_rig(r);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_shape_matches_brute_force),
        CASE(every_shape_with_margins_filters_and_two_sets),
        CASE(every_shape_at_a_size_that_is_partitioned_again),
        CASE(every_count_around_vector_widths_and_thresholds),
        CASE(every_filter_pattern),
        CASE(crowds_that_ignore_each_other),
        CASE(a_crowd_inside_an_ordinary_scene),
        CASE(lopsided_sets),
        CASE(filters_on_only_one_of_two_sets),
        CASE(a_set_against_itself_gives_both_orders_and_the_diagonal),
        CASE(a_margin_may_overflow_to_infinity),
        CASE(a_visitor_can_stop_the_search),
    };
    return RUN_TESTS(tests, argc, argv);
}
