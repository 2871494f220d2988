/* The grid on doubles, far from the origin. Scenes lie on a lattice, so that integers tell the right answers. */
#include "support/harness.h"

enum { COUNT = 400, STRIDE = 7, SPAN = 40 };

/* A coordinate is origin + step * an integer, and the view takes that to step * (turn * integers). */
typedef struct lattice {
    double origin, step;
    int turn[3][3];
    int margin, jitter;
    uint32_t dimensions;
    int edges[COUNT][2][3]; /* min above max for an empty box */
    double rows[COUNT][STRIDE];
} lattice;

static int random_integer(generator *rng, int reach) { return (int)random_below(rng, 2 * (size_t)reach + 1) - reach; }

static void scatter(lattice *scene, generator *rng) {
    for (size_t i = 0; i < COUNT; i++)
        for (uint32_t k = 0; k < 3; k++) {
            const bool flat = k >= scene->dimensions;
            const int low = scene->edges[i][0][k] = flat ? 0 : random_integer(rng, SPAN / 2);
            const int high = scene->edges[i][1][k] =
                flat ? 0 : low + (one_in(rng, 300) ? -1 : (int)random_below(rng, 5));
            if (flat) continue;
            scene->rows[i][k] = scene->origin + scene->step * low;
            scene->rows[i][scene->dimensions + k] = scene->origin + scene->step * high;
        }
}

static void aim(bp_octgrid *grid, lattice *scene, generator *rng) {
    double view[16] = {[15] = 1};
    for (uint32_t row = 0; row < 3; row++)
        for (uint32_t k = 0; k < 3; k++) {
            view[4 * k + row] = scene->turn[row][k] = random_integer(rng, 3);
            if (k < scene->dimensions) view[12 + row] -= view[4 * k + row] * scene->origin;
        }
    REQUIRE_OK(bp_octgrid_set_view_double(grid, view));
    REQUIRE_OK(bp_octgrid_set_jitter_double(grid, scene->jitter * scene->step));
    REQUIRE_OK(bp_octgrid_set_margin_double(grid, scene->margin * scene->step));
    bp_octgrid_reset(grid);
}

static uint32_t true_sectors(const bp_octgrid *grid, const lattice *scene, size_t i, bool by_center) {
    const uint32_t low_sides[3] = {0xF0, 0xAA, 0xCC};
    double boundaries[3];
    bp_octgrid_boundaries_double(grid, boundaries);
    uint32_t sectors = 0xFF;
    for (int row = 0; row < 3; row++) {
        int twice_center = 0;
        int width = 0;
        for (int k = 0; k < 3; k++) {
            const int size = scene->edges[i][1][k] - scene->edges[i][0][k];
            if (size < 0) return 0;
            twice_center += scene->turn[row][k] * (2 * scene->edges[i][0][k] + size);
            width += by_center ? 0 : abs(scene->turn[row][k]) * (size + 2 * scene->margin);
        }
        const double twice_boundary = 2 * boundaries[row] / scene->step;
        if (twice_center - width > twice_boundary) sectors &= ~low_sides[row];
        if (twice_center + width <= twice_boundary) sectors &= low_sides[row];
    }
    return sectors;
}

static bool boxes_meet(const lattice *scene, size_t a, size_t b) {
    for (int k = 0; k < 3; k++)
        if (scene->edges[a][0][k] - scene->edges[b][1][k] > 2 * scene->margin ||
            scene->edges[b][0][k] - scene->edges[a][1][k] > 2 * scene->margin)
            return false;
    return true;
}

static void check_frame(rig *r, const lattice *scene, uint32_t flags) {
    bp_box_array boxes = {sizeof boxes, BP_DOUBLE, scene->dimensions, BP_SKIP_EMPTY, scene->rows, sizeof *scene->rows,
                          COUNT,        NULL};
    REQUIRE_OK(bp_octgrid_set_flags(r->grid, flags));
    REQUIRE_OK(bp_octgrid_find_boxes(r->grid, &boxes, r->pairs));
    uint32_t sectors[COUNT];
    size_t first_empty = SIZE_MAX;
    for (size_t i = COUNT; i-- > 0;) {
        sectors[i] = true_sectors(r->grid, scene, i, flags & BP_BY_CENTER);
        REQUIRE_EQUAL(bp_octgrid_box_sectors(r->grid, i), sectors[i]);
        if (sectors[i] == 0) first_empty = i;
    }
    pair_list expected = {0};
    for (uint32_t a = 0; a < COUNT; a++)
        for (uint32_t b = a + 1; b < COUNT; b++) {
            const bool may_meet = flags ? sectors[a] & sectors[b] : sectors[a] && sectors[b];
            if (may_meet && (flags & BP_CANDIDATES || boxes_meet(scene, a, b))) list_append(&expected, a, b);
        }
    REQUIRE(same_pairs(bp_pairs_span(r->pairs), list_span(&expected)));
    list_free(&expected);

    boxes.flags = 0;
    REQUIRE_EQUAL(bp_octgrid_find_boxes(r->grid, &boxes, r->pairs), first_empty == SIZE_MAX ? BP_OK : BP_ERR_BOX);
    REQUIRE(first_empty == SIZE_MAX || error_is(bp_octgrid_error(r->grid), "inverted", first_empty));
}

