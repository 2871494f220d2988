/* Arrays, spheres and meshes: cases worked out by hand, and every refusal. inside/test_inputs.c has the random ones. */
#include "support/harness.h"
#include "support/meetings.h"

static bp_box_array double_boxes(const double *numbers, uint32_t dimensions, size_t count) {
    return (bp_box_array){sizeof(bp_box_array), BP_DOUBLE, dimensions, 0, numbers, 0, count, NULL};
}

static bp_sphere_array points(const double *centers, size_t count, double cutoff) {
    return (bp_sphere_array){
        .size = sizeof(bp_sphere_array), .type = BP_DOUBLE, .radius = cutoff / 2, .centers = centers, .count = count};
}

static bp_periodic_cell cubic_cell(double side) {
    return (bp_periodic_cell){sizeof(bp_periodic_cell), 0, {{side, 0, 0}, {0, side, 0}, {0, 0, side}}};
}

static bp_neighbors *new_neighbors(const rig *r) {
    bp_neighbors *neighbors;
    REQUIRE_OK(bp_neighbors_create(&r->config, &neighbors));
    return neighbors;
}

static bool refused(const rig *r, bp_status status, bp_status expected, const char *word, size_t index) {
    return status == expected && error_is(bp_sap_error(r->sap), word, index);
}

TEST(doubles_are_not_rounded) {
    const double above = nextafter(0.7, 1);
    double boxes[] = {0.1, 0, 0.7, 1, 0.7, 0, 0.7, 1, above, 0, 0.9, 1};
    const bp_box_array array = double_boxes(boxes, 2, 3);
    REQUIRE_OK(bp_sap_find_boxes(r->sap, &array, NULL, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});
    boxes[4] = above;
    REQUIRE(refused(r, bp_sap_find_boxes(r->sap, &array, NULL, r->pairs), BP_ERR_BOX, "inverted", 1));
    REQUIRE_EQUAL(bp_pairs_span(r->pairs).count, 0);
}

TEST(candidates_overlap_on_the_sweep_axis) {
    const double boxes[] = {0, 0, 1, 1, 1, 5, 2, 6, nextafter(2, 3), 0, 3, 9};
    const bp_box_array array = double_boxes(boxes, 2, 3);
    REQUIRE_OK(bp_sap_set_flags(r->sap, BP_CANDIDATES));
    REQUIRE(refused(r, bp_sap_find_boxes(r->sap, &array, NULL, r->pairs), BP_ERR_ARGUMENT, "axis", SIZE_MAX));
    REQUIRE_OK(bp_sap_set_axis(r->sap, BP_AXIS_VARIANCE));
    REQUIRE_OK(bp_sap_find_boxes(r->sap, &array, NULL, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});
    REQUIRE_EQUAL(bp_sap_next_axis(r->sap), BP_AXIS_Y);
    REQUIRE_OK(bp_sap_find_boxes(r->sap, &array, NULL, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 2}, {1, 2});
}

TEST(bad_arrays_are_refused) {
    const double boxes[12] = {0};
    const bp_box_array good = double_boxes(boxes, 3, 2);
    bp_box_array bad[] = {good, good, good, good, good, good, good, good};
    static const char *const words[] = {"size", "type", "dimensions", "flag", "stride", "stride", "NULL", "differ"};
    bad[0].size--;
    bad[1].type = 2;
    bad[2].dimensions = 4;
    bad[3].flags = 2;
    bad[4].stride = 40;
    bad[5].stride = 52;
    bad[6].boxes = NULL;
    bad[7].dimensions = 2;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        REQUIRE(refused(r, bp_sap_find_boxes(r->sap, &good, &bad[i], r->pairs), BP_ERR_ARGUMENT, words[i], SIZE_MAX));
    bad[0] = double_boxes(boxes, 3, UINT32_MAX);
    REQUIRE(refused(r, bp_sap_find_boxes(r->sap, &good, &bad[0], r->pairs), BP_ERR_LIMIT, "UINT32_MAX", SIZE_MAX));
    const bp_status missing[] = {
        bp_sap_find_boxes(NULL, &good, NULL, r->pairs), bp_sap_find_boxes(r->sap, NULL, NULL, r->pairs),
        bp_sap_find_boxes(r->sap, &good, NULL, NULL),   bp_sap_visit_boxes(r->sap, &good, NULL, NULL, NULL),
        bp_sap_set_margin_double(r->sap, -1e-300),      bp_sap_set_margin_double(r->sap, 1e39),
        bp_sap_set_margin_double(r->sap, NAN),          bp_sap_trim(NULL)};
    REQUIRE_ALL(missing, BP_ERR_ARGUMENT);
}

