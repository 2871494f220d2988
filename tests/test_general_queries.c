/* The general form of the queries: known answers, bad input, limits, visitors, threads and memory. */
#include "support/harness.h"
#include "support/query_scan.h"

#define COLUMN(...) ((bp_column){(const double[]){__VA_ARGS__}, 1, 0})

static bp_world *world_of(rig *r, uint32_t type, uint32_t dimensions, const double *boxes, size_t count) {
    uint32_t *ids = new_sequence(0, count);
    bp_world_destroy(r->world);
    REQUIRE_OK(bp_world_create_typed(&r->config, type, dimensions, &r->world));
    REQUIRE_OK(bp_world_add_boxes(
        r->world, ids, &(bp_box_array){sizeof(bp_box_array), BP_DOUBLE, dimensions, 0, boxes, 0, count, NULL}));
    free(ids);
    return r->world;
}

/* Unit squares along x, one apart. */
static bp_world *row_of_squares(rig *r, size_t count) {
    double *boxes = new_array(count, sizeof(double[4]));
    for (size_t i = 0; i < count; i++)
        memcpy(boxes + 4 * i, (double[]){2 * (double)i, 0, 2 * (double)i + 1, 1}, sizeof(double[4]));
    bp_world *world = world_of(r, BP_DOUBLE, 2, boxes, count);
    free(boxes);
    return world;
}

static bp_query one_row(uint32_t shape, bp_column shapes) {
    return (bp_query){sizeof(bp_query), shape, .count = 1, .shapes = shapes};
}

typedef struct first_hits {
    size_t count;
    uint32_t id;
    double distance, normal[2];
} first_hits;

static first_hits ask(const bp_world *world, bp_query query) {
    bp_hits *hits;
    REQUIRE_OK(bp_hits_create(NULL, &hits));
    REQUIRE_OK(bp_world_query(world, &query, hits));
    const bp_hit_span all = bp_hits_lists(hits)->hits;
    first_hits first = {
        all.count, all.count > 0 ? all.ids[0] : BP_NO_ID, all.count > 0 && all.distances ? all.distances[0] : 0, {0}};
    if (all.count > 0 && all.normals) memcpy(first.normal, all.normals, sizeof first.normal);
    bp_hits_destroy(hits);
    return first;
}

/* ---- Known answers ---- */

TEST(points_on_a_map_are_told_apart) {
    const bp_world *world =
        world_of(r, BP_DOUBLE, 2, (double[]){5e5, 5400000.05, 5e5, 5400000.05, 5e5, 5400000.45, 5e5, 5400000.45}, 2);
    bp_query query = one_row(BP_SHAPE_NEAREST, COLUMN(5e5, 5400000.45));
    REQUIRE(ask(world, query).id == 1 && ask(world, query).distance == 0);
    query.skip = &(uint32_t){1};
    query.skip_count = 1;
    REQUIRE(ask(world, query).id == 0 && ask(world, query).distance == 5400000.45 - 5400000.05);
}

TEST(a_ray_on_a_map_starts_where_it_is_told_to) {
    for (uint32_t type = BP_FLOAT; type <= BP_DOUBLE; type++) {
        const bp_world *world = world_of(r, type, 2, (double[]){15550001, 4250000, 15550002, 4250001}, 1);
        bp_query ray = one_row(BP_SHAPE_RAY, COLUMN(15550000.4, 4250000.5));
        ray.directions = COLUMN(1, 0);
        ray.limits = COLUMN(0.7);
        REQUIRE(ask(world, ray).count == 1 && ask(world, ray).distance == 15550001 - 15550000.4);
        ray.limits = COLUMN(0.5);
        REQUIRE_EQUAL(ask(world, ray).count, 0);
    }
}

