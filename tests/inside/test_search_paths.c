/* Each way through the search gives the right pairs, and the counters prove that it was taken. */
#include "support/harness.h"
#include "support/shells.h"

#include "sweep/counters.h"
#include "sweep/sample.h"

#define COUNTED(name) bp_atomic_load(&bp_sweep_counters.name)

static void reset_counters(void) { bp_sweep_counters = (bp_sweep_counts){0}; }

/* On every kernel, stored and streamed. Frees the scene. */
static void check_scene(crew_kind kind, scene input) {
    pair_list expected = true_pairs(&input);
    rig *r = open_rig(kind);
    reset_counters();
    for (size_t turn = 0; turn < usable_kernels().count; turn++) {
        REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernel_for_turn(turn)));
        check_search(r->sap, r->pairs, &input, 0, (delivery)(turn % DELIVERY_COUNT), list_span(&expected));
    }
    close_rig(r);
    list_free(&expected);
    free_scene(&input);
}

static bp_aabb cube_at(const placement *at, float side, float size) {
    float corner[3];
    random_vector(at->rng, 0, side, corner);
    return shifted(cube(0, size), corner);
}

/* Nine tenths of the boxes are in a corner that the codes of the whole scene cannot resolve. */
static bp_aabb dense_corner(const placement *at) { return cube_at(at, at->index % 10 ? at->side : 1e5F * at->side, 1); }

static bp_aabb rods(const placement *at) {
    bp_aabb box = cube_at(at, (float)at->count, 1);
    box.min[at->index % 3] = 0;
    box.max[at->index % 3] = (float)at->count;
    return box;
}

/* Two rows so far apart that each takes one code, though the boxes' overlaps suggest a single sweep. */
static bp_aabb distant_rows(const placement *at) {
    const float start = (float)at->index / 4 + (at->index % 2 ? 3e6F : -3e6F);
    return span_x(start, start + 0.25F);
}

static bp_filter all_static(generator *rng) {
    (void)rng;
    return static_filter();
}

static bp_filter one_of_many_groups(generator *rng) { return (bp_filter){1, 1, 1 + random_below(rng, 500), 0, 0}; }

static bp_filter one_of_many_spaces(generator *rng) {
    return (bp_filter){1, 1, 0, (uint16_t)(1 + random_below(rng, 500)), 0};
}

/* Too many to tag, and no two pair. */
static bp_filter one_of_many_masks(generator *rng) {
    const uint64_t category = UINT64_C(1) << random_below(rng, 32);
    return (bp_filter){category, random_bits(rng) << 32, 0, 0, 0};
}

static bp_filter watcher_or_watched(generator *rng) {
    return one_in(rng, 20) ? (bp_filter){1, 2, 0, 0, 0} : (bp_filter){2, 1, 0, 0, 0};
}

/* Each team pairs with itself, and so needs more than a tag. */
static bp_filter one_of_four_teams(generator *rng) {
    const uint32_t team = random_below(rng, 4);
    return (bp_filter){1U << team, ~(UINT64_C(8) >> team), 0, 0, 0};
}

static scene between_halves(scene input) {
    input.between = true;
    input.split = input.count / 2;
    return input;
}

PLAIN_TEST(an_even_scene_is_cut_into_cells_and_nothing_more) {
    check_scene(ALONE, make_scene(uniform_shape, NULL, 20000, 1));
    REQUIRE(COUNTED(cells) >= 4 * usable_kernels().count);
    REQUIRE_EQUAL(COUNTED(refinements) + COUNTED(classified) + COUNTED(fallbacks) + COUNTED(halved_grids), 0);
}

PLAIN_TEST(sides_that_nearly_meet_take_the_kd_search) {
    check_scene(ALONE, make_scene(shells_shape, assorted_filter, 12000, 1));
    REQUIRE(COUNTED(near_miss_searches) > 0);
}

