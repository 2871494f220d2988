/* One sweep along a fixed axis, or along the axis of greatest variance, against naive statements of both. */
#include "support/harness.h"

static void check_sweep(rig *r, const scene *input, int32_t axis, uint32_t flags, size_t turn) {
    pair_list expected = flags & BP_CANDIDATES ? brute_force_on_axis(input, axis) : true_pairs(input);
    const kernel_list kernels = usable_kernels();
    REQUIRE_OK(bp_sap_set_axis(r->sap, axis));
    for (size_t k = 0; k < kernels.count; k++) {
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernels.ids[k]));
        check_search(r->sap, r->pairs, input, flags, (delivery)((turn + k) % DELIVERY_COUNT), list_span(&expected));
        REQUIRE_EQUAL(bp_sap_next_axis(r->sap), axis);
    }
    list_free(&expected);
}

static void check_every_shape(rig *r, size_t count, uint32_t flags) {
    generator rng = {count};
    for (size_t s = 0; s < shape_count; s++)
        for (int32_t axis = BP_AXIS_X; axis <= BP_AXIS_Z; axis++) {
            scene input = make_scene(shapes[s].make, one_in(&rng, 2) ? assorted_filter : NULL, count, s);
            input.margin = one_in(&rng, 2) ? shapes[s].margin : 0;
            input.between = one_in(&rng, 2);
            input.split = random_below(&rng, count);
            DESCRIBE("%s, %zu boxes, axis %d", shapes[s].name, count, axis);
            check_sweep(r, &input, axis, flags, s);
            free_scene(&input);
        }
}

TEST(fixed_axes_give_the_exact_pairs) {
    check_every_shape(r, 50, 0);
    check_every_shape(r, 1500, 0);
}

TEST(candidates_are_the_pairs_that_overlap_on_the_axis) {
    check_every_shape(r, 50, BP_CANDIDATES);
    check_every_shape(r, 600, BP_CANDIDATES);
}

TEST(filters_prune_crowds_in_every_mode) {
    for (size_t f = 0; f < aloof_filter_count; f++) {
        scene input = make_scene(heap_shape, aloof_filters[f].make, 1500, f);
        add_sociable_boxes(&input, 2);
        DESCRIBE("%s", aloof_filters[f].name);
        check_sweep(r, &input, (int32_t)(f % 3), f % 2 ? BP_CANDIDATES : 0, f);
        free_scene(&input);
    }
}

/* Sorted by centre, the long box would come last and the walk from the first would stop short of it. */
TEST(the_sweep_sorts_by_low_edge) {
    const bp_aabb boxes[] = {span_x(0, 1), span_x(2, 3), span_x(0.5F, 100), {{2.5F, 8, 8}, {4, 9, 9}}};
    REQUIRE_OK(bp_sap_set_axis(r->sap, BP_AXIS_X));
    REQUIRE_OK(bp_sap_set_flags(r->sap, BP_CANDIDATES));
    REQUIRE_OK(bp_sap_find(r->sap, boxes, NULL, 4, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 2}, {1, 2}, {1, 3}, {2, 3});

    bp_id_span candidates;
    REQUIRE_OK(bp_pairs_partners(r->pairs, 2, BP_SIDE_FIRST, &candidates));
    REQUIRE(candidates.count == 3 && same_bytes(candidates.data, (uint32_t[]){0, 1, 3}, sizeof(uint32_t[3])));
}

static double center_on(const bp_aabb *box, int axis) { return 0.5 * box->min[axis] + 0.5 * box->max[axis]; }

static double naive_variance(const scene *input, int axis) {
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < input->count; i++) sum += center_on(&input->boxes[i], axis);
    const double mean = sum / (double)input->count;
    for (size_t i = 0; i < input->count; i++) squares += pow(center_on(&input->boxes[i], axis) - mean, 2);
    return squares / (double)input->count;
}

TEST(each_search_sweeps_the_axis_that_varied_most_in_the_one_before) {
    int32_t axis = BP_AXIS_X;
    generator rng = {1};
    REQUIRE_OK(bp_sap_set_axis(r->sap, BP_AXIS_VARIANCE));
    for (size_t frame = 0; frame < 30; frame++) {
        scene input = make_scene(mixed_shape, frame % 2 ? assorted_filter : NULL, frame % 4 ? 60 : 500, frame);
        input.margin = frame % 5 ? 0 : 0.5F;
        input.between = frame % 7 < 2;
        input.split = 20;
        float offset[3]; /* far enough to ruin a sum of squares that is not taken about the mean */
        random_vector(&rng, -3e6F, 3e6F, offset);
        for (size_t i = 0; i < input.count; i++) input.boxes[i] = shifted(input.boxes[i], offset);

        DESCRIBE("frame %zu", frame);
        REQUIRE_EQUAL(bp_sap_next_axis(r->sap), axis);
        pair_list expected = brute_force_on_axis(&input, axis);
        check_search(r->sap, r->pairs, &input, BP_CANDIDATES, (delivery)(frame % DELIVERY_COUNT), list_span(&expected));

        double variances[3];
        bp_sap_variances(r->sap, variances);
        axis = BP_AXIS_X;
        for (int k = 0; k < 3; k++) {
            REQUIRE(fabs(variances[k] / naive_variance(&input, k) - 1) < 1e-9);
            if (naive_variance(&input, k) > naive_variance(&input, axis)) axis = k;
        }
        list_free(&expected);
        free_scene(&input);
    }
}

