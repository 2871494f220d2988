/* The work and memory that searches of spheres, points and meshes take on inputs that could be slow. */
#include "neighbors/counters.h"
#include "neighbors/point_tree.h"
#include "support/harness.h"
#include "sweep/counters.h"

typedef struct work {
    size_t pairs, sites, scanned, tiled, abandoned, sifted, cells_asked, measured;
} work;

static work work_since(work before, size_t pairs) {
    const struct bp_neighbor_counters *now = &bp_neighbor_counters;
    return (work){pairs,
                  now->sites.value - before.sites,
                  now->scanned.value - before.scanned,
                  now->tiled.value - before.tiled,
                  now->abandoned.value - before.abandoned,
                  now->sifted.value - before.sifted,
                  now->cells_asked.value - before.cells_asked,
                  now->measured.value - before.measured};
}

static work work_so_far(void) { return work_since((work){0}, 0); }

/* The caller frees the centres. */
static bp_sphere_array cloud(size_t count, float side, double cutoff) {
    generator rng = {count};
    double *centers = new_array(3 * count, sizeof *centers);
    for (size_t i = 0; i < 3 * count; i++) centers[i] = random_between(&rng, 0, side);
    return (bp_sphere_array){
        .size = sizeof(bp_sphere_array), .type = BP_DOUBLE, .radius = cutoff / 2, .centers = centers, .count = count};
}

static double *centers_of(const bp_sphere_array *points) { return (double *)points->centers; }

static bp_periodic_cell sheared_cube(double side, double xy, double yz) {
    return (bp_periodic_cell){sizeof(bp_periodic_cell), 0, {{side, 0, 0}, {xy * side, side, 0}, {0, yz * side, side}}};
}

static work search(rig *r, const bp_sphere_array *points, const bp_periodic_cell *cell, bp_status expected) {
    bp_neighbors *out;
    REQUIRE_OK(bp_neighbors_create(&r->config, &out));
    const work before = work_so_far();
    REQUIRE_EQUAL(bp_sap_find_spheres(r->sap, points, NULL, cell, out), expected);
    const work done = work_since(before, bp_neighbors_span(out).count);
    bp_neighbors_destroy(out);
    return done;
}

TEST(tiles_find_little_but_pairs_at_any_distance) {
    const bp_sphere_array points = cloud(8000, 15, 1);
    for (int round = 0; round < 2; round++) {
        const work done = search(r, &points, NULL, BP_OK);
        REQUIRE(done.pairs > 15000 && done.sifted == 0);
        REQUIRE(done.tiled < done.pairs + done.pairs / 10 && done.scanned < 100 * done.pairs);
        for (size_t i = 0; i < 3 * points.count; i += 6) centers_of(&points)[i] += 1e9;
    }
    free(centers_of(&points));
}

TEST(tiles_leave_sparse_points_and_mixed_sizes_to_the_sweep) {
    bp_sphere_array points = cloud(20000, 30, 0.4);
    REQUIRE_EQUAL(search(r, &points, NULL, BP_OK).scanned, 0);
    double *radii = new_array(points.count, sizeof *radii);
    for (size_t i = 0; i < points.count; i++) radii[i] = i == 77 ? 10 : 0.3;
    points.radii = radii;
    points.radius_type = BP_DOUBLE;
    REQUIRE_EQUAL(search(r, &points, NULL, BP_OK).scanned, 0);

    /* A crowd of dwarfs, which a sample of the sizes does not give away. */
    for (size_t i = 0; i < points.count; i++) radii[i] = i % 8 ? 0.8 : 1e-6;
    for (size_t i = 0; i < 3 * points.count; i++) centers_of(&points)[i] *= i / 3 % 8 ? 1 : 0.001;
    const work done = search(r, &points, NULL, BP_OK);
    DESCRIBE("%zu pairs, %zu tiled, %zu sifted", done.pairs, done.tiled, done.sifted);
    REQUIRE(done.abandoned == 1 && done.tiled < 100 * points.count && done.sifted < 5 * done.pairs);
    free(radii);
    free(centers_of(&points));
}

