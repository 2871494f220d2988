/* What queries cost, in counted work. */
#include "query/counters.h"
#include "sort/sort.h"
#include "support/harness.h"
#include "support/model_queries.h"
#include "support/query_scan.h"
#include "tree/counters.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { QUERIES = 128 };

static const bp_scope everything = BP_SCOPE_DEFAULT;

static size_t work_so_far(void) {
    return bp_atomic_load(&bp_query_counts.nodes) + bp_atomic_load(&bp_query_counts.measures);
}

/* Unit cubes in a cube of this side, the same ones for each seed. */
static void add_cubes(bp_world *world, size_t count, float side, uint64_t seed, bp_filter filter) {
    generator rng = {seed};
    uint32_t *ids = new_sequence((uint32_t)bp_world_box_count(world), count);
    bp_aabb *boxes = new_array(count, sizeof *boxes);
    bp_filter *filters = new_array(count, sizeof *filters);
    for (size_t i = 0; i < count; i++) {
        float at[3];
        random_vector(&rng, 0, side, at);
        boxes[i] = shifted(unit_cube(), at);
        filters[i] = filter;
    }
    REQUIRE_OK(bp_world_add(world, ids, boxes, filters, count));
    free(filters);
    free(boxes);
    free(ids);
}

static bp_world *resting_cubes(rig *r, size_t count, float side, bp_filter filter) {
    add_cubes(rig_world(r), count, side, 1, filter);
    REQUIRE_OK(bp_world_update(r->world));
    return r->world;
}

static void aim_rays(bp_cast rays[QUERIES], float side) {
    generator rng = {7};
    for (bp_cast *ray = rays; ray < rays + QUERIES; ray++) {
        *ray = (bp_cast){.max_t = INFINITY};
        random_vector(&rng, 0, side, ray->origin);
        random_vector(&rng, -1, 1, ray->direction);
    }
}

static int BP_CALL stop_visit(void *user, const uint32_t *ids, size_t count) { return user && ids && count == 0; }

/* Stops when the count that it is given runs out. */
static float BP_CALL count_down(void *user, uint32_t id, float t) {
    return --*(size_t *)user > 0 && id != BP_NO_ID && t >= 0 ? INFINITY : -1;
}

static size_t work_of_stopped_visits(const bp_world *world, float side, float size) {
    generator rng = {1};
    const size_t before = work_so_far();
    for (size_t i = 0; i < QUERIES; i++) {
        float at[3];
        random_vector(&rng, 0, side, at);
        const bp_aabb box = shifted(cube(-size / 2, size / 2), at);
        REQUIRE_OK(bp_world_visit_box(world, &box, NULL, stop_visit, NULL));
        REQUIRE_OK(bp_world_visit_sphere(world, &(bp_sphere){{at[0], at[1], at[2]}, size / 2}, NULL, stop_visit, NULL));
        REQUIRE_OK(bp_world_overlap_any(world, &box, 1, NULL, 0, &(uint8_t){0}));
    }
    return work_so_far() - before;
}

TEST(a_visit_that_stops_at_once_costs_what_a_small_one_does) {
    const bp_world *world = resting_cubes(r, 30000, 50, default_filter());
    const size_t small = work_of_stopped_visits(world, 50, 1);
    for (int size = 4; size < 500; size *= 3) REQUIRE(work_of_stopped_visits(world, 50, (float)size) <= 3 * small);
}

