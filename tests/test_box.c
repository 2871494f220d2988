/* The box helpers. */
#include "support/harness.h"

static bool same_box(bp_aabb a, bp_aabb b) { return same_bytes(&a, &b, sizeof a); }

/* Whether the box holds low..high on an axis, and no smaller one would. */
static bool fits_tightly(const bp_aabb *box, int axis, double low, double high) {
    return box->min[axis] <= low && nextafterf(box->min[axis], INFINITY) > low && box->max[axis] >= high &&
           nextafterf(box->max[axis], -INFINITY) < high;
}

PLAIN_TEST(a_sphere_is_rounded_outward) {
    generator rng = {1};
    bp_aabb box;
    for (int i = 0; i < 5000; i++) {
        float center[3];
        random_vector(&rng, -1000, 1000, center);
        const float radius = random_between(&rng, 0.01F, 10);
        REQUIRE_OK(bp_aabb_from_sphere(center, radius, &box));
        for (int k = 0; k < 3; k++)
            REQUIRE(fits_tightly(&box, k, (double)center[k] - radius, (double)center[k] + radius));
    }
    REQUIRE_OK(bp_aabb_from_sphere((float[3]){1, 1, 1}, 1e-30F, &box)); /* too small even for a double to see */
    REQUIRE(same_box(box, cube(nextafterf(1, 0), nextafterf(1, 2))));
    REQUIRE_OK(bp_aabb_from_sphere((float[3]){2, 2, 2}, 0, &box));
    REQUIRE(same_box(box, cube(2, 2)));
    REQUIRE_OK(bp_aabb_from_sphere((float[3]){2, 2, 2}, INFINITY, &box));
    REQUIRE(same_box(box, cube(-INFINITY, INFINITY)));
    REQUIRE_OK(bp_aabb_from_sphere((float[3]){FLT_MAX, 0, 0}, FLT_MAX, &box));
    REQUIRE(box.min[0] == 0 && box.max[0] == INFINITY);
}

PLAIN_TEST(growing_and_sweeping_work_in_place) {
    for (size_t s = 0; s < shape_count; s++) {
        scene input = make_scene(shapes[s].make, NULL, 100, s);
        for (size_t i = 1; i < input.count; i++) {
            bp_aabb box = input.boxes[i];
            REQUIRE_OK(bp_aabb_grow(&box, shapes[s].margin, &box));
            REQUIRE(same_box(box, grown(input.boxes[i], shapes[s].margin)));
            const bp_aabb both = enclosing(box, input.boxes[i - 1]);
            REQUIRE_OK(bp_aabb_sweep(&input.boxes[i - 1], &box, &box));
            for (int k = 0; k < 3; k++) REQUIRE(box.min[k] == both.min[k] && box.max[k] == both.max[k]);
        }
        free_scene(&input);
    }
}

PLAIN_TEST(doubles_are_rounded_outward_about_an_origin) {
    generator rng = {1};
    bp_aabb box;
    for (int i = 0; i < 5000; i++) {
        const double origin[3] = {1e12, -7e9, 0};
        double min[3];
        double max[3];
        for (int k = 0; k < 3; k++) {
            min[k] = origin[k] + (double)(random_bits(&rng) >> 11) * 0x1p-40 - 4096;
            max[k] = min[k] + random_below(&rng, 3) * 0.1;
        }
        REQUIRE_OK(bp_aabb_from_doubles(min, max, origin, &box));
        for (int k = 0; k < 3; k++) REQUIRE(fits_tightly(&box, k, min[k] - origin[k], max[k] - origin[k]));
    }
    REQUIRE_OK(
        bp_aabb_from_doubles((double[3]){1e300, -INFINITY, 1e-300}, (double[3]){1e301, -1e300, 1e-300}, NULL, &box));
    REQUIRE(same_box(box, (bp_aabb){{FLT_MAX, -INFINITY, 0}, {INFINITY, -FLT_MAX, FLT_TRUE_MIN}}));

    const double one[3] = {1, 1, 1}; /* here the subtraction itself rounds */
    REQUIRE_OK(bp_aabb_from_doubles(one, one, (double[3]){1e-30, -1e-30, 0}, &box));
    REQUIRE(same_box(box, (bp_aabb){{nextafterf(1, 0), 1, 1}, {1, nextafterf(1, 2), 1}}));
}

