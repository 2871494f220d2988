/* The mapping from a world's doubles to the floats of its trees. */
#include "support/double_story.h"
#include "support/harness.h"
#include "tree/fit_mapping.h"
#include "world/counters.h"

enum { SAMPLES = 480 };

static bp_double_box box_in(generator *rng, story_place place, uint32_t settlement) {
    bp_double_box box;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double home = place.origin + place.apart * ((settlement * (2 * axis + 5)) % place.settlements);
        box.min[axis] = home + place.unit * random_between(rng, 0, 100);
        box.max[axis] = box.min[axis] + place.unit;
    }
    return box;
}

static bp_mapping_fit fit_to(generator *rng, story_place place, bp_axis_pieces axes[3]) {
    bp_double_box *boxes = new_array(SAMPLES, sizeof *boxes);
    uint32_t *slots = new_sequence(0, SAMPLES);
    for (uint32_t i = 0; i < SAMPLES; i++) boxes[i] = box_in(rng, place, i);
    const bp_mapping_fit fit = bp_fit_mapping(&(bp_mapping_sample){boxes, slots, SAMPLES, 100000}, axes);
    free(boxes);
    free(slots);
    return fit;
}

PLAIN_TEST(a_fitted_mapping_keeps_every_box_its_size) {
    const story_place places[] = {
        story_places[0],          story_places[1], story_places[2], story_places[3],
        story_places[4],          story_places[5], story_places[8], {"a dozen", 0, 1, 1e11, 12},
        {"1e300", 0, 1e280, 0, 1}};
    generator rng = {1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        DESCRIBE("%s", places[i].name);
        bp_axis_pieces axes[3];
        const bp_mapping_fit fit = fit_to(&rng, places[i], axes);
        REQUIRE_EQUAL(fit.mapping.axes != NULL, places[i].settlements > 1);
        for (uint32_t trial = 0; trial < 1000; trial++) {
            const bp_double_box box = box_in(&rng, places[i], trial);
            const bp_aabb image = bp_map_box(&fit.mapping, &box);
            double origin[3];
            REQUIRE(bp_mapping_suits(&fit, &box) && bp_mapping_origin_of(&fit.mapping, &image, origin));
            for (int axis = 0; axis < 3; axis++) {
                const double size = (box.max[axis] - box.min[axis]) * fit.mapping.scale;
                REQUIRE(image.max[axis] - image.min[axis] < 1.01 * size);
                REQUIRE(image.min[axis] <= (box.min[axis] - origin[axis]) * fit.mapping.scale);
            }
        }
    }
}

PLAIN_TEST(a_few_close_samples_are_no_settlement) {
    bp_double_box *points = new_array(SAMPLES, sizeof *points);
    uint32_t *slots = new_sequence(0, SAMPLES);
    generator rng = {3};
    for (int cloud = 0; cloud < 200; cloud++) {
        DESCRIBE("cloud %d", cloud);
        for (size_t i = 0; i < SAMPLES; i++)
            for (int axis = 0; axis < 3; axis++)
                points[i].min[axis] = points[i].max[axis] = 5e6 + random_between(&rng, 0, 300);
        bp_axis_pieces axes[3];
        const bp_mapping_fit fit = bp_fit_mapping(&(bp_mapping_sample){points, slots, SAMPLES, 10000000}, axes);
        REQUIRE(!fit.mapping.axes && bp_mapping_suits(&fit, &points[0]));
    }
    free(points);
    free(slots);
}

/* In pieces and gaps, on their borders, and far beyond them. */
static double any_edge(generator *rng, const bp_mapping *mapping, int axis) {
    const bp_piece *piece =
        mapping->axes ? &mapping->axes[axis].pieces[random_below(rng, mapping->axes[axis].count)] : NULL;
    double edge = !piece ? mapping->origin[axis] : one_in(rng, 2) ? piece->low : piece->high;
    const double offset = random_between(rng, -1, 1);
    if (!one_in(rng, 4))
        edge += ldexp(offset, one_in(rng, 4) ? (int)random_below(rng, 2000) - 1000 : (int)random_below(rng, 80) - 40);
    return one_in(rng, 4) ? nextafter(edge, offset) : edge;
}