TEST(a_sheared_cell_costs_what_its_cube_does) {
    const bp_sphere_array points = cloud(1600, 12, 2.5);
    const bp_periodic_cell cube = sheared_cube(12, 0, 0);
    const work upright = search(r, &points, &cube, BP_OK);
    static const double shears[][2] = {{30, 30}, {100, 100}, {-900, 0}, {1, -3}};
    for (size_t i = 0; i < COUNT_OF(shears); i++) {
        const bp_periodic_cell cell = sheared_cube(12, shears[i][0], shears[i][1]);
        const work done = search(r, &points, &cell, BP_OK);
        REQUIRE_EQUAL(done.pairs, upright.pairs);
        REQUIRE(done.sites < upright.sites + 10 && done.abandoned == 0 && done.sifted == 0);
    }
    free(centers_of(&points));
}

static int BP_CALL count_neighbors(void *count, const bp_neighbor_span *batch) {
    *(size_t *)count += batch->count;
    return 1;
}

static size_t lattice_points_within(int radius) {
    size_t count = 0;
    for (int x = -radius; x <= radius; x++)
        for (int y = -radius; y <= radius; y++)
            if (x * x + y * y <= radius * radius) count += 1 + 2 * (size_t)sqrt(radius * radius - x * x - y * y);
    return count;
}

TEST(images_are_made_as_they_are_needed) {
    enum { CUTOFF = 50 }; /* a million images */
    const bp_sphere_array point = cloud(1, 1, CUTOFF);
    const bp_periodic_cell cell = sheared_cube(1, 0, 0);
    size_t streamed = 0;
    REQUIRE_OK(bp_sap_visit_spheres(r->sap, &point, NULL, &cell, count_neighbors, &streamed));
    REQUIRE_EQUAL(streamed, lattice_points_within(CUTOFF) / 2);
    REQUIRE(r->books.peak_bytes < 50000000);
    REQUIRE_EQUAL(search(r, &point, &cell, BP_OK).pairs, streamed);
    free(centers_of(&point));
}

TEST(a_cutoff_in_the_wrong_units_is_refused_at_once_and_nothing_is_kept) {
    const bp_sphere_array points = cloud(1000, 1, 12);
    bp_periodic_cell cell = sheared_cube(1, 0, 0);
    const size_t bytes_at_first = r->books.bytes;
    REQUIRE_EQUAL(search(r, &points, &cell, BP_ERR_LIMIT).sites, 0);
    REQUIRE(error_is(bp_sap_error(r->sap), "units", SIZE_MAX) && r->books.bytes == bytes_at_first);

    cell.vectors[2][2] = 100; /* no volume then shows that there are too many, so they are counted */
    r->config.max_pairs = 100000;
    REQUIRE(search(r, &points, &cell, BP_ERR_LIMIT).sites < 400000);
    REQUIRE(r->books.peak_bytes < 60000000 && r->books.bytes == bytes_at_first);
    free(centers_of(&points));
}

static work find_nearest(rig *r, const bp_sphere_array *points, const bp_periodic_cell *cell, uint32_t *ids) {
    const work before = work_so_far();
    REQUIRE_OK(bp_sap_find_nearest(r->sap, points, NULL, cell, 2, INFINITY, &(bp_nearest_points){ids, NULL, NULL}));
    return work_since(before, 0);
}

TEST(few_points_ask_other_cells_for_their_nearest) {
    const bp_sphere_array points = cloud(4000, 1, 0);
    const bp_periodic_cell cell = sheared_cube(1, 100, 100);
    uint32_t *ids = new_array(2 * points.count, sizeof *ids);
    REQUIRE(find_nearest(r, &points, &cell, ids).cells_asked < points.count / 2);
    for (size_t i = 0; i < 3 * points.count; i++) centers_of(&points)[i] = 0.5;
    REQUIRE(find_nearest(r, &points, &cell, ids).cells_asked <= points.count);
    REQUIRE(ids[0] == 1 && ids[1] == 2 && ids[2] == 0 && ids[3] == 2 && ids[2 * points.count - 1] == 1);
    free(ids);
    free(centers_of(&points));
}