static void check_transform(bp_aabb box, const float matrix[16]) {
    bp_aabb out = box;
    REQUIRE_OK(bp_aabb_transform(&out, matrix, &out));
    for (int row = 0; row < 3; row++) {
        long double low = matrix[12 + row];
        long double high = low;
        long double size = fabsl(low);
        for (int k = 0; k < 3; k++) {
            const long double factor = matrix[4 * k + row];
            if (factor == 0) continue;
            low += fminl(factor * box.min[k], factor * box.max[k]);
            high += fmaxl(factor * box.min[k], factor * box.max[k]);
            size += fabsl(factor) * fmaxf(fabsf(box.min[k]), fabsf(box.max[k]));
        }
        if (isnan(low) || isnan(high)) continue;
        REQUIRE(out.min[row] <= low && out.max[row] >= high);
        if (size < 1e38)
            REQUIRE(out.min[row] >= low - 1e-5 * size - FLT_MIN && out.max[row] <= high + 1e-5 * size + FLT_MIN);
    }
    REQUIRE(box_is_valid(&out));
}

PLAIN_TEST(a_transformed_box_is_conservative_and_close) {
    generator rng = {1};
    for (size_t s = 0; s < shape_count; s++) {
        scene input = make_scene(shapes[s].make, NULL, 300, s);
        DESCRIBE("%s", shapes[s].name);
        for (size_t i = 0; i < input.count; i++) {
            float storage[17] = {[16] = 1};
            float *matrix = storage + 1; /* not aligned for vectors */
            for (int k = 0; k < 15; k++)
                if (k % 4 != 3 && !one_in(&rng, 4)) matrix[k] = random_between(&rng, -2, 2);
            check_transform(input.boxes[i], matrix);
        }
        free_scene(&input);
    }
}

