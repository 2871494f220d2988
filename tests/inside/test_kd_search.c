/* Dense searches find their pairs in order. The counters prove which path was taken. */
#include "support/harness.h"
#include "support/trials.h"

#include "sweep/kd/kd_search.h"

#define COUNTED(name) bp_atomic_load(&bp_kd_counters.name)

static void reset_counters(void) { bp_kd_counters = (bp_kd_counts){0}; }

/* Frees the scene. Returns how many pairs it has. */
static size_t check_scene(rig *r, scene input) {
    pair_list expected = true_pairs(&input);
    const size_t count = expected.count;
    check_search(r->sap, r->pairs, &input, 0, SORTED, list_span(&expected));
    list_free(&expected);
    free_scene(&input);
    return count;
}

/* About 60 pairs for each box. */
static scene dense_scene(filter_maker *filter, size_t count) {
    scene input = make_scene(uniform_shape, filter, count, 1);
    input.margin = 1.7F;
    return input;
}

static bool has_vectors(const rig *r) { return bp_sap_kernel(r->sap) != BP_KERNEL_PLAIN; }

static bp_filter one_of_many_groups(generator *rng) { return (bp_filter){1, 1, random_below(rng, 50), 0, 0}; }

static bp_filter sometimes_static(generator *rng) { return one_in(rng, 3) ? static_filter() : default_filter(); }

PLAIN_TEST(a_dense_scene_is_not_sorted) {
    filter_maker *const filters[] = {NULL, one_of_many_groups, sometimes_static};
    for (size_t turn = 0; turn < 2 * COUNT_OF(filters); turn++) {
        DESCRIBE("turn %zu", turn);
        rig *r = open_rig(turn % 2 ? POOL_4 : ALONE);
        scene input = dense_scene(filters[turn / 2], 5000);
        input.between = turn % 3 == 1;
        input.split = input.between ? input.count / 2 : 0;
        reset_counters();
        const size_t pairs = check_scene(r, input);
        if (has_vectors(r)) REQUIRE(COUNTED(finished) == 1 && COUNTED(work) < 30 * pairs);
        if (has_vectors(r)) REQUIRE_EQUAL(COUNTED(handed_over) > 0, turn % 2);
        close_rig(r);
    }
}

TEST(a_floor_without_end_spoils_nothing) {
    scene input = dense_scene(NULL, 4000);
    input.boxes[7] = cube(-INFINITY, INFINITY);
    input.boxes[7].max[1] = 0;
    reset_counters();
    check_scene(r, input);
    REQUIRE_EQUAL(COUNTED(finished), has_vectors(r));
}

TEST(a_sparse_scene_is_sampled_once_and_then_swept) {
    reset_counters();
    for (uint64_t frame = 0; frame < 3; frame++) check_scene(r, make_scene(uniform_shape, NULL, 3000, frame));
    REQUIRE(COUNTED(samples) == 1 && COUNTED(work) == 0);
}

TEST(a_crowd_that_ignores_itself_is_swept) {
    reset_counters();
    for (size_t f = 0; f < aloof_filter_count; f++) check_scene(r, dense_scene(aloof_filters[f].make, 1500 + f));
    REQUIRE(COUNTED(samples) == aloof_filter_count && COUNTED(work) == 0);
}

/* Rods of three directions that cross the scene, and so go to neither half of any split, beside a heap. */
static bp_aabb rods_and_a_heap(const placement *at) {
    if (at->index % 20 == 0) return cube(-2, -1);
    float corner[3];
    random_vector(at->rng, 0, (float)at->count, corner);
    bp_aabb box = shifted(cube(0, 0.01F), corner);
    box.min[at->index % 3] = 0;
    box.max[at->index % 3] = (float)at->count;
    return box;
}

TEST(the_sweep_takes_over_when_the_work_budget_is_spent) {
    enum { COUNT = 30000 };
    reset_counters();
    const size_t pairs = check_scene(r, make_scene(rods_and_a_heap, NULL, COUNT, 1));
    REQUIRE(COUNTED(given_up) == has_vectors(r) && COUNTED(work) < 600 * (size_t)COUNT + 50 * pairs);
    check_scene(r, make_scene(rods_and_a_heap, NULL, COUNT, 2));
    REQUIRE_EQUAL(COUNTED(samples), 1);
}

TEST(max_pairs_counts_the_pairs_that_are_reported) {
    scene input = dense_scene(sometimes_static, 1500);
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    const size_t count = bp_pairs_span(r->pairs).count;
    limit_pairs(r, count);
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    limit_pairs(r, count - 1);
    REQUIRE_EQUAL(find_scene(r->sap, &input, r->pairs), BP_ERR_LIMIT);
    free_scene(&input);
}