PLAIN_TEST(a_crowded_cell_is_refined) {
    check_scene(ALONE, make_scene(dense_corner, NULL, 8000, 1));
    REQUIRE(COUNTED(refinements) > 0 && COUNTED(fallbacks) == 0);
}

PLAIN_TEST(a_cell_with_most_of_the_boxes_gets_the_whole_team) {
    check_scene(POOL_4, make_scene(dense_corner, NULL, 40000, 1));
    REQUIRE(COUNTED(whole_team_refinements) > 0 && COUNTED(threaded_partitions) > usable_kernels().count);
}

PLAIN_TEST(a_single_cell_that_proves_crowded_is_cut_after_all) {
    check_scene(ALONE, make_scene(distant_rows, NULL, 3000, 1));
    REQUIRE(COUNTED(forced_cuts) > 0 && COUNTED(fallbacks) == 0);
}

PLAIN_TEST(a_grid_is_halved_for_large_boxes_that_the_sample_missed) {
    scene input = make_scene(uniform_shape, all_static, 40000, 1);
    bp_sample sample;
    const uint32_t samples = bp_sample_begin(&sample, (uint32_t)input.count, 0);
    for (uint32_t i = 0, stratum = 0; i < input.count; i++) {
        const bool is_sampled = stratum < samples && i == bp_sample_index(stratum, samples, (uint32_t)input.count);
        stratum += is_sampled;
        if (!is_sampled) input.boxes[i] = cube(0, 100);
    }
    input.filters[0] = default_filter();
    rig *r = open_rig(ALONE);
    reset_counters();
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, input.count - 1);
    REQUIRE(COUNTED(halved_grids) > 0);
    close_rig(r);
    free_scene(&input);
}

PLAIN_TEST(crossing_rods_are_divided_by_shape) {
    check_scene(ALONE, make_scene(rods, NULL, 4000, 1));
    REQUIRE(COUNTED(divisions_by_shape) > 0 && COUNTED(fallbacks) == 0);
    check_scene(POOL_2, between_halves(make_scene(rods, NULL, 6000, 2)));
    REQUIRE(COUNTED(divisions_by_shape) > 0 && COUNTED(fallbacks) == 0);
}

PLAIN_TEST(a_crowd_is_divided_by_its_tag_and_only_the_others_scan) {
    scene input = make_scene(heap_shape, all_static, 3000, 1);
    add_sociable_boxes(&input, 3);
    check_scene(ALONE, input);
    REQUIRE(COUNTED(divisions_by_tag) > 0 && COUNTED(cells_looking_back) > 0 && COUNTED(fallbacks) == 0);
}

TEST(a_divided_scene_is_checked_before_any_pair_is_streamed) {
    scene input = make_scene(rods, NULL, 4000, 1);
    for (size_t bad = input.count - 3; bad < input.count; bad++) {
        const bp_aabb good = input.boxes[bad];
        input.boxes[bad].min[0] = NAN;
        uint64_t visited = 0;
        REQUIRE_EQUAL(visit_scene(r->sap, &input, count_pairs, &visited), BP_ERR_BOX);
        REQUIRE(visited == 0 && bp_sap_error(r->sap).index == bad);
        input.boxes[bad] = good;
    }
    free_scene(&input);
}

PLAIN_TEST(spaces_in_one_place_are_partitioned_by_space) {
    check_scene(ALONE, make_scene(heap_shape, one_of_many_spaces, 2000, 1));
    REQUIRE(COUNTED(partitions_by_space) > 0);
}

PLAIN_TEST(a_crowd_without_a_tag_goes_to_the_fallback) {
    scene input = make_scene(heap_shape, one_of_many_masks, 2000, 1);
    add_sociable_boxes(&input, 1);
    check_scene(ALONE, input);
    REQUIRE(COUNTED(fallbacks) > 0);
}