TEST(a_later_versions_struct_is_taken_while_its_new_fields_are_zero) {
    const double boxes[12] = {0};
    struct {
        bp_box_array known;
        uint64_t later;
    } longer;
    memset(&longer, 0, sizeof longer);
    longer.known = double_boxes(boxes, 3, 2);
    longer.known.size = sizeof longer;
    REQUIRE_OK(bp_sap_find_boxes(r->sap, &longer.known, NULL, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});
    longer.later = 1;
    REQUIRE(refused(r, bp_sap_find_boxes(r->sap, &longer.known, NULL, r->pairs), BP_ERR_ARGUMENT, "version", SIZE_MAX));
}

/* A simple cubic crystal has 6, 18, 26 and 32 neighbours up to the distances 1, sqrt(2), sqrt(3) and 2. */
TEST(a_crystal_has_its_shells_in_any_supercell) {
    static const size_t shells[] = {0, 6, 18, 26, 32};
    bp_neighbors *neighbors = new_neighbors(r);
    for (size_t side = 1; side <= 8; side++) {
        const size_t count = side * side * side;
        double *centers = new_array(3 * count, sizeof *centers);
        for (size_t i = 0; i < 3 * count; i++) {
            const size_t place[3] = {i / 3 % side, i / 3 / side % side, i / 3 / side / side};
            centers[i] = (double)place[i % 3] - 3;
        }
        const bp_periodic_cell cell = cubic_cell((double)side);
        for (size_t step = 2; step < 2 * COUNT_OF(shells); step++) {
            const size_t squared = step / 2;
            const double cutoff = step % 2 ? sqrt((double)squared) : nextafter(sqrt((double)squared), 0);
            const bp_sphere_array atoms = points(centers, count, cutoff);
            DESCRIBE("side %zu, cutoff %.17g", side, cutoff);
            REQUIRE_OK(bp_sap_find_spheres(r->sap, &atoms, NULL, &cell, neighbors));
            bp_neighbor_lists lists;
            REQUIRE_OK(bp_neighbors_lists(neighbors, BP_SIDE_FIRST, &lists));
            for (size_t i = 0; i <= count; i++) REQUIRE_EQUAL(lists.starts[i], i * shells[squared - 1 + step % 2]);
        }
        free(centers);
    }
    bp_neighbors_destroy(neighbors);
}

TEST(a_map_wraps_around) {
    const double ships[] = {1, 50, 99, 50, 1, 99.5};
    bp_sphere_array array = points(ships, 3, 2);
    array.dimensions = 2;
    bp_periodic_cell map = cubic_cell(100);
    map.open = 2;
    meeting_list found = {.shift_size = 2};
    REQUIRE_OK(bp_sap_visit_spheres(r->sap, &array, NULL, &map, collect_meetings, &found));
    REQUIRE(same_meetings(&found, &(meeting_list){.data = &(meeting){{0, 1, -1, 0, 0}, 2, {0}}, .count = 1}));
    free(found.data);
}

