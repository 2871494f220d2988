/* The search has no cliffs: its counted work grows in step with the boxes. */
#include "support/harness.h"
#include "support/shells.h"

#include "sweep/counters.h"
#include "sweep/kd/kd_search.h"

#define COUNTED(name) bp_atomic_load(&bp_sweep_counters.name)

enum { FEW = 8000, MANY = 10 * FEW, MOST_GROWTH = 2 /* of the work for each box */ };

static void reset_counters(void) {
    bp_sweep_counters = (bp_sweep_counts){0};
    bp_kd_counters = (bp_kd_counts){0};
}

/* Roughly in cycles. */
static double counted_work(void) {
    return 30 * (double)COUNTED(records) + 10 * (double)COUNTED(classified) + 0.1 * (double)COUNTED(compared) +
           10 * (double)COUNTED(fallback_visits) + 10 * (double)COUNTED(filters_compared) +
           0.5 * (double)bp_atomic_load(&bp_kd_counters.work);
}

/* For each box and each pair. Frees the scene. */
static double work_per_item(scene input) {
    rig *r = open_rig(ALONE);
    REQUIRE_OK(bp_sap_set_flags(r->sap, BP_UNORDERED));
    reset_counters();
    REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
    const double work = counted_work();
    const size_t items = input.count + bp_pairs_span(r->pairs).count;
    close_rig(r);
    free_scene(&input);
    return work / (double)items;
}

static void check_growth(const char *name, scene few, scene many) {
    const double before = work_per_item(few);
    const double after = work_per_item(many);
    DESCRIBE("%s: from %.0f to %.0f", name, before, after);
    REQUIRE(after <= MOST_GROWTH * before);
}

static bp_aabb cube_at(generator *rng, float low, float high, float size) {
    float corner[3];
    random_vector(rng, low, high, corner);
    return shifted(cube(0, size), corner);
}

static bp_aabb with_span(bp_aabb box, uint32_t axis, float low, float length) {
    box.min[axis] = low;
    box.max[axis] = low + length;
    return box;
}

static bp_aabb ten_layers_of_wires(const placement *at) {
    const uint32_t layer = at->index % 10;
    const uint32_t place = at->index / 10;
    return with_span(with_span(cube(0, (float)at->count / 10), 2, (float)layer, 0.6F), layer % 2, (float)place, 0.6F);
}

static bp_aabb rods_across_the_scene(const placement *at) {
    return with_span(cube_at(at->rng, 0, 2 * (float)at->count, 1), at->index % 3, 0, 2 * (float)at->count);
}

static bp_aabb rods_of_any_length(const placement *at) {
    const bp_aabb box = cube_at(at->rng, 0, (float)at->count, 1);
    return with_span(box, at->index % 3, box.min[at->index % 3], random_between(at->rng, 0, (float)at->count / 4));
}

/* Layers of wires along x, wires along y and plates in turn. */
static bp_aabb wires_between_plates(const placement *at) {
    const uint32_t layer = at->index % 21;
    const float step = 0.6F / (float)at->count;
    const bp_aabb sheet = with_span(cube(0, (float)at->count), 2, (float)layer, 0.6F);
    if (layer % 3 == 2) return with_span(sheet, 2, (float)layer + step * (float)at->index, step);
    return with_span(sheet, layer % 3, (float)at->index, 0.6F);
}

PLAIN_TEST(every_shape) {
    for (size_t s = 0; s < shape_count; s++)
        check_growth(shapes[s].name, make_scene(shapes[s].make, NULL, FEW, s),
                     make_scene(shapes[s].make, NULL, MANY, s));
}

PLAIN_TEST(long_boxes_that_cross) {
    const named_shape crossing[] = {{"ten layers of wires", ten_layers_of_wires, 0},
                                    {"rods across the scene", rods_across_the_scene, 0},
                                    {"rods of any length", rods_of_any_length, 0},
                                    {"wires between plates", wires_between_plates, 0}};
    for (const named_shape *shape = crossing; shape < crossing + COUNT_OF(crossing); shape++) {
        check_growth(shape->name, make_scene(shape->make, NULL, FEW, 1), make_scene(shape->make, NULL, MANY, 1));
        REQUIRE_EQUAL(COUNTED(fallbacks), 0);
    }
}

