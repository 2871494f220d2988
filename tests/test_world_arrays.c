/* Editing a world from strided arrays of either type, empty boxes, and a reserve that fails. */
#include "support/world_steps.h"

static const uint32_t three_ids[] = {0, 1, 2};

static bp_box_array rows_of(const double *rows, uint32_t dimensions, size_t count, uint32_t flags) {
    return (bp_box_array){sizeof(bp_box_array), BP_DOUBLE, dimensions, flags, rows, 0, count, NULL};
}

static bp_world *typed_world(rig *r, uint32_t type, uint32_t dimensions) {
    bp_world_destroy(r->world);
    REQUIRE_OK(bp_world_create_typed(&r->config, type, dimensions, &r->world));
    REQUIRE(bp_world_type(r->world) == type && bp_world_dimensions(r->world) == dimensions);
    return r->world;
}

static size_t pairs_after_update(bp_world *world) {
    REQUIRE_OK(bp_world_update(world));
    return bp_world_pair_count(world);
}

TEST(doubles_stay_apart_where_floats_touch) {
    const double rows[] = {5e6, 0, 5e6 + 0.1, 1, 5e6 + 0.2, 0, 5e6 + 0.3, 1};
    const bp_box_array boxes = rows_of(rows, 2, 2, 0);
    for (uint32_t type = BP_FLOAT; type <= BP_DOUBLE; type++) {
        bp_world *world = typed_world(r, type, 2);
        REQUIRE_OK(bp_world_add_boxes(world, three_ids, &boxes));
        REQUIRE_EQUAL(pairs_after_update(world), type == BP_FLOAT);
        double back[8];
        REQUIRE_OK(bp_world_get_boxes(world, three_ids, back, NULL, 2));
        const double outward[] = {5e6, 0, 5e6 + 0.5, 1, 5e6, 0, 5e6 + 0.5, 1};
        REQUIRE(same_bytes(back, type == BP_DOUBLE ? rows : outward, sizeof back));
    }
}

TEST(a_world_of_floats_loses_no_pair_to_a_margin_in_double) {
    const double margin = 1 + 0x1p-25;
    const double rows[] = {0, 0, 0, 0, 2 * margin, 0, 2 * margin, 0};
    const bp_box_array boxes = rows_of(rows, 2, 2, 0);
    bp_world *world = typed_world(r, BP_FLOAT, 2);
    REQUIRE_OK(bp_world_set_margin_double(world, margin));
    REQUIRE(bp_world_margin(world) == 1 + 0x1p-23);
    REQUIRE_OK(bp_world_add_boxes(world, three_ids, &boxes));
    REQUIRE_EQUAL(pairs_after_update(world), 1);
}

TEST(floats_of_2_dimensions_are_read_at_their_stride) {
    const float rows[] = {0, 0, 1, 1, NAN, 1, 1, 2, 2, NAN, 3, 0, 4, 1, NAN};
    const bp_box_array boxes = {sizeof boxes, BP_FLOAT, 2, 0, rows, 5 * sizeof *rows, 3, NULL};
    for (uint32_t type = BP_FLOAT; type <= BP_DOUBLE; type++) {
        bp_world *world = typed_world(r, type, 2);
        REQUIRE_OK(bp_world_add_boxes(world, three_ids, &boxes));
        REQUIRE_OK(bp_world_update(world));
        REQUIRE_PAIRS(pairs_of(world), {0, 1});
    }
}

TEST(input_that_could_mean_two_things_is_refused) {
    bp_world *refused;
    REQUIRE_EQUAL(bp_world_create_typed(NULL, 2, 3, &refused), BP_ERR_ARGUMENT);
    REQUIRE_EQUAL(bp_world_create_typed(NULL, BP_DOUBLE, 0, &refused), BP_ERR_ARGUMENT);
    REQUIRE(!refused);
    bp_world *world = typed_world(r, BP_DOUBLE, 2);
    const double rows[] = {0, 0, 1, 1, 1, 1};
    bp_box_array boxes = rows_of(rows, 3, 1, 0);
    bp_aabb box = unit_cube();
    REQUIRE_EQUAL(bp_world_add_boxes(world, three_ids, &boxes), BP_ERR_ARGUMENT);
    REQUIRE(error_is(bp_world_error(world), "dimensions", SIZE_MAX));
    REQUIRE_EQUAL(bp_world_add(world, three_ids, &box, NULL, 1), BP_ERR_ARGUMENT);
    boxes.dimensions = 2;
    REQUIRE_EQUAL(bp_world_add_boxes(world, NULL, &boxes), BP_ERR_ARGUMENT);
    REQUIRE_OK(bp_world_add_boxes(world, three_ids, &boxes));
    REQUIRE_EQUAL(bp_world_get(world, three_ids, &box, NULL, 1), BP_ERR_ARGUMENT);
    const bp_filter filter = static_filter();
    boxes.filters = &filter;
    REQUIRE_EQUAL(bp_world_move_boxes(world, three_ids, &boxes), BP_ERR_ARGUMENT);
    REQUIRE(error_is(bp_world_error(world), "bp_world_set_filters", SIZE_MAX));
}