TEST(bad_spheres_and_cells_are_refused) {
    bp_neighbors *out = new_neighbors(r);
    double centers[] = {0, 0, 0, 0.5, 0, 0};
    const bp_periodic_cell unit = cubic_cell(1);
    bp_sphere_array set = points(centers, 2, 1);
    bp_periodic_cell cells[] = {unit, unit, unit, unit, unit};
    cells[0].vectors[2][2] = 0;
    cells[1].vectors[2][1] = NAN;
    cells[2].vectors[2][0] = INFINITY;
    for (size_t i = 0; i < 3; i++)
        REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &set, NULL, &cells[i], out), BP_ERR_ARGUMENT, "singular", 2));
    cells[3].vectors[2][0] = 1e7;
    REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &set, NULL, &cells[3], out), BP_ERR_ARGUMENT, "singular", SIZE_MAX));
    cells[4].open = 8;
    REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &set, NULL, &cells[4], out), BP_ERR_ARGUMENT, "open", SIZE_MAX));

    static const double too_far[] = {200, 1e12, INFINITY};
    for (size_t i = 0; i < COUNT_OF(too_far); i++) {
        set.radius = too_far[i];
        REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &set, NULL, &unit, out), BP_ERR_LIMIT, "images", SIZE_MAX));
    }
    REQUIRE(r->books.peak_bytes < 100000);
    REQUIRE_OK(bp_sap_find_spheres(r->sap, &set, NULL, NULL, out));
    REQUIRE(bp_neighbors_span(out).count == 1 && bp_neighbors_span(out).distances[0] == 0.5);

    set.radius = -1;
    REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &set, NULL, NULL, out), BP_ERR_ARGUMENT, "radius", SIZE_MAX));
    REQUIRE_EQUAL(bp_neighbors_span(out).count, 0);
    set.radius = 1;
    const bp_sphere_array first = points(centers, 1, 1);
    centers[4] = 1e9;
    REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &first, &set, &unit, out), BP_ERR_LIMIT, "cells", 2));
    centers[4] = NAN;
    REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &first, &set, NULL, out), BP_ERR_ARGUMENT, "NaN", 2));

    bp_neighbor_lists lists;
    const bp_status missing[] = {bp_sap_find_spheres(NULL, &first, NULL, NULL, out),
                                 bp_sap_find_spheres(r->sap, NULL, NULL, NULL, out),
                                 bp_sap_find_spheres(r->sap, &first, NULL, NULL, NULL),
                                 bp_sap_visit_spheres(r->sap, &first, NULL, NULL, NULL, NULL),
                                 bp_neighbors_create(NULL, NULL),
                                 bp_neighbors_lists(NULL, 0, &lists),
                                 bp_neighbors_lists(out, 0, NULL)};
    REQUIRE_ALL(missing, BP_ERR_ARGUMENT);
    REQUIRE(bp_neighbors_lists(out, 2, &lists) == BP_ERR_ARGUMENT &&
            error_is(bp_neighbors_error(out), "side", SIZE_MAX));
    REQUIRE(bp_neighbors_lists(out, 0, &lists) == BP_OK && lists.count == 0 && bp_neighbors_span(NULL).count == 0);
    REQUIRE_OK(bp_sap_set_flags(r->sap, BP_CANDIDATES));
    REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &first, NULL, NULL, out), BP_ERR_ARGUMENT, "CANDIDATES", SIZE_MAX));
    bp_neighbors_destroy(out);
}

TEST(the_type_of_radii_is_never_guessed) {
    const double centers[] = {0, 0, 0, 1, 0, 0};
    const float radii[] = {0.25F, 0.75F};
    bp_sphere_array set = points(centers, 2, 0);
    set.radii = radii;
    bp_neighbors *out = new_neighbors(r);
    REQUIRE(refused(r, bp_sap_find_spheres(r->sap, &set, NULL, NULL, out), BP_ERR_ARGUMENT, "radius_type", SIZE_MAX));
    REQUIRE(bp_neighbors_span(out).pairs && bp_neighbors_span(out).distances && bp_neighbors_span(NULL).pairs);
    set.radius_type = BP_FLOAT_RADII;
    REQUIRE_OK(bp_sap_find_spheres(r->sap, &set, NULL, NULL, out));
    REQUIRE_EQUAL(bp_neighbors_span(out).count, 1);
    bp_neighbors_destroy(out);
}