/* Of every kind of query, alone and in a batch. */
static size_t work_in_scope(const bp_world *world, float side, bp_scope scope) {
    bp_cast rays[QUERIES];
    bp_hit hits[QUERIES];
    aim_rays(rays, side);
    const size_t before = work_so_far();
    REQUIRE_OK(bp_world_cast_first(world, rays, QUERIES, &scope, 1, hits));
    for (const bp_cast *ray = rays; ray < rays + QUERIES; ray++) {
        const bp_aabb box = shifted(unit_cube(), ray->origin);
        REQUIRE_OK(bp_world_cast_any(world, ray, 1, &scope, 1, &(uint8_t){0}));
        REQUIRE_OK(bp_world_visit_cast(world, ray, &scope, count_down, &(size_t){2}));
        REQUIRE_OK(bp_world_nearest(world, ray->origin, 1, 4, INFINITY, &scope, 1, hits));
        REQUIRE_OK(bp_world_visit_box(world, &box, &scope, stop_visit, NULL));
    }
    return work_so_far() - before;
}

TEST(one_space_among_many_costs_about_what_it_would_alone) {
    for (size_t count = 20; count <= 200; count *= 10) {
        const float side = 2 * cbrtf((float)count);
        const bp_scope scope = {UINT64_MAX, 0, 77, 0};
        const size_t alone = work_in_scope(resting_cubes(r, count, side, (bp_filter){1, 1, 0, 77, 0}), side, scope);
        bp_world *world = rig_world(r);
        for (uint16_t space = 1; space <= 200; space++)
            add_cubes(world, count, side, 1, (bp_filter){1, 1, 0, space, 0});
        REQUIRE_OK(bp_world_update(world));
        REQUIRE(work_in_scope(world, side, scope) <= 3 * alone);
    }
}

TEST(a_crowd_outside_the_scope_is_skipped_in_bulk) {
    const bp_filter crowds[] = {{2, 0, 0, 0, 0}, {1, 0, 5, 0, 0}};
    const bp_scope scope = {1, 5, 0, 0};
    const size_t alone = work_in_scope(resting_cubes(r, 300, 15, default_filter()), 15, scope);
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        DESCRIBE("crowd %zu", i);
        bp_world *world = rig_world(r);
        add_cubes(world, 300, 15, 1, default_filter());
        add_cubes(world, 20000, 15, 2, crowds[i]);
        REQUIRE_OK(bp_world_update(world));
        REQUIRE(work_in_scope(world, 15, scope) <= 3 * alone);
    }
}

/* Of four upright planes around a square of this side, among columns of this height. */
static size_t measures_between_walls(rig *r, float height, float side) {
    enum { COLUMNS = 10000 };
    bp_world *world = rig_world(r);
    generator rng = {1};
    for (uint32_t id = 0; id < COLUMNS; id++) {
        const float x = random_between(&rng, 0, 100);
        const float y = random_between(&rng, 0, 100);
        REQUIRE_OK(bp_world_add(world, &id, &(bp_aabb){{x, y, -height}, {x + 1, y + 1, height}}, NULL, 1));
    }
    const bp_plane walls[] = {{{1, 0, 0}, -9}, {{-1, 0, 0}, 9 + side}, {{0, 1, 0}, -9}, {{0, -1, 0}, 9 + side}};
    size_t count = 0;
    const size_t before = bp_atomic_load(&bp_query_counts.measures);
    REQUIRE(bp_world_query_planes(world, walls, COUNT_OF(walls), 1, NULL, 0, &count) == BP_ERR_LIMIT);
    REQUIRE((float)count > side * side * 0.9F);
    return bp_atomic_load(&bp_query_counts.measures) - before;
}

TEST(only_boxes_at_the_edges_of_a_convex_region_are_measured_however_tall) {
    REQUIRE(measures_between_walls(r, 1, 50) < 20);
    REQUIRE(measures_between_walls(r, INFINITY, 50) < 20);
}

static size_t tree_work_so_far(void) {
    return bp_atomic_load(&bp_tree_counts.boxes_built) + bp_atomic_load(&bp_tree_counts.boxes_refitted) +
           bp_atomic_load(&bp_tree_counts.boxes_inserted);
}