enum { EVEN, LATTICE, COPIES, EXPONENTIAL, SPECK_AND_STRAYS, LAST_BITS, POINT_SHAPES };

static bp_sphere_array shaped_cloud(size_t count, int shape) {
    const bp_sphere_array points = cloud(count, 1, 0);
    for (size_t i = 0; i < 3 * count; i++) {
        double *x = &centers_of(&points)[i];
        const size_t id = i / 3;
        if (shape == LATTICE) *x = 0.1 * (double)(id >> i % 3 * 4 & 15);
        if (shape == COPIES && id % 2) *x = 0.5;
        if (shape == EXPONENTIAL) *x = ldexp(*x, 400 - (int)(id % 800));
        if (shape == SPECK_AND_STRAYS) *x *= id % 50 ? 1 : 1e9;
        if (shape == LAST_BITS) *x = 1 + floor(*x * 6) * DBL_EPSILON;
    }
    return points;
}

TEST(the_nearest_points_take_little_work_on_any_shape) {
    for (int shape = 0; shape < POINT_SHAPES; shape++) {
        DESCRIBE("shape %d", shape);
        const bp_sphere_array points = shaped_cloud(4096, shape);
        uint32_t *ids = new_array(2 * points.count, sizeof *ids);
        REQUIRE(find_nearest(r, &points, NULL, ids).measured < 100 * points.count);
        free(ids);
        free(centers_of(&points));
    }
}

/* A packet sinks keys, or bisects, or leaves each asker to a heap. */
TEST(each_way_to_the_nearest_points_takes_the_k_least) {
    enum { TARGETS = 4200, ASKERS = 5 };
    static const size_t ks[] = {110, 111, 700, 4000, 4001};
    static uint32_t ids[ASKERS * TARGETS];
    static double distances[ASKERS * TARGETS];
    const bp_nearest_points out = {ids, NULL, distances};
    for (size_t turn = 0; turn < POINT_SHAPES * COUNT_OF(ks); turn++) {
        DESCRIBE("turn %zu", turn);
        const size_t k = ks[turn / POINT_SHAPES];
        const bp_sphere_array targets = shaped_cloud(TARGETS, (int)(turn % POINT_SHAPES));
        bp_sphere_array askers = targets;
        askers.count = ASKERS;
        REQUIRE_OK(bp_sap_find_nearest(r->sap, &askers, &targets, NULL, k, INFINITY, &out));
        const double *centers = centers_of(&targets);
        for (size_t a = 0; a < ASKERS; a++) {
            const size_t last = a * k + k - 1;
            size_t up_to_last = 0;
            for (size_t b = 0; b < TARGETS; b++) {
                const double distance = sqrt(bp_square_between(centers + 3 * a, centers + 3 * b));
                up_to_last += distance < distances[last] || (distance == distances[last] && b <= ids[last]);
            }
            REQUIRE_EQUAL(up_to_last, k);
            for (size_t i = a * k; i <= last; i++) {
                REQUIRE(distances[i] == sqrt(bp_square_between(centers + 3 * a, centers + 3 * (size_t)ids[i])));
                REQUIRE(i == last || distances[i] < distances[i + 1] ||
                        (distances[i] == distances[i + 1] && ids[i] < ids[i + 1]));
            }
        }
        free(centers_of(&targets));
    }
}

/* Keys cannot order a speck, seen from afar or from within when the k-th lies far outside. */
TEST(hits_that_keys_cannot_order_take_no_quadratic_work) {
    enum { TARGETS = 4096, ASKERS = 5, K = TARGETS - 100 };
    static uint32_t ids[ASKERS * K];
    static double distances[ASKERS * K];
    const bp_nearest_points out = {ids, NULL, distances};
    const bp_sphere_array targets = cloud(TARGETS, 1, 0);
    const bp_sphere_array askers = cloud(ASKERS, 1, 0);
    for (size_t i = 0; i < 3 * TARGETS; i += 3 * 8) centers_of(&targets)[i] += 1e4;
    for (int round = 0; round < 2; round++) {
        const size_t before = bp_neighbor_counters.reordered.value;
        REQUIRE_OK(bp_sap_find_nearest(r->sap, &askers, &targets, NULL, K, INFINITY, &out));
        REQUIRE(bp_neighbor_counters.reordered.value - before < 200 * ASKERS * K);
        for (size_t i = 0; i < ASKERS * K; i++) REQUIRE(i % K == 0 || distances[i - 1] <= distances[i]);
        for (size_t i = 0; i < 3 * ASKERS; i += 3) centers_of(&askers)[i] -= 1e6;
    }
    free(centers_of(&askers));
    free(centers_of(&targets));
}