PLAIN_TEST(infinity_stays_on_its_own_axis_and_side) {
    const float quarter_turn[16] = {0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const bp_aabb rod = span_x(5, INFINITY);
    bp_aabb out;
    REQUIRE_OK(bp_aabb_transform(&rod, quarter_turn, &out));
    REQUIRE(out.min[1] == -INFINITY && out.max[1] >= -5 && out.max[1] < -4.99F);
    REQUIRE(out.min[0] > -0.01F && out.max[0] < 1.01F && out.min[2] > -0.01F && out.max[2] < 1.01F);
}

PLAIN_TEST(a_bad_box_leaves_the_output_alone) {
    const bp_aabb good = unit_cube();
    bp_aabb out = cube(7, 8);
    for (size_t i = 0; i < BAD_BOX_COUNT; i++) {
        const bp_aabb bad = bad_box(i);
        const double min[3] = {bad.min[0], bad.min[1], bad.min[2]};
        const double max[3] = {bad.max[0], bad.max[1], bad.max[2]};
        const bp_status statuses[] = {bp_aabb_grow(&bad, 1, &out), bp_aabb_sweep(&bad, &good, &out),
                                      bp_aabb_sweep(&good, &bad, &out), bp_aabb_transform(&bad, identity_matrix, &out),
                                      bp_aabb_from_doubles(min, max, NULL, &out)};
        REQUIRE_ALL(statuses, BP_ERR_BOX);
    }
    REQUIRE_EQUAL(bp_aabb_from_doubles((double[3]){1 + 1e-15}, (double[3]){1}, NULL, &out), BP_ERR_BOX);
    REQUIRE(same_box(out, cube(7, 8)));
}

PLAIN_TEST(a_bad_argument_leaves_the_output_alone) {
    const bp_aabb good = unit_cube();
    const double zero[3] = {0};
    bp_aabb out = cube(7, 8);
    for (size_t i = 0; i < COUNT_OF(bad_lengths); i++)
        REQUIRE_EQUAL(bp_aabb_grow(&good, bad_lengths[i], &out), BP_ERR_ARGUMENT);
    for (size_t i = 0; i < BAD_MATRIX_COUNT; i++) {
        float matrix[16];
        bad_matrix(i, matrix);
        REQUIRE_EQUAL(bp_aabb_transform(&good, matrix, &out), BP_ERR_ARGUMENT);
    }
    const bp_status statuses[] = {
        bp_aabb_from_sphere((float[3]){0, NAN, 0}, 1, &out),
        bp_aabb_from_sphere((float[3]){0, 0, INFINITY}, 1, &out),
        bp_aabb_from_sphere(good.min, -1, &out),
        bp_aabb_from_sphere(good.min, NAN, &out),
        bp_aabb_from_sphere(NULL, 1, &out),
        bp_aabb_from_sphere(good.min, 1, NULL),
        bp_aabb_grow(NULL, 1, &out),
        bp_aabb_grow(&good, 1, NULL),
        bp_aabb_sweep(NULL, &good, &out),
        bp_aabb_sweep(&good, NULL, &out),
        bp_aabb_sweep(&good, &good, NULL),
        bp_aabb_from_doubles(zero, zero, (double[3]){0, 0, NAN}, &out),
        bp_aabb_from_doubles(zero, zero, (double[3]){INFINITY}, &out),
        bp_aabb_from_doubles(NULL, zero, zero, &out),
        bp_aabb_from_doubles(zero, NULL, zero, &out),
        bp_aabb_from_doubles(zero, zero, zero, NULL),
        bp_aabb_transform(NULL, identity_matrix, &out),
        bp_aabb_transform(&good, NULL, &out),
        bp_aabb_transform(&good, identity_matrix, NULL),
    };
    REQUIRE_ALL(statuses, BP_ERR_ARGUMENT);
    REQUIRE(same_box(out, cube(7, 8)));
}

/* Any finite float, with every exponent as likely as another. */
static float any_float(generator *rng) {
    const float value = float_from_bits((uint32_t)random_bits(rng));
    return isfinite(value) ? value : 0;
}

PLAIN_TEST(every_magnitude_is_rounded_outward) {
    generator rng = {1};
    for (int i = 0; i < 20000; i++) {
        const float a = any_float(&rng);
        const float b = i % 2 ? fabsf(any_float(&rng)) : fabsf(a) * random_between(&rng, 0, 1);
        const double at[3] = {a, a, a};
        bp_aabb ball;
        bp_aabb below;
        REQUIRE_OK(bp_aabb_from_sphere((float[3]){a, -a, a}, b, &ball));
        REQUIRE_OK(bp_aabb_from_doubles(at, at, (double[3]){b, b, -b}, &below));
        REQUIRE(ball.min[0] == below.min[0] && ball.max[2] == below.max[2] && ball.min[1] == -ball.max[0]);
        if (b > 0) REQUIRE(ball.min[0] < a && ball.max[0] > a);
        if (b > fabsf(a) * 0x1p-28F && fabsf(a) > b * 0x1p-28F) /* so that doubles add them exactly */
            REQUIRE(fits_tightly(&ball, 0, (double)a - b, (double)a + b));

        float matrix[16] = {[15] = 1};
        const int exponent = (int)random_below(&rng, 200) - 140;
        for (int k = 0; k < 15; k++)
            if (k % 4 != 3 && !one_in(&rng, 3)) matrix[k] = ldexpf(random_between(&rng, -1, 1), exponent);
        check_transform(ball, matrix);
    }
}

PLAIN_TEST(a_flat_box_stays_flat) {
    const float turn[16] = {0.6F, 0.8F, 0, 0, -0.8F, 0.6F, 0, 0, 0, 0, 1, 0, 5, 7, 0, 1};
    bp_aabb box = {{1, 2, 0}, {3, 4, 0}};
    REQUIRE_OK(bp_aabb_transform(&box, turn, &box));
    REQUIRE(box.min[2] == 0 && box.max[2] == 0);
}

PLAIN_TEST(a_last_row_within_rounding_is_accepted) {
    const bp_aabb boxes[] = {cube(1000, 2000), span_x(1000, INFINITY)};
    for (int ulps = -16; ulps <= 16; ulps++)
        for (const bp_aabb *box = boxes; box < boxes + COUNT_OF(boxes); box++) {
            const float w = 1 + (float)ulps * FLT_EPSILON;
            const float matrix[16] = {1, 0, 0, 1e-8F, 0, 1, 0, 0, 0, 0, 1, -1e-8F, 0, 0, 0, w};
            bp_aabb out;
            check_transform(*box, matrix);
            REQUIRE_OK(bp_aabb_transform(box, matrix, &out));
            REQUIRE(out.min[0] <= (double)box->min[0] / w && out.max[1] >= (double)box->max[1] / w);
        }
}

enum { ROW = 9 };

PLAIN_TEST(arrays_give_what_single_calls_do) {
    generator rng = {1};
    const double origin[3] = {0.1, 1e9, -3};
    bp_sphere spheres[ROW];
    double edges[ROW * 6];
    float matrices[ROW * 16] = {0};
    for (size_t i = 0; i < ROW; i++) {
        random_vector(&rng, -9, 9, spheres[i].center);
        spheres[i].radius = i == 4 ? INFINITY : random_between(&rng, 0, 2);
        for (size_t k = 0; k < 6; k++) edges[6 * i + k] = 0.1 * (double)(i + k);
        for (size_t column = 0; column < 4; column++) random_vector(&rng, -2, 2, &matrices[16 * i + 4 * column]);
        matrices[16 * i + 15] = 1;
    }
    bp_aabb out[5][ROW];
    REQUIRE_OK(bp_aabbs_from_spheres(spheres, ROW, out[0]));
    REQUIRE_OK(bp_aabbs_from_doubles(edges, ROW, origin, out[1]));
    for (size_t k = 2; k < 5; k++) {
        memcpy(out[k], out[0], sizeof out[0]);
        REQUIRE_OK(bp_aabbs_transform(out[k], k == 3 ? 1 : ROW, matrices, k == 4 ? 1 : ROW, out[k]));
    }
    for (size_t i = 0; i < ROW; i++) {
        bp_aabb single[5];
        REQUIRE_OK(bp_aabb_from_sphere(spheres[i].center, spheres[i].radius, &single[0]));
        REQUIRE_OK(bp_aabb_from_doubles(&edges[6 * i], &edges[6 * i + 3], origin, &single[1]));
        for (size_t k = 2; k < 5; k++)
            REQUIRE_OK(bp_aabb_transform(&out[0][k == 3 ? 0 : i], &matrices[k == 4 ? 0 : 16 * i], &single[k]));
        for (size_t k = 0; k < 5; k++) REQUIRE(same_box(out[k][i], single[k]));
    }
}

PLAIN_TEST(a_bad_last_element_leaves_an_array_alone) {
    const bp_aabb boxes[] = {unit_cube(), unit_cube(), bad_box(0)};
    float matrices[32];
    memcpy(matrices, identity_matrix, sizeof identity_matrix);
    bad_matrix(0, matrices + 16);
    bp_aabb out[3] = {cube(7, 8)};
    const bp_status bad_boxes[] = {bp_aabbs_from_doubles((double[12]){[8] = 1}, 2, NULL, out),
                                   bp_aabbs_transform(boxes, 3, matrices, 1, out)};
    const bp_status bad_arguments[] = {bp_aabbs_from_spheres((bp_sphere[]){{{0}, 1}, {{0}, -1}}, 2, out),
                                       bp_aabbs_from_spheres(NULL, 1, out),
                                       bp_aabbs_from_doubles((double[6]){0}, 1, (double[3]){NAN}, out),
                                       bp_aabbs_from_doubles((double[6]){0}, 1, NULL, NULL),
                                       bp_aabbs_transform(boxes, 2, matrices, 2, out),
                                       bp_aabbs_transform(boxes, 2, matrices, 0, out),
                                       bp_aabbs_transform(boxes, 1, NULL, 1, out)};
    const bp_status empty[] = {bp_aabbs_from_spheres(NULL, 0, NULL), bp_aabbs_from_doubles(NULL, 0, NULL, NULL),
                               bp_aabbs_transform(NULL, 0, matrices, 1, NULL),
                               bp_aabbs_transform(boxes, 1, NULL, 0, NULL)};
    REQUIRE_ALL(bad_boxes, BP_ERR_BOX);
    REQUIRE_ALL(bad_arguments, BP_ERR_ARGUMENT);
    REQUIRE_ALL(empty, BP_OK);
    REQUIRE(same_box(out[0], cube(7, 8)));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_sphere_is_rounded_outward),
        CASE(growing_and_sweeping_work_in_place),
        CASE(doubles_are_rounded_outward_about_an_origin),
        CASE(a_transformed_box_is_conservative_and_close),
        CASE(infinity_stays_on_its_own_axis_and_side),
        CASE(a_bad_box_leaves_the_output_alone),
        CASE(a_bad_argument_leaves_the_output_alone),
        CASE(every_magnitude_is_rounded_outward),
        CASE(a_flat_box_stays_flat),
        CASE(a_last_row_within_rounding_is_accepted),
        CASE(arrays_give_what_single_calls_do),
        CASE(a_bad_last_element_leaves_an_array_alone),
    };
    return RUN_TESTS(tests, argc, argv);
}