TEST(a_ray_at_the_walls_leaves_the_movers_tree_alone) {
    enum { WALLS = 2000, MOVERS = 700 };
    bp_world *world = resting_cubes(r, WALLS, 30, static_filter());
    add_cubes(world, MOVERS, 30, 2, (bp_filter){2, UINT64_MAX, 0, 0, 0});
    for (int frame = 0; frame < 4; frame++) {
        for (uint32_t id = WALLS; id < WALLS + MOVERS; id++) {
            bp_aabb box;
            REQUIRE_OK(bp_world_get(world, &id, &box, NULL, 1));
            box = shifted(box, (float[3]){0.1F, 0, 0});
            REQUIRE_OK(bp_world_move(world, &id, &box, 1));
        }
        REQUIRE_OK(bp_world_update(world));
    }
    const size_t before = tree_work_so_far();
    work_in_scope(world, 30, (bp_scope){1, 0, 0, 0});
    REQUIRE_EQUAL(tree_work_so_far(), before);
    work_in_scope(world, 30, everything);
    REQUIRE(tree_work_so_far() > before);
}

static size_t work_of_first_hits(const bp_world *world, const bp_cast rays[QUERIES], size_t batch_size,
                                 bp_hit hits[QUERIES]) {
    const size_t before = work_so_far();
    for (size_t i = 0; i < QUERIES; i += batch_size)
        REQUIRE_OK(bp_world_cast_first(world, rays + i, batch_size, NULL, 0, hits + i));
    return work_so_far() - before;
}

TEST(a_narrow_packet_shares_its_walk_and_a_wide_one_gives_up) {
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        const bp_world *world = resting_cubes(r, 30000, 50, default_filter());
        const float distance = is_wide ? 200 : 5;
        generator rng = {1};
        bp_cast rays[QUERIES];
        for (bp_cast *ray = rays; ray < rays + QUERIES; ray++) {
            *ray = (bp_cast){{-distance, 10, 10}, {0}, INFINITY, {0}};
            random_vector(&rng, 0.001F, is_wide ? 0.12F : 0.02F, ray->direction);
            ray->direction[0] = 1;
        }
        bp_hit alone[QUERIES];
        bp_hit together[QUERIES];
        const size_t singly = work_of_first_hits(world, rays, 1, alone);
        REQUIRE(work_of_first_hits(world, rays, QUERIES, together) <= (is_wide ? singly * 3 / 2 : singly / 2));
        for (size_t i = 0; i < QUERIES; i++)
            REQUIRE(together[i].id == alone[i].id && together[i].distance == alone[i].distance);
    }
}

TEST(a_cast_through_a_heap_measures_each_box_a_few_times) {
    enum { HEAP = 20000 };
    const bp_world *world = resting_cubes(r, HEAP, 0.5F, (bp_filter){1, 0, 0, 0, 0});
    size_t left = HEAP + 1;
    const size_t before = work_so_far();
    REQUIRE_OK(
        bp_world_visit_cast(world, &(bp_cast){{0.75F, 0.75F, 0.75F}, {1, 0, 0}, 1, {0}}, NULL, count_down, &left));
    REQUIRE(left == 1 && work_so_far() - before <= (size_t)8 * HEAP);
}

/* A 2D world of points, which `place` chooses. */
static bp_world *world_of_points(rig *r, uint32_t type, size_t count, void (*place)(generator *rng, double *point)) {
    generator rng = {1};
    bp_world *world;
    uint32_t *ids = new_sequence(0, count);
    double *boxes = new_array(count, sizeof(double[4]));
    for (double *box = boxes; box < boxes + 4 * count; box += 4) {
        place(&rng, box);
        memcpy(box + 2, box, sizeof(double[2]));
    }
    shuffle(&rng, ids, count);
    REQUIRE_OK(bp_world_create_typed(&r->config, type, 2, &world));
    REQUIRE_OK(
        bp_world_add_boxes(world, ids, &(bp_box_array){sizeof(bp_box_array), BP_DOUBLE, 2, 0, boxes, 0, count, NULL}));
    free(boxes);
    free(ids);
    return world;
}