TEST(a_camera_sees_up_to_its_far_plane_wherever_it_is) {
    const double places[] = {0, 35000, 6.4e6};
    const double slope = -(10000 + 0.01) / (10000 - 0.01);
    for (size_t i = 0; i < 2 * COUNT_OF(places); i++) {
        const double z = places[i / 2];
        const double boxes[] = {0, 0, z - 9901, 1, 1, z - 9900, 0, 0, z - 10003, 1, 1, z - 10002};
        const bp_world *world = world_of(r, i % 2 ? BP_DOUBLE : BP_FLOAT, 3, boxes, 2);
        const first_hits seen =
            ask(world, one_row(BP_SHAPE_FRUSTUM, COLUMN(57, 0, 0, 0, 0, 57, 0, 0, 0, 0, slope, -1, 0, 0,
                                                        -2 * 10000 * 0.01 / (10000 - 0.01) - slope * z, z)));
        REQUIRE(seen.count == 1 && seen.id == 0);
    }
}

TEST(a_body_leaves_a_floor_and_slides_over_its_seams) {
    const bp_world *world = world_of(r, BP_DOUBLE, 2, (double[]){0, -1, 2, 0, 2, -1, 4, 0, 4, -1, 5, 3}, 3);
    bp_query body = one_row(BP_SHAPE_BOX_CAST, COLUMN(0.5, 0, 1.5, 1));
    body.directions = COLUMN(0, 1);
    REQUIRE_EQUAL(ask(world, body).count, 1);
    body.flags = BP_IGNORE_TOUCHING | BP_NORMALS;
    REQUIRE_EQUAL(ask(world, body).count, 0);
    body.directions = COLUMN(1, 0);
    first_hits met = ask(world, body);
    REQUIRE(met.count == 1 && met.id == 2 && met.distance == 2.5 && met.normal[0] == -1 && met.normal[1] == 0);
    body.directions = COLUMN(1, -1);
    met = ask(world, body);
    REQUIRE(met.id == 0 && met.distance == 0 && met.normal[0] == 0 && met.normal[1] == 1);
    body.shapes = COLUMN(0.5, -0.5, 1.5, 1);
    met = ask(world, body);
    REQUIRE(met.id == 0 && met.distance == 0 && met.normal[0] == 0 && met.normal[1] == 0);
}

TEST(a_tiny_part_of_a_normal_counts_on_a_long_box) {
    const bp_world *world = world_of(r, BP_FLOAT, 2, (double[]){0, 1e-30, 1e30, 1}, 1);
    bp_query planes = one_row(BP_SHAPE_PLANES, COLUMN(1e-50, -1, 0));
    planes.plane_count = 1;
    REQUIRE_EQUAL(ask(world, planes).count, 1);
}

TEST(a_box_beyond_the_range_of_float_is_not_taken_to_cross_a_plane) {
    enum { ORDINARY = 9 };
    double boxes[ORDINARY + 1][4] = {[ORDINARY] = {-1e300, 1e250, 1e200, 1e300}};
    for (int i = 0; i < ORDINARY; i++) memcpy(boxes[i], (double[]){i, 20, i + 1, 21}, sizeof boxes[i]);
    bp_query planes = one_row(BP_SHAPE_PLANES, COLUMN(1, -1, 0));
    planes.plane_count = 1;
    REQUIRE_EQUAL(ask(world_of(r, BP_DOUBLE, 2, boxes[0], ORDINARY + 1), planes).count, 0);
}

static float BP_CALL keep_t(void *user, uint32_t id, float t) {
    *(bp_hit *)user = (bp_hit){id, t};
    return -1;
}

TEST(the_short_forms_see_the_doubles) {
    const bp_world *world =
        world_of(r, BP_DOUBLE, 2, (double[]){5e6 + 0.1, 0, 5e6 + 0.2, 1, 5e6 + 0.05, 0, 5e6 + 0.5, 1}, 2);
    const float at[3] = {5e6F, 0.5F, 0};
    const bp_cast ray = {{5e6F, 0.5F, 0}, {1, 0, 0}, 0.04F, {0}};
    uint32_t ids[2];
    float distances[2];
    size_t count;
    bp_hit hit;
    uint8_t any;
    REQUIRE(bp_world_query_box(world, &(bp_aabb){{5e6F + 0.5F}, {6e6F, 1}}, 1, ids, 2, &count) == BP_OK && count == 1 &&
            ids[0] == 1);
    REQUIRE(bp_world_overlap_any(world, &(bp_aabb){{0}, {5e6F, 1}}, 1, NULL, 0, &any) == BP_OK && !any);
    REQUIRE(bp_world_query_sphere(world, at, 0.07F, 1, ids, 2, &count) == BP_OK && count == 1 && ids[0] == 1);
    REQUIRE(bp_world_query_planes(world, &(bp_plane){{1, 0, 0}, -5000000.5F}, 1, 1, ids, 2, &count) == BP_OK &&
            count == 1);
    REQUIRE_OK(bp_world_query_nearest(world, at, INFINITY, 1, ids, distances, 2, &count));
    REQUIRE(count == 2 && ids[0] == 1 && distances[1] == (float)(5e6 + 0.1 - 5e6));
    REQUIRE(bp_world_cast_any(world, &ray, 1, NULL, 0, &any) == BP_OK && !any);
    REQUIRE_OK(bp_world_cast_ray(world, at, ray.direction, 1, 1, keep_t, &hit));
    REQUIRE(hit.id == 1 && hit.distance == distances[0]);
    REQUIRE(bp_world_partners(world, 0, ids, 2, &count) == BP_OK && count == 1 && ids[0] == 1);
}