PLAIN_TEST(a_mapping_keeps_order_and_can_be_undone) {
    generator rng = {2};
    for (size_t place = 0; place < STORY_PLACES; place++) {
        DESCRIBE("%s", story_places[place].name);
        bp_axis_pieces axes[3];
        const bp_mapping mapping = fit_to(&rng, story_places[place], axes).mapping;
        for (int trial = 0; trial < 20000; trial++) {
            bp_double_box box;
            for (int axis = 0; axis < 3; axis++) {
                const double first = any_edge(&rng, &mapping, axis);
                const double second = any_edge(&rng, &mapping, axis);
                box.min[axis] = fmin(first, second);
                box.max[axis] = fmax(first, second);
            }
            const bp_aabb image = bp_map_box(&mapping, &box);
            const bp_double_box back = bp_unmap_box(&mapping, &image);
            REQUIRE(bp_box_is_valid(&image) && bp_double_box_contains(&back, &box));
            bp_double_box corner = box;
            memcpy(corner.max, box.min, sizeof corner.max);
            const bp_aabb corner_image = bp_map_box(&mapping, &corner);
            REQUIRE(bp_wide_contains(bp_wide_load(&image), bp_wide_load(&corner_image)));
        }
    }
}

static void send_settlement(bp_world *world, bool adds, uint32_t first_id, uint32_t count, double origin,
                            uint64_t seed) {
    generator rng = {seed};
    bp_double_box *boxes = new_array(count, sizeof *boxes);
    uint32_t *ids = new_sequence(first_id, count);
    for (uint32_t i = 0; i < count; i++) boxes[i] = box_in(&rng, (story_place){"", origin, 1, 0, 1}, 0);
    const bp_box_array array = {.size = sizeof array, .type = BP_DOUBLE, .boxes = boxes, .count = count};
    REQUIRE_OK((adds ? bp_world_add_boxes : bp_world_move_boxes)(world, ids, &array));
    free(boxes);
    free(ids);
}

TEST(the_mapping_follows_the_boxes_and_otherwise_stays) {
    enum { COUNT = 4000 };
    bp_world *world;
    REQUIRE_OK(bp_world_create_typed(&r->config, BP_DOUBLE, 3, &world));
    const size_t adopted = bp_atomic_load(&bp_world_counts.mappings_adopted);
    send_settlement(world, true, 0, COUNT, 1e11, 0);
    REQUIRE_EQUAL(bp_atomic_load(&bp_world_counts.mappings_adopted) - adopted, 1);
    const size_t fitted = bp_atomic_load(&bp_world_counts.mappings_fitted);
    for (uint64_t frame = 0; frame < 100; frame++) send_settlement(world, false, 0, COUNT, 1e11, frame);
    REQUIRE(bp_atomic_load(&bp_world_counts.mappings_fitted) - fitted <= 2);
    REQUIRE_EQUAL(bp_atomic_load(&bp_world_counts.mappings_adopted) - adopted, 1);
    send_settlement(world, true, COUNT, COUNT / 12, -1e11, 0);
    REQUIRE_EQUAL(bp_atomic_load(&bp_world_counts.mappings_adopted) - adopted, 2);
    send_settlement(world, false, 0, COUNT, 3e12, 0);
    REQUIRE_EQUAL(bp_atomic_load(&bp_world_counts.mappings_adopted) - adopted, 3);
    bp_world_destroy(world);
}

TEST(a_small_world_on_a_map_gets_an_origin) {
    REQUIRE_OK(bp_world_create_typed(&r->config, BP_DOUBLE, 3, &r->world));
    const size_t adopted = bp_atomic_load(&bp_world_counts.mappings_adopted);
    send_settlement(r->world, true, 0, 600, 0, 0);
    REQUIRE_EQUAL(bp_atomic_load(&bp_world_counts.mappings_adopted) - adopted, 0);
    send_settlement(r->world, false, 0, 600, 5e5, 0);
    REQUIRE_EQUAL(bp_atomic_load(&bp_world_counts.mappings_adopted) - adopted, 1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        CASE(a_fitted_mapping_keeps_every_box_its_size),         CASE(a_few_close_samples_are_no_settlement),
        CASE(a_mapping_keeps_order_and_can_be_undone),           CASE(a_small_world_on_a_map_gets_an_origin),
        CASE(the_mapping_follows_the_boxes_and_otherwise_stays),
    };
    return RUN_TESTS(tests, argc, argv);
}