TEST(sectors_and_pairs_are_exact_anywhere) {
    const double places[][2] = {{0, 1},          {6400000, 0x1p-28}, {6400000, 4},
                                {1e11, 0x1p-10}, {0x1p200, 0x1p160}, {0, 0x1p-400}};
    const uint32_t modes[] = {0, BP_BY_CENTER, BP_CANDIDATES, BP_BY_CENTER | BP_CANDIDATES};
    lattice *scene = new_array(1, sizeof *scene);
    generator rng = {1};
    rig_grid(r);
    for (size_t turn = 0; turn < 16 * COUNT_OF(places); turn++) {
        DESCRIBE("turn %zu", turn);
        scene->origin = places[turn / 16][0];
        scene->step = places[turn / 16][1];
        scene->dimensions = one_in(&rng, 3) ? 2 : 3;
        scene->margin = scene->step < FLT_MAX ? (int)random_below(&rng, 2) : 0;
        scene->jitter = scene->step < FLT_MAX ? (int)random_below(&rng, 4) : 0;
        scatter(scene, &rng);
        aim(r->grid, scene, &rng);
        REQUIRE_OK(bp_octgrid_cap_kernel(r->grid, kernel_for_turn(turn / 4)));
        check_frame(r, scene, modes[turn % 4]);
    }
    free(scene);
}

TEST(a_product_is_not_rounded) {
    const double near_one = 1 + 0x1p-30; /* its square is 2^-60 above a double */
    const double view[16] = {near_one, [5] = 1, [10] = 1, [12] = -(1 + 0x1p-29), [15] = 1};
    REQUIRE_OK(bp_octgrid_set_view_double(rig_grid(r), view));
    REQUIRE_EQUAL(bp_octgrid_sector_double(r->grid, (double[3]){near_one, 1, 1}), 0);
    REQUIRE_EQUAL(bp_octgrid_sector_double(r->grid, (double[3]){nextafter(near_one, 0), 1, 1}), 4);
}

TEST(a_camera_on_the_earths_surface_tells_micrometres_apart) {
    const double eye[3] = {3700000.1, 3700000.2, 3700000.3};
    const double target[3] = {eye[0] + 3, eye[1], eye[2] + 4};
    const double right[3] = {-0.8, 0, 0.6};
    const double ahead[3] = {0.6, 0, 0.8};
    for (uint32_t hand = BP_RIGHT_HANDED; hand <= BP_LEFT_HANDED; hand++) {
        REQUIRE_OK(bp_octgrid_look_at_double(rig_grid(r), eye, target, (double[3]){0, 1e-200, 0}, hand));
        for (uint32_t s = 0; s < 8; s++) {
            double point[3];
            for (int k = 0; k < 3; k++)
                point[k] = eye[k] + (s & 4 ? -1e-6 : 1e-6) * right[k] + (s & 2 ? 1e-6 : -1e-6) * ahead[k];
            point[1] += s & 1 ? -1e-6 : 1e-6;
            REQUIRE_EQUAL(bp_octgrid_sector_double(r->grid, point), hand == BP_LEFT_HANDED ? s ^ 6 : s);
        }
    }
    double view[16];
    bp_octgrid_view_double(r->grid, view);
    REQUIRE(fabs(view[2] - 0.6) < 1e-15 && view[13] == -eye[1]);
    REQUIRE_EQUAL(bp_octgrid_look_at_double(r->grid, eye, target, (double[3]){3, 0, 4}, 0), BP_ERR_ARGUMENT);
}

TEST(boxes_whose_camera_coordinates_overflow_still_pair) {
    const double rows[2][6] = {{1e300, -2e300, 0, 2e300, -1e300, 0}, {2e300, -1e300, 0, 3e300, 0, 0}};
    const bp_box_array boxes = {sizeof boxes, BP_DOUBLE, 3, 0, rows, 0, 2, NULL};
    REQUIRE_OK(bp_octgrid_set_view_double(rig_grid(r), (double[16]){1e8, [4] = 1e8, [15] = 1}));
    REQUIRE_OK(bp_octgrid_find_boxes(r->grid, &boxes, r->pairs));
    REQUIRE_PAIRS(bp_pairs_span(r->pairs), {0, 1});
}

TEST(empty_spans_point_somewhere) {
    bp_id_span partners;
    REQUIRE_OK(bp_pairs_partners(r->pairs, 0, BP_SIDE_FIRST, &partners));
    REQUIRE(partners.data && bp_pairs_span(r->pairs).data && bp_pairs_span(NULL).data);
    REQUIRE(bp_octgrid_members(rig_grid(r), 0).data && bp_octgrid_members(NULL, 0).data);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(sectors_and_pairs_are_exact_anywhere),
        CASE(a_product_is_not_rounded),
        CASE(a_camera_on_the_earths_surface_tells_micrometres_apart),
        CASE(boxes_whose_camera_coordinates_overflow_still_pair),
        CASE(empty_spans_point_somewhere),
    };
    return RUN_TESTS(tests, argc, argv);
}
