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

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_sphere_is_rounded_outward),
        CASE(growing_and_sweeping_work_in_place),
        CASE(doubles_are_rounded_outward_about_an_origin),
        CASE(a_transformed_box_is_conservative_and_close),
        CASE(infinity_stays_on_its_own_axis_and_side),
        CASE(a_bad_box_leaves_the_output_alone),
        CASE(a_bad_argument_leaves_the_output_alone),
    };
    return RUN_TESTS(tests, argc, argv);
}