static bp_aabb point(float x, float y, float z) { return (bp_aabb){{x, y, z}, {x, y, z}}; }

static int32_t axis_after(rig *r, bp_aabb a, bp_aabb b) {
    REQUIRE_OK(bp_sap_find(r->sap, (bp_aabb[]){a, b}, NULL, 2, r->pairs));
    return bp_sap_next_axis(r->sap);
}

static bool variances_are(const bp_sap *sap, double x, double y, double z) {
    double variances[3];
    bp_sap_variances(sap, variances);
    return variances[0] == x && variances[1] == y && variances[2] == z;
}

TEST(ties_prefer_x_then_y) {
    REQUIRE_OK(bp_sap_set_axis(r->sap, BP_AXIS_VARIANCE));
    REQUIRE_EQUAL(axis_after(r, point(0, 0, 0), point(1, 2, 2)), BP_AXIS_Y);
    REQUIRE_EQUAL(axis_after(r, point(0, 0, 0), point(2, 1, 2)), BP_AXIS_X);
    REQUIRE_EQUAL(axis_after(r, point(0, 0, 0), point(1, 1, 2)), BP_AXIS_Z);
    REQUIRE_EQUAL(axis_after(r, point(5, 5, 5), point(5, 5, 5)), BP_AXIS_X);
    REQUIRE_EQUAL(axis_after(r, point(-2e38F, -3e38F, 0), point(2e38F, 3e38F, 0)), BP_AXIS_Y);
}

TEST(centres_that_are_not_finite_are_left_out) {
    const bp_aabb boxes[] = {point(0, 0, 0), cube(-INFINITY, INFINITY), point(2, 4, 6), cube(0, INFINITY)};
    REQUIRE_OK(bp_sap_set_axis(r->sap, BP_AXIS_VARIANCE));
    REQUIRE_OK(bp_sap_find(r->sap, boxes, NULL, 4, r->pairs));
    REQUIRE(variances_are(r->sap, 1, 4, 9));
    REQUIRE_EQUAL(bp_sap_next_axis(r->sap), BP_AXIS_Z);
}

TEST(empty_and_failed_searches_keep_the_axis_and_setting_it_restarts) {
    REQUIRE_EQUAL(axis_after(r, point(0, 0, 0), point(0, 0, 2)), BP_AXIS_AUTO);
    REQUIRE(variances_are(r->sap, 0, 0, 0));
    REQUIRE_OK(bp_sap_set_axis(r->sap, BP_AXIS_VARIANCE));
    REQUIRE_EQUAL(axis_after(r, point(0, 0, 0), point(0, 0, 2)), BP_AXIS_Z);

    const bp_aabb along_x[] = {span_x(0, 9), span_x(1, 9), span_x(8, 9), bad_box(0)};
    limit_pairs(r, 1);
    REQUIRE_OK(bp_sap_find(r->sap, NULL, NULL, 0, r->pairs));
    REQUIRE_EQUAL(bp_sap_find(r->sap, along_x, NULL, 4, r->pairs), BP_ERR_BOX);
    REQUIRE_EQUAL(bp_sap_find(r->sap, along_x, NULL, 3, r->pairs), BP_ERR_LIMIT);
    REQUIRE_EQUAL(bp_sap_next_axis(r->sap), BP_AXIS_Z);
    REQUIRE(variances_are(r->sap, 0, 0, 1));

    REQUIRE_OK(bp_sap_set_axis(r->sap, BP_AXIS_VARIANCE));
    REQUIRE_EQUAL(bp_sap_next_axis(r->sap), BP_AXIS_X);
    REQUIRE(variances_are(r->sap, 0, 0, 0));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(fixed_axes_give_the_exact_pairs),
        CASE(candidates_are_the_pairs_that_overlap_on_the_axis),
        CASE(filters_prune_crowds_in_every_mode),
        CASE(the_sweep_sorts_by_low_edge),
        CASE(each_search_sweeps_the_axis_that_varied_most_in_the_one_before),
        CASE(ties_prefer_x_then_y),
        CASE(centres_that_are_not_finite_are_left_out),
        CASE(empty_and_failed_searches_keep_the_axis_and_setting_it_restarts),
    };
    return RUN_TESTS(tests, argc, argv);
}