PLAIN_TEST(few_filters_are_never_fetched_for_a_pair) {
    check_scene(ALONE, make_scene(uniform_shape, watcher_or_watched, 2000, 1));
    REQUIRE_EQUAL(COUNTED(filters_compared) + COUNTED(looked_up), 0);
    check_scene(ALONE, make_scene(uniform_shape, one_of_four_teams, 2000, 1));
    REQUIRE(COUNTED(filters_compared) == 0 && COUNTED(looked_up) > 0);
    check_scene(ALONE, make_scene(uniform_shape, one_of_many_groups, 2000, 1));
    REQUIRE(COUNTED(filters_compared) > 0 && COUNTED(looked_up) == 0);
}

static void check_shrunk(size_t turn, shape_maker *shape, filter_maker *filter) {
    generator rng = {turn};
    scene input = make_scene(shape, filter, 13 + random_below(&rng, 250), turn);
    input.between = one_in(&rng, 3);
    input.split = input.between ? 1 + random_below(&rng, input.count - 1) : 0;
    pair_list expected = brute_force(&input);
    rig *r = open_rig((crew_kind)random_below(&rng, one_in(&rng, 4) ? CREW_KIND_COUNT : SHUFFLED_64));
    REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernel_for_turn(random_below(&rng, 60))));
    check_search(r->sap, r->pairs, &input, 0, (delivery)random_below(&rng, DELIVERY_COUNT), list_span(&expected));
    close_rig(r);
    list_free(&expected);
    free_scene(&input);
}

PLAIN_TEST(small_scenes_take_every_path_once_the_sizes_are_shrunk) {
    shape_maker *const more_shapes[] = {rods, heap_shape, coincident_shape, dense_corner, shells_shape};
    const size_t all_shapes = shape_count + COUNT_OF(more_shapes);
    const size_t all_filters = mild_filter_count + aloof_filter_count;
    bp_shrunk = true;
    reset_counters();
    for (size_t turn = 0; turn < 2 * all_shapes * all_filters; turn++) {
        const size_t s = turn % all_shapes;
        const size_t f = turn / all_shapes % all_filters;
        DESCRIBE("turn %zu: shape %zu, filters %zu", turn, s, f);
        check_shrunk(turn, s < shape_count ? shapes[s].make : more_shapes[s - shape_count],
                     f < mild_filter_count ? mild_filters[f].make : aloof_filters[f - mild_filter_count].make);
    }
    bp_shrunk = false;
    const size_t paths[] = {COUNTED(divisions_by_tag),    COUNTED(divisions_by_shape),  COUNTED(partitions_by_space),
                            COUNTED(threaded_partitions), COUNTED(refinements),         COUNTED(whole_team_refinements),
                            COUNTED(forced_cuts),         COUNTED(cells_merged),        COUNTED(cells_looking_back),
                            COUNTED(fallbacks),           COUNTED(two_sided_fallbacks), COUNTED(near_miss_searches)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        DESCRIBE("path %zu", i);
        REQUIRE(paths[i] > 0);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(an_even_scene_is_cut_into_cells_and_nothing_more),
        CASE(sides_that_nearly_meet_take_the_kd_search),
        CASE(a_crowded_cell_is_refined),
        CASE(a_cell_with_most_of_the_boxes_gets_the_whole_team),
        CASE(a_single_cell_that_proves_crowded_is_cut_after_all),
        CASE(a_grid_is_halved_for_large_boxes_that_the_sample_missed),
        CASE(crossing_rods_are_divided_by_shape),
        CASE(a_crowd_is_divided_by_its_tag_and_only_the_others_scan),
        CASE(a_divided_scene_is_checked_before_any_pair_is_streamed),
        CASE(spaces_in_one_place_are_partitioned_by_space),
        CASE(a_crowd_without_a_tag_goes_to_the_fallback),
        CASE(few_filters_are_never_fetched_for_a_pair),
        CASE(small_scenes_take_every_path_once_the_sizes_are_shrunk),
    };
    return RUN_TESTS(tests, argc, argv);
}