static int BP_CALL must_not_be_called(void *user, const bp_neighbor_span *batch, const double *vectors) {
    REQUIRE(!user && !batch && !vectors);
    return 0;
}

TEST(bad_batches_and_species_are_refused_before_any_visit) {
    const double centers[12] = {0};
    const bp_sphere_array set = points(centers, 4, 0);
    const bp_sphere_array sized = points(centers, 4, 1);
    const bp_periodic_cell cells[] = {cubic_cell(1), cubic_cell(0)};
    const bp_neighbor_search good = {sizeof good,
                                     .first = &set,
                                     .starts = (const size_t[]){0, 2, 4},
                                     .structure_count = 2,
                                     .cutoffs = (const double[]){1, 2, 2, 1},
                                     .species = (const uint32_t[]){0, 1, 0, 1},
                                     .species_count = 2};
    bp_neighbor_search bad[] = {good, good, good, good, good, good, good, good, good, good};
    static const char *const words[] = {"flag",     "starts",    "starts",        "second_starts", "NULL",
                                        "singular", "symmetric", "species_count", "together",      "either"};
    static const size_t indices[] = {SIZE_MAX, 4, 5, SIZE_MAX, SIZE_MAX, 5, SIZE_MAX, 3, SIZE_MAX, SIZE_MAX};
    bad[0].flags = BP_UNORDERED;
    bad[1].starts = (const size_t[]){1, 2, 4};
    bad[2].starts = (const size_t[]){0, 2, 3};
    bad[3].second = &set;
    bad[4].starts = NULL;
    bad[5].cells = cells;
    bad[6].cutoffs = (const double[]){1, 2, 3, 1};
    bad[7].species = (const uint32_t[]){0, 1, 0, 2};
    bad[8].cutoffs = NULL;
    bad[9].first = &sized;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        REQUIRE(refused(r, bp_sap_visit_neighbors(r->sap, &bad[i], must_not_be_called, NULL), BP_ERR_ARGUMENT, words[i],
                        indices[i]));
    bp_neighbors *out = new_neighbors(r);
    REQUIRE_OK(bp_sap_find_neighbors(r->sap, &good, out));
    REQUIRE_PAIRS(((bp_pair_span){bp_neighbors_span(out).pairs, bp_neighbors_span(out).count}), {0, 1}, {2, 3});
    bp_neighbors_destroy(out);
}

TEST(bad_questions_for_the_nearest_points_are_refused) {
    const double centers[6] = {0};
    const bp_sphere_array bare = points(centers, 2, 0);
    const bp_sphere_array sized = points(centers, 2, 1);
    uint32_t ids[2];
    const bp_nearest_points out = {ids, NULL, NULL};
    REQUIRE(
        refused(r, bp_sap_find_nearest(r->sap, &bare, &sized, NULL, 1, 1, &out), BP_ERR_ARGUMENT, "radius", SIZE_MAX));
    REQUIRE(refused(r, bp_sap_find_nearest(r->sap, &bare, NULL, NULL, SIZE_MAX, 1, &out), BP_ERR_LIMIT, "k places",
                    SIZE_MAX));
    const bp_status missing[] = {bp_sap_find_nearest(NULL, &bare, NULL, NULL, 1, 1, &out),
                                 bp_sap_find_nearest(r->sap, NULL, NULL, NULL, 1, 1, &out),
                                 bp_sap_find_nearest(r->sap, &bare, NULL, NULL, 1, NAN, &out),
                                 bp_sap_find_nearest(r->sap, &bare, NULL, NULL, 1, 1, NULL),
                                 bp_sap_find_nearest(r->sap, &bare, NULL, NULL, 1, 1, &(bp_nearest_points){0})};
    REQUIRE_ALL(missing, BP_ERR_ARGUMENT);
    REQUIRE_OK(bp_sap_find_nearest(r->sap, &bare, NULL, NULL, 0, 1, &(bp_nearest_points){0}));
}