static void in_square(generator *rng, double *point) {
    for (int axis = 0; axis < 2; axis++) point[axis] = random_between(rng, 0, 2);
}

static void at_four_places(generator *rng, double *point) {
    for (int axis = 0; axis < 2; axis++) point[axis] = 0.1 + random_below(rng, 2);
}

static void on_a_map(generator *rng, double *point) {
    in_square(rng, point);
    for (int axis = 0; axis < 2; axis++) point[axis] += 5e6;
}

static void in_settlements(generator *rng, double *point) {
    const uint32_t settlement = random_below(rng, 12);
    in_square(rng, point);
    point[0] += 1e11 * settlement;
    point[1] += 1e11 * (settlement * 5 % 12);
}

/* Of the second time that it is asked. */
static size_t work_of_query(const bp_world *world, bp_query query, void (*place)(generator *rng, double *point)) {
    generator rng = {2};
    double points[QUERIES][2];
    bp_hits *hits;
    for (size_t i = 0; i < QUERIES; i++) place(&rng, points[i]);
    query.size = sizeof query;
    query.count = QUERIES;
    query.shapes = (bp_column){points[0], QUERIES, 0};
    REQUIRE_OK(bp_hits_create(NULL, &hits));
    REQUIRE_OK(bp_world_query(world, &query, hits));
    const size_t before = work_so_far();
    REQUIRE_OK(bp_world_query(world, &query, hits));
    bp_hits_destroy(hits);
    return work_so_far() - before;
}

TEST(the_nearest_of_many_equal_points_is_found_without_measuring_them_all) {
    enum { COPIES = 8000 };
    for (uint32_t type = BP_FLOAT; type <= BP_DOUBLE; type++) {
        bp_world *world = world_of_points(r, type, (size_t)4 * COPIES, at_four_places);
        for (size_t k = 1; k <= 8; k *= 8)
            REQUIRE(work_of_query(world, (bp_query){.shape = BP_SHAPE_NEAREST, .max_hits = k}, in_square) <
                    QUERIES * COPIES / 25);
        bp_world_destroy(world);
    }
}

static void at_one_place(generator *rng, double *point) {
    (void)rng;
    point[0] = point[1] = 0.1;
}

TEST(equal_rows_among_equal_points_share_a_walk_unless_their_options_differ) {
    enum { ROWS = 64 };
    bp_world *world = world_of_points(r, BP_DOUBLE, 2000, at_four_places);
    REQUIRE(work_of_query(world, (bp_query){.shape = BP_SHAPE_NEAREST, .max_hits = 3}, at_one_place) < QUERIES * 5);
    generator rng = {3};
    double points[ROWS][2], limits[ROWS];
    bp_scope scopes[ROWS];
    uint32_t skipped[ROWS];
    for (uint32_t row = 0; row < ROWS; row++) {
        for (int axis = 0; axis < 2; axis++) points[row][axis] = one_in(&rng, 16);
        limits[row] = one_in(&rng, 8) ? 0.1 : INFINITY;
        scopes[row] = (bp_scope){.mask = one_in(&rng, 8) ? 0 : UINT64_MAX};
        skipped[row] = row % 12;
    }
    bp_query query = {sizeof query,
                      BP_SHAPE_NEAREST,
                      .count = ROWS,
                      .max_hits = 3,
                      .shapes = {points[0], ROWS, 0},
                      .limits = {limits, ROWS, 0},
                      .scopes = scopes,
                      .scope_count = ROWS,
                      .skip = skipped};
    scanned_world scanned = scan_world(world);
    bp_hits *hits;
    REQUIRE_OK(bp_hits_create(&r->config, &hits));
    for (; query.skip_count < 2; query.skip_count++, query.flags = BP_SKIP_BY_ROW)
        REQUIRE(require_answer_of_scan(&scanned, &query, hits) > ROWS);
    free_scanned_world(&scanned);
    bp_hits_destroy(hits);
    bp_world_destroy(world);
}