/* ---- Bad input ---- */

static double BP_CALL never_visit(void *user, size_t row, const bp_hit_span *hits) {
    REQUIRE(!user && row + hits->count == 0);
    return 0;
}

static void require_refusal(const bp_world *world, bp_hits *hits, bp_query query, bp_status status, const char *word,
                            size_t row) {
    bp_error error;
    DESCRIBE("%s", word);
    const bp_query good = one_row(BP_SHAPE_NEAREST, COLUMN(0, 0));
    REQUIRE(!world || (bp_world_query(world, &good, hits) == BP_OK && bp_hits_lists(hits)->hits.count > 0));
    REQUIRE_EQUAL(bp_world_query(world, &query, hits), status);
    REQUIRE(error_is(bp_hits_error(hits), word, row) &&
            bp_hits_lists(hits)->count + bp_hits_lists(hits)->hits.count == 0);
    REQUIRE_EQUAL(bp_world_visit(world, &query, never_visit, NULL, &error), status);
    REQUIRE(error_is(error, word, row));
}

#define REFUSED(base, change, status, word, row)                                                                       \
    (query = (base), (change), require_refusal(world, hits, query, status, word, row))
#define BAD_FIELD(base, change, word) REFUSED(base, change, BP_ERR_ARGUMENT, word, SIZE_MAX)
#define TWO_ROWS(...) ((bp_column){(const double[]){__VA_ARGS__}, 2, 0})

TEST(bad_fields_of_a_region_are_named_in_one_row_as_in_two) {
    const bp_world *world = row_of_squares(r, 3);
    bp_query query;
    bp_hits *hits;
    REQUIRE_OK(bp_hits_create(&r->config, &hits));
    for (size_t rows = 1; rows <= 2; rows++) {
        const bp_query box = {sizeof box, BP_SHAPE_BOX, .count = rows, .shapes = COLUMN(0, 0, 1, 1)};
        const bp_query disc = {sizeof disc, BP_SHAPE_SPHERE, .count = rows, .shapes = COLUMN(0, 0),
                               .limits = COLUMN(1)};
        BAD_FIELD(box, query.size -= 8, "size");
        BAD_FIELD(disc, query.shape = 0, "shape");
        BAD_FIELD(box, query.flags = BP_CANDIDATES, "unknown flag");
        BAD_FIELD(box, query.flags = BP_NORMALS, "only a cast");
        BAD_FIELD(box, query.directions = COLUMN(1, 0), "only a cast");
        BAD_FIELD(box, query.limits = COLUMN(1), "limits");
        BAD_FIELD(box, query.plane_count = 1, "plane_count");
        BAD_FIELD(box, query.depth = 1, "depth");
        BAD_FIELD(box, query.skip_count = 1, "skip");
        BAD_FIELD(box, query.shape = BP_SHAPE_SPHERE, "radius");
        BAD_FIELD(box, query.shapes = (bp_column){0}, "no shapes");
        BAD_FIELD(box, query.shapes.count = 0, "count of 0");
        BAD_FIELD(box, query.shapes.count = 3, "neither 1");
        BAD_FIELD(box, query.shapes.stride = 24, "stride");
        BAD_FIELD(box, query.shapes.data = NULL, "NULL");
        BAD_FIELD(box, query.scope_count = 1, "scopes");
        BAD_FIELD(disc, query.limits.data = NULL, "NULL");
        REFUSED(box, query.shapes = COLUMN(0, NAN, 1, 1), BP_ERR_BOX, "NaN", 0);
        REFUSED(box, (query.scopes = (&(bp_scope){1, 0, 0, 1}), query.scope_count = 1), BP_ERR_ARGUMENT, "scope", 0);
        REFUSED(disc, query.shapes = COLUMN(0, INFINITY), BP_ERR_ARGUMENT, "coordinate", 0);
        REFUSED(disc, query.limits = COLUMN(NAN), BP_ERR_ARGUMENT, "NaN", 0);
        require_refusal(NULL, hits, box, BP_ERR_ARGUMENT, "world", SIZE_MAX);
    }
    bp_hits_destroy(hits);
}