TEST(bad_input_is_named) {
    scene input = dense_scene(sometimes_static, 1500);
    input.filters[1400].flags = 2;
    REQUIRE(find_scene(r->sap, &input, r->pairs) == BP_ERR_ARGUMENT && error_is(bp_sap_error(r->sap), "flag", 1400));
    input.filters[1400].flags = 0;
    for (size_t i = 0; i < BAD_BOX_COUNT; i++) {
        input.boxes[1300 - i] = bad_box(i);
        REQUIRE_EQUAL(find_scene(r->sap, &input, r->pairs), BP_ERR_BOX);
        REQUIRE(error_is(bp_sap_error(r->sap), bad_box_word(i), 1300 - i));
        input.boxes[1300 - i] = unit_cube();
    }
    free_scene(&input);
}

PLAIN_TEST(every_shape_on_every_kernel_once_the_sizes_are_shrunk) {
    generator rng = {1};
    bp_shrunk = true;
    for (size_t k = 0; k < usable_kernels().count; k++) {
        reset_counters();
        for (size_t turn = 0; turn < 4 * shape_count; turn++) {
            const named_shape *shape = &shapes[turn % shape_count];
            DESCRIBE("%s, turn %zu, %s", shape->name, turn, bp_kernel_name(kernel_for_turn(k)));
            rig *r = open_rig(one_in(&rng, 2) ? SHUFFLED_3 : ALONE);
            filter_maker *filter = mild_filters[random_below(&rng, mild_filter_count)].make;
            scene input = make_scene(shape->make, filter, 20 + random_below(&rng, 300), turn);
            input.margin = shape->margin * (float)random_below(&rng, 8);
            input.between = one_in(&rng, 3);
            input.split = input.between ? random_below(&rng, input.count) : 0;
            REQUIRE_OK(bp_sap_cap_kernel(r->sap, kernel_for_turn(k)));
            check_scene(r, input);
            close_rig(r);
        }
        REQUIRE(COUNTED(finished) > shape_count / 2 && COUNTED(handed_over) > 0 && COUNTED(given_up) > 0);
    }
    bp_shrunk = false;
}

/* These are the trials that the fuzzer runs. */
PLAIN_TEST(arrays_and_meshes_take_it_too) {
    input_trial *const trials[] = {try_boxes, try_mesh};
    bp_shrunk = true;
    for (size_t kind = 0; kind < COUNT_OF(trials); kind++) {
        rig *r = open_rig(SHUFFLED_3);
        reset_counters();
        for (uint64_t turn = 0; turn < 600; turn++) {
            DESCRIBE("kind %zu, turn %u", kind, (unsigned)turn);
            trials[kind](&(trial_run){.sap = r->sap, .pairs = r->pairs, .rng = {turn}, .most = 150});
        }
        DESCRIBE("kind %zu: %zu", kind, COUNTED(finished));
        REQUIRE(COUNTED(finished) >= 10);
        close_rig(r);
    }
    bp_shrunk = false;
}

/* Each box of a row touches the next, or misses it by the least that a double can. */
TEST(ties_are_settled_in_double) {
    enum { ROW = 30, COPIES = 50, COUNT = ROW * COPIES };
    double(*rows)[4] = new_array(COUNT, sizeof *rows);
    for (size_t i = 0; i < COUNT; i++) {
        const double start = 5e6 + (double)(i % ROW);
        rows[i][0] = start;
        rows[i][2] = i % 3 ? start + 1 : nextafter(start + 1, 0);
    }
    pair_list expected = {0};
    for (uint32_t a = 0; a < COUNT; a++)
        for (uint32_t b = a + 1; b < COUNT; b++)
            if (rows_overlap(rows[a], rows[b], 2, 0, false)) list_append(&expected, a, b);
    reset_counters();
    const bp_box_array boxes = {sizeof boxes, BP_DOUBLE, 2, .boxes = rows, .count = COUNT};
    REQUIRE_OK(bp_sap_find_boxes(r->sap, &boxes, NULL, r->pairs));
    REQUIRE(same_pairs(bp_pairs_span(r->pairs), list_span(&expected)) && COUNTED(finished) == has_vectors(r));
    list_free(&expected);
    free(rows);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_dense_scene_is_not_sorted),
        CASE(a_floor_without_end_spoils_nothing),
        CASE(a_sparse_scene_is_sampled_once_and_then_swept),
        CASE(a_crowd_that_ignores_itself_is_swept),
        CASE(the_sweep_takes_over_when_the_work_budget_is_spent),
        CASE(max_pairs_counts_the_pairs_that_are_reported),
        CASE(bad_input_is_named),
        CASE(every_shape_on_every_kernel_once_the_sizes_are_shrunk),
        CASE(arrays_and_meshes_take_it_too),
        CASE(ties_are_settled_in_double),
    };
    return RUN_TESTS(tests, argc, argv);
}