PLAIN_TEST(nested_shells) {
    const double before = work_per_item(make_scene(shells_shape, NULL, 30000, 1));
    const double after = work_per_item(make_scene(shells_shape, NULL, 300000, 1));
    DESCRIBE("from %.0f to %.0f", before, after);
    REQUIRE(after <= MOST_GROWTH * before && after < 200 && COUNTED(near_miss_searches) > 0);
}

/* Records that begin at some moment, against records that end a millisecond before it. One of the latter may last. */
static double work_across_a_hairline(size_t count, bool later_first, bool one_lasts) {
    const double moment = 1704067200;
    double(*rows)[4] = new_array(2 * count, sizeof *rows);
    generator rng = {1};
    for (size_t i = 0; i < count; i++) {
        rows[i][0] = moment;
        rows[i][2] = moment + random_between(&rng, 0, 1e7F);
        rows[count + i][0] = moment - random_between(&rng, 1, 1e7F);
        rows[count + i][2] = one_lasts && i == 0 ? moment : moment - 1e-3;
    }
    const bp_box_array sets[2] = {{sizeof *sets, BP_DOUBLE, 2, .boxes = rows + count, .count = count},
                                  {sizeof *sets, BP_DOUBLE, 2, .boxes = rows, .count = count}};
    rig *r = open_rig(ALONE);
    reset_counters();
    REQUIRE_OK(bp_sap_find_boxes(r->sap, &sets[later_first], &sets[!later_first], r->pairs));
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, one_lasts ? count : 0);
    close_rig(r);
    free(rows);
    return counted_work() / (double)(2 * count);
}

PLAIN_TEST(a_gap_that_floats_lose) {
    for (int turn = 0; turn < 4; turn++) {
        const double work = work_across_a_hairline(15000, turn % 2, turn / 2);
        DESCRIBE("turn %d: %.0f", turn, work);
        REQUIRE(work < (turn / 2 ? 1000 : 100));
    }
}

TEST(a_few_settlements_far_apart_do_not_tie) {
    enum { COUNT = 1000, SETTLEMENTS = 12 };
    double(*rows)[6] = new_array(COUNT, sizeof *rows);
    generator rng = {1};
    for (size_t i = 0; i < COUNT; i++)
        for (size_t k = 0; k < 3; k++) {
            rows[i][k] = 1e11 * (double)(i * (1 + 4 * k) % SETTLEMENTS) + random_between(&rng, 0, 7);
            rows[i][3 + k] = rows[i][k] + 1;
        }
    reset_counters();
    REQUIRE_OK(bp_sap_find_boxes(
        r->sap, &(bp_box_array){sizeof(bp_box_array), BP_DOUBLE, .boxes = rows, .count = COUNT}, NULL, r->pairs));
    DESCRIBE("%zu compared", COUNTED(compared));
    REQUIRE(COUNTED(compared) < (size_t)1000 * COUNT);
    free(rows);
}

TEST(settlements_on_a_lattice_or_in_a_row_are_searched_apart) {
    enum { COUNT = 24000 };
    static const size_t lattices[][3] = {{3, 2, 2}, {12, 1, 1}};
    double(*rows)[6] = new_array(COUNT, sizeof *rows);
    for (size_t which = 0; which < COUNT_OF(lattices); which++) {
        generator rng = {1};
        for (size_t i = 0; i < COUNT; i++)
            for (size_t k = 0, place = i; k < 3; place /= lattices[which][k++]) {
                rows[i][k] = 1e11 * (double)(place % lattices[which][k]) + random_between(&rng, 0, 25);
                rows[i][3 + k] = rows[i][k] + 1;
            }
        reset_counters();
        REQUIRE_OK(bp_sap_find_boxes(
            r->sap, &(bp_box_array){sizeof(bp_box_array), BP_DOUBLE, .boxes = rows, .count = COUNT}, NULL, r->pairs));
        DESCRIBE("%zu refinements, %zu compared", COUNTED(refinements), COUNTED(compared));
        REQUIRE(COUNTED(refinements) >= 12 && COUNTED(compared) < (size_t)300 * COUNT);
    }
    free(rows);
}