TEST(bad_fields_and_rows_are_named) {
    const bp_world *world = row_of_squares(r, 3);
    const bp_query box = {sizeof box, BP_SHAPE_BOX, .count = 2, .shapes = COLUMN(0, 0, 1, 1)};
    const bp_query ray = {sizeof ray, BP_SHAPE_RAY, .count = 2, .shapes = COLUMN(0, 0, INFINITY, 1),
                          .directions = COLUMN(1, 0)};
    const bp_query planes = {sizeof planes, BP_SHAPE_PLANES, .count = 2, .plane_count = 1, .shapes = COLUMN(1, 0, 0)};
    const bp_scope scopes[] = {BP_SCOPE_DEFAULT, {1, 0, 0, 1}};
    bp_query query;
    bp_hits *hits;
    REQUIRE_OK(bp_hits_create(&r->config, &hits));
    BAD_FIELD(ray, query.directions = (bp_column){0}, "directions");
    BAD_FIELD(planes, query.plane_count = 0, "plane_count");
    REFUSED(planes, query.plane_count = BP_MAX_PLANES + 1, BP_ERR_LIMIT, "BP_MAX_PLANES", SIZE_MAX);
    if (SIZE_MAX > UINT32_MAX) REFUSED(box, query.count = SIZE_MAX, BP_ERR_LIMIT, "UINT32_MAX", SIZE_MAX);
    REFUSED(box, query.shapes = TWO_ROWS(0, 0, 1, 1, 0, NAN, 1, 1), BP_ERR_BOX, "NaN", 1);
    REFUSED(box, query.shapes = TWO_ROWS(0, 0, 1, 1, 1 + DBL_EPSILON, 0, 1, 1), BP_ERR_BOX, "inverted", 1);
    REFUSED(box, (query.scopes = scopes, query.scope_count = 2), BP_ERR_ARGUMENT, "scope", 1);
    REFUSED(ray, query.shapes = TWO_ROWS(0, 0, 0, INFINITY), BP_ERR_ARGUMENT, "coordinate", 1);
    REFUSED(ray, query.shape = BP_SHAPE_BOX_CAST, BP_ERR_ARGUMENT, "coordinate", 0);
    REFUSED(ray, query.directions = TWO_ROWS(0, 0, NAN, 0), BP_ERR_ARGUMENT, "direction", 1);
    REFUSED(ray, query.limits = TWO_ROWS(1, -DBL_TRUE_MIN), BP_ERR_ARGUMENT, "negative", 1);
    REFUSED(planes, query.shapes = TWO_ROWS(1, 0, 0, 1, 0, INFINITY), BP_ERR_ARGUMENT, "plane", 1);
    const bp_status statuses[] = {bp_world_query(world, NULL, hits), bp_world_query(world, &box, NULL),
                                  bp_world_visit(world, &box, NULL, NULL, NULL), bp_hits_create(NULL, NULL)};
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    bp_hits_destroy(hits);
    bp_hits_destroy(NULL);
    bp_hits_trim(NULL);
    REQUIRE(bp_hits_lists(NULL)->starts[0] == 0 && bp_hits_error(NULL).index == SIZE_MAX);
}