TEST(what_is_noted_of_equal_points_does_not_outlive_an_edit) {
    bp_world *world = world_of_points(r, BP_DOUBLE, 2000, at_four_places);
    const bp_query query = {sizeof query, BP_SHAPE_NEAREST, .count = 1, .max_hits = 2,
                            .shapes = {(double[]){0, 0}, 1, 0}};
    bp_hits *hits;
    REQUIRE_OK(bp_hits_create(&r->config, &hits));
    for (uint32_t id = 1999; id > 1960; id--) {
        scanned_world scanned = scan_world(world);
        REQUIRE_EQUAL(require_answer_of_scan(&scanned, &query, hits), 2);
        double *box = scanned.boxes + (size_t)4 * id;
        box[0] = box[2] = box[0] - 1e-15 * (2000 - id); /* nearer, with the same image */
        REQUIRE_OK(
            bp_world_move_boxes(world, &id, &(bp_box_array){sizeof(bp_box_array), BP_DOUBLE, 2, 0, box, 0, 1, NULL}));
        if (id % 8 == 0) REQUIRE_OK(bp_world_update(world));
        free_scanned_world(&scanned);
    }
    bp_hits_destroy(hits);
    bp_world_destroy(world);
}

TEST(queries_far_from_the_origin_cost_what_they_do_near_it) {
    void (*const places[])(generator *, double *) = {in_square, on_a_map, in_settlements};
    const bp_query queries[] = {{.shape = BP_SHAPE_NEAREST, .max_hits = 8},
                                {.shape = BP_SHAPE_NEAREST, .max_hits = SIZE_MAX, .limits = {&(double){0.05}, 1, 0}},
                                {.shape = BP_SHAPE_SPHERE, .limits = {&(double){0.02}, 1, 0}},
                                {.shape = BP_SHAPE_RAY, .max_hits = 1, .directions = {(double[]){1, 0.3}, 1, 0}}};
    size_t near_origin[COUNT_OF(queries)];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        bp_world *world = world_of_points(r, i > 0 ? BP_DOUBLE : BP_FLOAT, 12000, places[i]);
        for (size_t which = 0; which < COUNT_OF(queries); which++) {
            DESCRIBE("place %zu, query %zu", i, which);
            const size_t work = work_of_query(world, queries[which], places[i]);
            if (i == 0) near_origin[which] = work;
            REQUIRE(work <= near_origin[which] * 3 / 2 && work < (size_t)QUERIES * 300);
        }
        bp_world_destroy(world);
    }
}

/* ---- A visitor that edits ---- */

static int BP_CALL remove_visited(void *world, const uint32_t *ids, size_t count) {
    return bp_world_remove(world, ids, count) == BP_OK;
}

static float BP_CALL nudge_visited(void *world, uint32_t id, float t) {
    bp_aabb box;
    REQUIRE_OK(bp_world_get(world, &id, &box, NULL, 1));
    box.min[0] += 0.01F;
    REQUIRE_OK(bp_world_move(world, &id, &box, 1));
    return t;
}

static double BP_CALL replace_and_query(void *world, size_t row, const bp_hit_span *hits) {
    REQUIRE_OK(bp_world_remove(world, hits->ids, 1));
    REQUIRE_OK(bp_world_add(world, hits->ids, &(bp_aabb){{0}, {0}}, NULL, 1));
    REQUIRE_OK(bp_world_prepare_queries(world));
    return (double)(row + hits->count);
}