TEST(a_large_k_takes_one_room_for_each_thread) {
    enum { ASKERS = 12, K = 4000 };
    static uint32_t ids[ASKERS * K];
    const bp_sphere_array targets = cloud(K, 1, 0);
    const bp_sphere_array askers = cloud(ASKERS, 1, 0);
    (void)r;
    rig *pair = open_rig(REVERSED_2);
    REQUIRE_OK(
        bp_sap_find_nearest(pair->sap, &askers, &targets, NULL, K, INFINITY, &(bp_nearest_points){ids, NULL, NULL}));
    REQUIRE(pair->books.peak_bytes < 25000000);
    close_rig(pair);
    free(centers_of(&askers));
    free(centers_of(&targets));
}

/* A cone of so many triangles around vertex 0, of which the last third are padding: (1, 1, 1). */
static size_t work_on_fan(rig *r, uint32_t count, uint32_t kind) {
    float(*vertices)[3] = new_array(count + 2, sizeof *vertices);
    uint32_t(*faces)[3] = new_array(count, sizeof *faces);
    uint32_t(*spokes)[2] = new_array(count, sizeof *spokes);
    for (uint32_t i = 0; i < count + 2; i++) {
        const float angle = 6 * (float)i / (float)count;
        memcpy(vertices[i], i == 0 ? (float[3]){0} : (float[3]){cosf(angle), sinf(angle), 1}, sizeof *vertices);
    }
    vertices[1][2] = 9;
    vertices[1][0] = 9;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(faces[i], 3 * i < 2 * count ? (uint32_t[]){0, i + 2, i + 3} : (uint32_t[]){1, 1, 1}, sizeof *faces);
        memcpy(spokes[i], faces[i], sizeof *spokes);
    }
    const bp_mesh mesh = {sizeof mesh,         .start = vertices, .vertex_count = count + 2, .edges = spokes,
                          .edge_count = count, .faces = faces,    .face_count = count};
    const size_t before = bp_sweep_counters.compared.value;
    REQUIRE_OK(bp_sap_find_mesh(r->sap, &mesh, NULL, kind, r->pairs));
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
    free(vertices);
    free(faces);
    free(spokes);
    return bp_sweep_counters.compared.value - before;
}

TEST(elements_around_one_vertex_are_passed_over_in_bulk) {
    static const uint32_t kinds[] = {BP_FACE_FACE, BP_EDGE_EDGE, BP_EDGE_FACE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const size_t few = work_on_fan(r, 6000, kinds[i]);
        const size_t many = work_on_fan(r, 24000, kinds[i]);
        DESCRIBE("kind %u: %zu, and %zu for four times the elements", (unsigned)kinds[i], few, many);
        REQUIRE(many <= 8 * few); /* visiting the pairs would take 16 times as much */
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(tiles_find_little_but_pairs_at_any_distance),
        CASE(tiles_leave_sparse_points_and_mixed_sizes_to_the_sweep),
        CASE(a_sheared_cell_costs_what_its_cube_does),
        CASE(images_are_made_as_they_are_needed),
        CASE(a_cutoff_in_the_wrong_units_is_refused_at_once_and_nothing_is_kept),
        CASE(few_points_ask_other_cells_for_their_nearest),
        CASE(the_nearest_points_take_little_work_on_any_shape),
        CASE(each_way_to_the_nearest_points_takes_the_k_least),
        CASE(hits_that_keys_cannot_order_take_no_quadratic_work),
        CASE(a_large_k_takes_one_room_for_each_thread),
        CASE(elements_around_one_vertex_are_passed_over_in_bulk),
    };
    return RUN_TESTS(tests, argc, argv);
}