TEST(no_rows_no_boxes_and_no_planes_are_valid) {
    struct {
        bp_query known;
        size_t later_field;
    } newer = {{sizeof newer, BP_SHAPE_PLANES, .count = 2}, 0};
    bp_hits *hits;
    REQUIRE_OK(bp_hits_create(&r->config, &hits));
    REQUIRE(bp_world_query(row_of_squares(r, 3), &newer.known, hits) == BP_OK && bp_hits_lists(hits)->hits.count == 6);
    REQUIRE_EQUAL(ask(r->world, (bp_query){sizeof(bp_query), BP_SHAPE_RAY, .count = 0}).count, 0);
    REQUIRE_EQUAL(ask(row_of_squares(r, 0), one_row(BP_SHAPE_NEAREST, COLUMN(0, 0))).count, 0);
    bp_hits_destroy(hits);
}

/* ---- Limits, threads and memory ---- */

/* Each finds all of a row of squares, but for `max_hits`. */
static const double everything[] = {-1, 0.5, 1e9, 0.5};
static const double along_x[] = {1, 0};

static bp_query find_all(size_t which, size_t rows, size_t max_hits) {
    const uint32_t shapes[] = {BP_SHAPE_BOX, BP_SHAPE_RAY, BP_SHAPE_NEAREST};
    bp_query query = {sizeof query, shapes[which], .count = rows, .max_hits = max_hits, .shapes = {everything, 1, 0}};
    if (query.shape == BP_SHAPE_RAY) query.directions = (bp_column){along_x, 1, 0};
    if (query.shape == BP_SHAPE_RAY) query.flags = BP_NORMALS;
    return query;
}

PLAIN_TEST(max_pairs_bounds_the_hits_and_a_huge_k_costs_nothing) {
    rig *r = open_rig(SHUFFLED_3);
    const bp_world *world = row_of_squares(r, 10);
    for (size_t rows = 1; rows <= 1000; rows *= 10)
        for (size_t which = 0; which < 6; which++) {
            bp_hits *hits;
            const bool fits = which % 2;
            r->config.max_pairs = fits ? 10 * rows : rows < 1000 ? 10 * rows - 1 : 100;
            const bp_query query = find_all(which / 2, rows, SIZE_MAX);
            REQUIRE_OK(bp_hits_create(&r->config, &hits));
            REQUIRE_EQUAL(bp_world_query(world, &query, hits), fits ? BP_OK : BP_ERR_LIMIT);
            REQUIRE_EQUAL(bp_hits_lists(hits)->hits.count, fits ? 10 * rows : 0);
            REQUIRE(fits || error_is(bp_hits_error(hits), "max_pairs", SIZE_MAX));
            bp_hits_destroy(hits);
        }
    REQUIRE(r->books.peak_bytes < 4 << 20);
    close_rig(r);
}

PLAIN_TEST(tasks_give_the_answer_of_one_thread) {
    enum { ROWS = 900 };
    rig *r = open_rig(SHUFFLED_3);
    scanned_world scanned = scan_world(row_of_squares(r, 30));
    generator rng = {1};
    double boxes[ROWS][4];
    bp_hits *hits;
    for (size_t row = 0; row < ROWS; row++) {
        const double x = random_between(&rng, -5, 65);
        memcpy(boxes[row], (double[]){x, 0.5, x + 3, 0.5}, sizeof boxes[row]);
    }
    REQUIRE_OK(bp_hits_create(&r->config, &hits));
    for (size_t which = 0; which < 6; which++) {
        bp_query query = find_all(which / 2, ROWS, 1 + which % 2 * 4);
        query.shapes = (bp_column){boxes[0], ROWS, sizeof boxes[0]};
        REQUIRE(require_answer_of_scan(&scanned, &query, hits) > ROWS / 2);
    }
    bp_hits_destroy(hits);
    free_scanned_world(&scanned);
    close_rig(r);
}

static double BP_CALL count_hits(void *total, size_t row, const bp_hit_span *hits) {
    *(size_t *)total += hits->count;
    return row < SIZE_MAX ? INFINITY : 0;
}

