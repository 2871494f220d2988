/* Searches so large that quadratic work could not finish before the test times out. */
#include "support/harness.h"

enum { MILLION = 1000000, MEGABYTE = 1 << 20 };

/* Checks the pairs, and that memory stayed linear. Returns their number. */
static size_t check_large(const scene *input) {
    rig *r = open_rig(ALONE);
    REQUIRE_OK(find_scene(r->sap, input, r->pairs));
    const bp_pair_span pairs = bp_pairs_span(r->pairs);
    spot_check_pairs(input, pairs);
    REQUIRE(pairs.count > 0);
    REQUIRE(r->books.peak_bytes <= 300 * input->count + 24 * pairs.count);
    close_rig(r);
    return pairs.count;
}

PLAIN_TEST(every_shape_at_a_million_boxes) {
    for (size_t s = 0; s < shape_count; s++) {
        scene input = make_scene(shapes[s].make, NULL, MILLION, s);
        DESCRIBE("%s", shapes[s].name);
        check_large(&input);
        free_scene(&input);
    }
}

PLAIN_TEST(crowds_that_ignore_each_other) {
    for (size_t f = 0; f < aloof_filter_count; f++) {
        scene input = make_scene(coincident_shape, aloof_filters[f].make, MILLION / 2, f);
        add_sociable_boxes(&input, 1);
        DESCRIBE("%s", aloof_filters[f].name);
        REQUIRE_EQUAL(check_large(&input), input.count - 1);
        free_scene(&input);
    }
}

PLAIN_TEST(nine_tenths_static_and_coincident) {
    scene input = make_scene(uniform_shape, assorted_filter, MILLION, 1);
    for (size_t i = 0; i < input.count; i++) {
        input.filters[i] = i % 10 ? static_filter() : default_filter();
        if (i % 10 || i == 0) input.boxes[i] = cube(50, 51);
    }
    REQUIRE(check_large(&input) >= 900000);
    free_scene(&input);
}

PLAIN_TEST(every_space_in_one_place) {
    const size_t per_space = 8;
    scene input = make_scene(coincident_shape, assorted_filter, per_space * UINT16_MAX + 1, 1);
    for (size_t i = 0; i < input.count; i++)
        input.filters[i] = (bp_filter){1, 1, 0, (uint16_t)(i == 0 ? 0 : 1 + i % UINT16_MAX), 0};
    REQUIRE_EQUAL(check_large(&input), UINT16_MAX * (per_space * (per_space - 1) / 2 + per_space));
    free_scene(&input);
}

TEST(a_million_uniform_boxes_take_100_bytes_each_and_24_a_pair) {
    scene input = make_scene(uniform_shape, NULL, MILLION, 1);
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    const size_t allowance = 100 * input.count + 24 * bp_pairs_span(r->pairs).count;
    DESCRIBE("a peak of %zu bytes, where %zu are allowed", (size_t)r->books.peak_bytes, allowance);
    REQUIRE(r->books.peak_bytes <= allowance);
    free_scene(&input);
}

PLAIN_TEST(a_million_coincident_boxes_meet_the_limit_within_its_memory) {
    const size_t max_pairs = (size_t)1 << 22;
    scene input = make_scene(coincident_shape, NULL, MILLION, 1);
    for (int threaded = 0; threaded < 2; threaded++) {
        rig *r = open_rig(threaded ? POOL_4 : ALONE);
        limit_pairs(r, max_pairs);
        REQUIRE_EQUAL(find_scene(r->sap, &input, r->pairs), BP_ERR_LIMIT);
        REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
        DESCRIBE("a peak of %zu bytes", (size_t)r->books.peak_bytes);
        REQUIRE(r->books.peak_bytes <= 200 * input.count + 24 * max_pairs);
        close_rig(r);
    }
    free_scene(&input);
}

PLAIN_TEST(two_hundred_million_pairs_stream_in_bounded_memory) {
    scene input = make_scene(coincident_shape, NULL, 20000, 1);
    for (size_t i = 0; i < input.count; i++) input.boxes[i] = cube(0.001F * (float)i, 0.001F * (float)i + 100);
    for (int threaded = 0; threaded < 2; threaded++) {
        rig *r = open_rig(threaded ? POOL_2 : ALONE);
        uint64_t visited = 0;
        r->books.byte_limit = 16 * MEGABYTE;
        REQUIRE_OK(visit_scene(r->sap, &input, count_pairs, &visited));
        REQUIRE_EQUAL(visited, 199990000);
        close_rig(r);
    }
    free_scene(&input);
}

TEST(ten_million_boxes) {
    scene input = make_scene(uniform_shape, NULL, 10 * MILLION, 1);
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    spot_check_pairs(&input, bp_pairs_span(r->pairs));
    free_scene(&input);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_shape_at_a_million_boxes),
        CASE(crowds_that_ignore_each_other),
        CASE(nine_tenths_static_and_coincident),
        CASE(every_space_in_one_place),
        CASE(a_million_uniform_boxes_take_100_bytes_each_and_24_a_pair),
        CASE(a_million_coincident_boxes_meet_the_limit_within_its_memory),
        CASE(two_hundred_million_pairs_stream_in_bounded_memory),
        CASE(ten_million_boxes),
    };
    return RUN_TESTS(tests, argc, argv);
}