TEST(a_checked_build_stops_a_visitor_that_edits) {
    bp_world *world = resting_cubes(r, 100, 2, default_filter());
    const bp_query query = {sizeof query, BP_SHAPE_NEAREST, .count = 1, .shapes = {(double[]){0, 0, 0}, 1, 0}};
    for (int way = 0; way < 3; way++) {
        DESCRIBE("way %d", way);
        int channel[2];
        char complaint[400] = {0};
        REQUIRE(pipe(channel) == 0);
        const pid_t child = fork();
        if (child == 0) {
            (void)signal(SIGABRT, _Exit);
            (void)dup2(channel[1], STDERR_FILENO);
            if (way == 0) (void)bp_world_visit_box(world, &(bp_aabb){{0}, {2, 2, 2}}, NULL, remove_visited, world);
            if (way == 1)
                (void)bp_world_visit_cast(world, &(bp_cast){{0}, {1, 1, 1}, 9, {0}}, NULL, nudge_visited, world);
            if (way == 2) (void)bp_world_visit(world, &query, replace_and_query, world, NULL);
            _Exit(0);
        }
        (void)close(channel[1]);
        REQUIRE(waitpid(child, NULL, 0) == child && read(channel[0], complaint, sizeof complaint - 1) > 0);
        (void)close(channel[0]);
        REQUIRE(strstr(complaint, "a visitor must not edit") != NULL);
    }
}

PLAIN_TEST(small_batches_reach_the_tasks_once_sizes_shrink) {
    bp_shrunk = true;
    rig *r = open_rig(SHUFFLED_3);
    scene input = make_scene(mixed_shape, assorted_filter, 300, 1);
    model m = model_open(rig_world(r), input.count, true, 0);
    generator rng = {1};
    model_add_scene(&m, &input);
    const size_t before = bp_atomic_load(&bp_query_counts.tasks);
    for (size_t size = 4; size < 100; size += 5) check_random_scoped_queries(&m, &rng, size);
    REQUIRE(bp_atomic_load(&bp_query_counts.tasks) - before > 500);
    model_close(&m);
    free_scene(&input);
    close_rig(r);
    bp_shrunk = false;
}

PLAIN_TEST(ids_of_every_number_and_spread_are_sorted) {
    generator rng = {1};
    for (size_t count = 0; count < 200000; count += 1 + count / 2)
        for (int spread = 0; spread < 4; spread++) {
            DESCRIBE("%zu ids, spread %d", count, spread);
            uint32_t *sorted = new_sequence(0, count);
            for (uint32_t i = 0; i < count; i++) {
                const uint32_t step = UINT32_MAX / (uint32_t)count;
                if (spread == 1) sorted[i] = i * step + random_below(&rng, step);
                if (spread == 2) sorted[i] = i << 14;
                if (spread == 3 && count - i < 32) sorted[i] = (UINT32_MAX >> (count - i) / 4) - (uint32_t)(count - i);
            }
            uint32_t *ids = copy_array(sorted, count, sizeof *ids);
            shuffle(&rng, ids, count);
            bp_sort_ids(ids, count);
            REQUIRE(same_bytes(ids, sorted, count * sizeof *ids));
            free(ids);
            free(sorted);
        }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_visit_that_stops_at_once_costs_what_a_small_one_does),
        CASE(one_space_among_many_costs_about_what_it_would_alone),
        CASE(a_crowd_outside_the_scope_is_skipped_in_bulk),
        CASE(only_boxes_at_the_edges_of_a_convex_region_are_measured_however_tall),
        CASE(a_ray_at_the_walls_leaves_the_movers_tree_alone),
        CASE(a_narrow_packet_shares_its_walk_and_a_wide_one_gives_up),
        CASE(a_cast_through_a_heap_measures_each_box_a_few_times),
        CASE(the_nearest_of_many_equal_points_is_found_without_measuring_them_all),
        CASE(equal_rows_among_equal_points_share_a_walk_unless_their_options_differ),
        CASE(what_is_noted_of_equal_points_does_not_outlive_an_edit),
        CASE(queries_far_from_the_origin_cost_what_they_do_near_it),
        CASE(a_checked_build_stops_a_visitor_that_edits),
        CASE(small_batches_reach_the_tasks_once_sizes_shrink),
        CASE(ids_of_every_number_and_spread_are_sorted),
    };
    return RUN_TESTS(tests, argc, argv);
}