static int BP_CALL stop_at_once(void *calls, const bp_neighbor_span *batch) {
    *(size_t *)calls += batch->count > 0;
    return 0;
}

/* Of the 1,625 pairs whose boxes touch in this lattice, 375 are at distance 1. */
TEST(max_pairs_counts_only_spheres_that_meet) {
    double centers[125][3];
    for (int i = 0; i < 125; i++)
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= 5) centers[i][axis] = rest % 5;
    const bp_sphere_array set = points(centers[0], 125, 1);
    const bp_periodic_cell cell = cubic_cell(5);
    for (uint64_t limit = 374; limit <= 375; limit++) {
        r->config.max_pairs = limit;
        bp_neighbors *out = new_neighbors(r);
        REQUIRE_EQUAL(bp_sap_find_spheres(r->sap, &set, NULL, &cell, out), limit == 375 ? BP_OK : BP_ERR_LIMIT);
        REQUIRE_EQUAL(bp_neighbors_span(out).count, limit == 375 ? 375 : 0);
        bp_neighbors_destroy(out);
    }
    size_t calls = 0;
    REQUIRE_OK(bp_sap_visit_spheres(r->sap, &set, NULL, &cell, stop_at_once, &calls));
    REQUIRE_EQUAL(calls, 1);
}

TEST(bad_meshes_are_refused) {
    float vertices[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    uint64_t faces[] = {0, 1, 2, 3, 2, 1};
    const bp_mesh good = {
        .size = sizeof good, .index_size = 8, .start = vertices, .vertex_count = 4, .faces = faces, .face_count = 2};
    limit_pairs(r, 2);
    REQUIRE_OK(bp_sap_find_mesh(r->sap, &good, NULL, BP_VERTEX_FACE, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1}, {3, 0});
    REQUIRE(refused(r, bp_sap_find_edges(r->sap, &good, r->pairs), BP_ERR_LIMIT, "max_pairs", SIZE_MAX));
    REQUIRE(refused(r, bp_sap_find_mesh(r->sap, &good, NULL, 3, r->pairs), BP_ERR_ARGUMENT, "kind", SIZE_MAX));

    bp_mesh bad = good;
    bad.index_size = 3;
    REQUIRE(refused(r, bp_sap_find_edges(r->sap, &bad, r->pairs), BP_ERR_ARGUMENT, "index_size", SIZE_MAX));
    bad = good;
    bad.vertex_count = 3;
    REQUIRE(refused(r, bp_sap_find_mesh(r->sap, &good, &bad, BP_FACE_FACE, r->pairs), BP_ERR_ID, "second", 1));
    bad.edge_count = 3;
    REQUIRE(
        refused(r, bp_sap_find_mesh(r->sap, &bad, NULL, BP_EDGE_EDGE, r->pairs), BP_ERR_ARGUMENT, "NULL", SIZE_MAX));
    bad.edges = faces;
    REQUIRE(refused(r, bp_sap_find_mesh(r->sap, &bad, NULL, BP_EDGE_EDGE, r->pairs), BP_ERR_ID, "edge", 1));
    faces[2] += (uint64_t)1 << 32;
    REQUIRE(refused(r, bp_sap_find_edges(r->sap, &good, r->pairs), BP_ERR_ID, "face", 0));
    vertices[7] = NAN;
    REQUIRE(refused(r, bp_sap_find_mesh(r->sap, &good, NULL, BP_FACE_FACE, r->pairs), BP_ERR_BOX, "start", 2));
    const bp_status missing[] = {
        bp_sap_find_mesh(NULL, &good, NULL, 0, r->pairs), bp_sap_find_edges(r->sap, &good, NULL),
        bp_sap_find_mesh(r->sap, NULL, NULL, 0, r->pairs), bp_sap_find_edges(NULL, &good, r->pairs),
        bp_sap_visit_mesh(r->sap, &good, NULL, 0, NULL, NULL)};
    REQUIRE_ALL(missing, BP_ERR_ARGUMENT);
}

TEST(faces_that_cross_at_a_shared_vertex_are_found_by_their_edges) {
    const float vertices[] = {0, 0, 0, 2, 0, 0, 0, 2, 0, 1, 0.5F, -1, 0.5F, 1, 1};
    const uint32_t faces[] = {0, 1, 2, 0, 3, 4};
    bp_mesh mesh = {.size = sizeof mesh, .start = vertices, .vertex_count = 5, .faces = faces, .face_count = 2};
    REQUIRE(refused(r, bp_sap_find_mesh(r->sap, &mesh, NULL, BP_EDGE_EDGE, r->pairs), BP_ERR_ARGUMENT,
                    "bp_sap_find_edges", SIZE_MAX));
    bp_pairs *edges = new_pairs(&r->config);
    REQUIRE_OK(bp_sap_find_edges(r->sap, &mesh, edges));
    mesh.edges = bp_pairs_span(edges).data;
    mesh.edge_count = bp_pairs_span(edges).count;
    REQUIRE_OK(bp_sap_find_mesh(r->sap, &mesh, NULL, BP_EDGE_FACE, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {4, 1}, {5, 0});
    bp_pairs_destroy(edges);
}

TEST(listing_edges_takes_memory_by_the_faces_and_not_by_their_indices) {
    enum { COUNT = 3000 };
    uint32_t *faces = new_array(3 * (size_t)COUNT, sizeof *faces);
    for (uint32_t i = 0; i < 3 * COUNT; i++) faces[i] = i < 3 ? UINT32_MAX - 1 - i : 0;
    const bp_mesh mesh = {.size = sizeof mesh, .vertex_count = UINT32_MAX, .faces = faces, .face_count = COUNT};
    REQUIRE_OK(bp_sap_find_edges(r->sap, &mesh, r->pairs));
    REQUIRE(bp_pairs_span(r->pairs).count == 4 && r->books.peak_bytes < 1000000);
    free(faces);
}

TEST(steady_searches_allocate_nothing_and_trim_returns_it_all) {
    const size_t count = 3000;
    double *centers = new_array(3 * count, sizeof *centers);
    generator rng = {1};
    for (size_t i = 0; i < 3 * count; i++) centers[i] = random_between(&rng, 0, 10);
    const bp_sphere_array set = points(centers, count, 1);
    const bp_periodic_cell cell = cubic_cell(10);
    const size_t bytes_at_first = r->books.bytes;
    bp_neighbors *out = new_neighbors(r);
    REQUIRE_OK(bp_sap_find_spheres(r->sap, &set, NULL, &cell, out));
    const size_t requests = r->books.requests;
    REQUIRE_OK(bp_sap_find_spheres(r->sap, &set, NULL, &cell, out));
    REQUIRE_EQUAL(r->books.requests, requests);
    bp_neighbors_destroy(out);
    REQUIRE(r->books.bytes > bytes_at_first);
    REQUIRE_OK(bp_sap_trim(r->sap));
    REQUIRE_EQUAL(r->books.bytes, bytes_at_first);
    free(centers);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(doubles_are_not_rounded),
        CASE(candidates_overlap_on_the_sweep_axis),
        CASE(bad_arrays_are_refused),
        CASE(a_later_versions_struct_is_taken_while_its_new_fields_are_zero),
        CASE(a_crystal_has_its_shells_in_any_supercell),
        CASE(a_map_wraps_around),
        CASE(bad_spheres_and_cells_are_refused),
        CASE(max_pairs_counts_only_spheres_that_meet),
        CASE(bad_meshes_are_refused),
        CASE(the_type_of_radii_is_never_guessed),
        CASE(bad_batches_and_species_are_refused_before_any_visit),
        CASE(bad_questions_for_the_nearest_points_are_refused),
        CASE(faces_that_cross_at_a_shared_vertex_are_found_by_their_edges),
        CASE(listing_edges_takes_memory_by_the_faces_and_not_by_their_indices),
        CASE(steady_searches_allocate_nothing_and_trim_returns_it_all),
    };
    return RUN_TESTS(tests, argc, argv);
}