/* Refuses each request for memory in turn, and then all of them once the query is warm. */
static void starve(rig *r, bp_query query, size_t expected, bool visits) {
    bp_hits *hits;
    REQUIRE_OK(bp_hits_create(&r->config, &hits));
    bp_status status = BP_ERR_MEMORY;
    size_t total = 0;
    for (size_t k = 1; status != BP_OK; k++) {
        bp_hits_trim(hits);
        REQUIRE(bp_world_trim(r->world) == BP_OK && bp_world_prepare_queries(r->world) == BP_OK);
        ledger_refuse(&r->books, k, 1);
        total = 0;
        status = visits ? bp_world_visit(r->world, &query, count_hits, &total, NULL)
                        : bp_world_query(r->world, &query, hits);
        ledger_relent(&r->books);
        REQUIRE(status == BP_OK || (status == BP_ERR_MEMORY && bp_hits_lists(hits)->count == 0));
    }
    REQUIRE_EQUAL(visits ? total : bp_hits_lists(hits)->hits.count, expected);
    for (int round = 0; round < 4; round++) {
        if (round == 3) ledger_refuse_all(&r->books);
        REQUIRE_OK(bp_world_query(r->world, &query, hits));
    }
    ledger_relent(&r->books);
    bp_hits_destroy(hits);
}

TEST(a_query_without_memory_can_be_tried_again_and_a_warm_one_needs_none) {
    enum { HEAP = 2100, SKIPPED = 40 };
    double *boxes = new_array(HEAP, sizeof(double[4]));
    uint32_t *skip = new_sequence(0, SKIPPED);
    for (size_t i = 0; i < HEAP; i++) boxes[4 * i + 2] = boxes[4 * i + 3] = 1;
    world_of(r, BP_DOUBLE, 2, boxes, HEAP);
    for (size_t which = 0; which < 18; which++) {
        DESCRIBE("query %zu", which);
        const size_t most = which / 3 % 2 ? 300 : HEAP - SKIPPED;
        bp_query query = find_all(which % 3, which / 6 == 1 ? 2 : 1, most);
        query.skip = skip;
        query.skip_count = SKIPPED;
        starve(r, query, query.count * most, which / 6 == 2);
    }
    free(skip);
    free(boxes);
}

/* ---- Visitors ---- */

typedef struct script {
    double answer;
    size_t visits;
} script;

static double BP_CALL answer_as_told(void *user, size_t row, const bp_hit_span *hits) {
    script *told = user;
    told->visits += row < 2 && hits->count > 0;
    return told->answer;
}

TEST(a_visitor_ends_a_row_or_the_call_or_lowers_the_limit) {
    const bp_world *world = row_of_squares(r, 200);
    const script scripts[] = {{-1, 2}, {NAN, 1}, {5, 6}};
    for (size_t which = 0; which < 6; which++)
        for (size_t i = 0; i < (which < 2 ? 2 : COUNT_OF(scripts)); i++) {
            const bp_query query = find_all(which / 2, 2, which % 2 ? 20 : 0);
            script told = {scripts[i].answer, 0};
            REQUIRE_OK(bp_world_visit(world, &query, answer_as_told, &told, NULL));
            REQUIRE_EQUAL(told.visits, scripts[i].visits);
        }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(points_on_a_map_are_told_apart),
        CASE(a_ray_on_a_map_starts_where_it_is_told_to),
        CASE(a_camera_sees_up_to_its_far_plane_wherever_it_is),
        CASE(a_body_leaves_a_floor_and_slides_over_its_seams),
        CASE(a_tiny_part_of_a_normal_counts_on_a_long_box),
        CASE(a_box_beyond_the_range_of_float_is_not_taken_to_cross_a_plane),
        CASE(the_short_forms_see_the_doubles),
        CASE(bad_fields_of_a_region_are_named_in_one_row_as_in_two),
        CASE(bad_fields_and_rows_are_named),
        CASE(no_rows_no_boxes_and_no_planes_are_valid),
        CASE(max_pairs_bounds_the_hits_and_a_huge_k_costs_nothing),
        CASE(tasks_give_the_answer_of_one_thread),
        CASE(a_query_without_memory_can_be_tried_again_and_a_warm_one_needs_none),
        CASE(a_visitor_ends_a_row_or_the_call_or_lowers_the_limit),
    };
    return RUN_TESTS(tests, argc, argv);
}