TEST(a_box_inverted_by_less_than_a_float_is_refused) {
    enum { COUNT = 100 };
    double rows[COUNT][4] = {{0}};
    uint32_t *ids = new_sequence(0, COUNT);
    const bp_box_array boxes = rows_of(rows[0], 2, COUNT, 0);
    for (uint32_t type = BP_FLOAT; type <= BP_DOUBLE; type++) {
        bp_world *world = typed_world(r, type, 2);
        rows[70][0] = rows[70][2] = 0.1;
        REQUIRE_OK(bp_world_add_boxes(world, ids, &boxes));
        REQUIRE_OK(bp_world_update(world));
        rows[70][0] = nextafter(0.1, 1);
        REQUIRE_EQUAL(bp_world_move_boxes(world, ids, &boxes), BP_ERR_BOX);
        REQUIRE(error_is(bp_world_error(world), "inverted", 70));
        REQUIRE_EQUAL(pairs_after_update(world), (COUNT - 1) * (COUNT - 2) / 2);
    }
    free(ids);
}

TEST(an_empty_box_keeps_its_id_and_filter_and_meets_nothing) {
    const double rows[] = {NAN, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1};
    const bp_filter filters[] = {{2, 3, 7, 0, 0}, BP_FILTER_DEFAULT, BP_FILTER_DEFAULT};
    const bp_aabb box = unit_cube();
    for (uint32_t type = BP_FLOAT; type <= BP_DOUBLE; type++) {
        bp_world *world = typed_world(r, type, 3);
        bp_box_array boxes = rows_of(rows, 3, 3, BP_SKIP_EMPTY);
        boxes.filters = filters;
        REQUIRE_OK(bp_world_add_boxes(world, three_ids, &boxes));
        REQUIRE_EQUAL(pairs_after_update(world), 0);
        REQUIRE_EQUAL(bp_world_box_count(world), 3);
        uint32_t found[3];
        size_t count;
        REQUIRE_OK(bp_world_query_box(world, &box, UINT64_MAX, found, 3, &count));
        REQUIRE(count == 1 && found[0] == 1);
        double back[6];
        bp_filter filter;
        REQUIRE_OK(bp_world_get_boxes(world, three_ids, back, &filter, 1));
        REQUIRE(isnan(back[5]) && same_bytes(&filter, filters, sizeof filter));

        REQUIRE_OK(bp_world_trim(world));
        ledger_refuse_all(&r->books);
        REQUIRE_OK(bp_world_move(world, three_ids, &box, 1));
        ledger_relent(&r->books);
        REQUIRE_OK(bp_world_update(world));
        REQUIRE_PAIRS(bp_world_begun(world), {0, 1});
    }
}

TEST(a_reserve_that_fails_keeps_nothing) {
    scene input = make_scene(uniform_shape, assorted_filter, 300, 1);
    bp_world *world = world_of(r, &input);
    REQUIRE_OK(bp_world_update(world));
    REQUIRE_OK(bp_world_prepare_queries(world));
    const size_t held = r->books.bytes;
    const size_t counted = bp_world_memory(world);
    const size_t pairs = bp_world_pair_count(world);
    size_t refused = 1;
    for (;; refused++) {
        ledger_refuse(&r->books, refused, SIZE_MAX / 2);
        if (bp_world_reserve(world, 100000, 100000) == BP_OK) break;
        REQUIRE(r->books.bytes == held && bp_world_memory(world) == counted);
    }
    ledger_relent(&r->books);
    REQUIRE(refused > 8);
    REQUIRE_EQUAL(bp_world_memory(world) - counted, r->books.bytes - held);
    REQUIRE_OK(bp_world_set_margin(world, 1e-30F));
    REQUIRE_EQUAL(pairs_after_update(world), pairs);
    free_scene(&input);
}

TEST(prepared_queries_have_nothing_left_to_allocate) {
    scene input = make_scene(uniform_shape, NULL, 3000, 1);
    bp_world *world = world_of(r, &input);
    ledger_refuse_all(&r->books);
    REQUIRE_EQUAL(bp_world_prepare_queries(world), BP_ERR_MEMORY);
    ledger_relent(&r->books);
    REQUIRE_OK(bp_world_prepare_queries(world));
    ledger_refuse_all(&r->books);
    uint32_t found[100];
    size_t count;
    REQUIRE_OK(bp_world_query_box(world, &input.boxes[0], UINT64_MAX, found, COUNT_OF(found), &count));
    REQUIRE(count > 0);
    free_scene(&input);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(doubles_stay_apart_where_floats_touch),
        CASE(a_world_of_floats_loses_no_pair_to_a_margin_in_double),
        CASE(floats_of_2_dimensions_are_read_at_their_stride),
        CASE(input_that_could_mean_two_things_is_refused),
        CASE(a_box_inverted_by_less_than_a_float_is_refused),
        CASE(an_empty_box_keeps_its_id_and_filter_and_meets_nothing),
        CASE(a_reserve_that_fails_keeps_nothing),
        CASE(prepared_queries_have_nothing_left_to_allocate),
    };
    return RUN_TESTS(tests, argc, argv);
}