static bp_aabb large_cube(const placement *at) { return cube_at(at->rng, 0, 1, 0.2F); }

static scene crowd_with_movers(filter_maker *filter, size_t count) {
    scene input = make_scene(large_cube, filter, count, 1);
    generator rng = {2};
    add_sociable_boxes(&input, 100);
    for (size_t i = 0; i < count; i++)
        if (input.filters[i].category == UINT64_MAX) input.boxes[i] = cube_at(&rng, 0, 1, 0.001F);
    return input;
}

PLAIN_TEST(crowds_that_ignore_themselves) {
    for (const named_filter *filter = aloof_filters; filter < aloof_filters + aloof_filter_count; filter++)
        check_growth(filter->name, crowd_with_movers(filter->make, FEW), crowd_with_movers(filter->make, MANY));
}

static scene links_and_obstacles(float room_for_links) {
    scene input = make_scene(uniform_shape, NULL, MANY, 1);
    generator rng = {1};
    input.between = true;
    input.split = MANY - 200;
    for (size_t i = 0; i < input.count; i++)
        input.boxes[i] = i < input.split ? cube_at(&rng, 2 - room_for_links / 2, 2 + room_for_links / 2, 0.08F)
                                         : cube_at(&rng, 0, 4, 0.15F);
    return input;
}

PLAIN_TEST(overlaps_within_a_set_cost_nothing) {
    check_growth("crowded links", links_and_obstacles(4), links_and_obstacles(0.5F));
}

/* A single sweep's windows would be over a thousand records long. */
PLAIN_TEST(the_grid_keeps_windows_short) {
    work_per_item(make_scene(uniform_shape, NULL, MANY, 1));
    REQUIRE(COUNTED(compared) < 200 * (size_t)MANY && COUNTED(records) < 2 * (size_t)MANY);
}

/* A swarm visits one corner of an even scene after another, and so one task after another. */
PLAIN_TEST(a_drifting_crowd_leaves_no_memory_behind) {
    enum { SWARM = MANY / 4, STOPS = 8 };
    scene input = make_scene(uniform_shape, NULL, MANY, 1);
    rig *r = open_rig(SHUFFLED_3);
    size_t at_first = 0;
    for (uint32_t stop = 0; stop < STOPS; stop++) {
        generator rng = {1};
        const float place = 3 + 8.5F * (float)stop;
        for (size_t i = 0; i < SWARM; i++) input.boxes[i * 4] = cube_at(&rng, place, place + 0.1F, 0.002F);
        REQUIRE_OK(find_scene(r->sap, &input, r->pairs));
        if (stop == 0) at_first = r->books.bytes;
    }
    DESCRIBE("from %zu bytes to %zu", at_first, (size_t)r->books.bytes);
    REQUIRE(r->books.bytes < at_first + (size_t)100 * SWARM);
    close_rig(r);
    free_scene(&input);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(every_shape),
        CASE(long_boxes_that_cross),
        CASE(nested_shells),
        CASE(a_gap_that_floats_lose),
        CASE(a_few_settlements_far_apart_do_not_tie),
        CASE(settlements_on_a_lattice_or_in_a_row_are_searched_apart),
        CASE(crowds_that_ignore_themselves),
        CASE(overlaps_within_a_set_cost_nothing),
        CASE(the_grid_keeps_windows_short),
        CASE(a_drifting_crowd_leaves_no_memory_behind),
    };
    return RUN_TESTS(tests, argc, argv);
}
